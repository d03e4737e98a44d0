"""What keeps a product or a fraction from its form. Each names the message that says so."""

from grader.algebra.products import (
    Factor,
    arithmetic_operands,
    factors_of,
    has_fraction,
    has_like_terms,
    is_call,
    multiplied,
    summands,
    whole_number,
    without_sign,
)
from grader.maths.digits import lone_number
from grader.maths.tree import Apply, Expr, children, free_names


def short_of_factored(expr: Expr) -> str | None:
    for factor in factors_of(expr):
        if factor.is_a_sum and free_names(factor.base):
            flaw = _short_of_irreducible(factor.base, is_everything=factor.base == expr)
        else:
            flaw = short_of_factored(factor.base) if arithmetic_operands(factor.base) else None
        if flaw:
            return flaw
    return None


def _short_of_irreducible(total: Expr, *, is_everything: bool) -> str | None:
    from grader.algebra.polynomials import irreducible_factors  # noqa: PLC0415

    number, factors = irreducible_factors(total)
    if len(factors) > 1 or any(times != 1 for _, times in factors):
        return "factor-it" if is_everything else "factor-further"
    if number.is_Integer and abs(number) > 1:
        return "common-factor"
    return "collect" if has_like_terms(total) else None


def has_fewer_factors(answer: Expr, model: Expr) -> bool:
    """`x^2 - 2` is irreducible over the rationals, but not done if the key is (x − √2)(x + √2)."""

    def count(factors: list[Factor]) -> int:
        brackets = sum(factor.times for factor in factors if factor.is_a_sum)
        return brackets + any(not factor.is_a_sum for factor in factors)

    given, wanted = (
        [factor for factor in factors_of(expr) if factor.times > 0 and free_names(factor.base)]
        for expr in (answer, model)
    )
    return any(factor.is_a_sum for factor in given) and count(given) < count(wanted)


def short_of_one_fraction(expr: Expr) -> str | None:
    bare = without_sign(expr)
    if is_call(bare, "div"):
        return "nested" if any(map(has_fraction, children(bare))) else None
    is_a_decimal = lone_number(expr) and whole_number(expr) is None
    return "one-fraction" if has_fraction(bare) or is_a_decimal else None


def short_of_lowest_terms(expr: Expr) -> str | None:
    """Of every fraction in it, even inside a function."""
    flaws = map(short_of_lowest_terms, children(expr))
    if inner := next(filter(None, flaws), None):
        return inner
    if isinstance(expr, Apply) and expr.op == "div":
        if any(map(has_fraction, expr.args)):
            return "nested"
        if all(map(_opens_with_minus, expr.args)):
            return "two-signs"
    if len(summands(expr)) > 1:
        return "collect" if has_like_terms(expr) else None
    return _uncancelled(list(factors_of(expr)))


def _opens_with_minus(expr: Expr) -> bool:
    return _opens_with_minus(children(expr)[0]) if is_call(expr, "mul") else is_call(expr, "neg")


def _uncancelled(factors: list[Factor]) -> str | None:
    above = [factor for factor in factors if factor.times > 0]
    below = [factor for factor in factors if factor.times < 0]
    if not (above and below):
        return None
    if any(has_fraction(factor.base) for factor in factors):
        return "nested"
    from grader.algebra.polynomials import share_a_factor  # noqa: PLC0415

    return "cancel" if share_a_factor(multiplied(above), multiplied(below)) else None
