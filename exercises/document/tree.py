"""An author's text once it is filled in: all that a renderer needs, and what a handout stores."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from exercises.document.maths import Maths


class DocumentNode(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Emphasis(DocumentNode, frozen=True):
    inlines: "Inlines"
    strong: bool = False


Inline: TypeAlias = str | Maths | Emphasis
Inlines: TypeAlias = tuple[Inline, ...]


class Paragraph(DocumentNode, frozen=True):
    inlines: Inlines
    """A line break in them stays one."""


class Display(DocumentNode, frozen=True):
    """Maths on lines of its own."""

    maths: Maths


class ListItem(DocumentNode, frozen=True):
    marker: str
    """As it was written, since the text may refer to it."""
    blocks: "Document"


class ItemList(DocumentNode, frozen=True):
    items: tuple[ListItem, ...]


class TextTable(DocumentNode, frozen=True):
    rows: tuple[tuple[Inlines, ...], ...]
    """The first is the heading."""
    alignments: tuple[str, ...]
    """For each column `left`, `center` or `right`."""


Block: TypeAlias = Paragraph | Display | ItemList | TextTable
Document: TypeAlias = tuple[Block, ...]


def maths_in(nodes: Document | Inlines) -> Iterator[Maths]:
    for node in nodes:
        match node:
            case Maths():
                yield node
            case Display(maths):
                yield maths
            case Paragraph(inlines) | Emphasis(inlines):
                yield from maths_in(inlines)
            case ItemList(items):
                yield from (maths for item in items for maths in maths_in(item.blocks))
            case TextTable(rows):
                yield from (maths for row in rows for cell in row for maths in maths_in(cell))
