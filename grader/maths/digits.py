"""Significant digits of exact fractions."""

import math
from decimal import Decimal
from functools import lru_cache

from flint import fmpq

from grader.maths.tree import Apply, Expr, Number, call

_HALF = fmpq(1, 2)
_LONGEST_EXACT = 12
_LOG_ERROR = 1e-6


@lru_cache(maxsize=64)
def power_of_ten(place: int) -> fmpq:
    return fmpq(10) ** place


def leading_place(value: fmpq) -> int:
    """The power of ten of the first digit: 2 for 815, and -1 for 0.815."""
    if not value:
        return 0
    estimate = math.log10(abs(int(value.p))) - math.log10(int(value.q))
    nearest = round(estimate)
    if abs(estimate - nearest) > _LOG_ERROR:
        return math.floor(estimate)
    return nearest - (abs(value) < power_of_ten(nearest))


def last_unit(value: fmpq, digits: int) -> fmpq:
    """What one unit in the last of so many significant digits is worth."""
    return power_of_ten(leading_place(value) - digits + 1)


def rounded(value: fmpq, digits: int) -> fmpq:
    """Rounded as at school: halves go away from zero."""
    return _shortened(value, digits, _HALF)


def cut_off(value: fmpq, digits: int) -> fmpq:
    return _shortened(value, digits, fmpq(0))


def _shortened(value: fmpq, digits: int, lift: fmpq) -> fmpq:
    unit = last_unit(value, digits)
    units = value / unit
    return (units + lift).floor() * unit if units.p >= 0 else (units - lift).ceil() * unit


def written_digits(number: Number) -> int:
    """How many significant digits were written: 3 for 0.0815, for 0.800 and for 8.15e-1."""
    return len(number.text.partition("e")[0].replace(".", "").lstrip("0"))


def written_unit(number: Number) -> fmpq:
    """What one unit in the last written digit is worth."""
    mantissa, _, exponent = number.text.partition("e")
    return power_of_ten(int(exponent or 0) - len(mantissa.partition(".")[2]))


def lone_number(expr: Expr) -> Number | None:
    """The digits of a plain number, behind any sign, percent sign or power of ten."""
    match expr:
        case Number():
            return expr
        case Apply("neg" | "percent", (inner,)):
            return lone_number(inner)
        case Apply("mul", (mantissa, Apply("pow", (Number(text="10"), exponent)))):
            return lone_number(mantissa) if lone_number(exponent) else None
    return None


def decimal_text(value: fmpq, digits: int) -> str:
    """The value rounded to so many digits, with its trailing zeros."""
    value = rounded(value, digits)
    place = leading_place(value) - digits + 1
    decimal = Decimal(f"{(value / power_of_ten(place)).p}e{place}")
    return format(decimal, "f" if -6 <= decimal.adjusted() < 15 else "e").replace("e+", "e")


def short_text(value: fmpq, digits: int = 4) -> str:
    """All the digits of a whole number or a short decimal, and so many of anything else."""
    is_round_and_vast = value.height_bits() > 50 and rounded(value, _LONGEST_EXACT) == value
    if value.q == 1 and value.height_bits() < 100 and not is_round_and_vast:
        return str(value)
    if rounded(value, _LONGEST_EXACT) == value:
        digits = next(n for n in range(1, _LONGEST_EXACT + 1) if rounded(value, n) == value)
    return decimal_text(value, digits)


def literal(value: fmpq) -> Expr:
    """The exact value as an expression: a decimal if it is a short one, or else a fraction."""
    if value < 0:
        return call("neg", literal(-value))
    if value.q == 1 and value.height_bits() <= 50:
        return Number(value, str(value))
    if rounded(value, _LONGEST_EXACT) == value:
        return Number(value, short_text(value))
    if value.q == 1:
        return Number(value, str(value))
    return call("div", literal(fmpq(value.p)), literal(fmpq(value.q)))


def fits_at_digits(answer: fmpq, digits: int, value: fmpq, *, may_be_cut_off: bool) -> bool:
    """Whether someone who reached `value` could have written it as `answer`."""
    if not value or not answer:
        return value == answer
    return (
        2 * abs(answer - value) <= last_unit(value, digits)
        or rounded(answer, digits) == rounded(value, digits)
        or (may_be_cut_off and answer == cut_off(value, digits))
    )
