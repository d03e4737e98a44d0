"""A rehearsal's score, question by question. Its result is whether the student goes on."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll

from exercises.wording import with_options
from grader.text.messages import Joined, Verbatim
from tutor_tui import say
from tutor_tui.teaching.score import Score, ScoredPart
from tutor_tui.terminal.localised import LocalisedScreen, Words, key
from tutor_tui.terminal.widgets.key_bar import KeyBar

_SIGNS = {1: "✓", 0.5: "½", 0: "✗"}


class ScoreScreen(LocalisedScreen[bool]):
    AUTO_FOCUS = ".sheet"
    HELP_TEXT = say("help-score")
    BINDINGS = [
        key("f1", "help"),
        key("enter", "talk"),
        key("f6", "app.language"),
        key("f9", "app.switch_theme", show=False),
        key("escape", "stop"),
    ]

    def __init__(self, score: Score) -> None:
        super().__init__()
        self._score = score

    def compose(self) -> ComposeResult:
        with HorizontalGroup(classes="bar"):
            yield Words(self._score.total, classes="title")
            yield Words(say("arrows-scroll"), classes="marks")
        with VerticalScroll(classes="sheet"):
            for number, problem in enumerate(self._score.problems, 1):
                title = Verbatim(problem.variant.exercise.title)
                yield Words(Joined((Verbatim(f"{number}."), title)), classes="heading")
                yield Words(problem.variant.story)
                yield from (_row(number, part) for part in problem.parts)
        yield Words(say("exam-perfect" if self._score.is_perfect else "exam-talk"), classes="offer")
        yield KeyBar()

    def action_talk(self) -> None:
        self.dismiss(True)

    def action_stop(self) -> None:
        self.dismiss(False)


def _row(number: int, scored: ScoredPart) -> HorizontalGroup:
    part, sign = scored.part, _SIGNS.get(scored.share, "◐") if scored.counts else "–"
    return HorizontalGroup(
        Words(Verbatim(f"{sign} {number}{part.id}"), classes="sign"),
        VerticalGroup(
            Words(with_options(part.prompt, part.options)),
            Words(scored.students_answer, classes="written"),
            Words(scored.right_answer, classes="right"),
        ),
        classes="scored missed" if scored.is_missed else "scored",
    )
