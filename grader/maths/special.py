"""The incomplete gamma and beta functions and their inverses, as balls with proven bounds.

Where Chernoff's bound shows a tail to be too thin to matter, it is nothing. So a calculator's 1E99
can stand for infinity.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flint import acb, arb, fmpq

from grader.errors import NoValue, PastLimit, say
from grader.maths.arithmetic import Value
from grader.maths.limits import MAX_GAMMA_PRECISION, MAX_SHAPE, TAIL_BITS
from grader.maths.precision import own_precision, working_precision

UNDECIDED = arb("nan")
"""Makes the calculator try again at a higher precision."""

_THINNEST_LOG = -0.7 * TAIL_BITS
_SPARE_BITS = 32
_ROUGH_BITS = 53
_FARTHEST_LOG = 512
_HALVINGS = 12
_NEWTON_STEPS = 14


def require(is_met: bool, problem: str) -> None:
    if not is_met:
        raise NoValue(say(problem))


def require_shapes(*shapes: Value) -> None:
    require(not any(shape <= 0 for shape in shapes), "needs-positive")
    if any(shape > MAX_SHAPE for shape in shapes):
        raise PastLimit(say("too-much-work"))


@contextmanager
def capped_precision() -> Iterator[int]:
    with own_precision() as wanted, working_precision(bits := min(wanted, MAX_GAMMA_PRECISION)):
        yield bits


def all_but(area: Value) -> Value:
    """One less the area, with room for all its digits, since `1 - pnorm(20)` wants them back."""
    with own_precision() as bits, working_precision(bits + TAIL_BITS):
        return 1 - area


def normal_area(z: Value) -> Value:
    chernoff = -arb(z * z) / 2
    if chernoff < _THINNEST_LOG:
        return fmpq(z > 0)
    with _room_for_tail(chernoff):
        return (-arb(z) / arb(2).sqrt()).erfc() / 2


def gamma_area(x: Value, shape: Value) -> Value:
    """Below x, for the density that is proportional to x^(shape - 1) e^-x."""
    if x <= 0:
        return fmpq(0)
    chernoff = shape * arb(x / shape).log() + shape - x
    if chernoff < _THINNEST_LOG:
        return fmpq(x > shape)
    with _room_for_tail(chernoff) as bits:
        return gamma_density(x, shape + 1) * _gamma_series(arb(x), arb(shape), bits)


def _gamma_series(x: arb, shape: arb, bits: int) -> arb:
    """1 + x/(s + 1) + x²/((s + 1)(s + 2)) + …, whose rest is less than a geometric series."""
    total = term = arb(1)
    negligible = arb(2) ** -bits
    for _ in range(_terms(x - shape, shape, bits)):
        shape += 1
        term *= x / shape
        total += term
        if term < negligible:
            break
    return total.union(total + term * x / (shape - x)) if x < shape else UNDECIDED


def odds_area(odds: Value, a: Value, b: Value) -> Value:
    """Below these odds z/(1 - z), where z has the beta distribution."""
    if odds <= 0:
        return fmpq(0)
    if odds > 1:
        return all_but(odds_area(1 / odds, b, a))
    chernoff = (
        a * arb(odds / a).log() - b * arb(b).log() + (a + b) * arb((a + b) / (1 + odds)).log()
    )
    if chernoff < _THINNEST_LOG:
        return fmpq(odds * b > a)
    with _room_for_tail(chernoff) as bits:
        # FLINT's own beta_lower and gamma_lower may fall back on integrating, for whole seconds.
        terms = _terms(odds * b - a, 2 * a, bits)
        series = acb(odds / (1 + odds)).hypgeom([acb(a + b), acb(1)], [acb(a + 1)], n=terms)
        return odds_density(odds, a, b) * odds / a * series.real


@contextmanager
def _room_for_tail(log_of_tail: arb) -> Iterator[int]:
    """So that one less the area is as sharp as the area."""
    extra = 1.5 * min(-_THINNEST_LOG, abs(float(log_of_tail))) + _SPARE_BITS
    with capped_precision() as wanted, working_precision(bits := wanted + int(extra)):
        yield bits


def _terms(rising: Value, width: Value, bits: int) -> int:
    """The terms rise for a while, and then fall as a bell does. Too few only widen the ball."""
    peak = min(max(0, float(rising)), MAX_SHAPE)
    return int(2 * peak + math.sqrt(2 * bits * (float(width) + 2 * peak))) + bits


def gamma_density(x: Value, shape: Value) -> arb:
    return ((shape - 1) * arb(x).log() - x - arb(shape).lgamma()).exp()


def odds_density(odds: Value, a: Value, b: Value) -> arb:
    scale = arb(a + b).lgamma() - arb(a).lgamma() - arb(b).lgamma()
    return (scale + (a - 1) * arb(odds).log() - (a + b) * arb(odds).log1p()).exp()


def inverse(
    area: Callable[..., Value], density: Callable[..., arb], p: Value, *shapes: Value
) -> Value:
    """The positive x with this area below it. The search is rough, and its result is proven."""
    if not p:
        return fmpq(0)
    with capped_precision() as bits:
        with working_precision(_ROUGH_BITS):
            x = _roughly(lambda x: area(x, *shapes) - p > 0, arb(sum(shapes)))
        for _ in range(_NEWTON_STEPS):
            step = (area(x, *shapes) - p) / density(x, *shapes)
            x = (x - step).mid()
            if not abs(step.mid()) > step.rad() + x * arb(2) ** -bits:
                break
        margin = 8 * (abs(step).upper() + x * arb(2) ** -bits)
        low, high = (x - margin).mid(), (x + margin).mid()
        is_proven = margin.is_finite() and area(low, *shapes) - p < 0 < area(high, *shapes) - p
        return low.union(high) if is_proven else UNDECIDED


def _roughly(is_past: Callable[[arb], bool], size: arb) -> arb:
    """Halves a range of logarithms. A distribution of larger shapes is narrower, and takes more."""
    log, stride = arb(0), arb(_FARTHEST_LOG)
    for _ in range(_HALVINGS + 4 + int(float(size + 1)).bit_length() // 2):
        stride /= 2
        log += -stride if is_past(log.exp().mid()) else stride
    return log.exp().mid()
