"""A student's own sheet from a set."""

from grader.text.messages import Verbatim
from tutor_tui import say
from tutor_tui.homework import Homework
from tutor_tui.localised import language
from tutor_tui.screens.sheet import SheetScreen


class HomeworkScreen(SheetScreen):
    def __init__(self, homework: Homework) -> None:
        handout = homework.handout
        title = " · ".join(filter(None, (handout.title, handout.name, handout.code)))
        super().__init__(Verbatim(title), handout.problems, homework.saved_answers())
        self._homework = homework

    def keep(self) -> None:
        try:
            self._homework.save(self.answers)
        except OSError as error:
            self._warn(error)

    def hand_in(self) -> None:
        try:
            self.app.exit(say("handed-in", path=self._homework.hand_in(self.answers)))
        except OSError as error:
            self._warn(error)

    def _warn(self, error: OSError) -> None:
        message = say("cannot-save", path=error.filename, cause=error.strerror)
        self.app.clear_notifications()
        self.notify(message.text(language(self)), severity="error", markup=False, timeout=20)
