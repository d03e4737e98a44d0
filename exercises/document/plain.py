"""A document as plain text, for mail and for a screen reader."""

import textwrap
import unicodedata
from collections.abc import Sequence

from exercises.document.tree import (
    Block,
    Display,
    Document,
    Emphasis,
    Inline,
    ItemList,
    ListItem,
    Paragraph,
    TextTable,
)


def plain_text(document: Document) -> str:
    return "\n\n".join(map(_block, document))


def plain_line(inlines: Sequence[Inline]) -> str:
    return "".join(
        [plain_line(run.inlines) if isinstance(run, Emphasis) else str(run) for run in inlines]
    )


def _block(block: Block) -> str:
    match block:
        case Paragraph(inlines):
            return plain_line(inlines)
        case Display(maths):
            return f"    {maths}"
        case ItemList(items):
            return "\n".join(map(_item, items))
        case TextTable():
            return _table(block)


def _item(item: ListItem) -> str:
    text = "\n".join(map(_block, item.blocks))
    return f"{item.marker} {textwrap.indent(text, ' ' * (len(item.marker) + 1)).lstrip()}"


def _table(table: TextTable) -> str:
    """Bars part the cells, so that a proportional font loses only the alignment."""
    rows = [[*map(plain_line, row)] for row in table.rows]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(
        " | ".join(map(padded, row, widths, table.alignments)).rstrip() for row in rows
    )


def width_of(text: str) -> int:
    """In a terminal's cells, where Hangul takes two and an accent none."""
    signs = (sign for sign in text if not unicodedata.combining(sign))
    return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in signs)


def padded(text: str, width: int, alignment: str) -> str:
    room = width - width_of(text)
    before = {"left": 0, "center": room // 2, "right": room}[alignment]
    return " " * before + text + " " * (room - before)
