"""The input line, and under it how the text is being read."""

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Input, Static

from exercises.listening.utterance import is_one_expression
from grader import Kind
from grader.judging.preview import preview
from grader.maths.limits import MAX_LENGTH
from grader.text.messages import Phrase, printable
from tutor_tui import say
from tutor_tui.terminal.localised import language


class AnswerInput(Input):
    def _on_paste(self, event: events.Paste) -> None:
        # Input would keep only the first line. The checker reads ⏎ as a line break.
        event.text = printable(" ⏎ ".join(event.text.strip().splitlines()))


class AnswerBox(VerticalGroup):
    def __init__(self, text: str = "", *, takes_talk: bool = False) -> None:
        """On a sheet, whatever is typed has to be an answer. The teacher also takes talk."""
        super().__init__()
        self._takes_talk = takes_talk
        self.input = AnswerInput(
            text, select_on_focus=False, max_length=2 * MAX_LENGTH, compact=True
        )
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
        seen = preview(self._asking, text) if self._asking and text.strip() else None
        # Words, a step, or maths while a choice is open: the teacher will make sense of those.
        is_maths = self._asking and not self._asking.is_picked and is_one_expression(text)
        if seen and not seen.is_readable and self._takes_talk and not is_maths:
            seen = None
        phrase = seen.phrase if seen else self._idle
        self._reading.update(printable(phrase.text(language(self))), layout=False)
        self._reading.set_class(bool(seen and not seen.is_readable), "unreadable")
