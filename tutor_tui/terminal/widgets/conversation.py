"""The scrolling conversation. Adding a line costs the same however long it has grown."""

from collections.abc import Iterable

from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.events import Resize
from textual.widgets import RichLog

from grader import Lang
from grader.text.messages import printable
from tutor_tui import say
from tutor_tui.teaching.lines import Line, Voice

_GUTTER = 4


class Conversation(RichLog, can_focus=False):
    COMPONENT_CLASSES = {
        f"conversation--{voice}{part}" for voice in Voice for part in ("", "-name")
    }

    def __init__(self, lang: Lang) -> None:
        super().__init__(min_width=1, auto_scroll=False)
        self._lang = lang
        self._said: list[Line] = []
        self._drawn_width = 0

    @property
    def transcript(self) -> list[str]:
        return [line.phrase.text(self._lang) for line in self._said]

    @property
    def has_more_below(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    def add(self, lines: Iterable[Line]) -> None:
        """Scroll to the end, but never past the start of what was just said."""
        top = len(self.lines)
        for line in lines:
            self._said.append(line)
            self._draw(line)
        self.scroll_to(y=top + 1 if top else 0, animate=False)

    def restart(self, lines: Iterable[Line]) -> None:
        self._said = list(lines)
        self.redraw(self._lang)

    def redraw(self, lang: Lang) -> None:
        self._lang = lang
        self._drawn_width = self.scrollable_content_region.width
        self.clear()
        for line in self._said:
            self._draw(line)
        self.scroll_end(animate=False)

    def on_resize(self, event: Resize) -> None:
        if self.scrollable_content_region.width != self._drawn_width:
            self.call_next(self.redraw, self._lang)

    def _draw(self, line: Line) -> None:
        if not self._drawn_width:
            return
        name = say(f"name-{line.voice}").text(self._lang)
        words = printable(line.phrase.text(self._lang))
        row = Table.grid(padding=(0, 1))
        row.add_column(width=_GUTTER, justify="right", no_wrap=True)
        row.add_column(overflow="fold")
        row.add_row(self._styled(name, f"{line.voice}-name"), self._styled(words, line.voice))
        if self.lines:
            self.write("", width=self._drawn_width)
        self.write(row, width=self._drawn_width)

    def _styled(self, text: str, role: str) -> Text:
        style = self.get_component_rich_style(f"conversation--{role}")
        return Text(text, style=style.without_color + Style(color=style.color))
