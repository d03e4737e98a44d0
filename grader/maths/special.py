"""The incomplete gamma and beta functions and their inverses, as balls with proven bounds."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flint import arb, fmpq

from grader.errors import NoValue, PastLimit, say
from grader.maths.arithmetic import Value
from grader.maths.limits import MAX_GAMMA_PRECISION, MAX_SHAPE, TAIL_BITS
from grader.maths.precision import own_precision, working_precision

UNDECIDED = arb("nan")
"""Makes the calculator try again at a higher precision."""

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


def tail(area: arb) -> Value:
    """One too thin to matter is nothing, so that a calculator's 1E99 can stand for infinity."""
    return fmpq(0) if area < arb(2) ** -TAIL_BITS else area


def all_but(area: Value) -> Value:
    """One less the area, with room for all its digits, since `1 - pnorm(20)` wants them back."""
    with own_precision() as bits, working_precision(bits + TAIL_BITS):
        return 1 - area


def normal_area(z: Value) -> Value:
    beyond = tail((abs(arb(z)) / arb(2).sqrt()).erfc() / 2)
    if z < 0 or z >= 0:
        return beyond if z < 0 else all_but(beyond)
    return (-arb(z) / arb(2).sqrt()).erfc() / 2


def gamma_area(x: Value, shape: Value) -> Value:
    """Below x, for the density that is proportional to x^(shape - 1) e^-x."""
    if x <= 0:
        return fmpq(0)
    with capped_precision():
        if x > shape:
            return all_but(tail(arb(x).gamma_upper(arb(shape), regularized=1)))
        return tail(arb(x).gamma_lower(arb(shape), regularized=1))


def odds_area(odds: Value, a: Value, b: Value) -> Value:
    """Below these odds z/(1 - z), where z has the beta distribution."""
    if odds <= 0:
        return fmpq(0)
    with capped_precision():
        if odds * b > a:
            return all_but(_beta_tail(1 / (1 + odds), b, a))
        return _beta_tail(odds / (1 + odds), a, b)


def _beta_tail(z: Value, a: Value, b: Value) -> Value:
    return tail(arb(z).beta_lower(arb(a), arb(b), regularized=1))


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
        x = _roughly(lambda x: area(x, *shapes) > p, arb(sum(shapes)))
        for _ in range(_NEWTON_STEPS):
            step = (area(x, *shapes) - p) / density(x, *shapes)
            x = (x - step).mid()
            if not abs(step.mid()) > step.rad() + x * arb(2) ** -bits:
                break
        margin = 8 * (abs(step).upper() + x * arb(2) ** -bits)
        low, high = (x - margin).mid(), (x + margin).mid()
        is_proven = margin.is_finite() and area(low, *shapes) < p < area(high, *shapes)
        return low.union(high) if is_proven else UNDECIDED


def _roughly(is_past: Callable[[arb], bool], size: arb) -> arb:
    """Halves a range of logarithms. A distribution of larger shapes is narrower, and takes more."""
    log, stride = arb(0), arb(_FARTHEST_LOG)
    for _ in range(_HALVINGS + 4 + int(float(size + 1)).bit_length() // 2):
        stride /= 2
        log += -stride if is_past(log.exp().mid()) else stride
    return log.exp().mid()
