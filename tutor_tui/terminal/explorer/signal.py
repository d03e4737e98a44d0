"""The lesson's quantities in floating point, quick enough to redraw under a held key."""

import math
from functools import lru_cache


def binomial(p: float, size: int) -> list[float]:
    """The chance of each number of right answers, from none to all."""
    return [ways * p**k * (1 - p) ** (size - k) for k, ways in enumerate(_ways(size))]


@lru_cache(maxsize=8)
def _ways(size: int) -> list[float]:
    return [float(math.comb(size, k)) for k in range(size + 1)]


def signal_chance(p: float, size: int) -> float:
    return 1 - p**size - (1 - p) ** size


def deviation(right: int, size: int) -> float:
    return math.sqrt(right * (size - right)) / size


@lru_cache(maxsize=8)
def _signals(size: int) -> list[float]:
    return [2 * deviation(right, size) for right in range(size + 1)]


def expected_with_sigma(p: float, size: int) -> float:
    return sum(map(math.prod, zip(binomial(p, size), _signals(size), strict=True)))


def expected_without_sigma(p: float, size: int) -> float:
    return 2 * p * (1 - p) * (size - 1) / size


def advantages(right: int, size: int) -> tuple[float, float] | None:
    """Of a right and of a wrong answer, unless all agree."""
    mean, sigma = right / size, deviation(right, size)
    return ((1 - mean) / sigma, -mean / sigma) if sigma else None
