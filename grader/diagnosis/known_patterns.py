"""Finds known ideas in a class's answers. So few are tried that a few students will do."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.diagnosis.clues import Clue, met_by
from grader.diagnosis.missteps import Misstep, missteps, with_values
from grader.diagnosis.summaries import in_summaries, summaries
from grader.maths.columns import Columns

FALSE_ALARMS = 0.002

_SHARES = (0.1, 0.3, 0.6, 0.9)
"""Of the wrong answers, that might follow one idea."""
_FEWEST_TRIED = 10
_FEWEST_STUDENTS = 3
_RARE = 1 / 100
"""Classmates with the same numbers do not all guess an answer as rare as this."""


def known_patterns(clues: Sequence[Clue]) -> Iterator[tuple[Misstep, list[int]]]:
    """The strongest first, each with the places of the clues that are left for it to explain."""
    key = clues[0].key
    formula = in_summaries(key.formula, summaries(key.rubric.definitions))
    known = with_values(missteps(key, formula), Columns.at([clue.point for clue in clues]))
    hits = [(misstep, met_by(values, clues)) for misstep, values in known]
    chances, left = _chances(clues), set(range(len(clues)))
    bar = math.log(max(len(hits), _FEWEST_TRIED) / FALSE_ALARMS)
    while hits:
        misstep, members = max(hits, key=lambda hit: _score(hit[1] & left, left, chances))
        members = members & left
        if len(members) < _FEWEST_STUDENTS or _score(members, left, chances) < bar:
            return
        left -= members
        yield misstep, sorted(members)


def _chances(clues: Sequence[Clue]) -> dict[int, float]:
    """Of meeting each answer by accident. Copies of a common one count once."""
    distinct = {clue.identity: place for place, clue in enumerate(clues)}
    variants_with = Counter(clues[place].value for place in distinct.values())
    chances = {
        place: max(clue.chance, (variants_with[clue.value] - 1) / len(clues))
        for place, clue in enumerate(clues)
    }
    firsts = set(distinct.values())
    return {n: chance for n, chance in chances.items() if n in firsts or chance < _RARE}


def _score(members: set[int], left: set[int], chances: dict[int, float]) -> float:
    """The logarithm of a likelihood ratio at the best of the shares, less the cost of choosing."""
    met = [chances[place] for place in members if place in chances]
    missed = len(left & chances.keys()) - len(met)
    scores = (
        sum(math.log(1 - share + share / chance) for chance in met) + missed * math.log(1 - share)
        for share in _SHARES
    )
    return max(scores) - math.log(len(_SHARES))
