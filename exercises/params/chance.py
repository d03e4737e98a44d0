"""Chance that comes from a hash, and so is the same on every machine and in every Python."""

import hashlib
import itertools
from collections.abc import Iterator

from flint import arb, fmpq

from grader.maths.meter import taken
from grader.maths.precision import working_precision

_BITS = 53
_STEPS_PER_THROW = 50


def hashed(seed: object, place: int) -> int:
    return int.from_bytes(hashlib.sha256(f"{seed}/{place}".encode()).digest())


def shuffled_range(count: int, seed: object) -> Iterator[int]:
    """A Fisher–Yates shuffle, done lazily."""
    moved: dict[int, int] = {}
    for place in range(count):
        other = place + hashed(seed, place) % (count - place)
        yield moved.get(other, other)
        moved[other] = moved.pop(place, place)


class Dice:
    def __init__(self, seed: object) -> None:
        self._seed, self._throws = seed, itertools.count()

    def below(self, count: int) -> int:
        # Counted as work, so that a search among long lists ends as soon as any other.
        taken.count += _STEPS_PER_THROW
        return hashed(self._seed, next(self._throws)) % count

    def normal(self) -> fmpq:
        """By Box and Muller, on balls: a machine's own logarithm may differ in its last bit."""
        size, turn = (fmpq(1 + self.below(2**_BITS), 2**_BITS) for _ in range(2))
        with working_precision(3 * _BITS):
            value = (-2 * arb(size).log()).sqrt() * arb.cos_pi_fmpq(2 * turn)
            return fmpq((value.mid().fmpq() * 2**_BITS).round(), 2**_BITS)
