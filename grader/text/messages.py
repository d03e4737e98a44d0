"""Messages that are made first and put into a language last."""

import tomllib
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, Protocol, TypeAlias, get_args

from msgspec import Struct

from grader.text.particles import fit_particles
from grader.text.patterns import regex

Lang = Literal["en", "ko"]
LANGUAGES: tuple[Lang, ...] = get_args(Lang)
Text: TypeAlias = str | dict[Lang, str]
"""One wording for everyone, or one for each language."""

_CONTROL = regex("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def in_language(text: Text, lang: Lang) -> str:
    """What was written in one language reads the same in both."""
    return text if isinstance(text, str) else text.get(lang) or next(iter(text.values()), "")


def in_one(sentences: Sequence[Text]) -> Text:
    return {lang: " ".join(in_language(s, lang).strip() for s in sentences) for lang in LANGUAGES}


class Phrase(Protocol):
    """Anything that can be said in either language."""

    def text(self, lang: Lang) -> str: ...


def spoken(value: object, lang: Lang) -> object:
    """A phrase as its text, and anything else as it is."""
    return value.text(lang) if hasattr(value, "text") else value


class Catalogue:
    """The `messages.toml` beside a module, where the two languages stand side by side."""

    def __init__(self, beside: str) -> None:
        self._path = Path(beside).with_name("messages.toml")

    def __call__(self, key: str, /, **fields: object) -> "Message":
        return Message(self, key, fields)

    @cached_property
    def entries(self) -> dict[str, Text]:
        return tomllib.loads(self._path.read_text(encoding="utf-8"))


class Message(Struct, frozen=True):
    catalogue: Catalogue
    key: str
    fields: Mapping[str, object]

    def text(self, lang: Lang) -> str:
        fields = {name: spoken(field, lang) for name, field in self.fields.items()}
        return fit_particles(in_language(self.catalogue.entries[self.key], lang).format_map(fields))


class Joined(Struct, frozen=True):
    """Several phrases said as one."""

    phrases: tuple[Phrase, ...]
    separator: str = " "

    def text(self, lang: Lang) -> str:
        return self.separator.join(phrase.text(lang) for phrase in self.phrases)


def together(*phrases: Phrase | None, separator: str = " ") -> Joined:
    """Those of them that there are."""
    return Joined(tuple(filter(None, phrases)), separator)


class Verbatim(Struct, frozen=True):
    """Text with nothing to fill in, such as a title or what a student typed."""

    words: Text

    def text(self, lang: Lang) -> str:
        return in_language(self.words, lang)


def some(names: Sequence[str], most: int) -> str:
    """The first few of a list that may be long."""
    rest = f" … +{len(names) - most}" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def numbered(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [Joined((Verbatim(f"{n})"), phrase)) for n, phrase in enumerate(phrases, 1)]


def printable(text: str) -> str:
    """Someone's text with nothing left in it that a terminal or a document would obey."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n").replace("\t", " "))
