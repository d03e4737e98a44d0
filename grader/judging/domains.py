"""The values that a variable may take, and the ones worth trying."""

import re
from random import Random
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from grader.errors import BadInput, say
from grader.judging.scope import read_number

SHORT_RANGE = 200
_NEAR = 12
_SCALES = tuple(fmpq(10) ** power for power in (-6, -2, 0, 1, 2, 3, 4, 6, 12))
# Denominators that no answer has reason to contain, so a sample is never a special point.
_PRIMES = (1009, 1013, 1019, 1021, 1031, 1033, 1039, 1049, 1051, 1061, 1063, 1069)


def _below(count: int, random: Random) -> int:
    # Of Random's methods only random() is promised to stay the same between Python versions.
    return int(random.random() * count)


def share(random: Random) -> fmpq:
    """A fraction between 0 and 1 with nothing special about it."""
    prime = _PRIMES[_below(len(_PRIMES), random)]
    return fmpq(1 + _below(prime - 1, random), prime)


class Interval(Struct, frozen=True):
    """Real numbers. Its ends are isolated points, so whether it holds them makes no difference."""

    low: fmpq | None = None
    high: fmpq | None = None

    def __contains__(self, value: fmpq) -> bool:
        return (self.low is None or self.low < value) and (self.high is None or value < self.high)

    def typical(self, random: Random) -> fmpq:
        low, high = _window(self.low, self.high, fmpq(8))
        return low + (high - low) * share(random)

    def landmarks(self, random: Random) -> list[fmpq]:
        """From end to end, and at every order of magnitude."""
        marks: list[fmpq] = []
        width = None if self.low is None or self.high is None else self.high - self.low
        for end, inward in ((self.low, 1), (self.high, -1)):
            if end is not None:
                steps = (fmpq(1, 10**9), fmpq(1, 50)) if width else _SCALES
                marks += [
                    end + inward * (width or 1) * step * (1 + share(random)) for step in steps
                ]
        if width and self.low is not None:
            marks += [self.low + width * (quarter + share(random)) / 4 for quarter in range(4)]
        if not width or width > 2:
            marks += [side * scale * (1 + share(random)) for scale in _SCALES for side in (1, -1)]
        return sorted(mark for mark in marks if mark in self)

    def extremes(self, reach: fmpq) -> list[fmpq]:
        """Just inside each end, or this far out where there is none."""
        low = min(self.high or 0, 0) - reach if self.low is None else self.low + 1 / reach
        high = max(self.low or 0, 0) + reach if self.high is None else self.high - 1 / reach
        return [end for end in (low, high) if end in self]

    def around(self, value: fmpq, step: fmpq) -> list[fmpq]:
        return [near for near in (value - step, value + step) if near in self]


class IntegerRange(Struct, frozen=True):
    low: int
    high: int

    def __contains__(self, value: fmpq) -> bool:
        return self.low <= value <= self.high

    def typical(self, random: Random) -> fmpq:
        low, high = _window(fmpq(self.low), fmpq(self.high), fmpq(_NEAR))
        return low + _below(int((high - low).p) + 1, random)

    def landmarks(self, random: Random) -> list[fmpq]:
        """Every value of a short range. Of a long one, the ends and pairs at every scale."""
        marks = set(range(self.low, self.high + 1)) if self.high - self.low < SHORT_RANGE else set()
        if not marks:
            centre = int(self.typical(random).p)
            marks = {*range(centre - 2 * _NEAR, centre + 2 * _NEAR), self.low, self.high - 1}
            spread = Interval(fmpq(self.low), fmpq(self.high)).landmarks(random)
            marks |= {int(mark.floor()) for mark in spread}
            marks |= {mark + 1 for mark in marks}
        return [fmpq(mark) for mark in sorted(marks) if self.low <= mark <= self.high]

    def extremes(self, reach: fmpq) -> list[fmpq]:
        return [fmpq(self.low), fmpq(self.high)]

    def around(self, value: fmpq, step: fmpq) -> list[fmpq]:
        return [near for shift in (-1, 0, 1) if (near := fmpq(value.floor() + shift)) in self]


Domain: TypeAlias = Interval | IntegerRange


def _window(low: fmpq | None, high: fmpq | None, width: fmpq) -> tuple[fmpq, fmpq]:
    """The stretch of this width, at most, that lies nearest to zero."""
    start = -width / 2 if high is None else min(-width / 2, high - width)
    start = start if low is None else max(start, low)
    return start, start + width if high is None else min(start + width, high)


def read_domain(name: str, text: str) -> Domain:
    """`real`, an interval such as `(0, 1)` or `[0, inf)`, or integers such as `2..64`."""
    error = BadInput(say("bad-domain", name=name, domain=text))
    if not isinstance(text, str):
        raise error
    if text.strip() == "real":
        return Interval()
    if whole := re.fullmatch(r"\s*(-?\d{1,30})\s*\.\.\s*(-?\d{1,30})\s*", text):
        if int(whole[1]) > int(whole[2]):
            raise error
        return IntegerRange(int(whole[1]), int(whole[2]))
    ends = re.fullmatch(r"\s*[(\[]([^,]+),([^,]+)[)\]]\s*", text)
    if not ends:
        raise error
    try:
        low, high = _end(ends[1], "-"), _end(ends[2], r"\+?")
    except BadInput:
        raise error from None
    if low is not None and high is not None and low >= high:
        raise error
    return Interval(low, high)


def _end(text: str, sign_of_infinity: str) -> fmpq | None:
    if re.fullmatch(rf"{sign_of_infinity}(inf|oo|∞)", text.strip()):
        return None
    return read_number(text)
