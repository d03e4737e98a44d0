"""Fills the templates. Everything is escaped but an author's document, which escapes its own."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from exercises import classroom
from exercises.classroom.results.pages import templates_in
from exercises.document.html import html_of
from exercises.document.template import Prepared, document_of
from grader import Kind
from grader.errors import Unreadable
from grader.kinds.choice import ChoiceKind
from grader.text.messages import Lang, Phrase, Verbatim
from tutor_tui.web import say


def ticked(kind: Kind, text: str) -> tuple[int, ...]:
    """The places of the options that an answer picks."""
    with suppress(Unreadable):
        if isinstance(kind, ChoiceKind) and (picked := kind.read(text)):
            return picked.places
    return ()


def rendered(name: str, lang: Lang, **fields: object) -> str:
    return _environment(lang).get_template(f"{name}.html.jinja").render(fields)


@cache
def _environment(lang: Lang) -> jinja2.Environment:
    def typeset(phrase: Phrase | None) -> Markup:
        return Markup(html_of(document_of(phrase, lang)) if phrase else "")

    environment = templates_in(Path(__file__).with_name("templates"), lang)
    environment.globals |= {"say": say, "classroom": classroom.say, "ticked": ticked}
    environment.filters |= {"typeset": typeset, "prepared": Prepared, "verbatim": Verbatim}
    return environment
