"""The values that parameters take, and the exact text that stands for each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

from flint import fmpq

from exercises.params import say
from grader import BadInput
from grader.judging.scope import read_number
from grader.maths.digits import literal
from grader.maths.printing import plain
from grader.text.patterns import regex

Params: TypeAlias = dict[str, fmpq | str]
"""What is no number is a word's id, or a formula such as `[1.50, 2.25]`."""
Numbers: TypeAlias = dict[str, fmpq]

_BETWEEN_ROWS = regex(r"\]\s*,?\s*\[|;")

number_in = lru_cache(maxsize=4096)(read_number)


def numbers_of(params: Params) -> Numbers:
    return {name: value for name, value in params.items() if not isinstance(value, str)}


@lru_cache(maxsize=4096)
def text_of(value: fmpq | str) -> str:
    return value if isinstance(value, str) else plain(literal(value))


def entry_text(value: fmpq, places: int) -> str:
    """Data keep their zeros: 1.50 stands beside 2.25."""
    units = value * 10**places
    if not places or units.q != 1:
        return text_of(value)
    whole, decimals = divmod(abs(int(units.p)), 10**places)
    return f"{'-' * (value < 0)}{whole}.{decimals:0{places}}"


def list_text(members: Sequence[str]) -> str:
    return f"[{', '.join(members)}]"


def written(value: object) -> str:
    """What an author gave in TOML, as `--param` would take it."""
    return list_text([*map(written, value)]) if isinstance(value, list) else str(value)


def rows_in(text: str) -> list[list[fmpq]]:
    """Of `[[1,2],[3,4]]` or `1 2; 3 4`. A list is one row."""
    rows = _BETWEEN_ROWS.split(text.strip().lstrip("[ ").rstrip("] "))
    entries = [row.split("," if "," in row else None) for row in rows]
    if not entries[0] or len({*map(len, entries)}) > 1:
        raise BadInput(say("not-rows"))
    return [[*map(number_in, row)] for row in entries]
