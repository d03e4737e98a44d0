"""One spelling for what can be written in several ways: `n*(n-1)/2` is `C(n, 2)`."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from typing import TypeAlias

from flint import fmpq

from grader.diagnosis.operands import MINUS_ONE, Operand, factors, has_op, is_one, product_of, terms
from grader.diagnosis.probe import Probe
from grader.maths.digits import literal
from grader.maths.tidying import tidied
from grader.maths.tree import Apply, Expr, Number, call, children, map_children, minus, whole

_MOST_FACTORS = 24
_LARGEST_BY_ACCIDENT = 10
"""`4*3` may be four things at three each, but `52*51` is two cards dealt."""

Rewriting: TypeAlias = tuple[list[Operand], Operand]
"""Some factors, and the one that they make together."""


def by_meaning(expr: Expr, probe: Probe) -> Expr:
    """With counts as C and P, repeated factors as powers, and one way to write eˣ and √x."""
    match expr:
        case Apply("exp", (power,)):
            return call("pow", call("e"), by_meaning(power, probe))
        case Apply("pow", (base, power)) if probe.constant(power) == 1 / 2:
            return call("sqrt", by_meaning(base, probe))
        case Apply("mul" | "div"):
            written = factors(expr, opens_divisors=False)
            found = [Operand(by_meaning(f.expr, probe), f.is_inverse) for f in written]
            return product_of(_gathered(found, probe) if len(found) <= _MOST_FACTORS else found)
    return map_children(expr, lambda child: by_meaning(child, probe))


def _gathered(found: list[Operand], probe: Probe) -> list[Operand]:
    for step in (_factorial_ratios, _falling_products, _unordered, _repeats):
        while rewriting := next(step(found, probe), None):
            used, made = rewriting
            found[found.index(used[0])] = made
            for operand in used[1:]:
                found.remove(operand)
    return found


def _factorial_ratios(found: list[Operand], probe: Probe) -> Iterator[Rewriting]:
    """`n!/(k!*(n-k)!)` is C(n, k), and `n!/(n-k)!` is P(n, k). `11!/(4!*4!*2!)` is neither."""
    factorials = [operand for operand in found if has_op(operand.expr, "factorial")]
    for top in factorials:
        under = [operand for operand in factorials if operand.is_inverse != top.is_inverse]
        (pool,) = children(top.expr)
        for pair in itertools.combinations(under, 2):
            parts = [children(operand.expr)[0] for operand in pair]
            if probe.same(call("add", *parts), pool):
                picked = min(parts, key=lambda p: (len(children(p)), probe.constant(p) or 0))
                yield [top, *pair], Operand(call("binom", pool, picked), top.is_inverse)
        if len(factorials) == 2 and under and not top.is_inverse:
            picked = tidied(minus(pool, children(under[0].expr)[0]))
            if (probe.constant(picked) or 1) > 0:
                yield [top, *under], Operand(call("perm", pool, neat(picked)))


def _falling_products(found: list[Operand], probe: Probe) -> Iterator[Rewriting]:
    """`12*11*10` is P(12, 3)."""

    def after(last: Operand) -> Operand | None:
        one_less = minus(last.expr, whole(1))
        beside = (o for o in found if o.is_inverse == last.is_inverse and not is_one(o.expr))
        return next((o for o in beside if o != last and probe.same(o.expr, one_less)), None)

    is_halved = len(found) == 3 and Operand(whole(2), is_inverse=True) in found
    for first in sorted(found, key=lambda operand: -probe.values(operand.expr)[1]):
        run = [first]
        while following := after(run[-1]):
            run.append(following)
        is_small = (probe.constant(first.expr) or math.inf) <= _LARGEST_BY_ACCIDENT
        if len(run) > 1 + (is_small and not is_halved):
            yield run, Operand(call("perm", first.expr, whole(len(run))), first.is_inverse)


def _unordered(found: list[Operand], probe: Probe) -> Iterator[Rewriting]:
    """`P(n, 3)/3!` is C(n, 3), and so are `P(n, 3)/6` and `P(n, 3)/(3*2*1)`."""
    for top in (operand for operand in found if has_op(operand.expr, "perm")):
        pool, picked = children(top.expr)
        under = [operand for operand in found if operand.is_inverse != top.is_inverse]
        for divisors in ([under] if under else []) + [[operand] for operand in under]:
            divisor = product_of([Operand(operand.expr) for operand in divisors])
            if probe.same(divisor, call("factorial", picked)):
                yield [top, *divisors], Operand(call("binom", pool, picked), top.is_inverse)


def _repeats(found: list[Operand], _: Probe) -> Iterator[Rewriting]:
    """`6*6*6` is 6³."""
    for operand, count in Counter(found).items():
        if count > 1 and not is_one(operand.expr) and operand.expr != MINUS_ONE:
            power = call("pow", operand.expr, whole(count))
            yield [operand] * count, Operand(power, operand.is_inverse)


def with_sums_done(expr: Expr) -> Expr:
    """`5*9^(5 - 1)` is `5*9^4`, as a student would write it."""
    expr = map_children(expr, with_sums_done)
    is_of_numbers = has_op(expr, "add") and all(isinstance(t.expr, Number) for t in terms(expr))
    return tidied(expr) if is_of_numbers else expr


def neat(expr: Expr) -> Expr:
    """As a person would write it: `6*x*y^1/(2*x)` is `3*y`, and `a/b/c` is `a/(b*c)`."""
    expr = tidied(map_children(expr, neat))
    match expr:
        case Apply("pow", (base, power)) if is_one(power) or is_one(base):
            return base
        case Apply("add", (first, Apply("neg", (second,)), *rest)) if first == second and rest:
            return tidied(call("add", *rest))
        case Apply("mul" | "div"):
            return product_of(_cancelled(list(factors(expr))))
    return expr


def _cancelled(found: list[Operand]) -> list[Operand]:
    """Numbers cancel only where a whole one is left, so that 5/10 can still be recognised."""
    rest: list[Operand] = []
    top, bottom = fmpq(1), fmpq(1)
    for operand in found:
        if isinstance(number := operand.expr, Number):
            is_under = operand.is_inverse
            top, bottom = (top, bottom * number.value) if is_under else (top * number.value, bottom)
        elif operand.turned in rest:
            rest.remove(operand.turned)
        else:
            rest.append(operand)
    if bottom and (top / bottom).q == 1:
        top, bottom = top / bottom, fmpq(1)
    numbers = (Operand(literal(top)), Operand(literal(bottom), is_inverse=True))
    return [*(number for number in numbers if not is_one(number.expr)), *rest]
