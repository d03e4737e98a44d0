"""The kinds of answer. A new kind is a module here, and its name in `AnyKind`."""

from collections.abc import Mapping
from typing import Any, TypeAlias, get_args

from grader.errors import BadInput, say
from grader.kinds import antiderivative, choice, count, equation, example, formula, number, written
from grader.kinds.structures.interval import IntervalKind
from grader.kinds.structures.matrix import MatrixKind
from grader.kinds.structures.set import SetKind
from grader.kinds.structures.tuple import TupleKind

AnyKind: TypeAlias = (
    number.NumberKind
    | count.CountKind
    | formula.FormulaKind
    | choice.ChoiceKind
    | choice.ChoicesKind
    | SetKind
    | TupleKind
    | MatrixKind
    | IntervalKind
    | equation.EquationKind
    | antiderivative.AntiderivativeKind
    | example.ExampleKind
    | written.WrittenKind
)

KINDS: dict[str, type[AnyKind]] = {kind.__struct_config__.tag: kind for kind in get_args(AnyKind)}

_ONLY_PRECISION = {"digits", "places"}


def make_kind(name: str, fields: Mapping[str, Any]) -> AnyKind:
    """Raises `BadInput` for a field that this kind would ignore, unless it only sets precision."""
    if name not in KINDS:
        raise BadInput(say("no-such-kind", name=name, known=", ".join(KINDS)))
    kind = KINDS[name]
    own = {field: value for field, value in fields.items() if field in kind.__struct_fields__}
    for field, value in fields.items():
        if value and field not in own and field not in _ONLY_PRECISION:
            raise BadInput(say("not-for-this-kind", field=field, kind=name))
    return kind(**own)
