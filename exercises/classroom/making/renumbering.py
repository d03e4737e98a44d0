"""What a sheet that is already out holds, once its exercise has been mended."""

import contextlib

from exercises.compiled import Compiled
from exercises.params.cases import CaseTable
from exercises.variant import Variant, param_texts
from grader import BadInput


def renumbered(old: Compiled, new: Compiled, stored: dict[str, str]) -> dict[str, str] | None:
    """A new parameter has its default, and a case its mended cells. None if one has no value."""
    numbers = stored
    for table in new.grid.tables:
        numbers = _with_mended_case(old, new, table, numbers)
    if {*new.grid.names, *new.exercise.figures} <= numbers.keys():
        return numbers
    numbers = param_texts(new.grid.defaults) | numbers
    return Variant.restored(new, numbers).stored if {*new.grid.names} <= numbers.keys() else None


def _with_mended_case(
    old: Compiled, new: Compiled, table: CaseTable, stored: dict[str, str]
) -> dict[str, str]:
    """The nearest row that prints the same sheet: z = 1.69 becomes 1.96 if only 95% was shown."""
    own = {(name, stored[name]) for name in table.names if name in stored}
    rows = sorted(map(param_texts, table.rows), key=lambda row: len(own - row.items()))
    if not own or rows[0].items() <= own:
        return stored
    printed = _printed(old, stored)
    for row in rows:
        with contextlib.suppress(BadInput):
            if own <= row.items() or _printed(old, stored | row) == printed:
                return stored | row
    return stored


def _printed(compiled: Compiled, stored: dict[str, str]) -> list[str]:
    variant = Variant.restored(compiled, stored)
    asked = (phrase for part in variant.parts for phrase in (part.prompt, *part.options))
    return [phrase.text("en") for phrase in (variant.story, *asked) if phrase]
