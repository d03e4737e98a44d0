"""Formulas that several students with different numbers seem to have computed."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from grader.diagnosis.clues import Clue, met_by
from grader.diagnosis.ideas import Idea
from grader.diagnosis.known_patterns import known_patterns
from grader.diagnosis.meaning import neat
from grader.diagnosis.samples import Sample, sample_of
from grader.diagnosis.summaries import with_summaries
from grader.maths.columns import Columns
from grader.maths.tree import Expr

_MOST_KNOWN = 3


class Pattern(Struct):
    formula: Expr
    members: list[int]
    """Places among the clues."""
    idea: Idea | None = None


class PatternFinder:
    """For the clues at one question. The catalogue is tried first, and the rest are sampled."""

    def __init__(self, clues: Sequence[Clue]) -> None:
        self._clues = clues = [*map(with_summaries, clues)]
        known = itertools.islice(known_patterns(clues), _MOST_KNOWN) if clues else ()
        self._known = [Pattern(neat(step.expr), members, step.idea) for step, members in known]
        self._left = set(range(len(clues))).difference(*(one.members for one in self._known))
        self.sample = sample_of([clues[n] for n in sorted(self._left)])

    def patterns(self, formulas: Iterable[Expr]) -> Iterator[Pattern]:
        """`formulas` are those that were found in the sample."""
        yield from self._known
        clues, left = self._clues, self._left
        for formula in formulas:
            values = Columns.at([clue.point for clue in clues])(formula)
            members = sorted(left & met_by(values, clues))
            if len({clues[n].value for n in members}) > 1:
                left = left - set(members)
                yield Pattern(neat(formula), members)


def formulas_in(samples: Sequence[Sample | None], effort: float = 1) -> list[list[Expr]]:
    """For each sample, the strongest first. This is the slow step, and may run in any process."""
    if not any(samples):
        return [[] for _ in samples]
    from grader.diagnosis.search import searched  # noqa: PLC0415 - NumPy is slow to load

    return [searched(sample, effort) if sample else [] for sample in samples]
