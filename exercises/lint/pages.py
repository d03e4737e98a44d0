"""What lint finds in one page of a lesson."""

from collections.abc import Iterator
from contextlib import suppress

from exercises.document.template import Template
from exercises.faults import Fault, unfillable, unknown
from exercises.library import Library
from exercises.library.lesson import Lesson
from exercises.lint.proofreading import untranslated
from exercises.loading import BadExercise

_EXPLORER_SETTINGS = ["p", "G"]


def in_page(id: str, library: Library) -> Iterator[Fault]:
    try:
        page = Lesson(library).page(id)
    except BadExercise as error:
        yield error.fault
        return
    written = page.written
    yield from unknown("exercises", written.exercises, [*library.files])
    yield from unknown("explorer", written.explorer, _EXPLORER_SETTINGS)
    # A broken terms.toml has a finding of its own.
    with suppress(BadExercise):
        yield from unknown("terms", written.terms, [term.id for term in library.all_terms])
    texts = {"text": written.text} | ({"example": written.example} if written.example else {})
    for field, text in texts.items():
        yield from unfillable(field, Template(text, page.scope))
    yield from untranslated({"title": written.title, **texts})
