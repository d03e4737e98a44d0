"""Whether equations have the same real solutions: each one's are found, and put into the other."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from flint import arb, fmpq, fmpq_mpoly

from grader.algebra import say
from grader.algebra.points import trial_points
from grader.algebra.products import factors_of, is_call, summands, whole_number
from grader.algebra.roots import CrossSection, real_roots
from grader.errors import Hole, NoValue, PastLimit, Unreadable
from grader.judging.breaks import Sample
from grader.judging.domains import Domain, IntegerRange
from grader.judging.formulas import is_same_formula
from grader.maths.arithmetic import Value, as_integer
from grader.maths.calculator import Calculator
from grader.maths.digits import rounded
from grader.maths.multiples import are_multiples, simple_polynomial
from grader.maths.programs import Point
from grader.maths.tidying import joined
from grader.maths.tree import Expr, call, children, free_names
from grader.text.messages import Message

_ORDINARY = 8
_MOST_LINES = 120
_ROUNDS_TO_CENTRE = 4
_ENOUGH_FAILURES = 3


class SolutionSet:
    """Where any of these expressions is zero."""

    def __init__(self, zeros: Sequence[Expr], domains: Mapping[str, Domain]) -> None:
        self.zeros, self._domains = zeros, domains

    @cached_property
    def _points(self) -> Sequence[Sample]:
        return _trial_points(tuple(self._domains.items()))

    @cached_property
    def _polynomial(self) -> fmpq_mpoly | None:
        return simple_polynomial(joined("mul", [*self.zeros]), [*self._domains])

    def _search(self, calculator: Calculator) -> Iterator[Point]:
        """Some solutions, on lines along each axis."""
        for zero in self.zeros:
            for factor in _vanishing_factors(zero):
                roots = self._roots(factor, calculator)
                yield from (point for point in roots if self._is_zero(zero, point, calculator))

    def _roots(self, zero: Expr, calculator: Calculator) -> Iterator[Point]:
        for through, name in itertools.islice(self._lines(zero, calculator), _MOST_LINES):
            if calculator.steps_left <= 0:
                return
            roots = CrossSection(zero, through, name, calculator).roots()
            yield from ({**through, name: r} for r in roots if _is_within(r, self._domains[name]))

    def _names_in(self, zero: Expr) -> list[str]:
        names = free_names(zero)
        return [name for name in self._domains if name in names] or [next(iter(self._domains))]

    def _lines(self, zero: Expr, calculator: Calculator) -> Iterator[tuple[Sample, str]]:
        names, (first, *others) = self._names_in(zero), self._points
        yield from ((first, name) for name in names)
        if len(names) > 1:
            others.insert(0, self._centre(zero, first, names, calculator))
        if len(self._domains) > 1 or self._is_zero(zero, first, calculator):
            yield from itertools.product(others, names)

    def _centre(
        self, zero: Expr, start: Sample, names: list[str], calculator: Calculator
    ) -> dict[str, fmpq]:
        """A line must pass near it to meet a small circle that is far away."""
        point = dict(start)
        for _ in range(_ROUNDS_TO_CENTRE):
            before = dict(point)
            for name in names:
                point[name] = self._turning_point(zero, point, name, calculator)
            if point == before:
                break
        return point

    def _turning_point(self, zero: Expr, point: Sample, name: str, calculator: Calculator) -> fmpq:
        section = CrossSection(zero, point, name, calculator).polynomial
        turns = real_roots(section.derivative()) if section and section.degree() > 1 else []
        inside = (turn for turn, _ in turns if _is_within(turn, self._domains[name]))
        turn = next(inside, point[name])
        return turn if turn.height_bits() < 40 else rounded(turn, 12)

    def _has(self, point: Point, calculator: Calculator) -> bool | None:
        """None where that cannot be told."""
        findings = [self._is_zero(zero, point, calculator) for zero in self.zeros]
        return any(findings) or (None if None in findings else False)

    def _is_zero(self, zero: Expr, point: Point, calculator: Calculator) -> bool | None:
        is_exact = all(isinstance(value, fmpq) for value in point.values())
        try:
            height = (calculator.value if is_exact else calculator.spread)(zero, point)
        except Hole:
            # One point missing from a curve, as from (y − 1)/(x − 2) = 3, is no other curve.
            return None if len(free_names(zero)) > 1 else False
        except NoValue:
            return False
        except PastLimit:
            return None
        return not height if isinstance(height, fmpq) else 0 in height

    @cached_property
    def found(self) -> list[Point]:
        """A key's solutions serve for every answer."""
        return list(self._search(Calculator()))

    @property
    def is_telling(self) -> bool:
        """Some values are solutions, and some are not."""
        calculator = Calculator()
        return any(self._search(calculator)) and not self._is_everything(calculator)

    def _is_everything(self, calculator: Calculator) -> bool:
        return all(self._has(point, calculator) for point in self._points)

    def _is_searched_in_full(self, calculator: Calculator) -> bool:
        """As a polynomial in one variable is."""
        for zero in self.zeros:
            name, *others = self._names_in(zero)
            if others or CrossSection(zero, self._points[0], name, calculator).polynomial is None:
                return False
        return True

    def difference_from(self, answer: "SolutionSet", calculator: Calculator) -> Message | None:
        """What sets the answer's solutions apart, if anything. Raises `Unreadable` if unsure."""
        if are_multiples(self._polynomial, answer._polynomial):
            return None
        kept = _findings(answer._has(point, calculator) for point in self.found)
        calculator = Calculator()  # However hard that was, the other direction gets its turn.
        right = _findings(self._has(point, calculator) for point in answer._search(calculator))
        if False in kept | right:
            if True in kept and answer._is_everything(calculator):
                return say("always-true")
            if kept == {True}:
                return say("extra-solutions")
            return say("lost-solutions" if right == {True} else "other-solutions")
        are_both_empty = not (kept or right) and all(
            solutions._is_searched_in_full(calculator) for solutions in (self, answer)
        )
        if (kept and right) or are_both_empty or self._is_rearranged_in(answer):
            return None
        raise Unreadable(say("solutions-unknown"))

    def _is_rearranged_in(self, answer: "SolutionSet") -> bool:
        own, other = (joined("mul", list(solutions.zeros)) for solutions in (self, answer))
        return any(is_same_formula(own, way, self._domains) for way in (other, call("neg", other)))


@lru_cache(maxsize=64)
def _trial_points(domains: tuple[tuple[str, Domain], ...]) -> Sequence[Sample]:
    return trial_points(dict(domains), _ORDINARY)


def _vanishing_factors(zero: Expr) -> list[Expr]:
    """Of `x|y - 1| = 0`, x and y - 1. A search for changes of sign would miss the second."""
    terms = [term for term in summands(zero) if whole_number(term) != 0]
    if len(terms) != 1:
        return [zero]
    bases = [factor.base for factor in factors_of(terms[0]) if factor.times > 0]
    inner = [children(base)[0] if is_call(base, "abs", "sqrt") else base for base in bases]
    return [base for base in inner if free_names(base)] or [zero]


def _findings(results: Iterable[bool | None]) -> set[bool]:
    """Whether some points passed, and some failed. Enough failures end the search."""
    findings, failures = set(), 0
    for result in results:
        findings |= set() if result is None else {result}
        if (failures := failures + (result is False)) == _ENOUGH_FAILURES:
            break
    return findings


def _is_within(value: Value, domain: Domain) -> bool:
    if isinstance(domain, IntegerRange) and as_integer(value) is None:
        return False
    return (value.mid().fmpq() if isinstance(value, arb) else value) in domain
