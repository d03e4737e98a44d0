"""Small clean-ups that make a machine-made formula fit to be shown."""

import math
from collections.abc import Iterator

from flint import fmpq

from grader.maths.digits import literal
from grader.maths.tree import Apply, Expr, Number, call, map_children, whole


def tidied(expr: Expr) -> Expr:
    """`G + 1 + 1` is `G + 2`, `2*8` is `16`, and `1 - (1 - p)` is `p`."""
    expr = map_children(expr, tidied)
    match expr:
        case Apply("add" | "neg"):
            return _sum(list(_terms(expr, 1)))
        case Apply("div", (Apply("neg", (top,)), bottom)):
            return call("neg", call("div", top, bottom))
        case Apply("mul", (one, other)) if one == other and not isinstance(one, Number):
            return call("pow", one, whole(2))
        case Apply("mul"):
            return _product(list(_factors(expr)))
    return expr


def _terms(expr: Expr, sign: int) -> Iterator[tuple[int, Expr]]:
    if isinstance(expr, Apply) and expr.op in {"add", "neg"}:
        for arg in expr.args:
            yield from _terms(arg, -sign if expr.op == "neg" else sign)
    else:
        yield sign, expr


def _sum(terms: list[tuple[int, Expr]]) -> Expr:
    constant = sum((sign * t.value for sign, t in terms if isinstance(t, Number)), fmpq(0))
    rest: list[tuple[int, Expr]] = [
        (sign, term) for sign, term in terms if not isinstance(term, Number)
    ]
    if constant or not rest:
        leads = isinstance(terms[0][1], Number) and any(sign < 0 for sign, _ in rest)
        rest.insert(0 if leads else len(rest), (1 if constant >= 0 else -1, literal(abs(constant))))
    opening = next((place for place, (sign, _) in enumerate(rest) if sign > 0), 0)
    rest.insert(0, rest.pop(opening))
    return joined("add", [term if sign > 0 else call("neg", term) for sign, term in rest])


def _factors(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Apply) and expr.op == "mul":
        for arg in expr.args:
            yield from _factors(arg)
    else:
        yield expr


def _product(factors: list[Expr]) -> Expr:
    constant = math.prod((f.value for f in factors if isinstance(f, Number)), start=fmpq(1))
    rest: list[Expr] = [factor for factor in factors if not isinstance(factor, Number)]
    return joined("mul", rest if constant == 1 and rest else [literal(constant), *rest])


def joined(op: str, operands: list[Expr]) -> Expr:
    return operands[0] if len(operands) == 1 else call(op, *operands)
