"""Fills the templates. Everything is escaped but an author's document, which escapes its own."""

from contextlib import suppress
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from exercises import classroom
from exercises.document.html import html_of
from exercises.document.template import Prepared, document_of
from grader import Kind
from grader.errors import Unreadable
from grader.kinds.choice import ChoiceKind
from grader.text.messages import Lang, Phrase, Verbatim, printable, spoken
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
    def written(value: object) -> object:
        text = spoken(value, lang)
        return printable(text) if type(text) is str else text

    def typeset(phrase: Phrase | None) -> Markup:
        return Markup(html_of(document_of(phrase, lang)) if phrase else "")

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=written,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"lang": lang, "say": say, "classroom": classroom.say, "ticked": ticked}
    environment.filters |= {"typeset": typeset, "prepared": Prepared, "verbatim": Verbatim}
    return environment
