"""The lesson in plain lines."""

from collections.abc import Sequence

import click

from exercises.library.lesson import Lesson, LessonPage, name_of
from grader.text.messages import Phrase, together
from tutor_tui import say as say_on_screen
from tutor_tui.cli import say
from tutor_tui.cli.framework import Command, Run, pass_run


@click.command(cls=Command)
@click.argument("section", required=False)
@pass_run
def lesson(run: Run, section: str | None) -> None:
    whole = Lesson(run.library)
    pages = [whole.named(section)] if section else whole.pages()
    texts = (in_lines(page, opener="ssaem practice") for page in pages)
    run.print(together(*texts, separator="\n\n\n"))


def in_lines(page: LessonPage, *, opener: str) -> Phrase:
    """`opener` is what the reader types before an exercise's id, to start it."""
    terms = [
        say("lesson-term", name=name_of(term), meaning=page.explained(term, with_example=False))
        for term in page.terms
    ]
    links = [
        say("lesson-link", title=title, command=f"{opener} {id}")
        for id, title in page.exercises.items()
    ]
    if page.explorer_settings:
        links.append(say("lesson-link", title=page.explorer_label, command="ssaem explore"))
    example = [page.example] if page.example else []
    sections: dict[str, Sequence[Phrase]] = {"example": example, "terms": terms, "links": links}
    headed = (
        together(say_on_screen(f"lesson-{name}"), *lines, separator="\n")
        for name, lines in sections.items()
        if lines
    )
    return together(page.title, page.text, *headed, separator="\n\n")
