"""Small clean-ups that make a machine-made formula fit to be shown."""

import contextlib
import math
from collections.abc import Iterator

from flint import fmpq

from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.digits import literal
from grader.maths.tree import (
    Apply,
    Expr,
    Name,
    Number,
    call,
    children,
    free_names,
    map_children,
    walk,
    whole,
)

_LONGEST_BITS = 32


def tidied(expr: Expr, *, has_letters: bool = False) -> Expr:
    """`G + 1 + 1` is `G + 2`, `1 - (1 - p)` is `p`, and `2*x^3 + (-9)*x^2 + 0*x` is `2x³ − 9x²`."""
    has_letters = has_letters or bool(free_names(expr))
    expr = map_children(expr, _among_letters if has_letters else tidied)
    match expr:
        case Apply("add" | "neg"):
            return _sum(list(_terms(expr, 1)))
        case Apply("mul", (one, other)) if one == other and not isinstance(one, Number):
            return call("pow", one, whole(2))
        case Apply("mul" | "div"):
            return _product(expr, reduces=has_letters)
        case Apply("pow", (base, Number(exponent))) if has_letters and exponent in (0, 1):
            return base if exponent else whole(1)
        case Apply("if", (condition, yes, no)) if not free_names(condition):
            with contextlib.suppress(Unreadable):
                return yes if Calculator().fraction(condition) else no
    return expr


def _among_letters(expr: Expr) -> Expr:
    """A coefficient or an exponent is worked out, if that leaves a short number."""
    if children(expr) and not free_names(expr):
        with contextlib.suppress(Unreadable):
            value = Calculator().value(expr)
            if isinstance(value, fmpq) and value.height_bits() <= _LONGEST_BITS:
                return _term(value, [], [], as_fraction=_has_no_decimals(expr))
    return tidied(expr, has_letters=True)


def in_lowest_terms(value: fmpq) -> Expr:
    """`-7/2`, where `literal` gives `-3.5`."""
    return _term(value, [], [], as_fraction=True)


def _has_no_decimals(expr: Expr) -> bool:
    return all(node.value.q == 1 for node in walk(expr) if isinstance(node, Number))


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
    # A polynomial's terms keep their order. Others open with one that is added.
    has_order = any(map(_has_a_power_of_a_letter, (term for _, term in rest)))
    if constant or not rest:
        is_first = isinstance(terms[0][1], Number) and bool(terms[0][1].value)
        leads = is_first and (has_order or any(sign < 0 for sign, _ in rest))
        rest.insert(0 if leads else len(rest), (1 if constant >= 0 else -1, literal(abs(constant))))
    opening = next((place for place, (sign, _) in enumerate(rest) if sign > 0 or has_order), 0)
    rest.insert(0, rest.pop(opening))
    return joined("add", [term if sign > 0 else call("neg", term) for sign, term in rest])


def _has_a_power_of_a_letter(term: Expr) -> bool:
    match term:
        case Apply("pow", (Name(), Number())):
            return True
    return any(map(_has_a_power_of_a_letter, children(term)))


def _factors(expr: Expr, is_above: bool = True) -> Iterator[tuple[Expr | fmpq, bool]]:
    """Each number or other factor, and whether it stands above the line."""
    match expr:
        case Apply("mul", args):
            for arg in args:
                yield from _factors(arg, is_above)
        case Apply("neg", (inner,)):
            yield fmpq(-1), True
            yield from _factors(inner, is_above)
        case Apply("div", (top, bottom)) if is_above:
            yield from _factors(top)
            yield from _factors(bottom, is_above=False)
        case Number(value) if value or is_above:
            yield value, is_above
        case _:
            yield expr, is_above


def _product(expr: Expr, *, reduces: bool) -> Expr:
    factors = list(_factors(expr))

    def side(is_above: bool) -> tuple[fmpq, list[Expr]]:
        there = [factor for factor, place in factors if place == is_above]
        constant = math.prod((f for f in there if isinstance(f, fmpq)), start=fmpq(1))
        return constant, [factor for factor in there if not isinstance(factor, fmpq)]

    (top, above), (bottom, below) = side(True), side(False)
    if reduces and not top:
        return whole(0)
    if reduces and top.q == bottom.q == 1:
        return _term(top / bottom, above, below, as_fraction=True)
    return _term(top, above, [literal(bottom)] * (bottom != 1) + below, as_fraction=False)


def _term(coefficient: fmpq, above: list[Expr], below: list[Expr], *, as_fraction: bool) -> Expr:
    if coefficient < 0:
        return call("neg", _term(-coefficient, above, below, as_fraction=as_fraction))
    if as_fraction and coefficient.q != 1:
        coefficient, below = fmpq(coefficient.p), [whole(int(coefficient.q)), *below]
    top = joined("mul", above if coefficient == 1 and above else [literal(coefficient), *above])
    return call("div", top, joined("mul", below)) if below else top


def joined(op: str, operands: list[Expr]) -> Expr:
    return operands[0] if len(operands) == 1 else call(op, *operands)
