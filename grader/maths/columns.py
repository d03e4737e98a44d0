"""Many formulas at many points, in floating point. It serves searches, and never a verdict."""

import contextlib
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeAlias

from flint import fmpq

from grader.errors import Unreadable
from grader.maths.functions import FUNCTIONS
from grader.maths.lists import operands
from grader.maths.precision import working_precision
from grader.maths.tree import Apply, Expr, Name, Number, Sum

Column: TypeAlias = list[float]
"""A value for each point, and NaN where there is none."""

_MOST_TERMS = 300
_MOST_IN_ALL = 50_000
_ROUNDING_ERROR = 1e-9
_BALL_BITS = 128
_LARGEST_FACTORIAL = 170
"""That a float holds. P(365, 20) must be had without 365!."""


def _arrangements(pool: float, picked: float) -> float:
    if picked > pool >= 0 and (picked - pool).is_integer():
        return 0.0
    if pool > _LARGEST_FACTORIAL and 0 <= picked < _LARGEST_FACTORIAL and picked % 1 == 0:
        return math.prod((pool - taken for taken in range(int(picked))), start=1.0)
    return math.gamma(pool + 1) / math.gamma(pool - picked + 1)


def _branch(condition: float, yes: float, no: float) -> float:
    return condition if math.isnan(condition) else yes if condition else no


PRIMITIVES: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in "pow sqrt exp sin cos asin acos atan asinh".split()},
    "erf": math.erf,
    "erfc": math.erfc,
    "and": min,
    "or": max,
    **{name: getattr(operator, name) for name in "add mul neg abs".split()},
    "div": operator.truediv,
    "ln": math.log,
    "min": min,
    "max": max,
    "pi": lambda: math.pi,
    "e": lambda: math.e,
    "sign": lambda x: float((x > 0) - (x < 0)),
    "floor": lambda x: float(math.floor(x + _ROUNDING_ERROR)),
    "gcd": lambda m, n: float(math.gcd(round(m), round(n))),
    "factorial": lambda n: math.gamma(n + 1),
    "perm": _arrangements,
    "binom": lambda n, k: _arrangements(n, k) / math.gamma(k + 1),
}


def as_float(value: fmpq) -> float:
    return _or_nan(operator.truediv, int(value.p), int(value.q))


def _or_nan(function: Callable[..., float], *args: float) -> float:
    try:
        return function(*args)
    except (ArithmeticError, ValueError):
        return math.nan


@lru_cache(maxsize=4096)
def _by_balls(op: str, args: tuple[tuple[float, ...], ...]) -> float:
    """Distributions and data have no code but the calculator's."""
    try:
        with working_precision(_BALL_BITS):
            return float(FUNCTIONS[op].of([[*map(_as_written, arg)] for arg in args]))
    except (Unreadable, ArithmeticError, ValueError):
        return math.nan


def _as_written(value: float) -> fmpq:
    """Without the noise that would make 0.1 × 30 no count."""
    return fmpq(*Decimal(f"{value:.14g}").as_integer_ratio())


def _mapped(function: Callable[..., float], *columns: Column) -> Column:
    try:
        return list(map(function, *columns))
    except (ArithmeticError, ValueError):
        return [_or_nan(function, *args) for args in zip(*columns, strict=True)]


class Columns:
    """What formulas share is worked out once, so an edit costs only the path up from its spot."""

    def __init__(self, names: Mapping[str, Column], length: int) -> None:
        self._names, self._length = names, length
        # Hashing a tree costs more than running it. Holding the tree keeps its id its own.
        self._known: dict[int, tuple[Column, Expr]] = {}
        self._ranges: dict[tuple[object, ...], tuple[Columns, list[int]]] = {}
        self.work = 0
        """How many numbers have been computed."""

    @classmethod
    def at(cls, points: Sequence[Mapping[str, float]]) -> "Columns":
        return cls({name: [point[name] for point in points] for name in points[0]}, len(points))

    def __call__(self, expr: Expr) -> Column:
        if known := self._known.get(id(expr)):
            return known[0]
        self.work += self._length
        if isinstance(expr, Apply):
            column = self._called(expr)
        elif isinstance(expr, Number):
            column = [as_float(expr.value)] * self._length
        elif isinstance(expr, Name):
            column = self._names.get(expr.name) or [math.nan] * self._length
        else:
            column = self._summed(expr)
        self._known[id(expr)] = column, expr
        return column

    def _called(self, expr: Apply) -> Column:
        function = FUNCTIONS.get(expr.op)
        if function and not function.toll:
            return self._applied(expr.op, list(map(self, expr.args)))
        with contextlib.suppress(Unreadable):
            if function:
                args = [[*map(self, arg)] for arg in operands(expr)]
                self.work += self._length * function.toll * sum(map(len, args))
                rows = (
                    tuple(tuple(c[n] for c in arg) for arg in args) for n in range(self._length)
                )
                return [_by_balls(expr.op, row) for row in rows]
        return [math.nan] * self._length

    def _applied(self, op: str, args: list[Column]) -> Column:
        if op == "if":
            return _mapped(_branch, *args)
        function = PRIMITIVES.get(op)
        if not function:
            definition = FUNCTIONS[op].meaning
            assert not callable(definition)
            return Columns(dict(zip("xy", args, strict=False)), self._length)(definition)
        if not args:
            return [function()] * self._length
        column = _mapped(function, *args[:2])
        for arg in args[2:]:
            column = _mapped(function, column, arg)
        return column

    def _summed(self, total: Sum) -> Column:
        """Every point's terms are laid end to end, as the points of an inner table."""
        ends = tuple(zip(self(total.low), self(total.high), strict=True))
        if (total.index, ends) not in self._ranges:
            most = min(_MOST_TERMS, _MOST_IN_ALL // max(self._length, 1))
            spans = [_span(low, high, most) for low, high in ends]
            names = {
                name: [value for value, span in zip(column, spans, strict=True) for _ in span]
                for name, column in self._names.items()
            }
            names[total.index] = [index for span in spans for index in span]
            starts = [0, *accumulate(map(len, spans))]
            self._ranges[total.index, ends] = Columns(names, starts[-1]), starts
        inner, starts = self._ranges[total.index, ends]
        terms = inner(total.body)
        self.work, inner.work = self.work + inner.work, 0
        join = sum if total.op == "add" else math.prod
        return [
            join(terms[start:end]) if start < end else math.nan for start, end in pairwise(starts)
        ]


def _span(low: float, high: float, most: int) -> Column:
    is_usable = low.is_integer() and high.is_integer() and high - low < most
    return list(map(float, range(int(low), int(high) + 1))) if is_usable else []
