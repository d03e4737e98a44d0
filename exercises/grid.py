"""Every combination of an exercise's parameters, in an order that a seed fixes."""

import hashlib
import math
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from exercises import say
from exercises.model import Param
from grader import BadInput
from grader.judging.scope import read_number

Params: TypeAlias = dict[str, fmpq]

MAX_AXIS = 1_000_000


class Axis(Struct, frozen=True):
    """One parameter's values: listed, or evenly spaced and never written out."""

    length: int
    listed: tuple[fmpq, ...] = ()
    low: fmpq | None = None
    step: fmpq | None = None

    def __getitem__(self, place: int) -> fmpq:
        if self.low is None or self.step is None:
            return self.listed[place]
        return self.low + place * self.step


def axis_of(param: Param) -> Axis:
    if param.of and param.low is None and param.high is None:
        values = tuple(dict.fromkeys(map(read_number, param.of)))
        return Axis(len(values), values)
    if param.low is None and param.high is None and param.default is not None:
        return Axis(1, (read_number(param.default),))
    if param.low is None or param.high is None or param.of:
        raise BadInput(say("param-shape"))
    low, high = read_number(param.low), read_number(param.high)
    decimals = max(len(str(end).partition(".")[2]) for end in (param.low, param.high))
    step = fmpq(1, 10**decimals) if param.step is None else read_number(param.step)
    if step <= 0 or low > high:
        raise BadInput(say("param-order"))
    length = int(((high - low) / step).floor()) + 1
    if length > MAX_AXIS:
        raise BadInput(say("param-too-wide", count=f"{length:,}", most=f"{MAX_AXIS:,}"))
    return Axis(length, low=low, step=step)


class Grid:
    def __init__(self, params: Mapping[str, Param]) -> None:
        self.axes = {name: axis_of(param) for name, param in params.items()}
        self.size = math.prod(axis.length for axis in self.axes.values())
        self.defaults: Params = {
            name: read_number(param.default)
            for name, param in params.items()
            if param.default is not None
        }

    def shuffled(self, seed: object, fixed: Mapping[str, fmpq]) -> Iterator[Params]:
        """Each combination once, with some parameters held."""
        axes = self.axes | {name: Axis(1, (value,)) for name, value in fixed.items()}
        for index in shuffled_range(math.prod(axis.length for axis in axes.values()), seed):
            params, rest = {}, index
            for name, axis in axes.items():
                rest, place = divmod(rest, axis.length)
                params[name] = axis[place]
            yield params


def shuffled_range(count: int, seed: object) -> Iterator[int]:
    """A Fisher–Yates shuffle, done lazily. A hash makes it the same on every machine."""
    moved: dict[int, int] = {}
    for place in range(count):
        digest = hashlib.sha256(f"{seed}/{place}".encode()).digest()
        other = place + int.from_bytes(digest) % (count - place)
        yield moved.get(other, other)
        moved[other] = moved.pop(place, place)
