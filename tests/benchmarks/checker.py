"""Mean time of `grader.check` per distinct answer, beside Khan Academy's KAS and Math-Verify.

    python -m tests.benchmarks.checker [--kas DIR] [--math-verify PYTHON]

DIR is a folder in which `npm install @khanacademy/kas underscore` has been run, and PYTHON one
for which `pip install math-verify` has. KAS knows no rounding, so it agrees on only half of the
first set's decimals. Those of the second have the ten digits that it wants.
"""

import argparse
import json
import os
import re
import subprocess
import time
from pathlib import Path

from grader import check
from tests.benchmarks.checker_rows import FIRST, SECOND

ROUNDS = 8
HERE = Path(__file__).parent
BESIDE_MATH_VERIFY = {"set", "interval", "matrix"}
_IN_LATEX = [
    (r"[{}]", r"\\\g<0>"),
    (r"sqrt\((\d+)\)", r"\\sqrt{\1}"),
    (r"(\d+)/(\d+)", r"\\frac{\1}{\2}"),
    ("inf", r"\\infty"),
    (" U ", r" \\cup "),
]


def in_latex(text):
    for pattern, latex in _IN_LATEX:
        text = re.sub(pattern, latex, text)
    if text.startswith("[["):
        rows = text[2:-2].replace("], [", r" \\ ").replace(",", " &")
        text = rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    return f"${text}$"


class Peer:
    """A process that answers each round with its time and its verdicts, so rounds take turns."""

    def __init__(self, name, command, notation=str, **environment):
        self.name, self._notation = name, notation
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | environment,
            text=True,
        )

    def judged(self, row, answers):
        asked = {"key": self._notation(row.key), "answers": [*map(self._notation, answers)]}
        print(json.dumps(asked), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())

    def close(self):
        self._process.communicate()


def judged(row, answers):
    start = time.perf_counter()
    verdicts = [check(answer, row.key, **row.options).status == "correct" for answer in answers]
    return time.perf_counter() - start, verdicts


def measured(row, peer):
    """The best round of each, and how often the peer's verdict is ours."""
    ours, theirs, agreed = [], [], 0
    for round_number in range(ROUNDS):
        answers, expected = zip(*row.answers(round_number), strict=True)
        seconds, verdicts = judged(row, answers)
        assert tuple(verdicts) == expected, f"a wrong verdict in the row {row.name}"
        ours.append(seconds / row.count * 1e6)
        if peer:
            seconds, verdicts = peer.judged(row, answers)
            theirs.append(seconds / row.count * 1e6)
            agreed += sum(one == other for one, other in zip(verdicts, expected, strict=True))
    line = f"{row.name:<14}{min(ours):8.1f}"
    if peer:
        line += f"  {peer.name:<12}{min(theirs):8.1f}{min(theirs) / min(ours):7.1f}×"
        line += f"{agreed / (ROUNDS * row.count):8.0%}"
    return line


def run(kas=None, math_verify=None, sets=(FIRST, SECOND)):
    if kas:
        kas = Peer("KAS", ["node", HERE / "kas.js"], NODE_PATH=str(kas / "node_modules"))
    if math_verify:
        math_verify = Peer("Math-Verify", [math_verify, HERE / "verify_peer.py"], in_latex)
    for rows in sets:
        print(f"{'µs per answer':<14}{'ssaem':>8}  {'peer':<20}{'ratio':>8}{'agrees':>8}")
        for row in rows:
            print(measured(row, math_verify if row.name in BESIDE_MATH_VERIFY else kas))
    for peer in filter(None, (kas, math_verify)):
        peer.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kas", type=Path)
    parser.add_argument("--math-verify", type=Path)
    run(**vars(parser.parse_args()))
