"""Sums and products as flat lists, however they were ordered and bracketed."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from grader.maths.tidying import joined
from grader.maths.tree import Apply, Expr, Number, call, whole

MINUS_ONE = whole(-1)


class Operand(Struct, frozen=True, gc=False):
    expr: Expr
    is_inverse: bool = False
    """Taken away from a sum, or underneath in a product."""

    @property
    def turned(self) -> "Operand":
        return Operand(self.expr, not self.is_inverse)


def has_op(expr: Expr, *ops: str) -> bool:
    return isinstance(expr, Apply) and expr.op in ops


def is_one(expr: Expr) -> bool:
    return isinstance(expr, Number) and expr.value == 1


def terms(expr: Expr) -> list[Operand]:
    """`1 - (a - b)` has 1, a taken away, and b. The minus of `-a*b` is the whole term's."""
    match expr:
        case Apply("add", args):
            return [term for arg in args for term in terms(arg)]
        case Apply("neg", (inner,)):
            return [term.turned for term in terms(inner)]
        case Apply("mul" | "div" as op, (first, *rest)):
            opening, *others = terms(first)
            if opening.is_inverse and not others:
                return [Operand(call(op, opening.expr, *rest), is_inverse=True)]
    return [Operand(expr)]


def factors(expr: Expr, *, opens_divisors: bool = True) -> Iterator[Operand]:
    """`a/(b/c)` has a, b underneath, and c; or else, unopened, a and b/c underneath."""
    match expr:
        case Apply("mul", args):
            for arg in args:
                yield from factors(arg, opens_divisors=opens_divisors)
        case Apply("div", (top, bottom)):
            yield from factors(top, opens_divisors=opens_divisors)
            is_shut = has_op(bottom, "div") and not opens_divisors
            yield from (f.turned for f in ([Operand(bottom)] if is_shut else factors(bottom)))
        case Apply("neg", (inner,)):
            yield Operand(MINUS_ONE)
            yield from factors(inner, opens_divisors=opens_divisors)
        case _:
            yield Operand(expr)


def sum_of(operands: Sequence[Operand]) -> Expr:
    return joined("add", [call("neg", o.expr) if o.is_inverse else o.expr for o in operands])


def product_of(operands: Sequence[Operand]) -> Expr:
    unsigned = [operand for operand in operands if operand.expr != MINUS_ONE]
    tops, bottoms = ([o.expr for o in unsigned if o.is_inverse is side] for side in (False, True))
    product = joined("mul", tops or [whole(1)])
    if bottoms:
        product = call("div", product, joined("mul", bottoms))
    return call("neg", product) if (len(operands) - len(unsigned)) % 2 else product
