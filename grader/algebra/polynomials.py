"""Expressions as SymPy's polynomials, gated by size. Import this late: SymPy is slow to load."""

import math
from collections.abc import Hashable

import sympy

from grader.algebra.products import arithmetic_operands, is_call, whole_number
from grader.errors import PastLimit, say
from grader.judging.repeats import shape
from grader.judging.symbolic import MOST_NODES, MOST_TERMS, GuardedTranslator, term_bound
from grader.maths.digits import lone_number
from grader.maths.printing import plain
from grader.maths.tidying import joined
from grader.maths.to_sympy import Symbolic
from grader.maths.tree import Apply, Expr, Name, call, children, map_children, size, whole

_MOST_LETTERS = 6
_MOST_STOREYS = 4
"""Of fractions within fractions."""
_HIGHEST_DEGREE = 24
_MOST_DENSE_TERMS = 500


class Polynomials:
    """To a polynomial, `sin(x)` is one more letter. This remembers what each stands for."""

    def __init__(self) -> None:
        self._names: dict[Hashable, str] = {}
        self._meanings: dict[str, Expr] = {}

    def symbolic(self, expr: Expr) -> Symbolic:
        """Raises `PastLimit` unless it is safe to multiply out and to factor."""
        if size(expr) > 2 * MOST_NODES or _storeys(expr) > _MOST_STOREYS:
            raise PastLimit(say("too-much-work"))
        in_letters = self._in_letters(expr)
        if _degree(in_letters) > _HIGHEST_DEGREE:
            raise PastLimit(say("too-much-work"))
        symbols = {name: sympy.Symbol(name) for name in self._meanings}
        translated = GuardedTranslator().translate(in_letters, symbols)
        if translated.atoms(sympy.Dummy) or not _is_small(translated, _degree(in_letters)):
            raise PastLimit(say("too-much-work"))
        return translated

    def _in_letters(self, expr: Expr) -> Expr:
        if lone_number(expr):
            return expr
        is_simple_root = is_call(expr, "sqrt") and not children(children(expr)[0])
        if arithmetic_operands(expr) or is_simple_root:
            return map_children(expr, self._in_letters)
        # SymPy orders by name, so that `x` comes before `(sin(x))`.
        name = expr.name if isinstance(expr, Name) else f"~{plain(expr)}"
        name = self._names.setdefault(shape(expr), name)
        self._meanings.setdefault(name, expr)
        return Name(name)

    def written(self, symbolic: Symbolic) -> Expr:
        """As a person would write it: `-x/2`, and not `(-1/2)*x`."""
        if symbolic.is_Add:
            return call("add", *map(self.written, symbolic.as_ordered_terms()))
        coefficient, rest = symbolic.as_coeff_Mul()
        top = [whole(abs(coefficient.p))] * (abs(coefficient.p) != 1)
        bottom = [whole(coefficient.q)] * (coefficient.q != 1)
        factors = rest.as_ordered_factors() if rest != 1 else ()
        for factor in sorted(factors, key=lambda factor: not factor.is_number):
            base, exponent = factor.as_base_exp()
            (top if exponent > 0 else bottom).append(self._power(base, abs(exponent)))
        term = joined("mul", top or [whole(1)])
        term = call("div", term, joined("mul", bottom)) if bottom else term
        return call("neg", term) if coefficient < 0 else term

    def _power(self, base: Symbolic, exponent: Symbolic) -> Expr:
        inner = self._meanings[base.name] if base.is_Symbol else self.written(base)
        if exponent == 1:
            return inner
        return (
            call("sqrt", inner) if 2 * exponent == 1 else call("pow", inner, self.written(exponent))
        )


def _storeys(expr: Expr) -> int:
    return is_call(expr, "div", "pow") + max(map(_storeys, arithmetic_operands(expr)), default=0)


def _degree(expr: Expr) -> int:
    return max(_degrees(expr))


def _degrees(expr: Expr) -> tuple[int, int]:
    """Bounds on those of the top and the bottom, once it is one fraction."""
    pairs = [*map(_degrees, arithmetic_operands(expr))]
    if not pairs or not isinstance(expr, Apply):
        return int(not lone_number(expr)), 0
    if expr.op == "div":
        pairs[1] = pairs[1][::-1]
    top, bottom = map(sum, zip(*pairs, strict=True))
    if expr.op == "add":
        return bottom + max(above - below for above, below in pairs), bottom
    times = whole_number(expr.args[1]) or 0 if expr.op == "pow" else 1
    return (top * times, bottom * times) if times > 0 else (bottom * -times, top * -times)


def _is_small(symbolic: Symbolic, degree: int) -> bool:
    """It has few terms, or so few letters that it cannot have many."""
    roots = {power for power in symbolic.atoms(sympy.Pow) if not power.exp.is_Integer}
    letters = len(symbolic.free_symbols | roots)
    if math.comb(degree + letters, letters) <= _MOST_DENSE_TERMS:
        return True
    is_sparse = all(term_bound(half) <= MOST_TERMS for half in symbolic.as_numer_denom())
    return is_sparse and letters <= _MOST_LETTERS


def irreducible_factors(expr: Expr) -> tuple[Symbolic, list[tuple[Symbolic, int]]]:
    """Over the rationals: the number, and each other factor with its power, negative if below."""
    number, rest = sympy.factor(sympy.expand(Polynomials().symbolic(expr))).as_coeff_Mul()
    powers = (factor.as_base_exp() for factor in sympy.Mul.make_args(rest))
    return number, [(base, times) for base, times in powers if base != 1]


def share_a_factor(top: Expr, bottom: Expr) -> bool:
    polynomials = Polynomials()
    one, other = (sympy.expand(polynomials.symbolic(half)) for half in (top, bottom))
    return bool(sympy.gcd(one, other) != 1)


def degrees_of_factors(expr: Expr, letter: str) -> list[int]:
    """Of its distinct irreducible factors that hold the letter."""
    symbol = sympy.Symbol(letter)
    return [
        _degree_in(base, symbol) for base, _ in irreducible_factors(expr)[1] if base.has(symbol)
    ]


def degree_in(expr: Expr, letter: str) -> int:
    return _degree_in(Polynomials().symbolic(expr), sympy.Symbol(letter))


def _degree_in(symbolic: Symbolic, symbol: Symbolic) -> int:
    terms = sympy.Add.make_args(sympy.expand(symbolic))
    return math.ceil(float(max(term.as_coeff_exponent(symbol)[1] for term in terms)))
