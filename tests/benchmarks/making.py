"""Making sets, whole process.

python -m tests.benchmarks.making [--large]
"""

import sys
import tempfile

from tests.benchmarks.processes import SSAEM, measure, row


def set_new(students, *options):
    with tempfile.TemporaryDirectory() as root:
        return measure(SSAEM, "set", "new", f"{root}/set", "--count", students, *options)


def run(large=False):
    row("set new, 30 students with PDFs", *set_new(30))
    row("set new, 300 students with PDFs", *set_new(300), "under 10 s")
    row("set new, 300 students with Korean PDFs", *set_new(300, "--lang", "ko"), "under 10 s")
    row("set new, 10,000 students", *set_new(10_000, "--no-pdf"), "under 10 s")
    if large:
        row("set new, 3,000 students with PDFs", *set_new(3_000), "linear")
        row("set new, 100,000 students", *set_new(100_000, "--no-pdf"), "linear")


if __name__ == "__main__":
    run("--large" in sys.argv)
