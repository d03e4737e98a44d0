"""SymPy solves a small inequality in one letter: of low degree, with fractions and moduli."""

from functools import lru_cache

import sympy

from grader.errors import BadInput, Unreadable
from grader.kinds.structures import say
from grader.maths.calculator import Calculator
from grader.maths.from_sympy import tree_of
from grader.maths.to_sympy import Symbolic, Translator, rational
from grader.maths.tree import Apply, Expr, Name, free_names, minus, size, walk
from grader.notation.structures.items import Scalar
from grader.notation.structures.regions import Combination, Stretch, Unsolved

_MOST_NODES = 40
_MOST_DEGREE = 4
_MOST_MODULI = 2
_MOST_BITS = 24
_RELATIONS = {"≤": "<=", "≥": ">=", "≠": "!=", "=": "=="}
_UNKNOWN = sympy.Symbol("x", real=True)


def solved(comparison: Unsolved, calculator: Calculator) -> Combination:
    difference = minus(comparison.left.expr, comparison.right.expr)
    moduli = sum(isinstance(node, Apply) and node.op == "abs" for node in walk(difference))
    if len(free_names(difference)) != 1 or size(difference) > _MOST_NODES or moduli > _MOST_MODULI:
        raise _too_hard()
    translated, degree = _translated(difference, calculator)
    is_rational = not translated.atoms(sympy.NumberSymbol) and all(
        power.exp.is_Integer for power in translated.atoms(sympy.Pow)
    )
    # Moduli and irrational coefficients both make SymPy solve in radicals.
    if degree > (_MOST_DEGREE if is_rational and not moduli else 2):
        raise _too_hard()
    if degree > 2 and _has_hard_roots(translated):
        raise _too_hard()
    # SymPy cancels x/x at once, but it has no value where x is zero.
    solutions = _solutions(translated, comparison.sign)
    for node in walk(difference):
        if isinstance(node, Apply) and node.op == "div" and free_names(node.args[1]):
            solutions -= _solutions(_translated(node.args[1], calculator)[0], "=")
    pieces = _pieces(solutions)
    return Combination("∪", tuple(Stretch(_end(a), _end(b), c, d) for a, b, c, d in pieces))


def _has_hard_roots(fraction: Symbolic) -> bool:
    """Those of a cubic that does not factor take SymPy seconds to put in order."""
    factors = (f for part in fraction.as_numer_denom() for f, _ in sympy.factor_list(part)[1])
    return any(sympy.degree(factor, _UNKNOWN) > 2 for factor in factors)


@lru_cache(maxsize=256)
def _solutions(difference: Symbolic, sign: str) -> Symbolic:
    relation = sympy.Rel(difference, 0, _RELATIONS.get(sign, sign))
    if not relation.free_symbols:
        return sympy.Interval(-sympy.oo, sympy.oo) if relation else sympy.EmptySet
    try:
        return sympy.solveset(relation, _UNKNOWN, sympy.Reals)
    except (NotImplementedError, TypeError, ValueError, sympy.PolynomialError):
        raise _too_hard() from None


def _translated(expr: Expr, calculator: Calculator) -> tuple[Symbolic, int]:
    """With a bound on its degree."""
    if isinstance(expr, Name):
        return _UNKNOWN, 1
    value = None if free_names(expr) else calculator.exact_value(expr)
    if value is not None and value.height_bits() <= _MOST_BITS:
        return rational(value), 0
    if not isinstance(expr, Apply):
        raise _too_hard()
    translated = [_translated(arg, calculator) for arg in expr.args]
    args, degrees = [arg for arg, _ in translated], [degree for _, degree in translated]
    degree = _degree_of(expr.op, args, degrees)
    return Translator().applied(expr.op, args), degree


def _degree_of(op: str, args: list[Symbolic], degrees: list[int]) -> int:
    """From those of its arguments. Raises `Unreadable` for a call that SymPy must not see."""
    match op:
        case "neg" | "mul" | "pi" | "e":
            return sum(degrees)
        case "div" if args[1] != 0:
            return sum(degrees)
        case "add":
            has_fractions = any(arg.as_numer_denom()[1].free_symbols for arg in args)
            return sum(degrees) if has_fractions else max(degrees)
        case "pow" if args[1].is_Integer and 0 < abs(args[1]) * degrees[0] <= _MOST_DEGREE:
            if args[0] != 0:
                return degrees[0] * abs(int(args[1]))
        case "abs" if not args[0].has(sympy.Abs):  # SymPy gets nested ones wrong.
            return degrees[0]
        case "sqrt" if args[0].is_Rational and args[0] > 0:
            return 0
    raise _too_hard()


def _pieces(reals: Symbolic) -> list[tuple[Symbolic, Symbolic, bool, bool]]:
    """From left to right: each one's ends, and whether it holds them."""
    pieces = []
    for part in reals.args if isinstance(reals, sympy.Union) else [reals]:
        if isinstance(part, sympy.Interval):
            pieces.append((part.start, part.end, not part.left_open, not part.right_open))
        elif isinstance(part, sympy.FiniteSet):
            pieces += [(point, point, True, True) for point in part]
        elif part is not sympy.EmptySet:
            raise _too_hard()
    return sorted(pieces, key=lambda piece: piece[0])


def _end(number: Symbolic) -> Scalar | None:
    try:
        return None if number.is_infinite else Scalar.of(tree_of(number))
    except BadInput:
        raise _too_hard() from None


def _too_hard() -> Unreadable:
    return Unreadable(say("cannot-solve"))
