"""Making, releasing and linting, whole process.

python -m tests.benchmarks.making [--large] [--before PATH-OF-AN-OLDER-ssaem]
"""

import argparse
import tempfile
from pathlib import Path

from tests.benchmarks.processes import SSAEM, measure, row
from tests.benchmarks.sets import answered, usual

ROUNDS = 3
WITH_PLOTS = [f"--exercise={id}" for id in ("outliers", "correlation", "flat-points")]
"""Tables, plots and derived keys."""


def set_new(students, *options, ssaem=SSAEM):
    with tempfile.TemporaryDirectory() as root:
        return measure(ssaem, "set", "new", f"{root}/set", "--count", students, *options)


def against(before, what, target, students, *options):
    """The best of a few rounds, in each of which the versions take turns."""
    versions = [SSAEM, before] if before else [SSAEM]
    rounds = [[set_new(students, *options, ssaem=one) for one in versions] for _ in range(ROUNDS)]
    now, *older = map(min, zip(*rounds, strict=True))
    row(what, *now)
    for cost in older:
        row("  before", *cost, f"now {cost[0] / now[0]:.2f}× as fast; {target}")


def release(students):
    with tempfile.TemporaryDirectory() as root:
        folder = Path(root, "set")
        measure(SSAEM, "set", "new", folder, "--count", students, "--no-pdf")
        measure(SSAEM, "grade", folder, answered(folder, "csv", usual))
        row(f"set release, {students:,} students", *measure(SSAEM, "set", "release", folder))


def run(large=False, before=None):
    row("set new, 30 students with PDFs", *set_new(30))
    against(before, "set new, 300 students with PDFs", "at least 2×", 300)
    against(before, "set new, 300 students with Korean PDFs", "at least 2×", 300, "--lang", "ko")
    against(before, "set new, 10,000 students", "at least 1×", 10_000, "--no-pdf")
    for students in (30, 300):
        row(f"set new, {students} students, with plots", *set_new(students, *WITH_PLOTS))
        release(students)
    row("lint, the stats library", *measure(SSAEM, "lint", "stats"))
    if large:
        row("set new, 3,000 students with PDFs", *set_new(3_000), "linear")
        row("set new, 100,000 students", *set_new(100_000, "--no-pdf"), "linear")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--before", type=Path)
    run(**vars(parser.parse_args()))
