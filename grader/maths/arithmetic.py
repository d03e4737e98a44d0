"""Operations on real numbers: exact where they can be, and sized up before they are tried."""

from collections.abc import Callable
from typing import TypeAlias

from flint import arb, fmpq, fmpz

from grader.errors import Hole, NoValue, PastLimit, say
from grader.maths.limits import EXACT_BITS, MAX_BITS, MAX_DIGITS, MAX_GAMMA_PRECISION
from grader.maths.precision import own_precision

Value: TypeAlias = fmpq | arb
"""An exact fraction, or a ball that is proven to hold the true value."""

_MAX_EXPONENT = MAX_BITS * 7 // 10
_MAX_FACTORIAL = 25_000
_SMALL_FACTORIAL = 100
# (-8)^(1/3) is -2, but x^y has no value for negative x just because y's denominator is odd.
_MAX_ODD_ROOT = 99


def too_large() -> PastLimit:
    return PastLimit(say("too-large", digits=f"{MAX_DIGITS:,}"))


def as_integer(value: Value) -> fmpz | None:
    return value.p if isinstance(value, fmpq) and value.q == 1 else None


def _exceeds(value: Value, size: int) -> bool:
    return value > size or value < -size


def on_balls(function: Callable[[arb], arb]) -> Callable[[Value], Value]:
    return lambda value: function(arb(value))


def divide(top: Value, bottom: Value) -> Value:
    if not bottom:
        raise Hole(say("division-by-zero"))
    return top / bottom


def power(base: Value, exponent: Value) -> Value:
    if isinstance(base, fmpq):
        if not base:
            return fmpq(0) if exponent > 0 else divide(fmpq(1), fmpq(exponent == 0))
        if isinstance(exponent, fmpq) and exponent.q == 1:
            times = int(exponent.p)
            if base.height_bits() * abs(times) <= EXACT_BITS:
                return base**times
    if not base < 0:
        return exp(exponent * ln(base))
    if not isinstance(exponent, fmpq) or exponent.q % 2 == 0 or exponent.q > _MAX_ODD_ROOT:
        raise NoValue(say("negative-root"))
    magnitude = power(-base, exponent)
    return -magnitude if exponent.p % 2 else magnitude


def sqrt(value: Value) -> Value:
    if value < 0:
        raise NoValue(say("negative-root"))
    return arb(value).sqrt()


def exp(value: Value) -> Value:
    if _exceeds(value, _MAX_EXPONENT):
        raise too_large()
    return arb(value).exp()


def ln(value: Value) -> Value:
    if value <= 0:
        raise (NoValue if value else Hole)(say("log-of-nonpositive"))
    return arb(value).log()


def within_one(function: Callable[[arb], arb]) -> Callable[[Value], Value]:
    """Guard an inverse of the sine or cosine."""

    def guarded(value: Value) -> Value:
        if _exceeds(value, 1):
            raise NoValue(say("outside-domain"))
        return function(arb(value))

    return guarded


def floor(value: Value) -> Value:
    return fmpq(value.floor()) if isinstance(value, fmpq) else value.floor()


def sign(value: Value) -> Value:
    return fmpq((value > 0) - (value < 0)) if isinstance(value, fmpq) else value.sgn()


def gcd(one: Value, other: Value) -> Value:
    m, n = as_integer(one), as_integer(other)
    if m is None or n is None:
        raise NoValue(say("needs-whole-numbers"))
    return fmpq(m.gcd(n))


def factorial(value: Value) -> Value:
    if _exceeds(value, _MAX_FACTORIAL):
        raise too_large()
    count = as_integer(value)
    if count is None:
        with own_precision() as bits:
            if bits > MAX_GAMMA_PRECISION:
                raise PastLimit(say("too-fine"))
            return arb(value + 1).gamma()
    if count < 0:
        raise Hole(say("negative-factorial"))
    return fmpq(fmpz.fac_ui(count))


def _rough_factorial(value: Value) -> Value:
    """For a result that will be a ball anyway, to which a long exact product adds only time."""
    return factorial(arb(value) if value > _SMALL_FACTORIAL else value)


def arrangements(pool: Value, picked: Value) -> Value:
    n, k = as_integer(pool), as_integer(picked)
    if n is None or k is None or k < 0:
        return _rough_factorial(pool) / _rough_factorial(pool - picked)
    if 0 <= n < k:
        return fmpq(0)
    if k * (abs(n) + k).bit_length() > MAX_BITS:
        raise too_large()
    return fmpq((n - k + 1).rising(int(k)))


def combinations(pool: Value, picked: Value) -> Value:
    n, k = as_integer(pool), as_integer(picked)
    if n is not None and k is not None:
        if k < 0 or 0 <= n < k:
            return fmpq(0)
        if n >= 0:
            picked = fmpq(min(k, n - k))
    top = arrangements(pool, picked)
    return top / (factorial if isinstance(top, fmpq) else _rough_factorial)(picked)
