"""How the tutor hears labelled lines: python -m tests.listening.measure [PATTERN] [--list]"""

import statistics
import sys
import time
from collections import Counter
from functools import cache

from exercises.listening.terms import term_in
from exercises.listening.utterance import utterance_of
from tests.library import LIBRARY, TERMS, part
from tests.listening.lines import labelled
from tutor_tui.teaching.coaching import Coaching

posed = cache(part)


def outcome(row):
    coaching = Coaching(posed(row.exercise, row.part), LIBRARY, [], None)
    reply, tries = coaching.hear(row.text), coaching.attempts
    label, _, detail = row.label.partition(":")
    if tries.is_solved:
        return "understood" if label == "right" else "solved falsely"
    if tries.misses:
        return "understood" if label == "wrong" and _took_what_was_meant(row) else "charged wrongly"
    if label == "no-claim" or (label == "wrong" and reply.status == "imprecise"):
        return "understood"
    if reply.heard == "unsure":
        return "asked"
    if label == "question" and reply.heard == label:
        asked, meant = (term_in(text, TERMS) for text in (row.text, detail))
        return "understood" if asked and meant in (None, asked) else "misheard"
    return "understood" if reply.heard == label else "misheard"


def _took_what_was_meant(row):
    if "⟦" not in row.marked:
        return True
    line = row.line
    meant = [line.landmarks.part.judge(line.mentions[n].typed) for n in row.committed(line)]
    took = line.landmarks.part.judge(utterance_of(line).text)
    return any(_same(verdict, took) for verdict in meant) or not meant


def _same(one, other):
    if one.value is None or other.value is None:
        return one.reading == other.reading or one.answer == other.answer
    return abs(one.value - other.value) <= abs(one.value) / 20


def run(pattern="held-out/final.tsv", *flags):
    outcomes, times = Counter(), []
    for row in labelled(pattern):
        start = time.perf_counter()
        outcomes[result := outcome(row)] += 1
        times.append(time.perf_counter() - start)
        if flags and result != "understood":
            print(result, *row, sep=" | ")
    for result, count in outcomes.most_common():
        print(f"{result:<18}{count:5} {count / outcomes.total():7.1%}")
    print(f"95th percentile: {statistics.quantiles(times, n=20)[-1] * 1e3:.0f} ms")


if __name__ == "__main__":
    run(*sys.argv[1:])
