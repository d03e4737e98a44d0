"""Compares antiderivatives by how much they rise over a tiny step.

Two that differ by a constant rise exactly alike, even if the constant changes at a pole.
"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from flint import fmpq

from grader.algebra.points import trial_points
from grader.algebra.products import summands
from grader.errors import BadInput, NoValue, PastLimit, Unreadable, say
from grader.judging.breaks import Sample
from grader.judging.domains import Domain
from grader.judging.formulas import SampledFormula
from grader.maths.calculator import Calculator
from grader.maths.digits import literal
from grader.maths.tidying import joined
from grader.maths.tree import Expr, Name, call, free_names, minus, substitute, whole

_STEP = fmpq(1, 2**40)
_ORDINARY = 16
_TELLING = 4
_FAR = 100
_SAME = fmpq(1, 10**30)
_ROUGHLY = fmpq(1, 10**6)
_SOME_CONSTANT = fmpq(1217, 1009)


class Kinship(StrEnum):
    """What an answer is to the key. Each but the first names its message."""

    SAME = "same"
    PARTLY_DEFINED = "partly-defined"
    DERIVATIVE = "is-derivative"
    INTEGRAND = "is-integrand"
    OPPOSITE = "sign-is-off"
    MULTIPLE = "factor-is-off"
    OTHER = "differentiate-to-check"


class Antiderivative:
    """In the first of the variables."""

    def __init__(self, expr: Expr, domains: Mapping[str, Domain]) -> None:
        self._expr, self._domains, self._letter = expr, domains, next(iter(domains))
        # Far out, an exponential costs much and tells nothing new.
        points = trial_points(domains, _ORDINARY)
        near = [point for point in points if all(abs(x) <= _FAR for x in point.values())]
        self._rises = list(self._rises_at(near if len(near) >= _ORDINARY else points))
        if len(self._rises) < _TELLING:
            self._rises += self._rises_at(SampledFormula(expr, domains).points_with_values)
        if not self._rises:
            raise BadInput(say("key-has-no-value"))

    def _rises_at(self, points: Sequence[Sample]) -> Iterator[tuple[Sample, fmpq]]:
        rise, calculator = self._rise(self._expr), Calculator()
        for point in points:
            with contextlib.suppress(Unreadable):
                yield point, calculator.fraction(rise, point)

    def _rise(self, expr: Expr) -> Expr:
        onward = call("add", Name(self._letter), literal(_STEP))
        return minus(substitute(expr, {self._letter: onward}), expr)

    def _with_constants(self, answer: Expr, value: Expr) -> Expr:
        return substitute(answer, dict.fromkeys(free_names(answer) - self._domains.keys(), value))

    def kinship(self, answer: Expr, calculator: Calculator) -> Kinship:
        rise = self._rise(self._with_constants(answer, literal(_SOME_CONSTANT)))
        pairs = []
        for given, wanted in self._beside_own(rise, calculator):
            pairs.append((given, wanted))
            if len(pairs) >= _TELLING and not _are_alike(pairs[-_TELLING:], _SAME):
                break
        known = [(given, wanted) for given, wanted in pairs if given is not None]
        if known and _are_alike(known, _SAME):
            return Kinship.SAME if len(known) == len(pairs) else Kinship.PARTLY_DEFINED
        with contextlib.suppress(Unreadable):
            return self._slip(answer, known, calculator)
        return Kinship.OTHER

    def _beside_own(self, rise: Expr, calculator: Calculator) -> Iterator[tuple[fmpq | None, fmpq]]:
        """The answer's rise, or None where it has no value, and the key's."""
        too_hard = []
        for point, wanted in self._rises:
            try:
                yield calculator.fraction(rise, point), wanted
            except NoValue:
                yield None, wanted
            except PastLimit as error:
                too_hard.append(error)
        if too_hard and len(self._rises) - len(too_hard) < _TELLING:
            raise too_hard[0]

    def _slip(
        self, answer: Expr, rises: list[tuple[fmpq, fmpq]], calculator: Calculator
    ) -> Kinship:
        bare, derivative = self._with_constants(answer, whole(0)), self._expr
        points = [point for point, _ in self._rises[:_TELLING]]
        for kinship in (Kinship.INTEGRAND, Kinship.DERIVATIVE):
            derivative = call("div", self._rise(derivative), literal(_STEP))
            values = [
                (calculator.fraction(bare, p), calculator.fraction(derivative, p)) for p in points
            ]
            if _are_alike(values, _ROUGHLY):
                return kinship
        ratios = [given / wanted for given, wanted in rises if wanted]
        if len(ratios) > 1 and ratios[0] and _are_alike([(r, ratios[0]) for r in ratios], _SAME):
            is_opposite = _are_alike([(-ratios[0], fmpq(1))], _SAME)
            return Kinship.OPPOSITE if is_opposite else Kinship.MULTIPLE
        return Kinship.OTHER

    def takes_any_constant(self, answer: Expr, constant: str) -> bool:
        """`+ 2C` and `ln(Cx)` reach every antiderivative, and `+ C^2` does not."""
        calculator = Calculator()
        terms = [term for term in summands(answer) if constant in free_names(term)]

        def gain(low: int, high: int) -> fmpq:
            ends = (substitute(joined("add", terms), {constant: whole(n)}) for n in (high, low))
            return calculator.fraction(minus(*ends), self._rises[0][0])

        first = gain(1, 2)
        return bool(first) and any(_are_alike([(gain(2, n), first)], _SAME) for n in (3, 4))


def _are_alike(pairs: Sequence[tuple[fmpq | None, fmpq]], within: fmpq) -> bool:
    """Wherever the first has a value."""
    return all(one is None or abs(one - other) <= abs(other) * within for one, other in pairs)
