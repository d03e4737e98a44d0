"""Distributions of counts, named as in R, and exact where their arguments are fractions."""

from collections.abc import Callable

from flint import arb, fmpq, fmpz

from grader.errors import PastLimit, say
from grader.maths import special
from grader.maths.arithmetic import Value, as_integer, combinations, floor, ln, power
from grader.maths.limits import MAX_DRAWS, MAX_SHAPE
from grader.maths.special import UNDECIDED, require, require_shapes

_EXACT_BITS = 12_000


def _count(value: Value, most: int = MAX_SHAPE) -> int:
    count = as_integer(value)
    require(count is not None and count >= 0, "needs-count")
    if value > most:
        raise PastLimit(say("too-much-work"))
    return int(count or 0)


def _require_chance(p: Value) -> None:
    require(not (p < 0 or p > 1), "needs-chance")


def _mass(x: Value, at: Callable[[fmpq], Value]) -> Value:
    """Nothing, except at a count."""
    if isinstance(x, arb):
        return UNDECIDED if x.contains_integer() else fmpq(0)
    return at(x) if x.q == 1 and x >= 0 else fmpq(0)


def _area(x: Value, up_to: Callable[[int], Value]) -> Value:
    last = arb(floor(x)).unique_fmpz() if isinstance(x, arb) else x.floor()
    if last is None:
        return UNDECIDED
    return fmpq(0) if last < 0 else up_to(int(last))


def _quantile(p: Value, area: Callable[[fmpq], Value], most: int) -> Value:
    """The least count with at least this much at or below it."""
    _require_chance(p)
    low, high = 0, most
    while low < high and not p >= 1:
        middle = (low + high) // 2
        below = area(fmpq(middle))
        if not (below >= p or below < p):
            return UNDECIDED
        low, high = (low, middle) if below >= p else (middle + 1, high)
    return fmpq(high)


def _is_short(size: int, prob: Value) -> bool:
    return isinstance(prob, fmpq) and size <= MAX_DRAWS and size * prob.height_bits() <= _EXACT_BITS


def dbinom(x: Value, size: Value, prob: Value) -> Value:
    _require_chance(prob)
    n = _count(size)

    def at(k: fmpq) -> Value:
        if k < size and 0 < prob < 1 and not _is_short(n, prob):
            return (
                special.odds_density(prob / (1 - prob), k + 1, size - k) / (size - k) / (1 - prob)
            )
        ways = combinations(size, k)
        return ways and ways * power(prob, k) * power(1 - prob, size - k)

    return _mass(x, at)


def pbinom(x: Value, size: Value, prob: Value) -> Value:
    _require_chance(prob)
    n = _count(size)

    def up_to(last: int) -> Value:
        if last >= n or prob <= 0 or prob >= 1:
            return fmpq(last >= n or prob <= 0)
        if isinstance(prob, arb) or not _is_short(n, prob):
            return special.odds_area((1 - prob) / prob, fmpq(n - last), fmpq(last + 1))
        hit, miss = prob.p, prob.q - prob.p
        total = term = miss**n
        for k in range(last):
            term = term * (hit * (n - k)) // (miss * (k + 1))
            total += term
        return fmpq(total, prob.q**n)

    return _area(x, up_to)


def qbinom(p: Value, size: Value, prob: Value) -> Value:
    return _quantile(p, lambda k: pbinom(k, size, prob), _count(size))


def dpois(x: Value, mean: Value) -> Value:
    require(not mean < 0, "needs-positive")
    return _mass(x, lambda k: special.gamma_density(mean, k + 1) if mean else fmpq(not k))


def ppois(x: Value, mean: Value) -> Value:
    require(not mean < 0, "needs-positive")
    require_shapes(mean + 1)

    def up_to(last: int) -> Value:
        shape = fmpq(min(last + 1, 4 * MAX_SHAPE))
        return special.all_but(special.gamma_area(mean, shape))

    return _area(x, up_to)


def qpois(p: Value, mean: Value) -> Value:
    require(not p >= 1, "infinite-quantile" if p == 1 else "needs-chance")
    require_shapes(mean + 1)
    # Beyond this lies too thin a tail to count.
    return _quantile(p, lambda k: ppois(k, mean), 2 * int(float(mean)) + 2_000)


def _require_success(prob: Value) -> None:
    _require_chance(prob)
    require(bool(prob), "needs-positive")


def dgeom(x: Value, prob: Value) -> Value:
    """Of so many failures before the first success."""
    _require_success(prob)
    return _mass(x, lambda k: prob * power(1 - prob, k))


def pgeom(x: Value, prob: Value) -> Value:
    _require_success(prob)
    return _area(x, lambda last: special.all_but(power(1 - prob, fmpq(last + 1))))


def qgeom(p: Value, prob: Value) -> Value:
    _require_success(prob)
    require(not (p >= 1 or p < 0), "infinite-quantile" if p == 1 else "needs-chance")
    # Since (1 - prob)^k is at most e^(-k prob).
    most = arb(-ln(1 - p) / prob).upper().ceil().unique_fmpz()
    if most is None:
        return UNDECIDED
    return _quantile(p, lambda k: pgeom(k, prob), _count(fmpq(most)))


def _urn(white: Value, black: Value, drawn: Value) -> tuple[int, int, int]:
    m, n, k = _count(white, 10**9), _count(black, 10**9), _count(drawn, MAX_DRAWS)
    require(k <= m + n, "too-many-drawn")
    return m, n, k


def dhyper(x: Value, white: Value, black: Value, drawn: Value) -> Value:
    m, n, k = _urn(white, black, drawn)
    every = fmpz.bin_uiui(m + n, k)
    return _mass(x, lambda j: fmpq(_ways(m, n, k, int(j.p)) if j <= k else 0, every))


def _ways(m: int, n: int, k: int, whites: int) -> fmpz:
    return fmpz.bin_uiui(m, whites) * fmpz.bin_uiui(n, k - whites)


def phyper(x: Value, white: Value, black: Value, drawn: Value) -> Value:
    m, n, k = _urn(white, black, drawn)

    def up_to(last: int) -> Value:
        first = max(k - n, 0)
        total, term = fmpz(0), _ways(m, n, k, first)
        for j in range(first, min(last, k) + 1):
            total += term
            term = term * ((m - j) * (k - j)) // ((j + 1) * (n - k + j + 1))
        return fmpq(total, fmpz.bin_uiui(m + n, k))

    return _area(x, up_to)


def qhyper(p: Value, white: Value, black: Value, drawn: Value) -> Value:
    m, n, k = _urn(white, black, drawn)
    return max(_quantile(p, lambda j: phyper(j, white, black, drawn), min(m, k)), fmpq(k - n))
