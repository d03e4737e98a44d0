"""SymPy's word on whether a difference is zero: a few rewrites, cheapest first, gated by size."""

from collections.abc import Callable, Mapping

import sympy

from grader.errors import Unreadable
from grader.judging.domains import Domain
from grader.judging.symbolic import (
    MOST_NODES,
    MOST_TERMS,
    GuardedTranslator,
    symbols_for,
    term_bound,
)
from grader.maths.to_sympy import Symbolic
from grader.maths.tree import Expr, size


def _denested(expr: Symbolic) -> Symbolic:
    return sympy.sqrtdenest(expr, max_iter=1) if expr.is_number else expr


def _multiplied_out(expr: Symbolic) -> Symbolic:
    top = expr.as_numer_denom()[0]
    return sympy.powsimp(sympy.expand(top)) if term_bound(top) <= MOST_TERMS else expr


def _in_exponentials(expr: Symbolic) -> Symbolic:
    return _multiplied_out(expr.rewrite((sympy.sin, sympy.cos), sympy.exp))


_REWRITES: tuple[Callable[[Symbolic], Symbolic], ...] = (
    sympy.signsimp,
    _multiplied_out,
    lambda expr: _multiplied_out(expr.rewrite(sympy.exp, sympy.Pow)),
    _in_exponentials,
    _denested,
)


def is_zero(difference: Expr, domains: Mapping[str, Domain]) -> bool | None:
    """True or False where that can be shown, and otherwise None."""
    if size(difference) > MOST_NODES:
        return None
    try:
        expr = GuardedTranslator().translate(difference, symbols_for(domains))
    except Unreadable:
        return None
    # Only what plain cancelling leaves, a single term, is trusted to be nonzero.
    if not expr.is_Add and expr.is_zero is not None:
        return bool(expr.is_zero)
    if term_bound(expr) > MOST_TERMS:
        return sympy.signsimp(expr) == 0 or None
    return any(rewrite(expr) == 0 for rewrite in _REWRITES) or None
