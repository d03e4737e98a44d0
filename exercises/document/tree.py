"""An author's text once it is filled in: all that a renderer needs, and what a handout stores."""

from collections.abc import Iterator
from typing import TypeAlias

from msgspec import Struct

from exercises.document.maths import Maths
from exercises.document.maths.pieces import Alignment
from exercises.document.plots.shapes import Drawing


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

    @property
    def typeset_marker(self) -> str:
        """A hyphen may have been meant for a minus sign, and so becomes no bullet."""
        return {"-": "–", "*": "•"}.get(self.marker, self.marker)


class ItemList(DocumentNode, frozen=True):
    items: tuple[ListItem, ...]


class TextTable(DocumentNode, frozen=True):
    rows: tuple[tuple[Inlines, ...], ...]
    alignments: tuple[Alignment, ...]
    is_across: bool = False
    """Its heading is the first column, and not the first row."""


class Plot(DocumentNode, frozen=True):
    alt: str
    drawing: Drawing
    """Only what is seen, for its formula may be the answer."""
    x_label: str = ""
    y_label: str = ""


class Picture(DocumentNode, frozen=True):
    alt: str
    address: str
    """A `data:` address, which holds the whole file."""


Block: TypeAlias = Paragraph | Display | ItemList | TextTable | Plot | Picture
Document: TypeAlias = tuple[Block, ...]


def is_prose(document: Document) -> bool:
    return all(isinstance(block, Paragraph) for block in document)


def is_plain(document: Document) -> bool:
    """Whether a terminal shows it just as its plain text."""
    runs = (run for block in document if isinstance(block, Paragraph) for run in block.inlines)
    return is_prose(document) and not any(isinstance(run, Emphasis) for run in runs)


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
