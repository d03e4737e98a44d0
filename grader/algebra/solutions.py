"""Whether equations have the same real solutions: each one's are found, and put into the other."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from flint import arb, fmpq

from grader.algebra.points import trial_points
from grader.algebra.roots import CrossSection, real_roots
from grader.errors import Hole, NoValue, PastLimit
from grader.judging.breaks import Sample
from grader.judging.domains import Domain, IntegerRange
from grader.maths.arithmetic import Value, as_integer
from grader.maths.calculator import Calculator, Point
from grader.maths.digits import rounded
from grader.maths.tree import Expr, free_names

_ORDINARY = 8
_MOST_LINES = 120
_ROUNDS_TO_CENTRE = 4


class SolutionSet:
    """Where any of these expressions is zero."""

    def __init__(self, zeros: Sequence[Expr], domains: Mapping[str, Domain]) -> None:
        self._zeros, self._domains = zeros, domains

    def search(self, calculator: Calculator) -> Iterator[Point]:
        """Some solutions, on lines along each axis."""
        for zero in self._zeros:
            names = [name for name in self._domains if name in free_names(zero)]
            names = names or [next(iter(self._domains))]
            for through, name in itertools.islice(self._lines(zero, names, calculator), _MOST_LINES):
                for root in CrossSection(zero, through, name, calculator).roots():
                    point = {**through, name: root}
                    if _is_within(root, self._domains[name]) and self._is_zero(zero, point, calculator):
                        yield point

    def _lines(
        self, zero: Expr, names: list[str], calculator: Calculator
    ) -> Iterator[tuple[Sample, str]]:
        points = trial_points(self._domains, _ORDINARY)
        if len(self._domains) == 1 and CrossSection(zero, points[0], names[0], calculator).polynomial:
            points = points[:1]
        if len(names) > 1:
            points.insert(1, self._centre(zero, points[0], names, calculator))
        # With one variable in it, lines along the others would find nothing new.
        yield from itertools.product(points[: None if len(self._domains) > 1 else 3], names)

    def _centre(
        self, zero: Expr, start: Sample, names: list[str], calculator: Calculator
    ) -> dict[str, fmpq]:
        """A line must pass near it to meet a small circle that is far away."""
        point = dict(start)
        for name in names * _ROUNDS_TO_CENTRE:
            section = CrossSection(zero, point, name, calculator).polynomial
            turns = real_roots(section.derivative()) if section and section.degree() > 1 else []
            inside = (turn for turn, _ in turns if _is_within(turn, self._domains[name]))
            turn = next(inside, point[name])
            point[name] = turn if turn.height_bits() < 40 else rounded(turn, 12)
        return point

    def has(self, point: Point, calculator: Calculator) -> bool | None:
        """None where that cannot be told."""
        findings = [self._is_zero(zero, point, calculator) for zero in self._zeros]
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

    def share_of(self, points: Iterator[Point], calculator: Calculator) -> set[bool]:
        """True if it has some of the points, and False if it lacks some."""
        findings = (self.has(point, calculator) for point in points)
        return {found for found in findings if found is not None}

    @cached_property
    def found(self) -> list[Point]:
        """For a key, whose solutions serve for every answer."""
        return list(self.search(Calculator()))

    @property
    def is_searched_in_full(self) -> bool:
        """As a polynomial in one variable is."""
        name, point = next(iter(self._domains)), trial_points(self._domains, 1)[0]
        return all(
            len(free_names(zero)) < 2
            and CrossSection(zero, point, min(free_names(zero), default=name), Calculator()).polynomial is not None
            for zero in self._zeros
        )


def _is_within(value: Value, domain: Domain) -> bool:
    if isinstance(domain, IntegerRange) and as_integer(value) is None:
        return False
    return (value.mid().fmpq() if isinstance(value, arb) else value) in domain
