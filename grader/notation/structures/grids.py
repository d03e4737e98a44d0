"""Matrices: rows of entries, with perhaps a factor before them or a transpose after."""

import contextlib
import re

from grader.errors import Unreadable
from grader.notation.structures import say
from grader.notation.structures.cutting import (
    CLOSING,
    COMMA,
    inside,
    labelled,
    last_bracket,
    pieces_of,
)
from grader.notation.structures.items import Bracketed, Brackets, EntryReader
from grader.notation.structures.signs import said_in_signs
from grader.text.patterns import regex

_CONSTRUCTOR = regex(r"^(?i:(?:\w+\.)?(?:matrix|array|vector|point|rbind)) ?(?=[(\[])")
_ANGLES = regex(r"(?<![a-z])(?<![a-z] )<([^<>]*[,; ][^<>]*)>")
_DIVISOR = regex(r"(.*[)\]⟩]) ?/ ?([\w.]+|\\?sqrt ?(?:[({]\w+[)}]|\w+))", re.DOTALL)
# As in MATLAB, `1 -2` is two entries, and `1 - 2` is one.
_GAP = r"(?<=[\w.)\]}%!°]) +(?=[-+]?[\w.(\\{])"
_AFTER_A_COMMAND = regex(r"(\\(?:sqrt|cbrt|frac|sin|cos|tan|ln|log)) +([\w.]+)")
_BETWEEN_ROWS = r"\s*[;\n]\s*"
_BETWEEN_BRACKETS = r"\s*[,;\n]\s*|(?<=\]) *(?=\[)|(?<=\)) +(?=\()"


def read_matrix(text: str, entry: EntryReader) -> Bracketed:
    """`[[1, 2], [3, 4]]`, `[1 2; 3 4]`, or `A = 1/2 [1 2; 3 4]^T`."""
    factor, listed, is_transposed = without_factor(with_brackets(labelled(text)[1]))
    rows = read_rows(listed)
    if len({*map(len, rows)}) > 1:
        raise Unreadable(say("ragged"))
    entries = [[entry(factor.format(t) if factor else t) for t in row] for row in rows]
    matrix = Bracketed(Brackets.ROW, tuple(Bracketed(Brackets.ROW, (*row,)) for row in entries))
    return transposed(matrix) if is_transposed else matrix


def transposed(matrix: Bracketed) -> Bracketed:
    columns = zip(*(row.entries() for row in matrix.members), strict=True)
    return Bracketed(Brackets.ROW, tuple(Bracketed(Brackets.ROW, column) for column in columns))


def with_brackets(text: str) -> str:
    """`<1, 2>` and `vector(1, 2)` are bracketed lists like any other."""
    return _ANGLES.sub(r"⟨\1⟩", _CONSTRUCTOR.sub("", text))


def without_factor(text: str) -> tuple[str, str, bool]:
    """A pattern that puts the factor into an entry, the bare list, and whether it is transposed."""
    text, is_transposed = text.removesuffix("^T").strip(), text.endswith("^T")
    divided = _DIVISOR.fullmatch(text)
    whole = divided[1] if divided else text
    start = last_bracket(whole)
    before, listed = whole[:start].strip(" *"), whole[start:]
    if not (before or divided):
        return "", text, is_transposed
    if not _holds_several(listed) or len(pieces_of(before + " ", "[,;\n]")) > 1:
        return "", text, is_transposed
    if before[-1:] in CLOSING and _holds_several(before[last_bracket(before) :]):
        return "", text, is_transposed
    if _holds_several(before.rstrip("+- ")):
        raise Unreadable(say("one-matrix"))
    times = {"": "", "-": "-"}.get(before, f"({before})*")
    over = f"/({divided[2]})" if divided else ""
    escaped = [part.replace("{", "{{").replace("}", "}}") for part in (times, over)]
    return "({})".join(escaped) if times or over else "", listed, is_transposed


def operand_in(text: str) -> str | None:
    """A matrix that is yet to be multiplied or transposed. `1/5 (3, 4)` counts as finished."""
    signs = with_brackets(labelled(said_in_signs(text, ()))[1])
    with contextlib.suppress(Unreadable):
        factor, listed, is_transposed = without_factor(signs)
        is_multiplied = factor and not re.search("/|frac", factor)
        is_turned = is_transposed and len(read_rows(listed)) > 1
        return listed if is_multiplied or is_turned else None
    return None


def _holds_several(text: str) -> bool:
    listed = inside(text)
    return bool(listed) and sum(map(len, read_rows(text))) > 1


def read_rows(text: str) -> list[list[str]]:
    while (held := inside(text)) and inside(held):
        text = held
    rows = _rows_in_brackets(held or text)
    rows = rows or [*filter(None, pieces_of(held or text, _BETWEEN_ROWS))]
    return [*map(_entries, rows)] or [[""]]


def _rows_in_brackets(text: str) -> list[str]:
    """Of `[1, 2], [3, 4]`. In `(1/2), (3/4)` the brackets only hold an entry each."""
    pieces = pieces_of(text, _BETWEEN_BRACKETS)
    rows = [inside(piece) or "" for piece in pieces]
    if len(rows) < 2 or not all(rows):
        return []
    return rows if text[0] != "(" or len(_entries(rows[0])) > 1 else []


def _entries(row: str) -> list[str]:
    listed = pieces_of(row.removesuffix(","), COMMA)
    return listed if len(listed) > 1 else pieces_of(_AFTER_A_COMMAND.sub(_closed_up, row), _GAP)


def _closed_up(command: re.Match[str]) -> str:
    return command[1] + (command[2] if command[1] == r"\frac" else f"({command[2]})")
