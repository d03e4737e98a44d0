"""Makes the tree of one variant from a text's outline."""

import itertools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from exercises.document import say
from exercises.document.braces import filled_maths
from exercises.document.markup import STAND_IN, Outline, display_in, inline_maths_in, outline_of
from exercises.document.maths.pieces import CENTRED, Alignment
from exercises.document.pictures import checked_address
from exercises.document.placeholders import in_words
from exercises.document.plain import plain_line, plain_text
from exercises.document.series import scopes_over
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
    TextTable,
)
from grader import BadInput
from grader.judging.scope import Scope
from grader.text.particles import fit_particles
from grader.text.patterns import regex

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

# Stricter than Markdown's, for `2*p*q`, and looser after it, for `**평균(μ)**은` and `**평균**(μ)`.
_INLINE = regex(
    rf"(?<![\w)\]*^])(?<!{STAND_IN})(?P<stars>\*{{1,3}})(?![\s*])(?P<stressed>.+?)(?<![\s*])"
    rf"(?P=stars)(?![a-zA-Z0-9*]|(?<![*가-힣]\*)\(|{STAND_IN})|{STAND_IN}"
)
_ALIGNED: dict[str, Alignment] = {"text-align:left": "left", "text-align:right": "right"}
_BLANK_LINE = regex(r"\n\s*\n")


class Filler:
    def __init__(self, outline: Outline, scope: Scope, *, is_sketch: bool = False) -> None:
        """A sketch has all that plain text needs."""
        self._outline, self._scope, self._is_sketch = outline, scope, is_sketch

    def document(self) -> Document:
        if self._outline.blocks is not None:
            return self._blocks(self._outline.blocks)
        texts = _BLANK_LINE.split(self._outline.text)
        return tuple(block for text in texts for block in self._paragraph(text))

    def _blocks(self, nodes: "list[SyntaxTreeNode]") -> Document:
        return tuple(block for node in nodes for block in self._block(node))

    def _block(self, node: "SyntaxTreeNode") -> Iterator[Block]:
        if node.type == "paragraph":
            yield from self._paragraph(node.children[0].content)
        elif node.type == "table":
            yield self._table(node)
        else:
            items = (
                ListItem(li.info + li.markup, self._blocks(li.children)) for li in node.children
            )
            yield ItemList(tuple(items))

    def _table(self, table: "SyntaxTreeNode") -> TextTable:
        written = [row.children for section in table.children for row in section.children]
        rows, is_across = [], False
        for cells in ([cell.children[0].content for cell in row] for row in written):
            clause = self._outline.range_of("".join(cells))
            is_across |= bool(clause and clause["across"])
            for scope in scopes_over(clause, self._scope) if clause else [self._scope]:
                rows.append(tuple(map(Filler(self._outline, scope)._cell, cells)))
        if is_across:
            return TextTable(tuple(zip(*rows, strict=True)), CENTRED * len(rows), is_across)
        styles = (str(cell.attrs.get("style")) for cell in written[0])
        return TextTable(tuple(rows), tuple(_ALIGNED.get(style, "center") for style in styles))

    def _cell(self, text: str) -> Inlines:
        return self._inlines(text[:-1].rstrip() if self._outline.range_of(text) else text)

    def _paragraph(self, text: str) -> Iterator[Block]:
        """What needs lines of its own breaks it in two."""
        for stand_in, insert in self._outline.inserts.items():
            if stand_in in text and (block := self._inserted_block(insert)):
                before, _, text = text.partition(stand_in)
                yield from self._words(before)
                yield block
        yield from self._words(text)

    def _inserted_block(self, insert: re.Match[str]) -> Block | None:
        if source := display_in(insert):
            return Display(filled_maths(source, self._scope))
        if insert["file"]:
            if not insert["alt"].strip():
                raise BadInput(say("no-alternative"))
            return Picture(self._label(insert["alt"]), checked_address(insert["file"]))
        if insert["plot"] is not None:
            from exercises.document.plots.drawing import drawn  # noqa: PLC0415 - seldom needed

            return drawn(insert["plot"], self._scope, self._label, is_sketch=self._is_sketch)
        return None

    def _label(self, source: str) -> str:
        return plain_text(Filler(outline_of(source), self._scope).document())

    def _words(self, text: str) -> Iterator[Paragraph]:
        if words := text.strip():
            yield Paragraph(self._inlines(words))

    def _inlines(self, text: str) -> Inlines:
        inlines: list[Inline] = []
        for is_text, run in itertools.groupby(self._runs(text), lambda run: isinstance(run, str)):
            runs = [*run]
            inlines += [_fitted("".join(map(str, runs)), inlines)] if is_text else runs
        return tuple(filter(None, inlines))

    def _runs(self, text: str) -> Iterator[Inline]:
        start = 0
        for found in _INLINE.finditer(text):
            yield text[start : found.start()]
            yield self._emphasis(found) if found["stars"] else self._inserted(found[0])
            start = found.end()
        yield text[start:]

    def _emphasis(self, found: re.Match[str]) -> Emphasis:
        inlines, stars = self._inlines(found["stressed"]), len(found["stars"])
        return Emphasis((Emphasis(inlines),) if stars == 3 else inlines, strong=stars > 1)

    def _inserted(self, stand_in: str) -> Inline:
        insert = self._outline.inserts[stand_in]
        if insert["slot"]:
            return in_words(insert["slot"], self._scope)
        if insert["index"]:
            raise BadInput(say("range-outside-table", index=insert["index"]))
        if source := inline_maths_in(insert) or display_in(insert):
            return filled_maths(source, self._scope)
        if insert["file"]:
            raise BadInput(say("picture-in-table"))
        return insert[0][-1] if insert["doubled"] else insert[0]


def _fitted(words: str, before: list[Inline]) -> str:
    """A particle may open these words and belong to the maths before them."""
    if "(" not in words:
        return words
    lead = plain_line(before[-1:])
    return fit_particles(lead + words)[len(lead) :]
