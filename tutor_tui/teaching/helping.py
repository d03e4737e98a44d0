"""Help with one part: the ladder of hints, a term's meaning, and what to say to someone lost."""

import itertools
from collections.abc import Iterator

from exercises.document.template import Template
from exercises.generator import sibling
from exercises.library import Library
from exercises.listening.terms import term_in
from exercises.model import SideQuestion, Term
from exercises.posed import PosedPart
from exercises.variant import full_title
from grader.text.messages import Phrase, numbered
from tutor_tui.teaching import say
from tutor_tui.teaching.lines import Line, Voice, line, teacher


def ladder(part: PosedPart, library: Library) -> Iterator[SideQuestion | list[Line]]:
    """The author's hints, then the same part worked with other numbers. It never runs out."""
    yield from part.part.hints
    if (other := sibling(part)) and library.may_show(other.variant):
        steps = [*filter(None, (_as_a_statement(other, hint) for hint in other.part.hints))]
        yield [
            teacher(say("sibling"), other.variant.story, other.prompt),
            *(line(Voice.NOTE, step) for step in (*numbered(steps), other.solution)),
            teacher(say("sibling-your-turn")),
        ]
    for wording in itertools.cycle((1, 2)):
        yield [teacher(say(f"out-of-hints-{wording}"))]


def _as_a_statement(part: PosedPart, hint: SideQuestion) -> Phrase:
    if not hint.is_checked:
        return part.filled(hint.prompt)
    posed = part.side_question(hint)
    return say("asked-and-answered", question=posed.prompt, answer=posed.answer)


class Glossary:
    """The terms that the teacher can explain during one exercise."""

    def __init__(self, part: PosedPart, library: Library) -> None:
        self._variant, self._library = part.variant, library

    def find(self, text: str) -> Term | None:
        return term_in(text, self._library.terms_for(self._variant.compiled))

    def explain(self, term: Term) -> list[Line]:
        scope = self._variant.scope
        example = [line(Voice.NOTE, Template(term.example, scope))] if term.example else []
        return [teacher(Template(term.meaning, scope)), *example]

    def warm_up_for(self, term: Term | None) -> str | None:
        """The term's own, or else the first warm-up that this exercise builds on."""
        exercise = self._variant.exercise
        needs = (self._library.load(id) for id in exercise.needs if id in self._library.files)
        wanted = (
            term.warm_up if term else next((c.source for c in needs if c.exercise.warm_up), None)
        )
        return wanted if wanted in self._library.files and wanted != exercise.id else None

    def offer(self, warm_up: str) -> Line:
        return teacher(say("warm-up-offer", title=full_title(self._library.load(warm_up).exercise)))
