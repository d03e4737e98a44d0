"""A number from a range, or from those listed."""

from collections.abc import Mapping, Sequence

from flint import fmpq

from exercises.model import Formula, Param
from exercises.params import say
from exercises.params.values import Params, number_in, written
from grader import BadInput

MAX_AXIS = 1_000_000


class EvenSteps:
    """Evenly spaced values, which are never written out."""

    def __init__(self, low: fmpq, high: fmpq, step: fmpq) -> None:
        if step <= 0 or low > high:
            raise BadInput(say("param-order"))
        self._low, self._step = low, step
        self._length = int(((high - low) / step).floor()) + 1
        if self._length > MAX_AXIS:
            raise BadInput(say("param-too-wide", count=f"{self._length:,}", most=f"{MAX_AXIS:,}"))

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, place: int) -> fmpq:
        return self._low + place * self._step


def decimals_in(numbers: Sequence[Formula | None]) -> int:
    """The most places that any is written with: 2 for 0.5 and 1.25."""
    endings = (str(number).partition(".")[2] for number in numbers)
    return max((len(ending) for ending in endings if ending.isdecimal()), default=0)


def listed_numbers(param: Param) -> list[fmpq]:
    return [*dict.fromkeys(map(number_in, param.of))]


def _values_of(param: Param) -> EvenSteps | list[fmpq]:
    if param.low is None and param.high is None:
        if param.of:
            return listed_numbers(param)
        if param.default is not None:
            return [number_in(written(param.default))]
    if param.low is None or param.high is None or param.of:
        raise BadInput(say("param-shape"))
    decimals = max(len(str(end).partition(".")[2]) for end in (param.low, param.high))
    step = fmpq(1, 10**decimals) if param.step is None else number_in(param.step)
    return EvenSteps(number_in(param.low), number_in(param.high), step)


class NumberAxis:
    def __init__(self, name: str, param: Param) -> None:
        self._name, self._param, self._values = name, param, _values_of(param)
        self.names = (name,)

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, place: int) -> Params:
        return {self._name: self._values[place]}

    def read(self, name: str, text: str) -> fmpq:
        return number_in(text)

    def default(self) -> Params:
        given = self._param.default
        return {} if given is None else {self._name: number_in(written(given))}

    def holding(self, fixed: Mapping[str, fmpq | str]) -> "NumberAxis | list[Params]":
        return [{self._name: fixed[self._name]}] if self._name in fixed else self
