"""Works out an expression within a counted budget.

Fractions stay exact. Once an irrational appears the work starts again on balls, at a precision
that grows with the largest and smallest numbers met, so that no term is lost in the noise.
"""

from flint import fmpq

from grader.errors import PastLimit, say
from grader.maths.arithmetic import Value
from grader.maths.budget import GUARD_BITS, Budget, NeedsPrecision
from grader.maths.digits import rounded
from grader.maths.limits import MAX_PRECISION
from grader.maths.meter import STEPS_AROUND_A_VALUE, taken
from grader.maths.precision import working_precision
from grader.maths.programs import Point, Program, compiled
from grader.maths.tree import Expr, Number, walk

NOWHERE: Point = {}

_KEPT_DIGITS = 40
_KEPT_BITS = 150


class Calculator:
    """One answer's worth of work."""

    def __init__(self) -> None:
        self._programs: dict[int, tuple[Program, Expr]] = {}
        # Programs hold only the budget, so no cycle is left for the garbage collector.
        self._budget = Budget()
        self.was_exact = True
        """Whether the last value was reached by exact arithmetic alone."""

    @property
    def steps_left(self) -> int:
        return self._budget.steps_left

    @steps_left.setter
    def steps_left(self, steps: int) -> None:
        self._budget.steps_left = steps

    def exact_value(self, expr: Expr, point: Point = NOWHERE) -> fmpq | None:
        """The value, if exact arithmetic alone reaches it."""
        self._budget.begin()
        try:
            return self._run(expr, point)  # type: ignore[return-value]
        except NeedsPrecision:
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
        return self._budget.precision_needed() > MAX_PRECISION

    def spread(self, expr: Expr, point: Point) -> Value:
        """A ball around every value that the expression takes as the point's own balls vary."""
        self._budget.begin()
        try:
            return self._on_balls(expr, point, 2 * GUARD_BITS)
        except NeedsPrecision:
            raise PastLimit(say("too-fine")) from None

    def _refined(self, expr: Expr, point: Point) -> Value:
        given = [node.value for node in walk(expr) if isinstance(node, Number)]
        given += [value for value in point.values() if isinstance(value, fmpq)]
        self._budget.bits = max([self._budget.bits, *(value.height_bits() for value in given)])
        precision = GUARD_BITS
        while precision < MAX_PRECISION:
            precision = min(max(2 * precision, self._budget.precision_needed()), MAX_PRECISION)
            try:
                value = self._on_balls(expr, point, precision)
            except NeedsPrecision:
                continue
            if precision == MAX_PRECISION or (
                precision >= self._budget.precision_needed() and _is_sharp(value)
            ):
                return value
        raise PastLimit(say("too-fine"))

    def _on_balls(self, expr: Expr, point: Point, precision: int) -> Value:
        self._budget.precision = precision
        with working_precision(precision):
            return self._run(expr, point)

    def _run(self, expr: Expr, point: Point) -> Value:
        budget = self._budget
        # Hashing a tree costs more than running it. Holding the tree keeps its id its own.
        if not (known := self._programs.get(id(expr))):
            known = self._programs[id(expr)] = compiled(expr, budget), expr
        steps_left = budget.steps_left
        try:
            return known[0](point)
        finally:
            taken.count += STEPS_AROUND_A_VALUE + steps_left - budget.steps_left


def as_fraction(value: Value) -> fmpq:
    """Exact if the value is rational, and to 40 digits otherwise."""
    if isinstance(value, fmpq):
        return value
    if not _is_sharp(value):
        raise PastLimit(say("too-fine"))
    return rounded(value.mid().fmpq(), _KEPT_DIGITS)


def _is_sharp(value: Value) -> bool:
    return isinstance(value, fmpq) or value.rel_accuracy_bits() >= _KEPT_BITS
