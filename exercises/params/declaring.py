"""Tells from a parameter's fields what sort it is."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from msgspec import structs

from exercises.model import Param
from exercises.params import say
from exercises.params.cases import CaseTable
from exercises.params.data import DataList
from exercises.params.entries import DrawnParam
from exercises.params.matrices import DrawnMatrix
from exercises.params.numbers import NumberAxis
from exercises.params.values import numbers_of
from grader import BadInput
from grader.judging.rubric import require_names
from grader.judging.scope import Definitions
from grader.text.messages import Phrase

Axis: TypeAlias = NumberAxis | CaseTable

_ENTRIES = "from to step of mean sd places"
# The field that tells each sort, with those that may stand beside it.
_BESIDE = {
    "words": "",
    "cases": "",
    "rows": f"columns shape {_ENTRIES}",
    "paired_with": f"distinct {_ENTRIES}",
    "length": f"sorted distinct {_ENTRIES}",
}
_OF_A_NUMBER = {"default", "from", "to", "step", "of"}
_FIELDS = structs.fields(Param)


class BadParam(BadInput):
    def __init__(self, field: str, problem: Phrase) -> None:
        super().__init__(problem)
        self.field = field


@contextlib.contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadParam(f"params.{field}", error.message) from None


def declared(params: Mapping[str, Param]) -> tuple[dict[str, Axis], dict[str, DrawnParam]]:
    """Those whose values can be counted through, and those that are then drawn."""
    axes: dict[str, Axis] = {}
    for name, param in params.items():
        with blaming(name):
            sort = _sort_of(param)
            if sort in {"words", "cases", None}:
                axes[name] = CaseTable(name, param) if sort else NumberAxis(name, param)
    numbers = number_names(axes.values())
    drawn: dict[str, DrawnParam] = {}
    for name, param in params.items():
        if name not in axes:
            with blaming(name):
                require_names([*numbers, name])
                drawn[name] = _drawn(name, param, numbers, drawn)
    return axes, drawn


def number_names(axes: Iterable[Axis]) -> list[str]:
    return [name for axis in axes for name in numbers_of(axis.holding({})[0])]


def _sort_of(param: Param) -> str | None:
    """None for a number."""
    usual = Param()
    given = [f.encode_name for f in _FIELDS if getattr(param, f.name) != getattr(usual, f.name)]
    sort = next((field for field in _BESIDE if field in given), None)
    allowed = {"default", sort, *_BESIDE[sort].split()} if sort else _OF_A_NUMBER
    for field in given:
        if field not in allowed:
            raise BadInput(
                say("stray-field" if sort else "not-of-a-number", field=field, sort=sort)
            )
    return sort


def _drawn(
    name: str, param: Param, numbers: list[str], earlier: Mapping[str, DrawnParam]
) -> DrawnParam:
    if param.rows is not None:
        return DrawnMatrix(name, param, Definitions(numbers, {}))
    if param.paired_with is None:
        return DataList(name, param, numbers, None)
    partner = earlier.get(param.paired_with)
    if not isinstance(partner, DataList):
        raise BadInput(say("no-partner", name=param.paired_with))
    return DataList(name, param, numbers, partner)
