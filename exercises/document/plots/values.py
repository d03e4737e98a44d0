"""A plot's formulas as the plain numbers that are drawn."""

from collections.abc import Sequence
from typing import TypeVar

from exercises.document import say
from exercises.document.plots.declared import Ends, Series
from exercises.document.plots.scales import Scale
from exercises.document.series import numbers_of
from grader import BadInput
from grader.judging.scope import Scope

X_STEPS, Y_STEPS = 10, 6
_LARGEST = 10**100

First = TypeVar("First")


def floats(series: Series, scope: Scope) -> list[float]:
    numbers = numbers_of(series, scope)
    if not numbers or max(map(abs, numbers)) > _LARGEST:
        raise BadInput(say("nothing-to-plot"))
    return [*map(float, numbers)]


def paired(firsts: Sequence[First], series: Series, scope: Scope) -> list[tuple[First, float]]:
    seconds = floats(series, scope)
    if len(firsts) != len(seconds):
        raise BadInput(say("unequal-series", first=len(firsts), second=len(seconds)))
    return [*zip(firsts, seconds, strict=True)]


def scale_of(ends: Ends | None, values: Sequence[float], most_steps: int, scope: Scope) -> Scale:
    """As the author set it, or else to fit."""
    if not ends:
        return Scale.round(values, most_steps)
    low, high = floats([*ends], scope)
    return Scale(low, high, most_steps)
