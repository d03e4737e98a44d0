"""Works out an expression within a counted budget.

Fractions stay exact. Once an irrational appears the work starts again on balls, at a precision
that grows with the largest and smallest numbers met, so that no term is lost in the noise.
"""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

from flint import arb, ctx, fmpq

from grader.errors import NoValue, PastLimit, say
from grader.maths.arithmetic import Value, as_integer, too_large
from grader.maths.digits import rounded
from grader.maths.functions import FUNCTIONS
from grader.maths.limits import (
    EXACT_BITS,
    MAX_BITS,
    MAX_PRECISION,
    STEPS_PER_ANSWER,
    STEPS_PER_VALUE,
)
from grader.maths.tree import Apply, Expr, Name, Number, Sum, size, walk

Point: TypeAlias = Mapping[str, Value]
NOWHERE: Point = {}

_SMALL_BITS = 256
_GUARD_BITS = 128
_KEPT_DIGITS = 40
_KEPT_BITS = 150
_PRECISION_LOCK = threading.RLock()


class _NeedsPrecision(Exception):
    pass


@contextmanager
def working_precision(bits: int) -> Iterator[None]:
    """FLINT keeps one precision for the whole process, so threads take turns with it."""
    with _PRECISION_LOCK, ctx.workprec(bits):
        yield


class Calculator:
    """One answer's worth of work."""

    __slots__ = ("_bits", "_precision", "_stop_at", "steps_left", "was_exact")

    def __init__(self) -> None:
        self.steps_left = STEPS_PER_ANSWER
        self.was_exact = True
        """Whether the last value was reached by exact arithmetic alone."""

    def exact_value(self, expr: Expr, point: Point = NOWHERE) -> fmpq | None:
        """The value, if exact arithmetic alone reaches it."""
        self._begin()
        try:
            return self._visit(expr, point)  # type: ignore[return-value]
        except _NeedsPrecision:
            return None

    def value(self, expr: Expr, point: Point = NOWHERE) -> Value:
        exact = self.exact_value(expr, point)
        self.was_exact = exact is not None
        return self._refined(expr, point) if exact is None else exact

    def fraction(self, expr: Expr, point: Point = NOWHERE) -> fmpq:
        """The value as a fraction: exact if it is rational, and to 40 digits otherwise."""
        if isinstance(expr, Number):
            return expr.value
        value = self.value(expr, point)
        if isinstance(value, fmpq):
            return value
        if value.rel_accuracy_bits() < _KEPT_BITS:
            raise PastLimit(say("too-fine"))
        return rounded(value.mid().fmpq(), _KEPT_DIGITS)

    def spread(self, expr: Expr, point: Point) -> Value:
        """A ball around every value that the expression takes as the point's own balls vary."""
        self._begin()
        try:
            return self._on_balls(expr, point, _SMALL_BITS)
        except _NeedsPrecision:
            raise PastLimit(say("too-fine")) from None

    def _begin(self) -> None:
        self._stop_at = max(self.steps_left - STEPS_PER_VALUE, 0)
        self._bits = self._precision = 0

    def _refined(self, expr: Expr, point: Point) -> Value:
        given = [node.value for node in walk(expr) if isinstance(node, Number)]
        given += [value for value in point.values() if isinstance(value, fmpq)]
        self._bits = max([self._bits, *(value.height_bits() for value in given)])
        precision = _GUARD_BITS
        while precision < MAX_PRECISION:
            precision = min(max(2 * precision, self._precision_needed()), MAX_PRECISION)
            try:
                value = self._on_balls(expr, point, precision)
            except _NeedsPrecision:
                continue
            if precision == MAX_PRECISION or (
                precision >= self._precision_needed() and _is_sharp(value)
            ):
                return value
        raise PastLimit(say("too-fine"))

    def _on_balls(self, expr: Expr, point: Point, precision: int) -> Value:
        self._precision = precision
        with working_precision(precision):
            return self._visit(expr, point)

    def _precision_needed(self) -> int:
        return 2 * self._bits + _GUARD_BITS

    def _visit(self, expr: Expr, point: Point) -> Value:
        if isinstance(expr, Apply):
            function, args = FUNCTIONS[expr.op], expr.args
            meaning = function.meaning
            if not callable(meaning):
                values = [self._visit(arg, point) for arg in args]
                return self._visit(meaning, dict(zip("xy", values, strict=False)))
            if not args:
                return self._weighed(meaning(), function.cost)
            value = self._visit(args[0], point)
            if len(args) == 1:
                return self._weighed(meaning(value), function.cost)
            for arg in args[1:]:
                value = self._weighed(meaning(value, self._visit(arg, point)), function.cost)
            return value
        if isinstance(expr, Number):
            return expr.value
        if isinstance(expr, Name):
            return point[expr.name]
        return self._sum(expr, point)

    def _sum(self, expr: Sum, point: Point) -> Value:
        low, high = (as_integer(self._visit(end, point)) for end in (expr.low, expr.high))
        if low is None or high is None:
            raise NoValue(say("sum-bounds"))
        # Paid for in advance, so that a hopeless sum is refused before its first term.
        self._spend(max(int(high - low) + 1, 0) * (1 + size(expr.body) // 4))
        total: Value = fmpq(0)
        inside = dict(point)
        for index in range(int(low), int(high) + 1):
            inside[expr.index] = fmpq(index)
            total = self._weighed(total + self._visit(expr.body, inside), 1)
        return total

    def _spend(self, steps: int) -> None:
        if self.steps_left - steps < self._stop_at:
            raise PastLimit(say("too-much-work"))
        self.steps_left -= steps

    def _weighed(self, value: Value, cost: int) -> Value:
        """Pay for a result by its size, and keep it within the limits."""
        if not isinstance(value, fmpq):
            return self._settled(value, cost)
        bits = value.height_bits()
        if bits > self._bits:
            self._bits = bits
        if bits < 8 * _SMALL_BITS and self.steps_left > self._stop_at:
            self.steps_left -= 1
            return value
        self._spend(1 + (bits >> 9) + (bits >> 11) ** 2)
        return value if bits <= EXACT_BITS else self._settled(arb(value), 1)

    def _settled(self, ball: arb, cost: int) -> Value:
        """The ball, or the whole number that it cannot be told from.

        Every floor, root, logarithm and division changes its nature at a whole number, so this
        one rule settles `log(1000)/log(10)`, `sqrt(sin(pi))` and `tan(pi/2)` alike.
        """
        if not self._precision or not ball.is_finite():
            raise _NeedsPrecision
        self._spend(cost * (6 + (self._precision >> 9) ** 2))
        if 0 not in ball:
            mantissa, exponent = ball.mid().man_exp()
            magnitude = abs(int(exponent) + mantissa.bit_length())
            if magnitude > MAX_BITS:
                raise too_large()
            self._bits = max(self._bits, magnitude)
        nearest = ball.unique_fmpz() if self._bits <= EXACT_BITS else None
        if nearest is None:
            return ball
        is_narrow = ball.rad() * arb(2) ** (self._bits + _GUARD_BITS // 2) < 1
        if ball.is_exact() or (is_narrow and self._precision >= self._precision_needed()):
            return fmpq(nearest)
        return ball


def _is_sharp(value: Value) -> bool:
    return isinstance(value, fmpq) or value.rel_accuracy_bits() >= _KEPT_BITS
