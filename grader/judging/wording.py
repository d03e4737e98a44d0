"""A parameter that is a word. Sentences print its forms, and formulas may only compare it."""

import re
from collections.abc import Mapping

from msgspec import Struct

from grader.errors import BadInput, say
from grader.text.messages import Lang, Text, in_language

_QUOTED = r"""'[^']*'|"[^"]*\""""


class Word(Struct, frozen=True):
    id: str
    plain: Text
    forms: dict[str, Text]
    known: tuple[str, ...]
    """The ids of all the words that might have stood in its place."""

    def form(self, name: str | None, lang: Lang) -> str:
        """A language that lacks a form, as Korean lacks a plural, has the word itself."""
        form = self.forms[name] if name else self.plain
        if isinstance(form, str):
            return form
        return form.get(lang, in_language(self.plain, lang))


def with_words_compared(text: str, words: Mapping[str, Word]) -> str:
    """`tail = 'left'` and `first != second` become comparisons of numbers that hold just then."""
    if not words:
        return text
    name = rf"(?<![\w.])(?:{'|'.join(words)})(?!\w)"

    def decided(comparison: re.Match[str]) -> str:
        left, sign, right = comparison.groups()
        word, other = (words[left], right) if left in words else (words.get(right), left)
        if not word:
            return comparison[0]
        if other not in words and other[1:-1] not in word.known:
            raise BadInput(say("not-its-word", word=other, known=", ".join(word.known)))
        is_same = word.id == (words[other].id if other in words else other[1:-1])
        return f"1 {sign} {int(is_same)}"

    text = re.sub(rf"({name}|{_QUOTED})\s*(==?|!=|≠)\s*({name}|{_QUOTED})", decided, text)
    if stray := re.search(name, text):
        raise BadInput(say("word-is-no-number", name=stray[0], word=words[stray[0]].known[0]))
    return text
