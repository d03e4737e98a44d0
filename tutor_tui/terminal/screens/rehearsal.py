"""The rehearsal's sheet, its score, and the way on to the teacher."""

from grader.text.messages import Phrase, together
from tutor_tui import say
from tutor_tui.teaching.rehearsal import Rehearsal
from tutor_tui.teaching.session import Session
from tutor_tui.terminal.screens.practice import PracticeScreen
from tutor_tui.terminal.screens.score import ScoreScreen
from tutor_tui.terminal.screens.sheet import SheetScreen


class RehearsalScreen(SheetScreen):
    def __init__(self, rehearsal: Rehearsal) -> None:
        super().__init__(say("exam-title"), rehearsal.problems, rehearsal.answers)
        self._rehearsal = rehearsal

    def notes(self) -> list[Phrase]:
        return self._rehearsal.notes

    def keep(self) -> None:
        self._rehearsal.keep(self.answers)

    def hand_in(self) -> None:
        score, talks = self._rehearsal.hand_in(self.answers)

        def go_on(agreed: bool | None) -> None:
            if agreed:
                self.app.push_screen(PracticeScreen(Session(self._rehearsal.learner, talks=talks)))
            else:
                waiting = say("exam-talk-waits") if talks else None
                self.app.exit(together(score.total, waiting, separator="\n"))

        self.app.push_screen(ScoreScreen(score), go_on)
