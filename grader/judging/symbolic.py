"""Our expressions in SymPy, gated by size. Import this late: SymPy takes 0.3 s to load."""

import math
from collections.abc import Mapping, Sequence

import sympy
from flint import fmpq

from grader.judging.domains import Domain, IntegerRange
from grader.maths.calculator import Calculator
from grader.maths.functions import FUNCTIONS
from grader.maths.to_sympy import Symbolic, Translator, rational
from grader.maths.tree import Apply, Expr, Number, Sum, free_names, walk

MOST_NODES = 120
MOST_TERMS = 60
_PLAIN_BITS = 64
# SymPy works these out numerically, which can be slow or wrong: it has ceil(log(10^9+1, 10)) = 9.
_OPAQUE = frozenset({"floor", "min", "max", "sign", "gcd"})
_EXPLOSIVE = frozenset({"pow", "exp", "factorial", "binom", "perm"})


def symbols_for(domains: Mapping[str, Domain]) -> dict[str, Symbolic]:
    return {name: _symbol(name, domain) for name, domain in domains.items()}


def _symbol(name: str, domain: Domain) -> Symbolic:
    is_whole = isinstance(domain, IntegerRange)
    is_positive = domain.low is not None and domain.low >= int(is_whole)
    return sympy.Symbol(name, real=True, integer=is_whole or None, positive=is_positive or None)


def term_bound(expr: Symbolic) -> int:
    """A bound on the number of terms that multiplying out would handle."""
    counts = [min(term_bound(arg), 2 * MOST_TERMS) for arg in expr.args]
    if expr.is_Mul:
        return math.prod(counts)
    if expr.is_Pow and counts[0] > 1:
        times = min(int(abs(expr.exp.as_coeff_Add()[0])) + 1, MOST_TERMS)
        return math.comb(counts[0] + times - 1, times) + counts[1]
    if expr.is_Pow:
        return counts[1]
    return max(sum(counts), 1) * (2 if isinstance(expr, sympy.sin | sympy.cos) else 1)


class GuardedTranslator(Translator):
    """Whatever SymPy might choke on becomes a symbol that stands for it."""

    def __init__(self) -> None:
        self._calculator = Calculator()
        self._stand_ins: dict[object, Symbolic] = {}

    def translate(self, expr: Expr, symbols: Mapping[str, Symbolic]) -> Symbolic:
        if not free_names(expr):
            value = self._calculator.value(expr)
            is_opaque = isinstance(expr, Apply) and expr.op in _OPAQUE
            if isinstance(value, fmpq) and (self._calculator.was_exact or is_opaque):
                return self._fraction(value)
            if isinstance(expr, Apply) and expr.op in _EXPLOSIVE and _has_large_number(expr):
                return self._stand_in(expr, nonzero=bool(value > 0 or value < 0) or None)
        if _is_beyond_proof(expr):
            return self._stand_in((expr, *symbols.values()))
        return super().translate(expr, symbols)

    def applied(self, op: str, args: Sequence[Symbolic]) -> Symbolic:
        # The rewrites know few functions, so the tangent is a sine over a cosine.
        if not callable(FUNCTIONS[op].meaning):
            return self.by_definition(op, args)
        if op in _OPAQUE or (op in _EXPLOSIVE and _would_explode(op, args)):
            return self._stand_in((op, *args))
        return super().applied(op, args)

    def _fraction(self, value: fmpq) -> Symbolic:
        if value.height_bits() <= _PLAIN_BITS:
            return rational(value)
        return self._stand_in(abs(value), positive=True) * (1 if value > 0 else -1)

    def _stand_in(self, key: object, **facts: bool | None) -> Symbolic:
        return self._stand_ins.setdefault(key, sympy.Dummy(real=True, **facts))


def _is_beyond_proof(expr: Expr) -> bool:
    if not isinstance(expr, Apply):
        return isinstance(expr, Sum)
    return expr.op == "if" or expr.op not in FUNCTIONS or bool(FUNCTIONS[expr.op].toll)


def _has_large_number(expr: Expr) -> bool:
    powers = sum(isinstance(node, Apply) and node.op in _EXPLOSIVE for node in walk(expr))
    return powers > 1 or any(isinstance(n, Number) and n.value > 100 for n in walk(expr))


def _would_explode(op: str, args: Sequence[Symbolic]) -> bool:
    """SymPy raises numeric factors to powers, and spells out factorials, without being asked."""
    if op == "pow" and not (args[0].is_number or args[0].is_Mul):
        return False
    numbers = (number for arg in args[op == "pow" :] for number in arg.atoms(sympy.Rational))
    return any(abs(number.p) > 20 or number.q > 20 for number in numbers)
