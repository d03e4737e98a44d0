"""What describes a list of values, exactly where they are fractions."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from flint import arb, fmpq

from grader.maths.arithmetic import Value, as_integer, divide, sqrt
from grader.maths.special import require

Data: TypeAlias = Sequence[Value]


def length(data: Data) -> Value:
    return fmpq(len(data))


def total(data: Data) -> Value:
    return sum(data, fmpq(0))


def product(data: Data) -> Value:
    return math.prod(data, start=fmpq(1))


def item(data: Data, place: Value) -> Value:
    """Counted from one."""
    number = int(as_integer(place) or 0)
    require(1 <= number <= len(data), "no-such-item")
    return data[number - 1]


def mean(data: Data) -> Value:
    require(bool(data), "too-few-data")
    return total(data) / len(data)


def quantile(data: Data, share: Value) -> Value:
    """On the straight line between neighbours, as by default in R, Excel and NumPy."""
    require(bool(data), "too-few-data")
    require(not (share < 0 or share > 1), "needs-chance")
    ordered, place = _in_order(data), share * (len(data) - 1)
    below = int((place if isinstance(place, fmpq) else place.mid().fmpq()).floor())
    low, high = ordered[below], ordered[min(below + 1, len(data) - 1)]
    return low + (place - below) * (high - low)


def _in_order(data: Data) -> Data:
    """Balls may overlap, so their lower and upper ends are sorted apart."""
    if all(isinstance(value, fmpq) for value in data):
        return sorted(data)
    lows, highs = (sorted(end(arb(value)) for value in data) for end in (arb.lower, arb.upper))
    return [low.union(high) for low, high in zip(lows, highs, strict=True)]


def median(data: Data) -> Value:
    return quantile(data, fmpq(1, 2))


def smallest(data: Data) -> Value:
    return quantile(data, fmpq(0))


def largest(data: Data) -> Value:
    return quantile(data, fmpq(1))


def population_covariance(xs: Data, ys: Data) -> Value:
    require(len(xs) == len(ys), "unequal-lists")
    x_mean, y_mean = mean(xs), mean(ys)
    return mean([(x - x_mean) * (y - y_mean) for x, y in zip(xs, ys, strict=True)])


def sample_covariance(xs: Data, ys: Data) -> Value:
    require(len(xs) > 1, "too-few-data")
    return population_covariance(xs, ys) * len(xs) / (len(xs) - 1)


def population_variance(data: Data) -> Value:
    return population_covariance(data, data)


def sample_variance(data: Data) -> Value:
    return sample_covariance(data, data)


def population_deviation(data: Data) -> Value:
    return sqrt(population_variance(data))


def sample_deviation(data: Data) -> Value:
    return sqrt(sample_variance(data))


def correlation(xs: Data, ys: Data) -> Value:
    spreads = population_variance(xs) * population_variance(ys)
    return divide(population_covariance(xs, ys), spreads and sqrt(spreads))
