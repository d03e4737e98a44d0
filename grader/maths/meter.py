"""Counts steps over many calculations, so that a search can end without looking at a clock."""

import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

STEPS_AROUND_A_VALUE = 25
"""What it takes to ask for a value and use it, however simple it is."""

_Item = TypeVar("_Item")


class _StepsTaken(threading.local):
    count = 0


taken = _StepsTaken()
"""By every calculator, in this thread."""


class StepMeter:
    def __init__(self) -> None:
        self._start = taken.count

    @property
    def steps(self) -> int:
        """Since it was made."""
        return taken.count - self._start


def while_affordable(items: Iterable[_Item], steps: int) -> Iterator[_Item]:
    """The first item, and more until making and using them has taken so many steps."""
    meter = StepMeter()
    for item in items:
        yield item
        if meter.steps > steps:
            return


def done_once(work: Callable[[], _Item]) -> Callable[[], _Item]:
    """Its steps count each time, so that no count depends on what was worked out before."""
    done: list[tuple[_Item, int]] = []

    def result() -> _Item:
        if done:
            taken.count += done[0][1]
        else:
            meter = StepMeter()
            done.append((work(), meter.steps))
        return done[0][0]

    return result
