"""A student's own sheet from a set."""

from grader.text.messages import Phrase, Verbatim
from tutor_tui import say
from tutor_tui.teaching.homework import Homework
from tutor_tui.terminal.screens.sheet import SheetScreen


class HomeworkScreen(SheetScreen):
    def __init__(self, homework: Homework) -> None:
        handout = homework.handout
        title = " · ".join(filter(None, (handout.title, handout.name, handout.code)))
        super().__init__(Verbatim(title), handout.problems, homework.saved_answers())
        self._homework = homework

    def notes(self) -> list[Phrase]:
        due = self._homework.handout.due
        return [*([due] if due else []), *self._homework.notes]

    def keep(self) -> None:
        self._homework.save(self.answers)

    def hand_in(self) -> None:
        with self.warning_if_unsaved(say("hand-in-elsewhere")):
            if self._homework.catch_up():
                self.show_answers(self._homework.answers)
                self.warn(say("handed-in-meanwhile"))
            else:
                self.app.exit(say("handed-in", path=self._homework.hand_in(self.answers)))
