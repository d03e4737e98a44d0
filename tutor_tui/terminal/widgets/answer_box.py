"""The input line, and under it how the text is being read."""

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Input, Static

from grader import Kind
from grader.judging.preview import preview
from grader.maths.limits import MAX_TYPED
from grader.text.messages import Phrase, printable
from tutor_tui import say
from tutor_tui.teaching.live_reading import reading_in_talk
from tutor_tui.terminal.localised import language


class AnswerInput(Input):
    def _on_paste(self, event: events.Paste) -> None:
        # Input would keep only the first line. The checker reads ⏎ as a line break.
        event.text = printable(" ⏎ ".join(event.text.strip().splitlines()))


class AnswerBox(VerticalGroup):
    def __init__(self, text: str = "", *, takes_talk: bool = False) -> None:
        """On a sheet, whatever is typed has to be an answer. The teacher also takes talk."""
        super().__init__()
        self._read = reading_in_talk if takes_talk else preview
        self.input = AnswerInput(text, select_on_focus=False, max_length=MAX_TYPED, compact=True)
        self._reading = Static(markup=False, classes="reading")
        self._asking: Kind | None = None
        self._idle: Phrase = say("nothing")

    def compose(self) -> ComposeResult:
        yield self.input
        yield self._reading

    def ask(self, kind: Kind | None, placeholder: Phrase, idle: Phrase) -> None:
        """`idle` stands under the line while there is nothing to read."""
        self._asking, self._idle = kind, idle
        self.input.placeholder = placeholder.text(language(self))
        self._show_reading()

    def on_input_changed(self) -> None:
        self._show_reading()

    def _show_reading(self) -> None:
        text = self.input.value
        seen = self._read(self._asking, text) if self._asking and text.strip() else None
        phrase = seen.phrase if seen else self._idle
        self._reading.update(printable(phrase.text(language(self))), layout=False)
        self._reading.set_class(bool(seen and not seen.is_readable), "unreadable")
