"""Continuous distributions, named as in R: d is the density, p the area below, q its inverse."""

from flint import arb, fmpq

from grader.maths import special
from grader.maths.arithmetic import Value, exp, ln, power, sign, sqrt
from grader.maths.special import require, require_shapes

_HALF = fmpq(1, 2)


def _require_positive(scale: Value) -> None:
    require(not scale <= 0, "needs-positive")


def _require_finite_quantile(p: Value, *, starts_at_zero: bool = True) -> None:
    require(not (p < 0 or p > 1), "needs-chance")
    require(not p >= 1 and (starts_at_zero or not p <= 0), "infinite-quantile")


def dnorm(x: Value, mean: Value, sd: Value) -> Value:
    _require_positive(sd)
    z = (x - mean) / sd
    return exp(-z * z / 2) / (sd * sqrt(2 * arb.pi()))


def pnorm(x: Value, mean: Value, sd: Value) -> Value:
    _require_positive(sd)
    return special.normal_area((x - mean) / sd)


def qnorm(p: Value, mean: Value, sd: Value) -> Value:
    _require_positive(sd)
    _require_finite_quantile(p, starts_at_zero=False)
    with special.capped_precision():
        return mean - sd * sqrt(fmpq(2)) * arb(2 * p).erfcinv()


def dexp(x: Value, rate: Value) -> Value:
    _require_positive(rate)
    return fmpq(0) if x < 0 else rate * exp(-rate * x)


def pexp(x: Value, rate: Value) -> Value:
    _require_positive(rate)
    return special.gamma_area(rate * x, fmpq(1))


def qexp(p: Value, rate: Value) -> Value:
    _require_positive(rate)
    _require_finite_quantile(p)
    return -ln(1 - p) / rate


def dchisq(x: Value, df: Value) -> Value:
    require_shapes(df / 2)
    if x <= 0:
        return _at_the_edge(x, df) / 2
    return special.gamma_density(x / 2, df / 2) / 2


def _at_the_edge(x: Value, df: Value) -> Value:
    """A density that starts as x^(df/2 - 1) does."""
    return fmpq(0) if x < 0 else power(x, df / 2 - 1)


def pchisq(x: Value, df: Value) -> Value:
    require_shapes(df / 2)
    return special.gamma_area(x / 2, df / 2)


def qchisq(p: Value, df: Value) -> Value:
    require_shapes(df / 2)
    _require_finite_quantile(p)
    return 2 * special.inverse(special.gamma_area, special.gamma_density, p, df / 2)


def df(x: Value, df1: Value, df2: Value) -> Value:
    require_shapes(df1 / 2, df2 / 2)
    if x <= 0:
        return _at_the_edge(x, df1)
    return special.odds_density(x * df1 / df2, df1 / 2, df2 / 2) * df1 / df2


def pf(x: Value, df1: Value, df2: Value) -> Value:
    require_shapes(df1 / 2, df2 / 2)
    return special.odds_area(x * df1 / df2, df1 / 2, df2 / 2)


def qf(p: Value, df1: Value, df2: Value) -> Value:
    require_shapes(df1 / 2, df2 / 2)
    _require_finite_quantile(p)
    return special.inverse(special.odds_area, special.odds_density, p, df1 / 2, df2 / 2) * df2 / df1


def dt(x: Value, df: Value) -> Value:
    require_shapes(df / 2)
    scale = arb((df + 1) / 2).lgamma() - arb(df / 2).lgamma() - ln(df * arb.pi()) / 2
    return exp(scale - (df + 1) / 2 * ln(1 + x * x / df))


def pt(x: Value, df: Value) -> Value:
    require_shapes(df / 2)
    if not (x < 0 or x > 0):
        return special.UNDECIDED if x else _HALF
    beyond = special.odds_area(df / (x * x), df / 2, _HALF) / 2
    return beyond if x < 0 else special.all_but(beyond)


def qt(p: Value, df: Value) -> Value:
    """The square of a t variable is an F variable."""
    _require_finite_quantile(p, starts_at_zero=False)
    return sign(p - _HALF) * sqrt(qf(sign(p - _HALF) * (2 * p - 1), fmpq(1), df))
