"""Runs of numbers, for the rows of a table and the data of a plot.

A list that an exercise names has one way in: `numbers_of`.
"""

import re
from functools import lru_cache

from flint import fmpq

from exercises.document import say
from exercises.document.listing import entries_of, value_of_entry
from grader import BadInput
from grader.judging.scope import Definitions, Scope
from grader.text.patterns import regex

MOST_NUMBERS = 500
RANGE = r"for +(?P<index>\w+) +from +(?P<low>.+?) +to +(?P<high>.+?)(?: +step +(?P<step>.+?))?"
_GENERATED = regex(rf"(?P<formula>.+?) +{RANGE}")


def numbers_of(series: str | list[int | str], scope: Scope) -> list[fmpq]:
    """`[1, "2*n"]`, `"k^2 for k from 1 to n"`, or a list by its name."""
    if isinstance(series, list):
        return [scope.value(str(formula)) for formula in series]
    if generated := _GENERATED.fullmatch(series):
        return [inner.value(generated["formula"]) for inner in scopes_over(generated, scope)]
    if entries := entries_of(series, scope):
        return [value_of_entry(entry, scope) for entry in entries]
    raise BadInput(say("not-a-series", text=series))


def scopes_over(clause: re.Match[str], scope: Scope) -> list[Scope]:
    """One for each value of a `RANGE`."""
    low, high, step = (
        scope.value((clause[end] or "1").strip("{}")) for end in ("low", "high", "step")
    )
    if step == 0 or (high - low) / step >= MOST_NUMBERS:
        raise BadInput(say("range-too-long", index=clause["index"], most=MOST_NUMBERS))
    places = range(int(((high - low) / step).floor()) + 1)
    return [with_value(scope, clause["index"], low + place * step) for place in places]


def with_value(scope: Scope, name: str, value: fmpq) -> Scope:
    return Scope(_with_name(scope.definitions, name), {**scope.params, name: value})


@lru_cache(maxsize=256)
def _with_name(definitions: Definitions, name: str) -> Definitions:
    if name in definitions.values:
        raise BadInput(say("index-taken", index=name))
    return definitions.with_name(name)
