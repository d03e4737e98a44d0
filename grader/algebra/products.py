"""An expression as it was written: terms that are added, and in each the factors."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence

from msgspec import Struct

from grader.judging.repeats import operands, shape
from grader.maths.digits import lone_number
from grader.maths.tree import Apply, Expr, Number, call, children, free_names, whole

_ARITHMETIC = frozenset({"add", "neg", "mul", "div"})


class Factor(Struct, frozen=True):
    base: Expr
    times: int
    """Negative below the line: `x/y^2` has x once, and y minus two times."""

    @property
    def is_a_sum(self) -> bool:
        return is_call(self.base, "add")

    @property
    def is_a_numeral(self) -> bool:
        return lone_number(self.base) is not None


def multiplied(factors: Iterable[Factor]) -> Expr:
    """On whichever side of the line they stand."""
    powers = (call("pow", factor.base, whole(abs(factor.times))) for factor in factors)
    return call("mul", whole(1), *powers, whole(1))


def is_call(expr: Expr, *ops: str) -> bool:
    return isinstance(expr, Apply) and expr.op in ops


def whole_number(expr: Expr) -> int | None:
    """Of `3` and `-3`, but not of `6/2`."""
    match expr:
        case Number(value) if value.q == 1:
            return int(value.p)
        case Apply("neg", (Number(value),)) if value.q == 1:
            return -int(value.p)
    return None


def summands(expr: Expr) -> list[Expr]:
    """A bracket with a minus before it is one term."""
    return list(operands("add", expr))


def without_sign(expr: Expr) -> Expr:
    return without_sign(children(expr)[0]) if is_call(expr, "neg") else expr


def factors_of(term: Expr, side: int = 1) -> Iterator[Factor]:
    """Whatever its sign."""
    match without_sign(term):
        case Apply("mul", args) as product if not lone_number(product):
            for arg in args:
                yield from factors_of(arg, side)
        case Apply("div", (top, bottom)):
            yield from factors_of(top, side)
            yield from factors_of(bottom, -side)
        case Apply("pow", (base, exponent)) if times := whole_number(exponent):
            yield Factor(base, side * times)
        case other:
            yield Factor(other, side)


def arithmetic_operands(expr: Expr) -> Sequence[Expr]:
    """Those of + − × ÷ and of a whole power. A function keeps its own to itself."""
    match expr:
        case Apply("pow", (base, exponent)) if whole_number(exponent):
            return (base,)
        case Apply(op, args) if op in _ARITHMETIC:
            return args
    return ()


def has_fraction(expr: Expr) -> bool:
    """`x^-1` has one, and `sin(x/2)` has none."""
    is_a_fraction = any(factor.times < 0 for factor in factors_of(expr))
    return is_a_fraction or any(map(has_fraction, arithmetic_operands(expr)))


def has_like_terms(expr: Expr) -> bool:
    """`2xy + yx/3` has, and so has `x + 1 + 2`."""
    likenesses = [*map(_likeness, summands(expr))]
    return len(set(likenesses)) < len(likenesses)


def _likeness(term: Expr) -> Hashable:
    powers: Counter[Hashable] = Counter()
    for factor in factors_of(term):
        if not _is_plain_arithmetic(factor.base):
            powers[shape(factor.base)] += factor.times
    return frozenset(item for item in powers.items() if item[1])


def _is_plain_arithmetic(expr: Expr) -> bool:
    """`3/4` is only a coefficient, but `√2` and `π` make terms of their own."""
    if inside := arithmetic_operands(expr):
        return all(map(_is_plain_arithmetic, inside))
    return not free_names(expr) and (bool(lone_number(expr)) or is_call(expr, "factorial", "binom"))


def main_letter(expr: Expr, letters: Sequence[str]) -> str | None:
    """The first of the question's that it holds."""
    names = free_names(expr)
    return next((letter for letter in letters if letter in names), None)
