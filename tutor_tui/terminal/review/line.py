"""The foot of the review: a line to type in when one is asked for, and what has just happened."""

from collections.abc import Callable
from typing import TypeAlias

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from grader import BadInput
from grader.maths.limits import MAX_LENGTH
from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.terminal.localised import Words, language
from tutor_tui.terminal.widgets.answer_box import AnswerInput

LineReader: TypeAlias = Callable[[str], tuple[Phrase, Callable[[], object]]]
"""Gives what Enter would do with a line, in words and as a deed, or raises `BadInput`."""


class AskingLine(VerticalGroup):
    def __init__(self, on_toggle: Callable[[], None]) -> None:
        super().__init__()
        self._on_toggle = on_toggle
        self._input = AnswerInput(max_length=MAX_LENGTH, compact=True)
        self._input.display = False
        self._notice = Words(classes="notice")
        self._read: LineReader | None = None

    def compose(self) -> ComposeResult:
        yield from (self._input, self._notice)

    @property
    def is_open(self) -> bool:
        return self._read is not None

    def tell(self, notice: Phrase, *, is_refusal: bool = False) -> None:
        self._notice.show(notice)
        self._notice.set_class(is_refusal, "refusal")

    def ask(self, question: Phrase, read: LineReader, text: str = "") -> None:
        self._read = read
        self._input.value, self._input.display = text, True
        self._input.placeholder = question.text(language(self))
        self.screen.set_focus(self._input)
        self._input.select_all()
        self._preview()
        self._on_toggle()

    def close(self) -> None:
        self._read, self._input.display = None, False
        self.screen.set_focus(None)
        self.tell(say("nothing"))
        self._on_toggle()

    def on_input_changed(self) -> None:
        self._preview()

    def on_input_submitted(self) -> None:
        if deed := self._preview():
            self.close()
            deed()

    def _preview(self) -> Callable[[], object] | None:
        if not self._read:
            return None
        if not self._input.value.strip():
            self.tell(say("nothing"))
            return None
        try:
            effect, deed = self._read(self._input.value)
        except BadInput as error:
            self.tell(error.message, is_refusal=True)
            return None
        self.tell(effect)
        return deed
