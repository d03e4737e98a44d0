"""An expression as nested functions, which are made once and run at many points."""

from collections.abc import Callable, Mapping
from itertools import repeat
from operator import add, itemgetter, mul
from typing import TypeAlias

from flint import arb, fmpq

from grader.errors import NoValue, PastLimit, say
from grader.maths.arithmetic import Value, as_integer
from grader.maths.budget import Budget, NeedsPrecision
from grader.maths.functions import FUNCTIONS, Function
from grader.maths.limits import EXACT_BITS, MAX_GAMMA_PRECISION
from grader.maths.lists import operands
from grader.maths.tree import INFINITY, Apply, Expr, Name, Number, Sum, children, size

Point: TypeAlias = Mapping[str, Value]
Program: TypeAlias = Callable[[Point], Value]


def compiled(expr: Expr, budget: Budget) -> Program:
    if isinstance(expr, Number):
        return _constant(expr.value)
    if not isinstance(expr, Apply):
        return itemgetter(expr.name) if isinstance(expr, Name) else _summed(expr, budget)
    if not (function := FUNCTIONS.get(expr.op)):
        raise NoValue(say("infinite" if expr == INFINITY else "not-one-value"))
    if function.toll:
        return _tolled(function, operands(expr), budget)
    args = [*map(compiled, expr.args, repeat(budget))]
    if expr.op in _UNWEIGHED:
        return _UNWEIGHED[expr.op](*args)
    if not callable(function.meaning):
        return _defined(compiled(function.meaning, budget), args)
    return _called(function.meaning, args, budget.weighed, function.cost)


def _tolled(function: Function, args: list[tuple[Expr, ...]], budget: Budget) -> Program:
    budget.spend(sum(size(member) for arg in args for member in arg) // 3)
    programs = [[compiled(member, budget) for member in arg] for arg in args]

    def tolled(point: Point) -> Value:
        values = [[member(point) for member in arg] for arg in programs]
        budget.spend(
            function.toll_for(values) * (1 + (min(budget.precision, MAX_GAMMA_PRECISION) >> 9) ** 2)
        )
        if sum(v.height_bits() for arg in values for v in arg if isinstance(v, fmpq)) > EXACT_BITS:
            raise PastLimit(say("too-fine"))
        value = function.of(values)
        # How near a chance is to one sets the precision too, so that `1 - pnorm(20)` is not 0.
        budget.weighed(1 - value, 1)
        return budget.weighed(value, 1)

    return tolled


def _summed(expr: Sum, budget: Budget) -> Program:
    body, *ends = (compiled(part, budget) for part in children(expr))
    toll = 1 + size(expr.body) // 3
    join = add if expr.op == "add" else mul

    def summed(point: Point) -> Value:
        low, high = (as_integer(end(point)) for end in ends)
        if low is None or high is None:
            raise NoValue(say("sum-bounds"))
        # A hopeless sum is refused before its first term.
        if not budget.can_afford((high - low) * toll):
            raise PastLimit(say("too-much-work"))
        total: Value = fmpq(expr.op == "mul")
        inside = dict(point)
        for index in range(int(low), int(high) + 1):
            inside[expr.index] = fmpq(index)
            total = budget.weighed(join(total, body(inside)), 1)
        return total

    return summed


def _constant(value: Value) -> Program:
    return lambda _: value


def _negated(inner: Program) -> Program:
    return lambda point: -inner(point)


def _branched(condition: Program, yes: Program, no: Program) -> Program:
    return lambda point: yes(point) if _holds(condition(point)) else no(point)


_UNWEIGHED: dict[str, Callable[..., Program]] = {"neg": _negated, "if": _branched}


def _defined(body: Program, args: list[Program]) -> Program:
    named = list(zip("xy", args, strict=False))
    return lambda point: body({name: arg(point) for name, arg in named})


def _called(
    code: Callable[..., Value],
    args: list[Program],
    weighed: Callable[[Value, int], Value],
    cost: int,
) -> Program:
    if not args:
        return lambda _: weighed(code(), cost)
    first, rest = args[0], args[1:]
    if not rest:
        return lambda point: weighed(code(first(point)), cost)

    def folded(point: Point) -> Value:
        value = first(point)
        for arg in rest:
            value = weighed(code(value, arg(point)), cost)
        return value

    return folded


def _holds(condition: Value) -> bool:
    if isinstance(condition, arb) and 0 in condition:
        raise NeedsPrecision
    return bool(condition)
