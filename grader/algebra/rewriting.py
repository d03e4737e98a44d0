"""A key put into each form by SymPy, for a model answer. Import this late."""

import sympy

from grader.algebra.polynomials import Polynomials
from grader.algebra.products import summands
from grader.errors import PastLimit, say
from grader.maths.tree import Expr, call

_MOST_UNKNOWNS = 12
"""Of partial fractions. Each further letter in the coefficients halves it."""


class Rewriter:
    def __init__(self, key: Expr, letter: str | None) -> None:
        """Raises `PastLimit` for a key that is too large."""
        polynomials = Polynomials()
        self._key, self._written = polynomials.symbolic(key), polynomials.written
        self._letter = sympy.Symbol(letter or "")

    def expanded(self) -> Expr:
        return self._written(sympy.expand(self._key))

    def factored(self) -> Expr:
        return self._written(sympy.factor(self._key))

    def one_fraction(self) -> Expr:
        tidy = (
            sympy.expand(sympy.radsimp(self._key))
            if self._key.is_number
            else sympy.cancel(self._key)
        )
        top, bottom = tidy.as_numer_denom()
        if bottom == 1:
            return self._written(top)
        return call("div", self._written(top), self._written(sympy.factor(bottom)))

    def partial_fractions(self) -> Expr:
        key = self._key
        has_roots = any(not power.exp.is_Integer for power in key.atoms(sympy.Pow))
        most = 2 * _MOST_UNKNOWNS // 2 ** len(key.free_symbols)
        if has_roots or sympy.degree(key.as_numer_denom()[1], self._letter) > most:
            raise PastLimit(say("too-much-work"))
        return self._written(sympy.apart(key, self._letter))

    def completed_square(self) -> Expr:
        """Anything but a quadratic is left as it is."""
        key, letter = self._key, self._letter
        if not key.is_polynomial(letter) or sympy.degree(key, letter) != 2:
            return self._written(key)
        a, b, c = sympy.Poly(key, letter).all_coeffs()
        square = self._written(a * (letter + sympy.cancel(b / (2 * a))) ** 2)
        rest = sympy.expand(c - b**2 / (4 * a))
        return call("add", square, *summands(self._written(rest))) if rest else square
