"""A SymPy object as our tree, and as the text of a key. No text goes the other way."""

from typing import Any

import sympy
from flint import fmpq

from grader.errors import BadInput, say
from grader.maths.digits import literal
from grader.maths.functions import FUNCTIONS, SPELLINGS
from grader.maths.printing import plain
from grader.maths.tree import Expr, Name, Number, Sum, call, whole

_OPS = {name: function.name for name, function in SPELLINGS.items()} | {
    function.sympy: name for name, function in FUNCTIONS.items() if function.sympy
}
_OPS |= {"Pi": "pi", "Exp1": "e", "ceiling": "ceil", "Mod": "mod", "FallingFactorial": "perm"}
_JOINTS = {
    sympy.Union: " ∪ ",
    sympy.Intersection: " ∩ ",
    sympy.Complement: " ∖ ",
    sympy.Or: " or ",
    sympy.And: " and ",
}


def tree_of(expr: Any) -> Expr:
    if isinstance(expr, int):
        return whole(expr)
    if isinstance(expr, sympy.Piecewise) and expr.args[-1].cond is sympy.true:
        (value, holds), *rest = expr.args
        return call("if", tree_of(holds), tree_of(value), tree_of(sympy.Piecewise(*rest)))
    if not isinstance(expr, sympy.Expr | sympy.Rel | sympy.And | sympy.Or):
        raise _foreign(expr)
    if expr.is_Symbol:
        return Name(expr.name)
    if expr.is_Float:
        exact = sympy.Rational(str(expr))
        return literal(fmpq(exact.p, exact.q))
    if expr.is_Integer:
        return whole(int(expr)) if expr < 0 else Number(fmpq(int(expr)), str(expr))
    if expr.is_Rational or expr.is_Mul or (expr.is_Pow and expr.exp.is_negative):
        return _product(expr)
    if expr.is_Pow and expr.exp == sympy.S.Half:
        return call("sqrt", tree_of(expr.base))
    if isinstance(expr, sympy.Sum) and len(expr.limits) == 1:
        index, low, high = expr.limits[0]
        return Sum(tree_of(expr.function), index.name, tree_of(low), tree_of(high))
    if type(expr).__name__ not in _OPS:
        raise _foreign(expr)
    args = expr.as_ordered_terms() if expr.is_Add else expr.args
    return call(_OPS[type(expr).__name__], *map(tree_of, args))


def _product(expr: Any) -> Expr:
    """With its sign in front and its denominator below, as people write it."""
    if expr.as_coeff_Mul()[0].is_negative:
        coefficient, rest = expr.as_coeff_Mul()
        return call("neg", tree_of(sympy.Mul(-coefficient, rest)))
    # Or the e^(-wx) of a derivative would go below the line.
    top, bottom = sympy.fraction(expr, exact=True)
    if bottom != 1:
        return call("div", tree_of(top), tree_of(bottom))
    return call("mul" if expr.is_Mul else "pow", *map(tree_of, expr.args))


def text_of(key: Any) -> str:
    """Python's own lists, tuples and sets may hold SymPy's objects, as `solve` returns them."""
    if isinstance(key, sympy.MatrixBase):
        return "[" + ", ".join(f"[{_listed(row)}]" for row in key.tolist()) + "]"
    if isinstance(key, sympy.FiniteSet | set | frozenset) or key is sympy.EmptySet or key == []:
        return f"{{{_listed(key)}}}"
    if isinstance(key, sympy.Tuple | tuple | list):
        return f"({_listed(key)})"
    if isinstance(key, sympy.Interval):
        ends = _listed((key.start, key.end))
        return f"{'[('[bool(key.left_open)]}{ends}{'])'[bool(key.right_open)]}"
    if isinstance(key, sympy.core.relational.Relational):
        return f"{text_of(key.lhs)} {key.rel_op.replace('==', '=')} {text_of(key.rhs)}"
    if joint := _JOINTS.get(type(key)):
        parts = (f"({text_of(a)})" if type(a) in _JOINTS else text_of(a) for a in key.args)
        return joint.join(parts)
    if key is sympy.oo or key is sympy.S.NegativeInfinity:
        return "inf" if key > 0 else "-inf"
    return plain(tree_of(key))


def _listed(members: Any) -> str:
    return ", ".join(map(text_of, members))


def kind_for(key: Any) -> str | None:
    """None for one number or formula."""
    kinds = (
        ("matrix", sympy.MatrixBase),
        ("set", (sympy.FiniteSet, type(sympy.EmptySet), set, frozenset, list)),
        ("tuple", (sympy.Tuple, tuple)),
        ("equation", sympy.Equality),
        ("interval", (sympy.Set, sympy.core.relational.Relational, sympy.And, sympy.Or)),
    )
    return next((name for name, types in kinds if isinstance(key, types)), None)


def domains_in(key: Any) -> dict[str, str]:
    """Each symbol is real, unless it was made positive."""
    if isinstance(key, list | tuple | set | frozenset):
        return {name: domain for member in key for name, domain in domains_in(member).items()}
    symbols = sorted(getattr(key, "free_symbols", ()), key=str)
    return {s.name: "(0, inf)" if s.is_nonnegative else "real" for s in symbols}


def _foreign(key: object) -> BadInput:
    return BadInput(say("foreign-key", name=type(key).__name__))
