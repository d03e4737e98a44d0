"""Whether a formula equals the key throughout the variables' domains."""

import itertools
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cached_property
from random import Random
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from grader.errors import BadInput, Hole, NoValue, PastLimit, Unreadable, say
from grader.judging.breaks import BreakSearch, Sample, break_markers, constants_in
from grader.judging.domains import Domain, IntegerRange, share
from grader.maths.calculator import Calculator
from grader.maths.tree import Expr, minus

_ANCHORS = 5
_DRAWS = 60
_MIXES = 8
_CORNERS = 16
_ENOUGH_POINTS = 8
_ENOUGH_STEPS = 5_000
_AGREED_BITS = 1_000

Trial: TypeAlias = tuple[Sample, fmpq | None]
"""A point where the key has a value, with that value if it is exact."""


class Basis(StrEnum):
    """What an equality rests on."""

    EXACT = "exact"
    PROVED = "proved"
    PRECISION = "precision"


class Agreement(Struct, frozen=True):
    """An answer that has the key's value at every point tried."""

    difference: Expr
    domains: Mapping[str, Domain]
    is_exact: bool

    @property
    def basis(self) -> Basis:
        """A proof changes no verdict here, so SymPy is loaded only for those who ask."""
        if self.is_exact:
            return Basis.EXACT
        return Basis.PROVED if _is_zero(self.difference, self.domains) else Basis.PRECISION


class _Comparison(StrEnum):
    SAME = "exactly the same"
    CLOSE = "the same at a precision that sees every term"
    BLURRED = "the same at the highest precision, which may hide a term"
    DIFFERENT = "different"


