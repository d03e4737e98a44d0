"""A document as data for `document.typ`."""

import json

from exercises.classroom.making.typst_maths import typst_maths
from exercises.document.maths import Maths
from exercises.document.pictures import picture_bytes
from exercises.document.plots.svg import svg
from exercises.document.template import document_of
from exercises.document.tree import (
    Block,
    Display,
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
from grader import Lang
from grader.text.messages import Phrase, printable


class Typesetter:
    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._names: dict[str, str] = {}
        self.pictures: dict[str, str] = {}
        """Inputs for Typst: each picture once, however many sheets show it."""

    def blocks(self, phrase: Phrase | None) -> list[object]:
        """Raises if a placeholder cannot be filled: that must never reach paper."""
        return [*map(self._block, document_of(phrase, self._lang, strict=True))]

    def _block(self, block: Block) -> object:
        match block:
            case Paragraph(inlines):
                return {"paragraph": _runs(inlines)}
            case Display(maths):
                return {"display": typst_maths(maths)}
            case ItemList(items):
                return {"items": [*map(self._item, items)]}
            case TextTable(rows, alignments, is_across):
                cells = [[*map(_runs, row)] for row in rows]
                return {"rows": cells, "alignments": alignments, "across": is_across}
            case Plot(alt):
                return {"svg": svg(block), "alt": printable(alt)}
            case Picture(alt, address):
                return {"picture": self._name_of(address), "alt": printable(alt)}

    def _item(self, item: ListItem) -> object:
        return {"marker": item.typeset_marker, "blocks": [*map(self._block, item.blocks)]}

    def _name_of(self, address: str) -> str:
        name = self._names.setdefault(address, f"picture-{len(self._names)}")
        if name not in self.pictures:
            self.pictures[name] = json.dumps([*picture_bytes(address)], separators=(",", ":"))
        return name


def _runs(inlines: Inlines) -> list[object]:
    return [*map(_run, inlines)]


def _run(run: Inline) -> object:
    if isinstance(run, Emphasis):
        return {"stressed": _runs(run.inlines), "strong": run.strong}
    return {"maths": typst_maths(run)} if isinstance(run, Maths) else printable(run)
