"""What an author writes in a `plot` block. docs/documents.md describes each field."""

import tomllib
from functools import lru_cache
from typing import Annotated, TypeAlias

import msgspec

from exercises.document import say
from exercises.model import Formula, TomlTable
from grader import BadInput

Series: TypeAlias = str | list[Formula]
Ends: TypeAlias = tuple[Formula, Formula]


class Coordinates(TomlTable, kw_only=True):
    x: Series
    y: Series


class BarData(TomlTable, kw_only=True):
    labels: Series
    heights: Series


class HistogramData(TomlTable, kw_only=True):
    data: Series
    breaks: Series | None = None


class DeclaredPlot(TomlTable, kw_only=True):
    alt: Annotated[str, msgspec.Meta(pattern=r"\S")]
    x_label: str = ""
    y_label: str = ""
    x: Ends | None = None
    y: Ends | None = None
    function: Formula | list[Formula] = []
    shade: Ends | None = None
    scatter: Coordinates | None = None
    bars: BarData | None = None
    histogram: HistogramData | None = None
    box: Series | dict[str, Series] | None = None

    def __post_init__(self) -> None:
        has_function = self.function != []
        kinds = (has_function or self.scatter, self.bars, self.histogram, self.box)
        if sum(map(bool, kinds)) != 1:
            raise BadInput(say("one-kind-of-plot"))
        if (has_function and not (self.x or self.scatter)) or (self.shade and not has_function):
            raise BadInput(say("function-needs-x"))


@lru_cache(maxsize=256)
def declared_plot(body: str) -> DeclaredPlot:
    try:
        return msgspec.convert(tomllib.loads(body, parse_float=str), DeclaredPlot)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise BadInput(say("bad-plot", detail=str(error).replace("$.", ""))) from None
