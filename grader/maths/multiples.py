"""Whether one polynomial is another times a number, as `2y - 4x` is `y - 2x`."""

from collections.abc import Sequence
from functools import reduce

from flint import fmpq_mpoly, fmpq_mpoly_ctx

from grader.maths.tree import Apply, Expr, Name, Number

_HIGHEST_DEGREE = 8
_POWERS = range(1, _HIGHEST_DEGREE + 1)
_MOST_TERMS = 40
_LONGEST_BITS = 400


class _NotSimple(Exception):
    pass


def simple_polynomial(expr: Expr, names: Sequence[str]) -> fmpq_mpoly | None:
    """Of low degree and with fractions for coefficients, so that it has a value everywhere."""
    ring = fmpq_mpoly_ctx.get(("x", len(names)))
    try:
        return _polynomial(expr, ring, dict(zip(names, ring.gens(), strict=True)))
    except _NotSimple:
        return None


def are_multiples(one: fmpq_mpoly | None, other: fmpq_mpoly | None) -> bool:
    if not one or not other:
        return False
    return one * other.leading_coefficient() == other * one.leading_coefficient()


def _polynomial(expr: Expr, ring: fmpq_mpoly_ctx, letters: dict[str, fmpq_mpoly]) -> fmpq_mpoly:
    if isinstance(expr, Number):
        return _small(ring.constant(expr.value))
    if isinstance(expr, Name) and expr.name in letters:
        return letters[expr.name]
    if not isinstance(expr, Apply) or not expr.args:
        raise _NotSimple
    first, *rest = (_polynomial(arg, ring, letters) for arg in expr.args)
    match expr.op:
        case "neg":
            return -first
        case "add":
            return _small(sum(rest, first))
        case "div" if rest[0].total_degree() == 0:
            return _small(first / rest[0])
        case "pow" if isinstance(times := expr.args[1], Number) and times.value in _POWERS:
            return _product([first] * int(times.value))
        case "mul":
            return _product([first, *rest])
    raise _NotSimple


def _product(factors: list[fmpq_mpoly]) -> fmpq_mpoly:
    return reduce(lambda product, factor: _small(product * factor), factors)


def _small(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    if len(polynomial) > _MOST_TERMS or polynomial.total_degree() > _HIGHEST_DEGREE:
        raise _NotSimple
    if any(coefficient.height_bits() > _LONGEST_BITS for coefficient in polynomial.coeffs()):
        raise _NotSimple
    return polynomial
