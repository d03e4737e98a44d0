"""An author's formula, read and written out in the parameters."""

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache

from msgspec import Struct

from grader.deriving.calls import has_members, holds_a_derivation
from grader.deriving.deriver import Deriver
from grader.maths.functions import FUNCTIONS
from grader.maths.meter import done_once
from grader.maths.tree import Apply, Expr, free_names, size, substitute, walk
from grader.notation.reader import read_formula
from grader.notation.tokens import vocabulary_of

_MOST_KEPT = 1024


class ParsedFormula(Struct, frozen=True, dict=True, eq=False):
    written: Expr
    expanded: Expr
    """In the parameters alone."""
    uses: tuple[str, ...]
    """The named values in it."""
    goes_by_values: bool
    """It can be worked out from their numbers: it derives nothing, and needs them all."""
    awaits_numbers: bool
    """It holds a derivation that is made for each variant."""

    @cached_property
    def params(self) -> set[str]:
        return free_names(self.expanded)

    @cached_property
    def size(self) -> int:
        return size(self.expanded)


def parsed(
    text: str, names: tuple[str, ...], values: Mapping[str, ParsedFormula], deriver: Deriver
) -> ParsedFormula:
    """Parts and variants share a formula, so long as they share the values that it uses."""
    reading = _reading(text, names)
    used = tuple((name, value) for name, value in values.items() if name in reading.names)
    return _expansion(reading, used, deriver)()


class _Reading:
    def __init__(self, text: str, names: tuple[str, ...]) -> None:
        self.written = read_formula(text, vocabulary_of(names, strict=True))
        self.names = free_names(self.written)

    def expanded(self, used: Mapping[str, ParsedFormula], deriver: Deriver) -> ParsedFormula:
        written, values = self.written, used.values()
        expanded = substitute(written, {name: value.expanded for name, value in used.items()})
        calls = (node for node in walk(written) if isinstance(node, Apply))
        is_plain = all(call.op != "if" and call.op in FUNCTIONS for call in calls)
        if is_plain and not any(has_members(value.expanded) for value in values):
            awaits = any(value.awaits_numbers for value in values)
            return ParsedFormula(written, expanded, tuple(used), not awaits, awaits)
        expanded = deriver.in_general(expanded)
        return ParsedFormula(written, expanded, tuple(used), False, holds_a_derivation(expanded))


_reading = lru_cache(_MOST_KEPT)(_Reading)


@lru_cache(_MOST_KEPT)
def _expansion(
    reading: _Reading, used: tuple[tuple[str, ParsedFormula], ...], deriver: Deriver
) -> Callable[[], ParsedFormula]:
    return done_once(lambda: reading.expanded(dict(used), deriver))
