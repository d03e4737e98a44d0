"""A whole number on a track, which a click, a drag or the wheel moves."""

from collections.abc import Callable

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

_LABEL_WIDTH = 10


class Slider(Widget):
    class Moved(Message):
        pass

    def __init__(self, label: Callable[[int], str], values: range, value: int) -> None:
        super().__init__()
        self._label, self._values = label, values
        self.value = min(max(value, values[0]), values[-1])

    @property
    def _last_cell(self) -> int:
        return max(self.size.width - _LABEL_WIDTH - 1, 1)

    def move_to(self, value: int) -> None:
        self.value = min(max(value, self._values[0]), self._values[-1])
        self.refresh()
        self.post_message(self.Moved())

    def render(self) -> Content:
        knob = round(self._last_cell * self._values.index(self.value) / (len(self._values) - 1))
        return Content.assemble(
            (self._label(self.value).ljust(_LABEL_WIDTH), "bold $accent"),
            ("━" * knob + "█", "$primary"),
            ("─" * (self._last_cell - knob), "dim"),
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.capture_mouse()
        self._follow(event)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.mouse_captured is self:
            self._follow(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_mouse_scroll_up(self) -> None:
        self.move_to(self.value + 1)

    def on_mouse_scroll_down(self) -> None:
        self.move_to(self.value - 1)

    def _follow(self, event: events.MouseEvent) -> None:
        share = (event.x - _LABEL_WIDTH) / self._last_cell
        self.move_to(self._values[0] + round(share * (len(self._values) - 1)))
