"""A key put into each form by SymPy, for a model answer. Import this late."""

from collections.abc import Callable

import sympy

from grader.algebra.polynomials import Polynomials
from grader.algebra.products import summands
from grader.errors import PastLimit, say
from grader.judging.symbolic import Symbolic
from grader.maths.tree import Expr, call

_MOST_UNKNOWNS = 12
"""Of partial fractions. Each further letter in the coefficients halves it."""


def _one_fraction(key: Symbolic, _: Symbolic) -> Symbolic:
    if key.is_number:
        return sympy.together(sympy.expand(sympy.radsimp(key)))
    top, bottom = sympy.cancel(key).as_numer_denom()
    return (
        sympy.Mul(top, sympy.Pow(sympy.factor(bottom), -1), evaluate=False) if bottom != 1 else top
    )


def _apart(key: Symbolic, letter: Symbolic) -> Symbolic:
    bottom = key.as_numer_denom()[1]
    has_roots = any(not power.exp.is_Integer for power in key.atoms(sympy.Pow))
    if has_roots or sympy.degree(bottom, letter) > _MOST_UNKNOWNS >> len(key.free_symbols) - 1:
        raise PastLimit(say("too-much-work"))
    return sympy.apart(key, letter)


_REWRITES: dict[str, Callable[[Symbolic, Symbolic], Symbolic]] = {
    "lowest-terms": _one_fraction,
    "single-fraction": _one_fraction,
    "expanded": lambda key, _: sympy.expand(key),
    "factored": lambda key, _: sympy.factor(key),
    "partial-fractions": _apart,
}


def rewritten(key: Expr, form: str, letter: str | None) -> Expr:
    """Raises `PastLimit` for a key that is too large."""
    polynomials = Polynomials()
    symbolic = polynomials.symbolic(key)
    symbol = sympy.Symbol(letter or "")
    if form == "completed-square":
        return _completed_square(polynomials, symbolic, symbol) or key
    return polynomials.written(_REWRITES[form](symbolic, symbol))


def _completed_square(polynomials: Polynomials, key: Symbolic, letter: Symbolic) -> Expr | None:
    """None unless it is a quadratic."""
    if not key.is_polynomial(letter) or sympy.degree(key, letter) != 2:
        return None
    a, b, c = sympy.Poly(key, letter).all_coeffs()
    square = polynomials.written(a * (letter + sympy.cancel(b / (2 * a))) ** 2)
    rest = sympy.expand(c - b**2 / (4 * a))
    return call("add", square, *summands(polynomials.written(rest))) if rest else square
