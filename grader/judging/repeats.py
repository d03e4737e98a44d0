"""Whether an answer only says the question again: `2*17` for "Work out 2 × 17"."""

from collections.abc import Hashable, Iterator

from grader.maths.digits import lone_number
from grader.maths.tree import Apply, Expr, Number, children, free_names, size, walk

_LONGEST_FINISHED = 3


def shape(expr: Expr) -> Hashable:
    """The same for expressions that differ only in the order of their terms and factors."""
    if isinstance(expr, Number):
        return str(expr.value)
    if not isinstance(expr, Apply):
        return expr
    if expr.op in {"add", "mul"}:
        return expr.op, *sorted(map(shape, operands(expr.op, expr)), key=repr)
    return expr.op, *map(shape, expr.args)


def operands(op: str, expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Apply) and expr.op == op:
        for arg in expr.args:
            yield from operands(op, arg)
    else:
        yield expr


def leaves_work(expr: Expr) -> bool:
    """Nothing more can be done with `0.5` or `e^x`, so they may well be asked and be the answer."""
    if not children(expr) or lone_number(expr):
        return False
    leaves = [node for node in walk(expr) if not children(node)]
    is_plain = size(expr) <= _LONGEST_FINISHED and len(set(leaves)) == len(leaves)
    return not (is_plain and free_names(expr))


def is_lowest_fraction(expr: Expr) -> bool:
    match expr:
        case Apply("neg", (inner,)):
            return is_lowest_fraction(inner)
        case Apply("div", (Number(top), Number(bottom))) if bottom > 1:
            return top.q == 1 and (top / bottom).q == bottom
    return False
