"""Unions, intersections and differences on the number line, which are SymPy's to work out."""

from collections.abc import Mapping
from random import Random

import sympy
from flint import fmpq

from grader.errors import Unreadable
from grader.judging.domains import Domain
from grader.kinds.structures import say
from grader.kinds.structures.solving import pieces_of_set, solved
from grader.maths.calculator import Calculator
from grader.maths.to_sympy import Symbolic
from grader.maths.tree import free_names
from grader.notation.structures import say as say_of_notation
from grader.notation.structures.regions import Combination, Region, Stretch, Unsolved

_DRAWS = 20


class NumberLine:
    """SymPy sees only the ends' order, so nothing that was typed can keep it busy."""

    def __init__(self, domains: Mapping[str, Domain], calculator: Calculator) -> None:
        self._domains, self._calculator = domains, calculator

    def stretches(self, region: Region) -> list[Stretch]:
        """Apart from each other, and from left to right."""
        region = self._solved(region)
        values = self._values(region)
        ranks = {value: rank for rank, value in enumerate(sorted({*values.values()}))}
        self._ranks = {identity: ranks[value] for identity, value in values.items()}
        ends = {self._ranks[id(entry)]: entry for entry in region.entries()}
        return [
            Stretch(ends.get(low), ends.get(high), holds_low, holds_high)
            for low, high, holds_low, holds_high in pieces_of_set(self._set(region))
        ]

    def _solved(self, region: Region) -> Region:
        if isinstance(region, Combination):
            return Combination(region.sign, tuple(map(self._solved, region.parts)))
        return solved(region, self._calculator) if isinstance(region, Unsolved) else region

    def _values(self, region: Region) -> dict[int, fmpq]:
        letters = {name for entry in region.entries() for name in free_names(entry.expr)}
        point = _ordering_point(self._domains) if letters else {}
        if not letters <= point.keys():
            raise Unreadable(say("unknown-in-end"))
        values = {id(e): self._calculator.fraction(e.expr, point) for e in region.entries()}
        if not _runs_upward(region, values):
            raise Unreadable(say_of_notation("ends-reversed"))
        return values

    def _set(self, region: Region) -> Symbolic:
        if isinstance(region, Stretch):
            low = self._ranks[id(region.low)] if region.low else -sympy.oo
            high = self._ranks[id(region.high)] if region.high else sympy.oo
            return sympy.Interval(low, high, not region.holds_low, not region.holds_high)
        assert isinstance(region, Combination)
        sets = [*map(self._set, region.parts)]
        if region.sign == "∖":
            return sympy.Complement(sets[0], sympy.Union(*sets[1:]))
        if region.sign == "∪":
            return sympy.Union(*sets)
        # `x > 0, x ≠ 1` means both, and `x < 0, x > 1` can only mean either.
        common = sympy.Intersection(*sets)
        return sympy.Union(*sets) if region.sign == "," and common.is_empty else common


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
