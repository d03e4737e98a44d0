"""Works out an expression within a counted budget.

Fractions stay exact. Once an irrational appears the work starts again on balls, at a precision
that grows with the largest and smallest numbers met, so that no term is lost in the noise.
"""

from collections.abc import Callable, Mapping
from operator import add, itemgetter, mul
from typing import TypeAlias

from flint import arb, fmpq

from grader.errors import NoValue, PastLimit, say
from grader.maths.arithmetic import Value, as_integer, too_large
from grader.maths.digits import rounded
from grader.maths.functions import FUNCTIONS, Function
from grader.maths.limits import (
    EXACT_BITS,
    MAX_BITS,
    MAX_GAMMA_PRECISION,
    MAX_PRECISION,
    STEPS_PER_ANSWER,
    STEPS_PER_VALUE,
)
from grader.maths.lists import operands
from grader.maths.meter import STEPS_AROUND_A_VALUE, taken
from grader.maths.precision import working_precision
from grader.maths.tree import INFINITY, Apply, Expr, Name, Number, Sum, size, walk

Point: TypeAlias = Mapping[str, Value]
Program: TypeAlias = Callable[[Point], Value]
NOWHERE: Point = {}

_CHEAP_BITS = 2_048
_STEPS_TO_BEGIN = 5
_GUARD_BITS = 128
_KEPT_DIGITS = 40
_KEPT_BITS = 150


class _NeedsPrecision(Exception):
    pass


