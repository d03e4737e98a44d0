"""Mean time of `grader.check` per distinct answer, beside Khan Academy's KAS.

    python -m tests.benchmarks.checker [--kas DIR]

DIR is a folder in which `npm install @khanacademy/kas underscore` has been run.
"""

import argparse
import json
import os
import subprocess
import time
from pathlib import Path
from random import Random

from grader import check

ANSWERS = 2_000
ROUNDS = 5
SIGNAL = "1-p^G-(1-p)^G"


def decimals(random):
    """Every other answer is wrong, in this row and the next two."""
    for place in range(ANSWERS):
        value = 0.8147 + random.uniform(-3e-4, 3e-4) if place % 2 else random.uniform(0.1, 0.7)
        yield f"{value:.7f}"


def arithmetic(random):
    for place in range(ANSWERS):
        scale = place + 2
        power = 8 if place % 2 else random.choice([4, 6, 7, 9, 16])
        yield f"1-({9 * scale}/{10 * scale})^{power}-0.1^8"


def formulas(random):
    shapes = [
        "{a}-(p^G+(1-p)^G)-{b}",
        "{a}-(1-p)^G-p^G-{b}",
        "-p^G+{a}-{b}-(1-p)^G",
        "{a}-p*p^(G-1)-(1-p)^G-{b}",
        "({a}-p^G)-({b}+(1-p)^G)",
    ]
    for place in range(ANSWERS // 4):
        text = random.choice(shapes).format(a=place + 2, b=place + 1)
        yield text if place % 2 else text.replace(*random.choice([("1-p", "1+p"), ("^G", "^2")]), 1)


ROWS = {
    "decimal": (decimals, "1-0.9^16-0.1^16", {}),
    "arithmetic": (arithmetic, "1-0.9^8-0.1^8", {}),
    "formula": (formulas, SIGNAL, {"digits": None, "variables": {"p": "(0, 1)", "G": "2..64"}}),
}


def time_ours(key, answers, options):
    start = time.perf_counter()
    right = sum(check(answer, key, **options).status == "correct" for answer in answers)
    elapsed = time.perf_counter() - start
    assert right == len(answers) // 2, f"{right} of {len(answers)} were judged right"
    return elapsed / len(answers) * 1e6


def time_kas(key, answers, folder):
    result = subprocess.run(
        ["node", Path(__file__).with_name("kas.js")],
        input=json.dumps({"key": key, "answers": answers, "rounds": ROUNDS}),
        env=os.environ | {"NODE_PATH": str(folder / "node_modules")},
        capture_output=True,
        text=True,
        check=True,
    )
    return float(result.stdout)


def run(kas=None):
    print(f"{'µs per answer':<14}{'ssaem':>8}" + (f"{'KAS':>8}{'ratio':>8}" if kas else ""))
    for name, (make, key, options) in ROWS.items():
        answers = list(make(Random(1)))
        ours = min(time_ours(key, answers, options) for _ in range(ROUNDS))
        theirs = kas and time_kas(key, answers, kas)
        print(f"{name:<14}{ours:8.1f}" + (f"{theirs:8.1f}{theirs / ours:7.1f}×" if kas else ""))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kas", type=Path)
    run(parser.parse_args().kas)
