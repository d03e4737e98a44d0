"""The way from an author's text, or any other phrase, to its document."""

from collections.abc import Iterator

from msgspec import Struct

from exercises.document.filling import Filler
from exercises.document.markup import display_in, inline_maths_in, outline_of
from exercises.document.placeholders import Placeholder, filled, slots_in_maths
from exercises.document.plain import plain_text
from exercises.document.tree import Document, Paragraph
from grader import BadInput
from grader.judging.scope import Scope, read_number
from grader.text.messages import LANGUAGES, Joined, Lang, Phrase, Text, in_language


class Template(Struct, frozen=True):
    """An author's text, with one variant's numbers."""

    source: Text
    scope: Scope

    def document(self, lang: Lang) -> Document:
        """Raises if it cannot be filled."""
        return Filler(outline_of(in_language(self.source, lang)), self.scope).document()

    def text(self, lang: Lang) -> str:
        """Plain text. Lint finds what cannot be filled, so here it is shown as written."""
        try:
            return plain_text(self.document(lang))
        except BadInput:
            return in_language(self.source, lang)

    def placeholders(self) -> list[Placeholder]:
        """Those that print a number, in any language."""
        slots = dict.fromkeys(slot for lang in LANGUAGES for slot in self._slots(lang))
        numbers = (slot.partition("|")[0] for slot in slots if "#" in slot or "|" not in slot)
        return [Placeholder(s, self.scope, read_number(filled(s, self.scope))) for s in numbers]

    def _slots(self, lang: Lang) -> Iterator[str]:
        for insert in outline_of(in_language(self.source, lang)).inserts.values():
            if insert["slot"]:
                yield insert["slot"]
            elif source := inline_maths_in(insert) or display_in(insert):
                yield from slots_in_maths(source, self.scope)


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
    text = phrase.text(lang) if phrase else ""
    return (Paragraph((text,)),) if text else ()


def _continued(first: Document, separator: str, second: Document) -> Document:
    """Two paragraphs that meet become one."""
    match first[-1:], second[:1]:
        case (Paragraph(end),), (Paragraph(start),):
            return (*first[:-1], Paragraph((*end, separator, *start)), *second[1:])
    return first + second
