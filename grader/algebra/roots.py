"""Where an expression is zero as one variable moves and the others stand still."""

import contextlib
import itertools
import math
from collections.abc import Iterator
from typing import Any, TypeAlias

from flint import arb, fmpq, fmpq_poly

from grader.algebra.products import arithmetic_operands, whole_number
from grader.errors import Unreadable
from grader.judging.breaks import Sample
from grader.maths.arithmetic import Value
from grader.maths.calculator import Calculator
from grader.maths.columns import Columns, as_float
from grader.maths.digits import rounded
from grader.maths.precision import working_precision
from grader.maths.tree import Apply, Expr, Name, free_names

_Ratio: TypeAlias = tuple[fmpq_poly, fmpq_poly]

_ONE, _LETTER = fmpq_poly([1]), fmpq_poly([0, 1])
_HIGHEST_DEGREE = 24
_LONGEST_BITS = 400
_NOISE = fmpq(1, 10**35)
"""What is left, relatively, when irrational coefficients cancel."""
_NARROW = fmpq(1, 10**12)
_NEARLY_REAL = fmpq(1, 10**18)
_MOST_SCANNED = 4
_FLOATS_PER_STEP = 10
_HALVINGS = 55
_REACHES = [*(n / 4 for n in range(1, 41)), *(10 * 1.25**n for n in range(1, 60))]
_REACHES += [8.0**-n for n in range(1, 10)]
_PLACES = sorted({0.0, *_REACHES, *(-reach for reach in _REACHES)})


class _NoPolynomial(Exception):
    pass


class CrossSection:
    def __init__(self, expr: Expr, through: Sample, name: str, calculator: Calculator) -> None:
        self._expr, self._through, self._name = expr, through, name
        self._calculator = calculator
        self._is_exact = True
        self.polynomial: fmpq_poly | None = None
        """The numerator, where the expression is a ratio of polynomials in this variable."""
        with contextlib.suppress(_NoPolynomial, Unreadable):
            self.polynomial = self._ratio(expr)[0]

    def roots(self) -> Iterator[Value]:
        """Each is exact, or a narrow ball. A polynomial's may be a pole too."""
        if self.polynomial is None:
            yield from itertools.islice(self._scanned(), _MOST_SCANNED)
        elif not self.polynomial:
            yield self._through[self._name]
        else:
            for root, is_rational in real_roots(self.polynomial):
                yield root if (is_rational and self._is_exact) or not root else _around(root)

    def _ratio(self, expr: Expr) -> _Ratio:
        if self._name not in free_names(expr):
            return _ONE * self._coefficient(expr), _ONE
        if isinstance(expr, Name):
            return _LETTER, _ONE
        if not isinstance(expr, Apply) or not (operands := arithmetic_operands(expr)):
            raise _NoPolynomial
        (top, bottom), *others = map(self._ratio, operands)
        if expr.op == "pow":
            times = whole_number(expr.args[1]) or 0
            _require_low(abs(times) * max(top.degree(), bottom.degree(), 1))
            return (top**times, bottom**times) if times >= 0 else (bottom**-times, top**-times)
        for above, below in others:
            if expr.op == "add":
                top, bottom = self._sum(top * below, above * bottom), bottom * below
            else:
                top, bottom = (
                    (top * above, bottom * below)
                    if expr.op == "mul"
                    else (top * below, bottom * above)
                )
            _require_low(max(top.degree(), bottom.degree()))
        return -top if expr.op == "neg" else top, bottom

    def _coefficient(self, expr: Expr) -> fmpq:
        value = self._calculator.fraction(expr, self._through)
        is_long = value.height_bits() > _LONGEST_BITS
        self._is_exact &= self._calculator.was_exact and not is_long
        if is_long and (value := rounded(value, 40)).height_bits() > 2 * _LONGEST_BITS:
            raise _NoPolynomial
        return value

    def _sum(self, one: fmpq_poly, other: fmpq_poly) -> fmpq_poly:
        total = one + other
        if self._is_exact:
            return total
        return fmpq_poly(
            [c * (abs(c) > abs(one[n]) * _NOISE) for n, c in enumerate(total.coeffs())]
        )

    def _scanned(self) -> Iterator[Value]:
        """Floats find the likely places, nearest to zero first, and exact signs confirm them."""
        heights = self._heights(_PLACES)
        spans = [(p, p) for p, height in zip(_PLACES, heights, strict=True) if height == 0]
        neighbours = itertools.pairwise(zip(_PLACES, heights, strict=True))
        spans += [(a, b) for (a, below), (b, above) in neighbours if below * above < 0]
        for left, right in sorted(spans, key=lambda span: abs(span[0]))[: 2 * _MOST_SCANNED]:
            place = fmpq(*self._halved(left, right).as_integer_ratio())
            with contextlib.suppress(Unreadable):
                if not self._height(place):
                    yield place
                elif self._height(place * (1 - _NARROW)) * self._height(place * (1 + _NARROW)) < 0:
                    yield _around(place)

    def _halved(self, left: float, right: float) -> float:
        (at_left,) = self._heights([left])
        for _ in range(_HALVINGS if left < right else 0):
            middle = (left + right) / 2
            (height,) = self._heights([middle])
            left, right = (middle, right) if height * at_left > 0 else (left, middle)
        return right

    def _heights(self, places: list[float]) -> list[float]:
        others = {name: as_float(value) for name, value in self._through.items()}
        columns = Columns.at([others | {self._name: place} for place in places])
        heights = columns(self._expr)
        self._calculator.steps_left -= (
            columns.work // len(places) + columns.work // _FLOATS_PER_STEP
        )
        return [height if math.isfinite(height) else math.nan for height in heights]

    def _height(self, place: fmpq) -> fmpq:
        return self._calculator.fraction(self._expr, {**self._through, self._name: place})


def _require_low(degree: int) -> None:
    if degree > _HIGHEST_DEGREE:
        raise _NoPolynomial


def real_roots(polynomial: fmpq_poly) -> list[tuple[fmpq, bool]]:
    """Each with whether it is exact. Rounding may lift a double root just off the real line."""
    roots = []
    for factor, _ in polynomial.factor()[1]:
        if factor.degree() == 1:
            roots.append((-factor[0] / factor[1], True))
            continue
        with working_precision(128):
            found: list[Any] = factor.complex_roots()
            for root, _ in found:
                real, imaginary = root.real.mid().fmpq(), root.imag.mid().fmpq()
                roots += [(real, False)] * (abs(imaginary) <= abs(real) * _NEARLY_REAL)
    return roots


def _around(place: fmpq) -> arb:
    with working_precision(128):
        return arb(place, abs(place) * _NARROW)
