"""The solutions of a polynomial equation, where they are all fractions."""

from flint import fmpq

from grader.maths.multiples import simple_polynomial
from grader.maths.tidying import in_lowest_terms
from grader.maths.tree import SET, Apply, Expr, Name, minus


def by_factoring(call: Apply) -> Expr | None:
    """`solve(2x^2 = x, x)` is `{0, 1/2}`. None for what is SymPy's to derive, or to refuse."""
    match call:
        case Apply("solve", (Apply("eq", (left, right)), Name(letter))):
            roots = _fractional_roots(minus(left, right), letter)
            return Apply(SET, tuple(map(in_lowest_terms, roots))) if roots else None
    return None


def _fractional_roots(zero: Expr, letter: str) -> list[fmpq]:
    """From the least, and none unless there are no others."""
    polynomial = simple_polynomial(zero, [letter])
    factors = [factor for factor, _ in polynomial.factor()[1]] if polynomial else []
    if any(factor.total_degree() > 1 for factor in factors):
        return []
    return sorted(-factor(fmpq(0)) / factor.leading_coefficient() for factor in factors)
