"""Each derivation, over the real numbers. Only the worker imports this."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sympy
from sympy.matrices.exceptions import NonInvertibleMatrixError, ShapeError

from grader.deriving.calls import is_matrix, letter_of
from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.from_sympy import tree_of
from grader.maths.functions import FUNCTIONS
from grader.maths.tidying import tidied
from grader.maths.to_sympy import Translator, has_formula, rational
from grader.maths.tree import LIST, SET, Apply, Expr, Name, call, free_names, substitute

_FIRST = "!"
"""Names the letter, so that SymPy puts terms in the order of its powers."""
_MOST_POWER = 1_000


class Underivable(Exception):
    def __init__(self, reason: str) -> None:
        self.reason = reason


def derived(asked: Apply) -> Expr:
    letter = letter_of(asked)
    # An integral divides by a parameter, and does not ask each time whether it is zero.
    nonzero = asked.op == "integrate" or None
    symbols = {n: sympy.Symbol(n, real=True, nonzero=nonzero) for n in free_names(asked)}
    if letter:
        symbols[letter] = sympy.Symbol(_FIRST, real=True)
    try:
        args = [_WholeTranslator().translate(arg, symbols) for arg in asked.args]
        operation = _OPERATIONS.get(asked.op)
        result = operation(*args) if operation else _on_matrices(asked, args)
    except NonInvertibleMatrixError:
        raise Underivable("no-inverse") from None
    except ShapeError:
        raise Underivable("bad-shape") from None
    return tidied(substitute(_tree(result), {_FIRST: Name(letter or "")}))


class _WholeTranslator(Translator):
    """A proof may put a symbol for what is awkward, but its derivative would be zero."""

    def translate(self, expr: Expr, symbols: Mapping[str, Any]) -> Any:
        if isinstance(expr, Apply) and expr.op in FUNCTIONS and not has_formula(expr.op):
            return _fraction(expr)
        return super().translate(expr, symbols)

    def applied(self, op: str, args: Sequence[Any]) -> Any:
        if op == "pow" and args[1].is_Rational and abs(args[1]) > _MOST_POWER:
            raise Underivable("too-hard")
        return super().applied(op, args)


def _fraction(expr: Expr) -> Any:
    """Such as the mean of a list, which SymPy need only know as a number."""
    try:
        value = None if free_names(expr) else Calculator().exact_value(expr)
    except Unreadable:
        value = None
    if value is None:
        raise Underivable("no-formula")
    return rational(value)


def _tree(result: Any) -> Expr:
    if isinstance(result, sympy.MatrixBase):
        return _tree(result.tolist())
    if isinstance(result, list):
        return Apply(LIST, tuple(map(_tree, result)))
    if isinstance(result, set):
        in_order = sorted(result, key=lambda n: (float(n) if n.is_number else math.inf, str(n)))
        return Apply(SET, tuple(map(_tree, in_order)))
    if isinstance(result, tuple):
        return call("mul", *map(_tree, result))
    if not isinstance(result, sympy.Piecewise) and result.has(*_NOT_FINITE):
        raise Underivable("not-finite")
    return tree_of(result)


_NOT_FINITE = (sympy.oo, -sympy.oo, sympy.zoo, sympy.nan, sympy.AccumBounds)


def _on_matrices(asked: Apply, args: list[Any]) -> Any:
    first, *rest = args
    if asked.op == "item":
        if not 1 <= rest[0] <= first.rows:
            raise ShapeError
        return [*first.row(rest[0] - 1)]
    if asked.op == "add" and not all(isinstance(arg, sympy.MatrixBase) for arg in args):
        raise ShapeError
    result: Any
    if asked.op in {"add", "mul"}:
        result = sum(rest, first) if asked.op == "add" else math.prod(args)
    else:
        result = _WholeTranslator().applied(asked.op, args)
    has_a_vector = any(
        a.op == LIST and not is_matrix(a) for a in asked.args if isinstance(a, Apply)
    )
    return [*result] if has_a_vector and result.cols == 1 else result


def _derivative(f: Any, x: Any, order: Any) -> Any:
    """SymPy's n x^n / x would have no value at zero, and its sign(x) has one where |x| bends."""
    if not order.is_Integer:
        raise Underivable("no-formula")
    found = sympy.diff(f, x, order, simplify=False)
    return sympy.powsimp(found.replace(sympy.sign, lambda inner: inner / sympy.Abs(inner)))


def _integral(f: Any, x: Any, *ends: Any) -> Any:
    if ends:
        return sympy.integrate(f, (x, *ends))
    # SymPy's logarithm is complex, so it needs no modulus.
    found = sympy.integrate(f, x)
    new_logs = (log for log in found.atoms(sympy.log) - f.atoms(sympy.log) if log.has(x))
    return found.xreplace({log: sympy.log(sympy.Abs(log.args[0])) for log in new_logs})


def _limit(f: Any, x: Any, to: Any, side: Any) -> Any:
    sides = "+" if side > 0 or to.is_infinite else "-" if side < 0 else "+-"
    first, *others = (sympy.limit(_near(f, x, to, way), x, to, way) for way in sides)
    if any(sympy.simplify(first - other) != 0 for other in others):
        raise Underivable("not-finite")
    return first


def _near(f: Any, x: Any, to: Any, side: str) -> Any:
    """The branches that hold just beside the point. SymPy would take those that hold at it."""
    step = sympy.Rational(1, 10**30)
    beside = sympy.sign(to) / step if to.is_infinite else to + (step if side == "+" else -step)
    return f.replace(
        sympy.Piecewise,
        lambda *pieces: next(value for value, holds in pieces if holds.subs(x, beside)),
    )


def _solutions(equation: Any, x: Any, *ends: Any) -> set[Any]:
    found = sympy.solveset(equation, x, sympy.Interval(*ends) if ends else sympy.Reals)
    if found is not sympy.EmptySet and not isinstance(found, sympy.FiniteSet):
        raise Underivable("many-solutions")
    return set(found)


def _factors(f: Any) -> tuple[Any, Any]:
    """Apart, since SymPy multiplies a number into a bracket at the first chance."""
    coefficient, rest = sympy.factor(f).as_coeff_Mul()
    return coefficient, rest


def _of_matrix(operation: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def checked(matrix: Any) -> Any:
        if not isinstance(matrix, sympy.MatrixBase):
            raise ShapeError
        return operation(matrix)

    return checked


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "diff": _derivative,
    "integrate": _integral,
    "limit": _limit,
    "solve": _solutions,
    "expand": sympy.expand,
    "factor": _factors,
    "det": _of_matrix(lambda matrix: matrix.det(method="berkowitz")),
    "inverse": _of_matrix(lambda matrix: matrix.inv()),
    "transpose": _of_matrix(lambda matrix: matrix.T),
    "rank": _of_matrix(lambda matrix: sympy.Integer(matrix.rank(simplify=True))),
    "eigenvalues": _of_matrix(lambda matrix: set(matrix.eigenvals())),
}
