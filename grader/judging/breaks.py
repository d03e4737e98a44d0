"""Finds points on both sides of each place where a formula jumps, bends or ends."""

import itertools
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from flint import fmpq

from grader.errors import Unreadable
from grader.judging.domains import Domain, IntegerRange
from grader.maths.calculator import Calculator
from grader.maths.digits import rounded
from grader.maths.functions import FUNCTIONS, ties
from grader.maths.lists import members, operands
from grader.maths.tree import Apply, Expr, Name, Number, children, free_names, substitute, walk

Sample: TypeAlias = Mapping[str, fmpq]

_MOST_WATCHED = 40
_MOST_CROSSINGS = 3
_HALVINGS = 24
_FARTHEST_BITS = 4_000
_BY_RANK = frozenset({"smallest", "largest", "median", "quantile"})
_SMOOTH_ON_WHOLES = frozenset({"add", "neg", "mul"})


def break_markers(expr: Expr, domains: Mapping[str, Domain]) -> list[Expr]:
    """Expressions, innermost first, whose whole values mark the formula's breaks."""
    reals = {name for name, domain in domains.items() if not isinstance(domain, IntegerRange)}
    markers: list[Expr] = []
    for marker in itertools.islice(_markers(expr, reals), 4 * _MOST_WATCHED):
        for inner in (*_peaks(marker), marker):
            if inner not in markers and (names := free_names(inner)) and names <= domains.keys():
                markers.append(inner)
        if len(markers) >= _MOST_WATCHED:
            break
    return markers[:_MOST_WATCHED]


def _peaks(marker: Expr) -> Iterator[Expr]:
    """What is zero at the top of a narrow bump, as in max(0, 1 - (x - 500)^2) or of a sine."""
    for node in walk(marker):
        if isinstance(node, Apply) and node.op == "add":
            yield node
        elif isinstance(node, Apply) and node.op in {"sin", "cos"}:
            yield Apply("cos" if node.op == "sin" else "sin", node.args)


def _markers(expr: Expr, reals: set[str]) -> Iterator[Expr]:
    for child in children(expr):
        yield from _markers(child, reals)
    if not isinstance(expr, Apply) or expr.op not in FUNCTIONS:
        return
    if expr.op in _BY_RANK:
        yield from ties(*operands(expr)[0])
    function = FUNCTIONS[expr.op]
    if not callable(function.meaning):
        arguments = dict(zip("xy", expr.args, strict=False))
        for marker in _markers(function.meaning, {"x", "y"}):
            yield substitute(marker, arguments)
    elif function.breaks and not (expr.op == "pow" and _is_whole(expr.args[1], reals)):
        yield from function.breaks(*expr.args)


def _is_whole(expr: Expr, reals: set[str]) -> bool:
    if isinstance(expr, Apply):
        return expr.op in _SMOOTH_ON_WHOLES and all(_is_whole(arg, reals) for arg in expr.args)
    if isinstance(expr, Name):
        return expr.name not in reals
    return isinstance(expr, Number) and expr.value.q == 1


def constants_in(expr: Expr) -> list[Expr]:
    if not free_names(expr) and members(expr) is None:
        return [expr]
    parts = expr.args if isinstance(expr, Apply) else ()
    return [constant for part in parts for constant in constants_in(part)]


class BreakSearch:
    """One variable's domain, with the others held still, searched for breaks."""

    def __init__(
        self, through: Sample, name: str, domain: Domain, marks: list[fmpq], calculator: Calculator
    ) -> None:
        self._through, self._name, self._domain = through, name, domain
        self._marks = marks
        self._calculator = calculator

    def points_beside_breaks(self, markers: list[Expr]) -> list[Sample]:
        markers = [marker for marker in markers if self._name in free_names(marker)]
        if not markers:
            return []
        reach = self._reach(markers)
        found = self._domain.extremes(reach)
        for marker in markers:
            for crossing in self._crossings(marker, sorted({*self._marks, *found})):
                found += self._domain.around(crossing, 1 / reach)
        return [{**self._through, self._name: place} for place in dict.fromkeys(found)]

    def _reach(self, markers: list[Expr]) -> fmpq:
        """No break lies farther out, or closer to another, than the formula's constants allow."""
        constants = (part for marker in markers for part in constants_in(marker))
        values = (self._height(constant, fmpq(0)) for constant in constants)
        bits = max((value.height_bits() for value in values if value), default=0)
        return fmpq(2) ** (min(2 * bits, _FARTHEST_BITS) + 30) + fmpq(1, 3)

    def _crossings(self, marker: Expr, places: list[fmpq]) -> Iterator[fmpq]:
        heights = [(place, self._height(marker, place)) for place in places]
        known = [(place, height) for place, height in heights if height is not None]
        here = self._height(marker, self._through[self._name]) or fmpq(0)
        for level in sorted({0, int(here.floor()), int(here.floor()) + 1}):
            spans = (
                (left, right, below - level, above - level)
                for (left, below), (right, above) in itertools.pairwise(known)
                if (below > level) != (above > level)
            )
            for span in sorted(spans, key=lambda span: span[1] - span[0])[:_MOST_CROSSINGS]:
                yield self._root(marker, level, *span)

    def _root(
        self, marker: Expr, level: int, left: fmpq, right: fmpq, at_left: fmpq, at_right: fmpq
    ) -> fmpq:
        straight = left - at_left * (right - left) / (at_right - at_left)
        if self._height(marker, straight) == level:
            return straight
        for _ in range(_HALVINGS):
            middle = rounded((left + right) / 2, _HALVINGS // 2)
            height = self._height(marker, middle)
            if height is None:
                break
            left, right = (middle, right) if (height > level) == (at_left > 0) else (left, middle)
        return left

    def _height(self, marker: Expr, place: fmpq) -> fmpq | None:
        try:
            return self._calculator.fraction(marker, {**self._through, self._name: place})
        except Unreadable:
            return None
