"""The rehearsal's sheet, its score, and the way on to the teacher."""

from tutor_tui import say
from tutor_tui.screens.confirm import Confirm
from tutor_tui.screens.practice import PracticeScreen
from tutor_tui.screens.sheet import SheetScreen
from tutor_tui.teaching.exam import Exam
from tutor_tui.teaching.session import Session


class ExamScreen(SheetScreen):
    def __init__(self, exam: Exam) -> None:
        super().__init__(say("exam-title"), exam.problems, exam.answers)
        self._exam = exam

    def keep(self) -> None:
        self._exam.keep(self.answers)

    def hand_in(self) -> None:
        score, reviews = self._exam.hand_in(self.answers)

        def go_on(agreed: bool | None) -> None:
            if agreed:
                self.app.push_screen(PracticeScreen(Session(self._exam.course, reviews=reviews)))
            else:
                self.app.exit(score)

        self.app.push_screen(Confirm(score, say("go-on"), say("key-quit"), is_safe=True), go_on)
