"""Unions, intersections and differences on the number line."""

import itertools
from collections.abc import Iterator, Mapping
from random import Random

from flint import fmpq

from grader.errors import Unreadable
from grader.judging.domains import Domain
from grader.kinds.structures import say
from grader.maths.calculator import Calculator
from grader.maths.multiples import simple_polynomial
from grader.maths.tidying import in_lowest_terms
from grader.maths.tree import free_names, minus
from grader.notation.structures import say as say_of_notation
from grader.notation.structures.items import Scalar
from grader.notation.structures.regions import (
    MIRRORED,
    Combination,
    Region,
    Stretch,
    Unsolved,
    bounded,
)

_DRAWS = 20


class NumberLine:
    """The ends cut it into cells, numbered from the left: a gap, an end, a gap, and so on."""

    def __init__(self, domains: Mapping[str, Domain], calculator: Calculator) -> None:
        self._domains, self._calculator = domains, calculator

    def stretches(self, region: Region) -> list[Stretch]:
        """Apart from each other, and from left to right."""
        region = self._solved(region)
        values = self._values(region)
        in_order = sorted(region.entries(), key=lambda entry: values[id(entry)])
        places = [[*equal] for _, equal in itertools.groupby(in_order, lambda e: values[id(e)])]
        self._cell_of = {id(e): 2 * n + 1 for n, equal in enumerate(places) for e in equal}
        self._last_cell = 2 * len(places)
        end_at = {n: equal[-1] for n, equal in enumerate(places)}.get
        return [
            Stretch(end_at((first - 1) // 2), end_at(last // 2), first % 2 == 1, last % 2 == 1)
            for first, last in _runs(self._cells(region))
        ]

    def _solved(self, region: Region) -> Region:
        if isinstance(region, Combination):
            return Combination(region.sign, tuple(map(self._solved, region.parts)))
        if isinstance(region, Stretch):
            return region
        if linear := _divided_through(region):
            return linear
        from grader.kinds.structures.solving import solved  # noqa: PLC0415 - it loads SymPy

        return solved(region, self._calculator)

    def _values(self, region: Region) -> dict[int, fmpq]:
        letters = {name for entry in region.entries() for name in free_names(entry.expr)}
        point = _ordering_point(self._domains) if letters else {}
        if not letters <= point.keys():
            raise Unreadable(say("unknown-in-end"))
        values = {id(e): self._calculator.fraction(e.expr, point) for e in region.entries()}
        if not _runs_upward(region, values):
            raise Unreadable(say_of_notation("ends-reversed"))
        return values

    def _cells(self, region: Region) -> set[int]:
        if isinstance(region, Stretch):
            low, high = region.low, region.high
            first = self._cell_of[id(low)] + (not region.holds_low) if low else 0
            last = self._cell_of[id(high)] - (not region.holds_high) if high else self._last_cell
            return set(range(first, last + 1))
        assert isinstance(region, Combination)
        sets = [*map(self._cells, region.parts)]
        if region.sign == "∖":
            return set.difference(*sets)
        union = set().union(*sets)
        if region.sign == "∪":
            return union
        # `x > 0, x ≠ 1` means both, and `x < 0, x > 1` can only mean either.
        common = set.intersection(*sets)
        return union if region.sign == "," and not common else common


def _runs(cells: set[int]) -> Iterator[tuple[int, int]]:
    """The first and the last of each run of neighbours."""
    firsts = sorted(cell for cell in cells if cell - 1 not in cells)
    lasts = sorted(cell for cell in cells if cell + 1 not in cells)
    return zip(firsts, lasts, strict=True)


def _divided_through(comparison: Unsolved) -> Region | None:
    """`1 - 2x < 7` is `x > -3`. None unless it is linear."""
    difference = minus(comparison.left.expr, comparison.right.expr)
    names = [*free_names(difference)]
    line = simple_polynomial(difference, names) if len(names) == 1 else None
    if line is None or line.total_degree() != 1:
        return None
    slope = line.leading_coefficient()
    root = Scalar.of(in_lowest_terms(-line(fmpq(0)) / slope))
    return bounded(comparison.sign if slope > 0 else comparison.sign.translate(MIRRORED), root)


def _runs_upward(region: Region, values: Mapping[int, fmpq]) -> bool:
    if isinstance(region, Combination):
        return all(_runs_upward(part, values) for part in region.parts)
    ends = [values[id(entry)] for entry in region.entries()]
    return ends == sorted(ends)


def _ordering_point(domains: Mapping[str, Domain]) -> dict[str, fmpq]:
    """Where ends in letters are put in order: 0 < a < b if that may be, as (a, b) suggests."""
    _, *letters = domains or [""]
    point = {}
    for place, name in enumerate(letters):
        random = Random(0)
        drawn = sorted(domains[name].typical(random) for _ in range(_DRAWS + len(letters)))
        point[name] = drawn[_DRAWS + place]
    return point
