"""Lists in formulas. Arithmetic on a list applies to each member: `sum(x*p)`."""

from typing import TypeGuard

from grader.errors import NoValue, say
from grader.maths.functions import FUNCTIONS
from grader.maths.tree import LIST, SET, Apply, Expr


def is_list(expr: Expr) -> TypeGuard[Apply]:
    return isinstance(expr, Apply) and expr.op == LIST


def members(expr: Expr) -> tuple[Expr, ...] | None:
    """None for a single value."""
    if not isinstance(expr, Apply):
        return None
    if expr.op in {LIST, SET}:
        return expr.args
    if expr.op not in FUNCTIONS or FUNCTIONS[expr.op].lists:
        return None
    lists = [members(arg) for arg in expr.args]
    lengths = {len(one) for one in lists if one is not None}
    if len(lengths) > 1:
        raise NoValue(say("unequal-lists"))
    if not lengths:
        return None
    length = lengths.pop()
    columns = (
        (arg,) * length if one is None else one for arg, one in zip(expr.args, lists, strict=True)
    )
    return tuple(Apply(expr.op, args) for args in zip(*columns, strict=True))


def operands(expr: Apply) -> list[tuple[Expr, ...]]:
    """The values in each of a call's arguments. One value is a list of one."""
    count = FUNCTIONS[expr.op].lists
    lists = (members(arg) if place < count else None for place, arg in enumerate(expr.args))
    return [(arg,) if one is None else one for arg, one in zip(expr.args, lists, strict=True)]
