"""The forms of a plain number. None of them needs SymPy."""

from flint import fmpq, fmpz

from grader.algebra.products import factors_of, whole_number, without_sign
from grader.maths.digits import lone_number
from grader.maths.tidying import joined
from grader.maths.tree import Apply, Expr, call, whole

_MOST_FACTORED_BITS = 64


def top_and_bottom(expr: Expr) -> tuple[int, int] | None:
    """Of `-3/4`, and of the mixed number `1 3/4`."""
    match without_sign(expr):
        case Apply("div", (above, below)):
            top, bottom = whole_number(above), whole_number(below)
            return (top, bottom) if top is not None and bottom else None
        case Apply("add", (units, Apply("div") as rest)) if (whole_number(units) or 0) > 0:
            fraction = top_and_bottom(rest)
            return fraction if fraction and 0 < fraction[0] < fraction[1] else None
    return None


def short_of_a_number(expr: Expr) -> str | None:
    fraction = top_and_bottom(expr)
    is_done = lone_number(expr) or (fraction and fmpq(*fraction).q != 1)
    return None if is_done else "work-it-out"


def short_of_a_lowest_fraction(expr: Expr) -> str | None:
    if whole_number(expr) is not None:
        return None
    if not (fraction := top_and_bottom(expr)):
        return "as-a-fraction"
    top, bottom = fraction
    if top < 0 and bottom < 0:
        return "two-signs"
    return None if fmpq(top, bottom).q == abs(bottom) > 1 else "cancel"


def short_of_primes(expr: Expr) -> str | None:
    bases = (whole_number(factor.base) for factor in factors_of(expr))
    return None if all(base is not None and _is_unsplittable(base) for base in bases) else "primes"


def _is_unsplittable(number: int) -> bool:
    size = fmpz(abs(number))
    return size < 2 or (size.bit_length() <= _MOST_FACTORED_BITS and bool(size.is_prime()))


def as_a_fraction(value: fmpq) -> Expr:
    top = whole(int(value.p))
    return top if value.q == 1 else call("div", top, whole(int(value.q)))


def in_primes(value: fmpq) -> Expr:
    """A fraction or a vast number is left as it is."""
    if value.q != 1 or abs(value) < 2 or value.height_bits() > _MOST_FACTORED_BITS:
        return as_a_fraction(value)
    powers = [
        whole(int(prime)) if times == 1 else call("pow", whole(int(prime)), whole(times))
        for prime, times in sorted(value.p.factor())
    ]
    return joined("mul", powers) if value > 0 else call("neg", joined("mul", powers))
