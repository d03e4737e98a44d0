"""A question with two answers: go on, or go back."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Button

from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language
from tutor_tui.terminal.widgets.key_bar import KeyBar


class Confirm(LocalisedScreen[bool]):
    HELP_TEXT = say("help-sheet")
    BINDINGS = [
        key("f1", "help"),
        key("escape", "dismiss"),
        key("left,right", "other_button", show=False),
        key("up,pageup", "scroll_question(-1)", show=False),
        key("down,pagedown", "scroll_question(1)", show=False),
    ]

    def __init__(self, question: Phrase, go_on: Phrase, back: Phrase, *, is_safe: bool) -> None:
        """Enter goes on only where that `is_safe`."""
        super().__init__()
        self._question, self._is_safe = question, is_safe
        self._go_on, self._back = go_on, back

    def compose(self) -> ComposeResult:
        lang = language(self)
        yield VerticalScroll(Words(self._question), classes="page")
        with HorizontalGroup(classes="buttons"):
            yield Button(self._go_on.text(lang), id="go-on", compact=True)
            yield Button(self._back.text(lang), id="back", compact=True)
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self.query_one("#go-on" if self._is_safe else "#back"))

    def action_other_button(self) -> None:
        self.focus_next(Button)

    def action_scroll_question(self, step: int) -> None:
        page = self.query_one(VerticalScroll)
        page.scroll_relative(y=step * (page.size.height // 2), animate=False)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.dismiss(event.button.id == "go-on")
