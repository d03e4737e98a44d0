"""What opens over the review: a student's marks explained, and a paper sheet to type in."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll

from exercises.classroom.reviewing.paper import PaperSheet
from grader.text.messages import Joined, Phrase
from tutor_tui import say
from tutor_tui.terminal.localised import LocalisedScreen, Words, key
from tutor_tui.terminal.screens.sheet import SheetScreen
from tutor_tui.terminal.widgets.key_bar import KeyBar


class ExplanationScreen(LocalisedScreen[None]):
    BINDINGS = [key("escape,f5", "dismiss"), key("f6", "app.language")]

    def __init__(self, lines: Sequence[Phrase]) -> None:
        super().__init__()
        self._heading, *self._lines = lines

    def compose(self) -> ComposeResult:
        with HorizontalGroup(classes="bar"):
            yield Words(self._heading, classes="title")
            yield Words(say("arrows-scroll"), classes="marks")
        yield VerticalScroll(Words(Joined(tuple(self._lines), "\n")), classes="sheet")
        yield KeyBar()


class PaperScreen(SheetScreen):
    HELP_TEXT = Joined((say("help-paper"), say("help-notation")), "\n\n")
    BINDINGS = [key("f3", "toggle_late"), key("escape", "dismiss")]

    def __init__(self, sheet: PaperSheet, save: Callable[[], None]) -> None:
        super().__init__(sheet.title, sheet.problems, sheet.answers)
        self._sheet, self._save = sheet, save

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "toggle_late" or self._sheet.can_be_late

    def notes(self) -> list[Phrase]:
        return self._sheet.notes

    def keep(self) -> None:
        self._sheet.answers, self._sheet.is_changed = self.answers, True

    def hand_in(self) -> None:
        with self.warning_if_unsaved():
            self._save()
            self.app.pop_screen()

    def action_toggle_late(self) -> None:
        self._sheet.is_late = not self._sheet.is_late
        self.show_answers(self.answers)
