"""The rehearsal's sheet, its score, and the way on to the teacher."""

from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.teaching.rehearsal import Rehearsal
from tutor_tui.teaching.session import Session
from tutor_tui.terminal.screens.confirm import Confirm
from tutor_tui.terminal.screens.practice import PracticeScreen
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
                self.app.exit(score)

        self.app.push_screen(Confirm(score, say("go-on"), say("key-quit"), is_safe=True), go_on)
