"""A document as plain text, for mail and for a screen reader."""

import textwrap
from collections.abc import Sequence

from exercises.document.maths.lines import in_lines
from exercises.document.tree import (
    Block,
    Display,
    Document,
    Emphasis,
    Inline,
    ItemList,
    ListItem,
    Paragraph,
    Picture,
    Plot,
    TextTable,
)
from exercises.document.widths import padded, width_of


def plain_text(document: Document) -> str:
    return "\n\n".join(map(_block, document))


def plain_line(inlines: Sequence[Inline]) -> str:
    return "".join(
        [plain_line(run.inlines) if isinstance(run, Emphasis) else str(run) for run in inlines]
    )


def in_brief(document: Document) -> str:
    """Where there is no room for more than its words and its formulas."""
    return " ".join(map(_briefly, document))


def _briefly(block: Block) -> str:
    match block:
        case Display(maths):
            return str(maths)
        case ItemList(items):
            return " ".join(f"{item.marker} {in_brief(item.blocks)}" for item in items)
    return _block(block) if isinstance(block, Paragraph) else "[…]"


def _block(block: Block) -> str:
    match block:
        case Paragraph(inlines):
            return plain_line(inlines)
        case Display(maths):
            return "\n".join(f"    {line}" for line in in_lines(maths.row))
        case ItemList(items):
            return "\n".join(map(_item, items))
        case TextTable():
            return _table(block)
        case Plot(alt, drawing, x_label, y_label):
            axes = ", ".join(
                f"{n}: {label}" for n, label in (("x", x_label), ("y", y_label)) if label
            )
            return "\n".join(filter(None, (f"[{alt}]", axes, *drawing.data)))
        case Picture(alt):
            return f"[{alt}]"


def _item(item: ListItem) -> str:
    text = "\n".join(map(_block, item.blocks))
    return f"{item.marker} {textwrap.indent(text, ' ' * (len(item.marker) + 1)).lstrip()}"


def _table(table: TextTable) -> str:
    """Bars part the cells, so that a proportional font loses only the alignment."""
    rows = [[*map(plain_line, row)] for row in table.rows]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    if not table.is_across:
        rows.insert(1, ["-" * width for width in widths])
    return "\n".join(
        " | ".join(map(padded, row, widths, table.alignments)).rstrip() for row in rows
    )
