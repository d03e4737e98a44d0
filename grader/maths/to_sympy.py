"""Our tree as a SymPy object. Import this late: SymPy takes 0.3 s to load."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import sympy
from flint import fmpq
from sympy.matrices.exceptions import ShapeError

from grader.maths.functions import FUNCTIONS
from grader.maths.tree import LIST, Expr, Name, Number, Sum

Symbolic: TypeAlias = Any


class Translator:
    """It sets no limits. Whoever cannot trust the tree overrides a step, to guard it."""

    def translate(self, expr: Expr, symbols: Mapping[str, Symbolic]) -> Symbolic:
        if isinstance(expr, Number):
            return rational(expr.value)
        if isinstance(expr, Name):
            return symbols[expr.name]
        if isinstance(expr, Sum):
            index = sympy.Symbol(expr.index, integer=True)
            body = self.translate(expr.body, {**symbols, expr.index: index})
            ends = (self.translate(end, symbols) for end in (expr.low, expr.high))
            return (sympy.Sum if expr.op == "add" else sympy.Product)(body, (index, *ends)).doit()
        return self.applied(expr.op, [self.translate(arg, symbols) for arg in expr.args])

    def applied(self, op: str, args: Sequence[Symbolic]) -> Symbolic:
        if op in _SPELT_OUT:
            return _SPELT_OUT[op](*args)
        if name := FUNCTIONS[op].sympy:
            return getattr(sympy, name)(*args) if args else getattr(sympy, name)
        return self.by_definition(op, args)

    def by_definition(self, op: str, args: Sequence[Symbolic]) -> Symbolic:
        definition = FUNCTIONS[op].meaning
        assert not callable(definition)
        return self.translate(definition, dict(zip("xy", args, strict=False)))


def rational(value: fmpq) -> Symbolic:
    return sympy.Rational(int(value.p), int(value.q))


def has_formula(op: str) -> bool:
    """A distribution, a statistic and a gcd have only code."""
    function = FUNCTIONS[op]
    return op in _SPELT_OUT or bool(function.sympy) or not callable(function.meaning)


def _power(base: Symbolic, exponent: Symbolic) -> Symbolic:
    """The cube root of -8 is -2, where SymPy's is complex."""
    is_negative = isinstance(base, sympy.Number) and base.is_negative
    is_odd_root = is_negative and exponent.is_Rational and exponent.q % 2
    return sympy.real_root(base, exponent.q) ** exponent.p if is_odd_root else base**exponent


def _matrix(*rows: Symbolic) -> Symbolic:
    """A plain list is a column."""
    if len({len(row) if isinstance(row, sympy.MatrixBase) else 0 for row in rows}) > 1:
        raise ShapeError
    return sympy.Matrix([[*row] if isinstance(row, sympy.MatrixBase) else [row] for row in rows])


_SPELT_OUT: dict[str, Callable[..., Symbolic]] = {
    "neg": lambda x: -x,
    "div": lambda top, bottom: top / bottom,
    "pow": _power,
    "if": lambda holds, yes, no: sympy.Piecewise((yes, holds), (no, True)),
    "eq": lambda left, right: sympy.Eq(left, right, evaluate=False),
    "inf": lambda: sympy.oo,
    LIST: _matrix,
}
