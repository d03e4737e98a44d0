"""What keeps a sum from its form. Each function names the message that says so, or is None."""

from collections.abc import Iterator

from grader.algebra.products import (
    Factor,
    factors_of,
    has_like_terms,
    is_call,
    multiplied,
    summands,
    whole_number,
)
from grader.judging.repeats import shape
from grader.maths.tidying import joined
from grader.maths.tree import Expr, children, free_names


def short_of_expanded(expr: Expr) -> str | None:
    terms = [list(factors_of(term)) for term in summands(expr)]
    if any(factor.is_a_sum and factor.times > 0 for term in terms for factor in term):
        return "multiply-out"
    if not all(map(_is_multiplied_together, terms)):
        return "multiply-together"
    return "collect" if has_like_terms(expr) else None


def _is_multiplied_together(term: list[Factor]) -> bool:
    """`2*3x`, `x*x` and `(2x)^2` are not."""
    numerals = [f for f in term if f.is_a_numeral and f.times > 0 and whole_number(f.base) != 1]
    others = [shape(factor.base) for factor in term if not factor.is_a_numeral]
    is_repeated = len(numerals) > 1 or len(set(others)) < len(others)
    return not is_repeated and not any(map(_is_an_unworked_power, term))


def _is_an_unworked_power(factor: Factor) -> bool:
    base = factor.base
    is_a_power = is_call(base, "pow") and whole_number(children(base)[1]) is not None
    is_workable = factor.is_a_numeral or is_a_power or is_call(base, "mul", "div", "neg", "sqrt")
    return factor.times > 1 and is_workable


def short_of_a_completed_square(expr: Expr, letter: str | None) -> str | None:
    """The letter stands in one place, inside a square. In `x + 1` there is none to complete."""
    factors = (factor for term in summands(expr) for factor in factors_of(term))
    match [factor for factor in factors if letter in free_names(factor.base)]:
        case [Factor(base, 2)] if not is_call(base, "sqrt", "abs"):
            is_untidy = has_like_terms(expr) or has_like_terms(base)
            return "collect" if is_untidy else None
        case [Factor(base, 1)] if not children(base):
            return None
        case [Factor(base, 1)] if is_call(base, "add") and _is_done_inside(base, letter):
            is_linear = all(f.times == 1 for term in summands(base) for f in factors_of(term))
            return None if is_linear else "outer-bracket"
        case []:
            return None
    return "one-square"


def _is_done_inside(expr: Expr, letter: str | None) -> bool:
    return short_of_a_completed_square(expr, letter) in {None, "collect"}


def short_of_partial_fractions(expr: Expr, letter: str | None) -> str | None:
    if not letter:
        return None
    flaws = (_short_of_one_partial_fraction(term, letter) for term in _terms_in(expr, letter))
    return next(filter(None, flaws), "collect" if has_like_terms(expr) else None)


def _terms_in(expr: Expr, letter: str) -> Iterator[list[Factor]]:
    """The factors that hold the letter, term by term. `3(1/x + 1/(x+1))` has two terms."""
    for term in summands(expr):
        match [factor for factor in factors_of(term) if letter in free_names(factor.base)]:
            case [Factor(base, 1)] if is_call(base, "add"):
                yield from _terms_in(base, letter)
            case factors:
                yield factors


def _short_of_one_partial_fraction(term: list[Factor], letter: str) -> str | None:
    from grader.algebra.polynomials import degree_in, degrees_of_factors  # noqa: PLC0415

    if any(_divides_by(factor.base, letter) for factor in term):
        return "split-further"
    below = [factor.base for factor in term if factor.times < 0]
    degrees = degrees_of_factors(joined("mul", below), letter) if below else []
    if len(degrees) != 1:
        return "split-further" if degrees else None
    above = multiplied(factor for factor in term if factor.times > 0)
    return None if degree_in(above, letter) < degrees[0] else "top-heavy"


def _divides_by(expr: Expr, letter: str) -> bool:
    factors = (factor for term in summands(expr) for factor in factors_of(term))
    return any(
        factor.times < 0 or (factor.base != expr and _divides_by(factor.base, letter))
        for factor in factors
        if letter in free_names(factor.base)
    )
