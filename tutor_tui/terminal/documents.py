"""A document as Rich draws it. Nothing here is read as Rich's markup."""

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.style import Style
from rich.table import Table
from rich.text import Text

from exercises.document.maths import Maths
from exercises.document.maths.lines import in_lines
from exercises.document.template import document_of
from exercises.document.tree import (
    Block,
    Display,
    Document,
    Emphasis,
    Inlines,
    ItemList,
    Paragraph,
    Picture,
    Plot,
    TextTable,
)
from grader.text.messages import Lang, Phrase, printable
from tutor_tui.terminal.plots import TerminalPlot

_MOST_ACROSS = 9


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
            return Padding(_TerminalDisplay(maths), (0, 0, 0, 4))
        case ItemList():
            return _list(block)
        case TextTable():
            return _table(block)
        case Plot():
            return TerminalPlot(block)
        case Picture(alt):
            return _text((Emphasis((f"[{alt}]",)),))


class _TerminalDisplay:
    def __init__(self, maths: Maths) -> None:
        self._maths = maths

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """A matrix's rows would be jumbled by wrapping, and its one line is not."""
        lines = in_lines(self._maths.row)
        fits = max(map(cell_len, lines), default=0) <= options.max_width
        yield _text(("\n".join(lines) if fits else self._maths,))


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
    """One that runs across is turned upright, for a terminal is narrow but scrolls."""
    is_turned = table.is_across and len(table.alignments) > _MOST_ACROSS
    heading, *rows = zip(*table.rows, strict=True) if is_turned else table.rows
    drawn = Table(box=box.MINIMAL, show_edge=False, pad_edge=False)
    for cell, alignment in zip(heading, table.alignments, strict=False):
        drawn.add_column(_text(cell), justify=alignment, overflow="fold")
    for row in rows:
        drawn.add_row(*map(_text, row))
    return drawn
