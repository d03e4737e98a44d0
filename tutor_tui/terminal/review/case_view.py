"""One case: the question above, then what there is to know, then the ways to settle it."""

from collections.abc import Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static

from exercises.classroom.reviewing.cases import Case, Settlement
from grader.text.messages import Phrase, printable
from tutor_tui import say
from tutor_tui.terminal.localised import Words, language

NUMBERED = range(1, 10)
"""The offers that have a key. The arrows reach the rest."""


class CaseView(Vertical):
    def compose(self) -> ComposeResult:
        self._story, self._question = Words(), Words(classes="prompt")
        self._facts, self.list = Static(), OptionList()
        self.list.can_focus = False
        self.offers: Sequence[Settlement] = ()
        self.problem = VerticalScroll(self._story, self._question, id="problem", can_focus=False)
        self.answer = VerticalScroll(self._facts, id="facts", can_focus=False)
        yield from (self.problem, self.answer, self.list)

    def show(self, case: Case | None) -> None:
        self._story.show(case.story if case else None)
        self._question.show(case.question if case else None)
        self._facts.update(self._table(case.facts) if case else self._text(say("review-done")))
        self.problem.set_class(not (self._story.is_prose and self._question.is_prose), "-tall")
        # Where the story is long, it is the question that must be in sight.
        self.problem.anchor()
        self.answer.scroll_home(animate=False, immediate=True)
        self.offers = case.offers if case else ()
        self.list.display = bool(self.offers)
        self.list.set_options(
            Content.assemble((f"{n if n in NUMBERED else ' '}  ", "$accent bold"), label.plain)
            for n, label in enumerate((self._text(offer.label) for offer in self.offers), 1)
        )
        self.list.highlighted = 0 if self.offers and self.offers[0].is_proposed else None

    def _table(self, facts: Sequence[tuple[Phrase, Phrase]]) -> Table:
        table = Table.grid(padding=(0, 2))
        table.add_column(style="dim", no_wrap=True)
        table.add_column(overflow="fold")
        for name, fact in facts:
            table.add_row(self._text(name), self._text(fact))
        return table

    def _text(self, phrase: Phrase) -> Text:
        return Text(printable(phrase.text(language(self))))
