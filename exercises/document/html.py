"""A document as HTML. It holds no script and refers to nothing outside itself."""

from html import escape
from pathlib import Path

from exercises.document.maths import Maths
from exercises.document.maths.mathml import mathml
from exercises.document.plots.svg import svg
from exercises.document.tree import (
    Block,
    Display,
    Document,
    Emphasis,
    Inline,
    Inlines,
    ItemList,
    ListItem,
    Paragraph,
    Picture,
    Plot,
    TextTable,
)
from grader.text.messages import Lang, printable


def stylesheet() -> str:
    """What `html_of` needs in its page."""
    return Path(__file__).with_name("document.css").read_text(encoding="utf-8")


def html_page(title: str, document: Document, lang: Lang) -> str:
    return (
        f'<!doctype html>\n<html lang="{lang}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_text(title)}</title>\n<style>\n{stylesheet()}</style>\n"
        f'<main class="alone">\n<h1>{_text(title)}</h1>\n{html_of(document)}\n</main>\n</html>'
    )


def html_of(document: Document) -> str:
    return f'<div class="document">\n{_blocks(document)}\n</div>'


def _blocks(document: Document) -> str:
    return "\n".join(map(_block, document))


def _block(block: Block) -> str:
    match block:
        case Paragraph(inlines):
            return f"<p>{_inlines(inlines)}</p>"
        case Display(maths):
            return f"<figure>{mathml(maths, is_display=True)}</figure>"
        case ItemList(items):
            return f'<ul role="list">{"".join(map(_item, items))}</ul>'
        case TextTable():
            return f"<figure><table>{_rows(block)}</table></figure>"
        case Plot(drawing=drawing):
            data = "".join(f"<p>{_text(line)}</p>" for line in drawing.data)
            return f'<figure>{svg(block)}<figcaption class="unseen">{data}</figcaption></figure>'
        case Picture(alt, address):
            return f'<figure><img alt="{escape(printable(alt))}" src="{escape(address)}"></figure>'


def _item(item: ListItem) -> str:
    return f"<li><span>{_text(item.typeset_marker)}</span><div>{_blocks(item.blocks)}</div></li>"


def _rows(table: TextTable) -> str:
    def cell(row: int, column: int) -> str:
        tag = "td" if (column if table.is_across else row) else "th"
        content = _inlines(table.rows[row][column])
        return f'<{tag} class="{table.alignments[column]}">{content}</{tag}>'

    columns = range(len(table.alignments))
    return "".join(
        f"<tr>{''.join(cell(r, c) for c in columns)}</tr>" for r in range(len(table.rows))
    )


def _inlines(inlines: Inlines) -> str:
    return "".join(map(_inline, inlines))


def _inline(run: Inline) -> str:
    if isinstance(run, Emphasis):
        tag = "strong" if run.strong else "em"
        return f"<{tag}>{_inlines(run.inlines)}</{tag}>"
    return mathml(run) if isinstance(run, Maths) else _text(run)


def _text(words: str) -> str:
    return escape(printable(words)).replace("\n", "<br>")
