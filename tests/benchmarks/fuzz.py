"""Throws random and monstrous answers at the checker, and reports faults and the slowest.

python -m tests.benchmarks.fuzz [SECONDS] [SEED]
"""

import resource
import sys
import time
from random import Random

from grader import BadInput, check
from grader.algebra.forms import FORMS
from grader.maths.functions import SPELLINGS
from tests.grader.kinds.test_structure_properties import KEYS, SIGNS
from tests.grader.test_limits import PAST_A_LIMIT
from tests.grader.test_properties import PIECES

VARIABLES = {"x": "real", "p": "(0, 1)", "G": "2..64"}
NUMBERS = "0 1 2 3 0.5 99 6000 1e9 1e-9 1e300 24000 1.0000001 pi e".split()
MEMORY_CAP = 2 << 30


def formula(random, depth, leaves):
    if depth == 0 or random.random() < 0.15:
        return random.choice(leaves)
    a, b = (formula(random, depth - 1, leaves) for _ in "ab")
    if random.random() < 0.4:
        name, function = random.choice(list(SPELLINGS.items()))
        return f"{name}({', '.join([a, b][: function.arity.start])})"
    if random.random() < 0.05:
        return f"sum({formula(random, depth - 1, [*leaves, 'k', 'k'])}, k, 1, {b})"
    return f"({a}{random.choice('+-*/^')}{b})"


def trial(random):
    """An answer, a key, and the variables."""
    variables = random.choice([{}, VARIABLES])
    text = formula(random, random.randint(1, 6), [*NUMBERS, *variables, *variables, *variables])
    soup = "".join(random.choices([*PIECES, " ", "\n"], k=random.choice([1, 2, 3, 6, 9])))
    return random.choice(
        [
            (text, "1", variables),
            (f"1+{text}-{text}", "1", variables),
            (f"{text} = {text}+0 = 1", "1", variables),
            (soup * random.choice([1, 2000 // len(soup)]), "1", variables),
        ]
    )


def structured_trial(random):
    """The same, and a kind that has members."""
    kind, variables = random.choice([*KEYS]), random.choice([{}, VARIABLES])
    leaves = [*NUMBERS[:5], *["x"] * (5 * bool(variables or kind == "interval"))]
    a, b = (formula(random, random.randint(0, 3), leaves) for _ in "ab")
    soup = "".join(random.choices(SIGNS, k=random.choice([1, 2, 3, 6, 9])))
    shapes = [
        f"({a}, {b})",
        f"[{a}, {b}; {b}, {a}]",
        f"{a} < {b}",
        soup,
        soup * (2000 // len(soup)),
    ]
    return random.choice(shapes), KEYS[kind], variables, kind


def algebra_trial(random):
    """The same, a kind and a form. The key is the answer itself, so that its form is looked at."""
    leaves = [*random.choice([NUMBERS, NUMBERS[1:5]]), *[*VARIABLES] * 3]
    a, b = (formula(random, random.randint(0, 4), leaves) for _ in "ab")
    return random.choice(
        [
            (a, a, VARIABLES, None, random.choice(FORMS)),
            (f"{a} = {b}", random.choice(["x = p", f"{b} = {a}"]), VARIABLES, "equation"),
            (f"{a} + C", random.choice(["x^2", a]), VARIABLES, "antiderivative"),
        ]
    )


def timed(answer, key, variables, kind=None, form=None):
    start = time.perf_counter()
    try:
        verdict = check(answer, key, kind=kind, digits=None, variables=variables, form=form)
    except BadInput:
        return 0, None
    if "our fault" in verdict.message or verdict.reading == "":
        print("FAULT", repr(answer[:300]), variables, kind)
    return time.perf_counter() - start, verdict.status


def run(seconds=60, seed=0):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    monsters = [text for texts in PAST_A_LIMIT.values() for text in texts]
    print(f"slowest listed refusal: {max(timed(m, '1', {})[0] for m in monsters) * 1e3:.0f} ms")
    random, times, stop = Random(seed), [], time.monotonic() + seconds
    while time.monotonic() < stop:
        answer, *question = random.choice([trial, structured_trial, algebra_trial])(random)
        times.append((*timed(answer, *question), answer[:150]))
    print(f"{len(times):,} answers; peak {resource.getrusage(0).ru_maxrss / 1024:.0f} MB; slowest:")
    for elapsed, status, answer in sorted(times, reverse=True)[:8]:
        print(f"{elapsed * 1e3:6.0f} ms  {status}  {answer!r}")


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
