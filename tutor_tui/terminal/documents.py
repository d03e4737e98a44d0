"""A document as Rich draws it. Nothing here is read as Rich's markup."""

from rich import box
from rich.console import Group, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.text import Text

from exercises.document.template import document_of
from exercises.document.tree import (
    Block,
    Display,
    Document,
    Emphasis,
    Inlines,
    ItemList,
    Paragraph,
    TextTable,
)
from grader.text.messages import Lang, Phrase, printable

_JUSTIFIED: dict[str, JustifyMethod] = {"left": "left", "center": "center", "right": "right"}


def rendered(phrase: Phrase | None, lang: Lang) -> RenderableType:
    """A `Text` where the phrase is one paragraph."""
    return _blocks(document_of(phrase, lang), spaced=True)


def _blocks(document: Document, *, spaced: bool) -> RenderableType:
    first, *rest = [*map(_block, document)] or [Text()]
    return Group(first, *(Padding(block, (spaced, 0, 0, 0)) for block in rest)) if rest else first


def _block(block: Block) -> RenderableType:
    match block:
        case Paragraph(inlines):
            return _text(inlines)
        case Display(maths):
            return Padding(_text((maths,)), (0, 0, 0, 4))
        case ItemList():
            return _list(block)
        case TextTable():
            return _table(block)


def _text(inlines: Inlines) -> Text:
    text = Text(overflow="fold")
    for run in inlines:
        if isinstance(run, Emphasis):
            stressed = _text(run.inlines)
            stressed.stylize(Style(bold=True) if run.strong else Style(italic=True))
            text.append(stressed)
        else:
            text.append(printable(str(run)))
    return text


def _list(items: ItemList) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True)
    grid.add_column(overflow="fold")
    for item in items.items:
        grid.add_row(_text((item.marker,)), _blocks(item.blocks, spaced=False))
    return grid


def _table(table: TextTable) -> Table:
    heading, *rows = table.rows
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for cell, alignment in zip(heading, table.alignments, strict=True):
        drawn.add_column(_text(cell), justify=_JUSTIFIED[alignment], overflow="fold")
    for row in rows:
        drawn.add_row(*map(_text, row))
    return drawn
