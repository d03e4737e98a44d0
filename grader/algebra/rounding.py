"""Whether an equation is the key with its numbers rounded: `y = 0.667x + 2.67`."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from flint import arb, fmpq

from grader.algebra.solutions import SolutionSet
from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.programs import Point
from grader.maths.tree import Expr, Name, Number, map_children

Leeway: TypeAlias = Callable[[Number], fmpq]
"""How far the true value may lie from a decimal."""

_NEARBY = fmpq(1, 20)
_MOST_DECIMALS = 8


def is_rounded_from(key: SolutionSet, answer: SolutionSet, leeway: Leeway) -> bool:
    """The key's solutions miss it by no more than its rounding, and it has no others."""
    decimals: dict[str, Number] = {}
    loosened = [_with_letters(zero, decimals) for zero in answer.zeros]
    if not 0 < len(decimals) <= _MOST_DECIMALS:
        return False
    written = {name: decimal.value for name, decimal in decimals.items()}
    rounding = {name: leeway(decimal) for name, decimal in decimals.items()}
    calculator = Calculator()

    def is_met(point: dict[str, fmpq]) -> bool:
        return any(_reaches_zero(z, point | written, rounding, calculator) for z in loosened)

    def is_near_the_key(point: dict[str, fmpq]) -> bool:
        reach = {name: (abs(value) + 1) * _NEARBY for name, value in point.items()}
        return any(_reaches_zero(zero, point, reach, calculator) for zero in key.zeros)

    try:
        return (
            bool(key.found and answer.found)
            and all(map(is_met, _as_fractions(key.found)))
            and all(map(is_near_the_key, _as_fractions(answer.found)))
        )
    except Unreadable:
        return False


def _with_letters(expr: Expr, decimals: dict[str, Number]) -> Expr:
    """Each decimal becomes a letter that nobody can type, and is noted in `decimals`."""
    if isinstance(expr, Number) and "." in expr.text:
        decimals[name := f"#{len(decimals)}"] = expr
        return Name(name)
    return map_children(expr, lambda child: _with_letters(child, decimals))


def _reaches_zero(
    expr: Expr, point: dict[str, fmpq], reach: Mapping[str, fmpq], calculator: Calculator
) -> bool:
    """To first order, if each letter may move so far."""
    height = calculator.fraction(expr, point)
    moved = (calculator.fraction(expr, point | {n: point[n] + step}) for n, step in reach.items())
    return abs(height) <= sum((abs(other - height) for other in moved), fmpq(0))


def _as_fractions(points: list[Point]) -> Iterator[dict[str, fmpq]]:
    for point in points:
        yield {name: v.mid().fmpq() if isinstance(v, arb) else v for name, v in point.items()}