class SampledFormula:
    """A key with the points at which answers are tried. With no variables there is one point."""

    def __init__(
        self, expr: Expr, domains: Mapping[str, Domain], budget: Calculator | None = None
    ) -> None:
        """A step of a student's working, used as the next step's key, draws on their `budget`."""
        self.expr = expr
        self.domains = domains
        self._budget = budget
        if not domains:
            self._anchors = [self._only_trial()]
            return
        self._random = Random(0)
        self._marks = {name: domain.landmarks(self._random) for name, domain in domains.items()}
        self._anchors = self._find_anchors()
        # Drawn now, so that the points do not depend on which answer or thread comes first.
        self._survey_points = list(self._sweep())

    @property
    def points_with_values(self) -> list[Sample]:
        """A few, however narrow the stretch on which the key has any."""
        return [point for point, _ in self._anchors]

    def agreement(self, answer: Expr, calculator: Calculator) -> Agreement | None:
        """How the answer agrees with the key, or None if it does not."""
        outcomes: list[_Comparison] = []
        holes: list[Hole] = []
        difference = minus(answer, self.expr)
        for point, exact in self._trials(answer, calculator):
            try:
                outcome = self._compare(answer, difference, point, exact, calculator)
            except Hole as hole:
                # n!/(k!(n-k)!) has no value just where C(n, k) is zero.
                holes += [hole] * (exact != 0 or not self.domains)
                continue
            except NoValue:
                if not self.domains:
                    raise
                return None
            except PastLimit:
                if not outcomes:
                    raise
                if calculator.steps_left < _ENOUGH_STEPS:
                    self._require_settled(answer, len(outcomes))
                    break
                continue
            if outcome is _Comparison.DIFFERENT:
                return None
            outcomes.append(outcome)
        if not outcomes:
            raise holes[0] if holes else Hole(say("division-by-zero"))
        if holes and not self._are_isolated(answer, len(holes), len(outcomes)):
            return None
        if _Comparison.BLURRED in outcomes[:_ANCHORS] and self._hides_a_term(
            difference, calculator
        ):
            return None
        return Agreement(difference, self.domains, set(outcomes) == {_Comparison.SAME})

    def _calculator(self) -> Calculator:
        return self._budget or Calculator()

    def _compare(
        self,
        answer: Expr,
        difference: Expr,
        point: Sample,
        exact: fmpq | None,
        calculator: Calculator,
    ) -> _Comparison:
        if exact is not None:
            value = calculator.exact_value(answer, point)
            if value is not None:
                return _Comparison.SAME if value == exact else _Comparison.DIFFERENT
        gap = calculator.value(difference, point)
        if isinstance(gap, fmpq):
            return _Comparison.DIFFERENT if gap else _Comparison.CLOSE
        if 0 not in gap:
            return _Comparison.DIFFERENT
        scale = abs(calculator.fraction(self.expr, point)) or 1
        if not gap.rad().fmpq() * 2**_AGREED_BITS < scale:
            raise PastLimit(say("too-fine"))
        return _Comparison.BLURRED

    def _hides_a_term(self, difference: Expr, calculator: Calculator) -> bool:
        """Large powers may agree unproved, but a constant too fine to see must cancel."""
        is_zero = _is_zero(difference, self.domains)
        if is_zero is None and any(map(calculator.is_too_fine, constants_in(difference))):
            raise PastLimit(say("too-fine"))
        return is_zero is False

    def _require_settled(self, answer: Expr, points_tried: int) -> None:
        """Out of budget: a smooth formula that agreed so far stands, but a break may hide more."""
        if points_tried < _ENOUGH_POINTS or break_markers(answer, self.domains):
            raise PastLimit(say("too-much-work"))

    def _are_isolated(self, answer: Expr, holes: int, values: int) -> bool:
        """No sample of a real variable is special, so only a whole number can hit a lone hole."""
        has_wholes = any(isinstance(domain, IntegerRange) for domain in self.domains.values())
        return has_wholes and 3 * holes <= values and not break_markers(answer, self.domains)

    def _trials(self, answer: Expr, calculator: Calculator) -> Iterator[Trial]:
        """The likeliest to refute come first, and the rest cost nothing until they are reached."""
        yield from self._anchors
        if self.domains:
            yield from self._survey
            beside = self._beside_breaks(answer, self._anchors[0][0], calculator)
            if calculator.steps_left < _ENOUGH_STEPS:
                self._require_settled(answer, _ENOUGH_POINTS)
            yield from self._where_defined(iter(beside), calculator)

    @cached_property
    def _survey(self) -> list[Trial]:
        beside = self._beside_breaks(self.expr, self._anchors[0][0], self._calculator())
        return list(
            self._where_defined(itertools.chain(self._survey_points, beside), self._calculator())
        )

    def _only_trial(self) -> Trial:
        try:
            value = self._calculator().value(self.expr)
        except Unreadable as error:
            raise BadInput(error.message) from None
        return {}, value if isinstance(value, fmpq) else None

    def _find_anchors(self) -> list[Trial]:
        """A few ordinary points, or any at all, where the key has a value."""
        typical = [self._typical() for _ in range(_DRAWS)]
        unusual = (self._mixed() for _ in range(_DRAWS))
        points = itertools.chain(typical, unusual, self._between_breaks(typical[0]))
        anchors = list(itertools.islice(self._where_defined(points, self._calculator()), _ANCHORS))
        if not anchors:
            raise BadInput(say("key-has-no-value"))
        return anchors

    def _between_breaks(self, through: Sample) -> Iterator[Sample]:
        beside = self._beside_breaks(self.expr, through, self._calculator())
        for one, other in itertools.pairwise(beside):
            weight = share(self._random)
            point = {name: one[name] + (other[name] - one[name]) * weight for name in one}
            yield {name: self.domains[name].around(point[name], fmpq(0))[0] for name in point}

    def _sweep(self) -> Iterator[Sample]:
        """Each variable through its landmarks, after some points where all move at once."""
        if len(self.domains) > 1:
            corners = itertools.product(*((marks[0], marks[-1]) for marks in self._marks.values()))
            for corner in itertools.islice(corners, _CORNERS):
                yield dict(zip(self.domains, corner, strict=True))
        reals = sum(not isinstance(domain, IntegerRange) for domain in self.domains.values())
        for _ in range(_MIXES * max(reals - 1, len(self.domains) - 2)):
            yield self._typical()
            yield self._mixed()
        for name, marks in self._marks.items():
            for mark, (anchor, _) in zip(marks, itertools.cycle(self._anchors), strict=False):
                yield {**anchor, name: mark}

    def _typical(self) -> Sample:
        return {name: domain.typical(self._random) for name, domain in self.domains.items()}

    def _mixed(self) -> Sample:
        return {
            name: marks[int(self._random.random() * len(marks))]
            for name, marks in self._marks.items()
        }

    def _beside_breaks(self, expr: Expr, through: Sample, calculator: Calculator) -> list[Sample]:
        markers = break_markers(expr, self.domains)
        searches = (
            BreakSearch(through, name, domain, self._marks[name], calculator)
            for name, domain in self.domains.items()
            if markers
        )
        return [point for search in searches for point in search.points_beside_breaks(markers)]

    def _where_defined(self, points: Iterator[Sample], calculator: Calculator) -> Iterator[Trial]:
        for point in points:
            try:
                value = calculator.value(self.expr, point)
            except Unreadable:
                continue
            yield point, value if isinstance(value, fmpq) and calculator.was_exact else None


def is_same_formula(model: Expr, answer: Expr, domains: Mapping[str, Domain]) -> bool:
    """For a `model` that is no key, and so may have no value or be past a limit."""
    try:
        return SampledFormula(model, domains).agreement(answer, Calculator()) is not None
    except (BadInput, Unreadable):
        return False


def _is_zero(difference: Expr, domains: Mapping[str, Domain]) -> bool | None:
    from grader.judging.proof import is_zero  # noqa: PLC0415 - SymPy takes 0.3 s to load

    return is_zero(difference, domains)
