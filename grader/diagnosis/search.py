"""Finds a short formula that several students with different numbers seem to have computed.

A formula's score is the logarithm of a likelihood ratio: "a fifth of these answers follow it"
against "all are guesses". Guesses reach a ratio of R with a chance of at most 1/R, so the bar
rises with the number of formulas tried so far, and the simplest are tried first.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.diagnosis.candidates import Block, candidates
from grader.diagnosis.known_patterns import FALSE_ALARMS
from grader.diagnosis.samples import Sample
from grader.maths.tidying import tidied
from grader.maths.tree import Apply, Expr, Name, call, free_names, minus, walk, whole

_MOST_FORMULAS = 3
_SHARE = 0.2
_FEWEST_TRIED = 10_000
_ONE_STUDENT = 5.0
"""About what one more match adds to a score. A longer formula must gain more than this."""
_MOST_READ = 40

Finish: TypeAlias = tuple[Callable[[Expr], Expr], NDArray[np.float32]]
"""A last step, and what a formula must give before it. Undoing it once saves doing it."""


class _Fit(Struct):
    formula: Expr
    hits: NDArray[np.bool_]
    bar: float


def searched(sample: Sample, effort: float) -> list[Expr]:
    with np.errstate(all="ignore"):
        return list(_Search(sample).formulas(effort))


class _Search:
    def __init__(self, sample: Sample) -> None:
        self._sample = sample
        self._values = np.array(sample.values, np.float32)
        self._margins = np.array(sample.margins, np.float32)
        self._gains = np.log1p(_SHARE / (1 - _SHARE) / np.array(sample.chances)).astype(np.float32)
        self._cost = -math.log(1 - _SHARE)
        self._tried = 0

    def formulas(self, effort: float) -> Iterator[Expr]:
        """The strongest first. Each leaves only the answers that it does not explain."""
        left = np.ones(len(self._values), bool)
        if self._score(left, left) < self._bar:
            return
        finishes, blocks = list(self._finishes()), candidates(self._sample, effort)
        fits = [fit for block in blocks for fit in self._promising(block, finishes)]
        for _ in range(_MOST_FORMULAS):
            scored = ((fit, self._score(fit.hits, left)) for fit in fits)
            passed = [(fit, score) for fit, score in scored if score >= fit.bar]
            if not passed:
                return
            enough = max(score for _, score in passed) - _ONE_STUDENT
            rivals = (fit for fit, score in passed if score >= enough)
            best = min(rivals, key=lambda fit: _length(fit.formula))
            left &= ~best.hits
            yield best.formula

    @property
    def _bar(self) -> float:
        return math.log(max(self._tried, _FEWEST_TRIED) / FALSE_ALARMS)

    def _score(self, hits: NDArray[np.bool_], left: NDArray[np.bool_]) -> float:
        return float(self._gains[hits & left].sum()) - self._cost * len(left)

    def _promising(self, block: Block, finishes: list[Finish]) -> Iterator[_Fit]:
        for finish, targets in finishes:
            self._tried += len(block.values)
            hits = np.abs(block.values - targets) <= self._margins
            scores = hits @ self._gains - self._cost * len(self._values)
            rows = np.flatnonzero(scores >= self._bar)
            formulas = ((finish(block.formula(row)), row) for row in rows.tolist())
            for formula, row in sorted(formulas, key=lambda found: _length(found[0]))[:_MOST_READ]:
                if free_names(formula):
                    yield _Fit(tidied(formula), hits[row], self._bar)

    def _finishes(self) -> Iterator[Finish]:
        yield (lambda formula: formula), self._values
        if not self._sample.is_a_count:
            # 1 less a tiny answer is just 1, which too many formulas give.
            is_seen = self._margins > np.finfo(np.float32).resolution
            yield partial(minus, whole(1)), np.where(is_seen, 1 - self._values, np.nan)
        else:
            yield partial(call, "ceil"), self._values - 0.4999
            yield partial(call, "floor"), self._values + 0.4999


def _length(formula: Expr) -> tuple[int, int]:
    """As a reader counts: a minus sign is no more than a plus, and a letter more than a digit."""
    nodes = [n for n in walk(formula) if not (isinstance(n, Apply) and n.op in {"neg", "add"})]
    leaves = sum(not isinstance(node, Apply) or len(node.args) == 1 for node in nodes)
    return leaves, sum(isinstance(node, Name) for node in nodes)