class Calculator:
    """One answer's worth of work."""

    def __init__(self) -> None:
        self._programs: dict[int, tuple[Program, Expr]] = {}
        self.steps_left = STEPS_PER_ANSWER
        self.was_exact = True
        """Whether the last value was reached by exact arithmetic alone."""

    def exact_value(self, expr: Expr, point: Point = NOWHERE) -> fmpq | None:
        """The value, if exact arithmetic alone reaches it."""
        self._begin()
        try:
            return self._run(expr, point)  # type: ignore[return-value]
        except _NeedsPrecision:
            return None

    def value(self, expr: Expr, point: Point = NOWHERE) -> Value:
        exact = self.exact_value(expr, point)
        self.was_exact = exact is not None
        return self._refined(expr, point) if exact is None else exact

    def fraction(self, expr: Expr, point: Point = NOWHERE) -> fmpq:
        if isinstance(expr, Number):
            return expr.value
        return as_fraction(self.value(expr, point))

    def is_too_fine(self, constant: Expr) -> bool:
        """Whether even the highest precision may lose a part of it."""
        self.value(constant)
        return self._precision_needed() > MAX_PRECISION

    def spread(self, expr: Expr, point: Point) -> Value:
        """A ball around every value that the expression takes as the point's own balls vary."""
        self._begin()
        try:
            return self._on_balls(expr, point, 2 * _GUARD_BITS)
        except _NeedsPrecision:
            raise PastLimit(say("too-fine")) from None

    def _begin(self) -> None:
        self._stop_at = max(self.steps_left - STEPS_PER_VALUE, 0)
        self._bits = self._precision = 0
        self._spend(_STEPS_TO_BEGIN)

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
            return self._run(expr, point)

    def _precision_needed(self) -> int:
        return 2 * self._bits + _GUARD_BITS

    def _run(self, expr: Expr, point: Point) -> Value:
        # Hashing a tree costs more than running it. Holding the tree keeps its id its own.
        if id(expr) not in self._programs:
            self._programs[id(expr)] = self._compile(expr), expr
        steps_left = self.steps_left
        try:
            return self._programs[id(expr)][0](point)
        finally:
            taken.count += STEPS_AROUND_A_VALUE + steps_left - self.steps_left

    def _compile(self, expr: Expr) -> Program:
        if isinstance(expr, Apply):
            if not (function := FUNCTIONS.get(expr.op)):
                raise NoValue(say("infinite" if expr == INFINITY else "not-one-value"))
            if function.toll:
                return self._compile_tolled(function, operands(expr))
            return self._compile_call(function, [self._compile(arg) for arg in expr.args])
        if isinstance(expr, Number):
            value = expr.value
            return lambda _: value
        return itemgetter(expr.name) if isinstance(expr, Name) else self._compile_sum(expr)

    def _compile_call(self, function: Function, args: list[Program]) -> Program:
        meaning, cost, weighed = function.meaning, function.cost, self._weighed
        if not callable(meaning):
            body, named = self._compile(meaning), list(zip("xy", args, strict=False))
            return lambda point: body({name: arg(point) for name, arg in named})
        if not args:
            return lambda _: weighed(meaning(), cost)
        first, *rest = args
        if function.name == "neg":
            return lambda point: -first(point)
        if function.name == "if":
            return lambda point: rest[not _holds(first(point))](point)
        if not rest:
            return lambda point: weighed(meaning(first(point)), cost)

        def folded(point: Point) -> Value:
            value = first(point)
            for arg in rest:
                value = weighed(meaning(value, arg(point)), cost)
            return value

        return folded

    def _compile_tolled(self, function: Function, args: list[tuple[Expr, ...]]) -> Program:
        self._spend(sum(size(member) for arg in args for member in arg) // 3)
        programs = [[*map(self._compile, arg)] for arg in args]

        def tolled(point: Point) -> Value:
            values = [[member(point) for member in arg] for arg in programs]
            self._spend(
                function.toll_for(values)
                * (1 + (min(self._precision, MAX_GAMMA_PRECISION) >> 9) ** 2)
            )
            if (
                sum(v.height_bits() for arg in values for v in arg if isinstance(v, fmpq))
                > EXACT_BITS
            ):
                raise PastLimit(say("too-fine"))
            value = function.of(values)
            # How near a chance is to one sets the precision too, so that `1 - pnorm(20)` is not 0.
            self._weighed(1 - value, 1)
            return self._weighed(value, 1)

        return tolled

    def _compile_sum(self, expr: Sum) -> Program:
        body, *ends = map(self._compile, (expr.body, expr.low, expr.high))
        toll = 1 + size(expr.body) // 3
        join = add if expr.op == "add" else mul

        def summed(point: Point) -> Value:
            low, high = (as_integer(end(point)) for end in ends)
            if low is None or high is None:
                raise NoValue(say("sum-bounds"))
            # A hopeless sum is refused before its first term.
            if (high - low) * toll > self.steps_left - self._stop_at:
                raise PastLimit(say("too-much-work"))
            total: Value = fmpq(expr.op == "mul")
            inside = dict(point)
            for index in range(int(low), int(high) + 1):
                inside[expr.index] = fmpq(index)
                total = self._weighed(join(total, body(inside)), 1)
            return total

        return summed

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < self._stop_at:
            raise PastLimit(say("too-much-work"))

    def _weighed(self, value: Value, cost: int) -> Value:
        """Pay for a result by its size, and keep it within the limits."""
        if not isinstance(value, fmpq):
            return self._settled(value, cost)
        bits = value.height_bits()
        if bits > self._bits:
            self._bits = bits
        if bits < _CHEAP_BITS and self.steps_left > self._stop_at:
            self.steps_left -= 1
            return value
        self._spend(1 + (bits >> 9) + (bits >> 11) ** 2)
        stays_exact = bits <= (MAX_BITS if value.q == 1 else EXACT_BITS)
        return value if stays_exact else self._settled(arb(value), 1)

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


def as_fraction(value: Value) -> fmpq:
    """Exact if the value is rational, and to 40 digits otherwise."""
    if isinstance(value, fmpq):
        return value
    if not _is_sharp(value):
        raise PastLimit(say("too-fine"))
    return rounded(value.mid().fmpq(), _KEPT_DIGITS)


def _holds(condition: Value) -> bool:
    if isinstance(condition, arb) and 0 in condition:
        raise _NeedsPrecision
    return bool(condition)


def _is_sharp(value: Value) -> bool:
    return isinstance(value, fmpq) or value.rel_accuracy_bits() >= _KEPT_BITS
