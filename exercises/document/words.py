"""Puts a variant's words into a text, before anything else in it is read.

`{fruit}` is the word, `{Fruit}` has a capital, `{fruit.plural}` is a form that its author gave,
and `{fruit:n}` is the plural unless n is 1.
"""

import re

from exercises.document import say
from grader import BadInput
from grader.judging.scope import Scope
from grader.judging.wording import Word
from grader.text.messages import Lang
from grader.text.patterns import regex

_SLOT = regex(
    r"\{\{[^{}]*\}\}|(?P<command>\\[a-zA-Z]+)?"
    r"\{(?P<name>\w+)(?:\.(?P<form>[\w-]+)|:(?P<count>[^{}|]+))?\}"
)


def with_words(text: str, scope: Scope, lang: Lang) -> str:
    words = scope.definitions.words
    if not words:
        return text
    capitals = {_capitalised(name): word for name, word in words.items() if name[1:]}
    named = {n: w for n, w in capitals.items() if n not in scope.definitions.all_names} | {**words}

    def filled(slot: re.Match[str]) -> str:
        if not (word := named.get(slot["name"])):
            return slot[0]
        is_plural = slot["count"] and scope.value(slot["count"]) != 1
        said = _form(word, "plural" if is_plural else slot["form"], lang)
        said = said if slot["name"] in words else _capitalised(said)
        return f"{slot['command']}{{{said}}}" if slot["command"] else said

    return _SLOT.sub(filled, text)


def _form(word: Word, form: str | None, lang: Lang) -> str:
    if form and form not in word.forms:
        raise BadInput(say("no-such-form", word=word.id, form=form))
    return word.form(form, lang)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
