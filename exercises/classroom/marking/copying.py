"""Students whose answers fit another's sheet. It never changes a mark.

An answer is stray if it is wrong on its own sheet, and no listed mistake gives it there. A pair is
listed if so many stray answers fit one other sheet that luck is no explanation, even among all the
pairs of the class. `tests/benchmarks/copying.py` measures how well that holds.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from exercises.classroom.marking.fitting import Fit, QuestionIndex
from exercises.classroom.marking.outcome import Likeness, Record
from exercises.classroom.problem_set import ProblemSet

_FALSE_ALARMS = 0.02
"""A bound on the pairs that luck lists in an honest class. The measured rate is far below it."""
_MISREADING = 0.02
"""How often a whole problem is worked rightly with numbers that happen to be another sheet's."""
_FEWEST_FITS = 3
_MOST_COUNTED = 2_000
_MOST_WEIGHED = 4
"""Of the other sheets, for one student. These two keep the time linear."""


def likenesses(problem_set: ProblemSet, records: Sequence[Record]) -> Iterator[Likeness]:
    if len(records) < 2 or not any(record.marks for record in records):
        return
    indexes = [QuestionIndex(problem_set, records, n) for n in range(len(problem_set.parts))]
    limit = _FALSE_ALARMS / (len(records) * (len(records) - 1))
    for record in (record for record in records if record.marks):
        marks = zip(indexes, record.marks, strict=True)
        strays = [(index, mark) for index, mark in marks if index.is_stray(mark)]
        if len(strays) < _FEWEST_FITS:
            continue
        fits = [fit for index, mark in strays if (fit := index.fit(mark))]
        if len(fits) < _FEWEST_FITS or math.prod(fit.chance for fit in fits) > limit:
            continue
        shared = {n: [fit for fit in fits if n in fit.sheets] for n in _likeliest_sheets(fits)}
        chances = {n: _chance(own, len(strays), problem_set) for n, own in shared.items()}
        least = min(chances.values(), default=1)
        for other in (n for n, chance in chances.items() if chance == least < limit):
            yield Likeness(record.student, records[other], [fit.mark for fit in shared[other]])


def _likeliest_sheets(fits: Sequence[Fit]) -> list[int]:
    """Those that most of the answers fit. The rarest answers are counted first."""
    rarest_first = sorted((fit.sheets for fit in fits), key=len)
    counts = Counter(itertools.islice(itertools.chain(*rarest_first), _MOST_COUNTED))
    return [sheet for sheet, count in counts.most_common(_MOST_WEIGHED) if count > 1]


def _chance(fits: Sequence[Fit], strays: int, problem_set: ProblemSet) -> float:
    """That so many of an honest student's stray answers fit one given sheet so well."""
    if len(fits) < _FEWEST_FITS:
        return 1
    problems = itertools.groupby(fits, key=lambda fit: fit.mark.part.problem)
    chances = [_chance_in_one_problem([fit.chance for fit in own]) for _, own in problems]
    ways = max(math.comb(strays, len(fits)), math.comb(len(problem_set.problems), len(chances)))
    return ways * math.prod(chances)


def _chance_in_one_problem(chances: Sequence[float]) -> float:
    """Its parts are not independent: one misread number can make all of them fit."""
    return max(math.prod(chances), _MISREADING * min(chances))
