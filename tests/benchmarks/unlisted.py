"""Simulations of the two searches for unlisted mistakes, across the library.

python -m tests.benchmarks.unlisted [SEED] [CLASSES]
"""

import itertools
import sys
import time
from collections import Counter
from random import Random

from flint import fmpq

from exercises.generator import variants
from grader import Status
from grader.maths.digits import decimal_text, leading_place, power_of_ten
from grader.maths.printing import plain
from tests.library import LIBRARY
from tests.planting import Classroom, odd_formula, typed_slips, written

VARIANTS = 10
GUESSES = 30


def share(hits, total):
    return f"{hits / max(total, 1):6.1%} of {total:,}"


def posed_parts(seed):
    for compiled in LIBRARY:
        for variant in itertools.islice(variants(compiled, seed), VARIANTS):
            yield from (part for part in variant.all_parts if not part.options)


def slips(seed):
    random, tried, explained, times = Random(seed), Counter(), Counter(), []

    def count(part, text, *rows):
        start = time.perf_counter()
        verdict = part.judge(text)
        found = part.diagnose(verdict)
        reply = part.reply_to(found)
        times.append((reply and reply.text("en"), time.perf_counter() - start)[1])
        if verdict.status is Status.INCORRECT and not found.mistakes:
            tried.update(rows)
            explained.update(rows * bool(found.slip))
            return verdict
        return None

    for part in posed_parts(seed):
        for kind, text in typed_slips(part.key):
            verdict = count(part, text, "slips as expressions", f"  {kind}")
            if verdict and verdict.value is not None:
                digits = part.key.digits
                count(part, written(verdict.value, part.key), f"slips as numbers, digits: {digits}")
        if not part.kind.letters:
            key = part.scope.value("key")
            for _ in range(GUESSES):
                guess = fmpq(random.randint(100, 999), 100) * power_of_ten(leading_place(key))
                count(part, decimal_text(guess, 3), "random three-digit answers")
                near = key + fmpq(random.randint(-200, 200), 10_000)
                count(part, decimal_text(near, 3), "near misses, within 0.02")
    for row in sorted(
        tried, key=lambda row: (row[0] != " " and "expressions" not in row, row[0] == " ", row)
    ):
        print(f"{row:<40}explained: {share(explained[row], tried[row])}")
    times.sort()
    print(f"reply: median {times[len(times) // 2] * 1e3:.1f} ms, slowest {times[-1] * 1e3:.0f} ms")


def patterns(seed, classes):
    random = Random(seed)
    rooms = [
        Classroom(compiled.source, part.id)
        for compiled in LIBRARY
        for part in compiled.exercise.parts
        if part.kind in {"number", "count"}
    ]
    planted = found = 0
    for room in itertools.cycle(rooms):
        formulas = (odd_formula(room.answer_keys[0], random) for _ in range(30))
        if formula := next(filter(room.is_visible, formulas), None):
            is_found = any(named >= 0.8 for _, named in room.patterns(formula, random.random()))
            planted, found = planted + 1, found + is_found
            if not is_found:
                print(f"  missed {plain(formula)} for {room.answer_keys[0].rubric.keys[0]}")
        if planted == classes:
            break
    print(f"{'planted formulas':<40}found:     {share(found, planted)}")
    start, false = time.perf_counter(), 0
    for room in itertools.islice(itertools.cycle(rooms), classes):
        false += bool(room.patterns(None, random.random()))
    print(f"{'classes with none':<40}false:     {share(false, classes)}")
    print(f"search: {(time.perf_counter() - start) / classes:.2f} s a question")


def run(seed=0, classes=300):
    slips(seed)
    patterns(seed, classes)


if __name__ == "__main__":
    run(*map(int, sys.argv[1:]))
