"""The way from an author's text, or any other phrase, to its document."""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct

from exercises.document.braces import slots_in, worked_arguments
from exercises.document.filling import Filler
from exercises.document.listing import entries_of
from exercises.document.markup import Outline, display_in, inline_maths_in, outline_of
from exercises.document.placeholders import Placeholder, filled
from exercises.document.plain import plain_text
from exercises.document.tree import Document, Paragraph, is_plain, is_prose
from exercises.document.words import with_words
from grader import BadInput
from grader.judging.scope import Definitions, Scope, read_number
from grader.maths.tree import free_names
from grader.text.messages import LANGUAGES, Joined, Lang, Phrase, Text, in_language


class Template(Struct, frozen=True):
    """An author's text, with one variant's numbers."""

    source: Text
    scope: Scope

    def document(self, lang: Lang) -> Document:
        """Raises if it cannot be filled."""
        return Filler(self._outline(lang), self.scope).document()

    def text(self, lang: Lang) -> str:
        """Plain text. Lint finds what cannot be filled, so here it is shown as written."""
        try:
            sketch = Filler(self._outline(lang), self.scope, is_sketch=True)
            return _in_a_sentence(sketch.document())
        except BadInput:
            return in_language(self.source, lang)

    def _outline(self, lang: Lang) -> Outline:
        return outline_of(with_words(in_language(self.source, lang), self.scope, lang))

    def signature(self, lang: Lang) -> Hashable:
        """Equal for two that read the same, as many variants' do: few texts use every number."""
        source, scope = in_language(self.source, lang), self.scope
        names = _names_used(source, scope.definitions, tuple(scope.params))
        return source, scope.definitions, *[str(scope.params[name]) for name in names]

    def placeholders(self) -> list[Placeholder]:
        """Those that print a number, in any language."""
        slots = dict.fromkeys(slot for lang in LANGUAGES for slot in self._slots(lang))
        numbers = (slot.partition("|")[0] for slot in slots if "#" in slot or "|" not in slot)
        single = (slot for slot in numbers if not entries_of(slot.partition(":")[0], self.scope))
        valued = (slot for slot in single if not self.scope.is_in_letters(slot))
        return [Placeholder(s, self.scope, read_number(filled(s, self.scope))) for s in valued]

    def worked_arguments(self) -> Iterator[str]:
        """LaTeX commands' arguments that become a number, in any language."""
        for lang in LANGUAGES:
            for insert in self._outline(lang).unrepeated:
                if source := inline_maths_in(insert) or display_in(insert):
                    yield from worked_arguments(source, self.scope)

    def _slots(self, lang: Lang) -> Iterator[str]:
        for insert in self._outline(lang).unrepeated:
            if insert["slot"]:
                yield insert["slot"]
            elif source := inline_maths_in(insert) or display_in(insert):
                yield from (slot[1] for slot, _ in slots_in(source, self.scope))


@lru_cache(maxsize=1024)
def _names_used(source: str, definitions: Definitions, params: tuple[str, ...]) -> list[str]:
    """Of the parameters. A text with words, a table or a figure is taken to use them all."""
    with suppress(BadInput):
        inserts = outline_of(source).inserts.values()
        has_more = any(i["index"] or i["file"] or i["plot"] is not None for i in inserts)
        if not (has_more or definitions.words):
            slots = Template(source, Scope(definitions, dict.fromkeys(params, fmpq())))._slots("en")
            formulas = (definitions.formula(re.split("[:|]", slot)[0]) for slot in slots)
            used = {name for formula in formulas for name in free_names(formula.expanded)}
            return [name for name in params if name in used]
    return [*params]


StoredText: TypeAlias = str | dict[Lang, str | Document]


class Prepared(Struct, frozen=True):
    """A text that was filled in elsewhere, as a handout's was."""

    stored: StoredText

    @classmethod
    def of(cls, phrase: Phrase) -> "Prepared":
        """What has no more shape than its plain text stays that."""
        documents = {lang: document_of(phrase, lang) for lang in LANGUAGES}
        return cls({lang: plain_text(d) if is_plain(d) else d for lang, d in documents.items()})

    def content(self, lang: Lang) -> str | Document:
        if isinstance(self.stored, str):
            return self.stored
        return self.stored.get(lang) or next(iter(self.stored.values()), "")

    def text(self, lang: Lang) -> str:
        content = self.content(lang)
        return content if isinstance(content, str) else _in_a_sentence(content)


def _in_a_sentence(document: Document) -> str:
    """A table at either end keeps its own lines, whatever is said before or after it."""
    before, after = ("\n" * (not is_prose(end)) for end in (document[:1], document[-1:]))
    return before + plain_text(document) + after


def document_of(phrase: Phrase | None, lang: Lang, *, strict: bool = False) -> Document:
    """Only an author's text has markup. What cannot be filled stays as written, unless `strict`."""
    if isinstance(phrase, Joined):
        document: Document = ()
        for inner in phrase.phrases:
            following = document_of(inner, lang, strict=strict)
            document = _continued(document, phrase.separator, following)
        return document
    if isinstance(phrase, Template):
        try:
            return phrase.document(lang)
        except BadInput:
            if strict:
                raise
    if isinstance(phrase, Prepared) and not isinstance(content := phrase.content(lang), str):
        return content
    text = phrase.text(lang) if phrase else ""
    return (Paragraph((text,)),) if text else ()


def _continued(first: Document, separator: str, second: Document) -> Document:
    """Two paragraphs that meet become one."""
    match first[-1:], second[:1]:
        case (Paragraph(end),), (Paragraph(start),):
            return (*first[:-1], Paragraph((*end, separator, *start)), *second[1:])
    return first + second
