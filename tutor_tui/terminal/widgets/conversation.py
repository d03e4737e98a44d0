"""The scrolling conversation. Adding a line costs the same however long it has grown."""

from bisect import bisect_left
from collections.abc import Iterable

from rich.console import RenderableType
from rich.style import Style
from rich.styled import Styled
from rich.table import Table
from rich.text import Text
from textual.events import Resize
from textual.message import Message
from textual.widgets import RichLog

from grader import Lang
from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.teaching.lines import Line, Voice
from tutor_tui.terminal.documents import rendered

_GUTTER = 4


class Conversation(RichLog, can_focus=False):
    COMPONENT_CLASSES = {
        f"conversation--{voice}{part}" for voice in Voice for part in ("", "-name")
    }

    class Settled(Message):
        """It has scrolled to what was last said."""

    def __init__(self, lang: Lang) -> None:
        super().__init__(min_width=1, auto_scroll=False)
        self._lang = lang
        self._said: list[Line] = []
        self._spans: list[range] = []
        """The rows on which each line is drawn."""
        self._top = 0
        """The row to scroll to, as far as there is anything below it."""
        self._drawn_width = 0

    @property
    def transcript(self) -> list[str]:
        return [line.phrase.text(self._lang) for line in self._said]

    @property
    def has_more_below(self) -> bool:
        return self.scroll_y < self.max_scroll_y

    def shows(self, phrase: Phrase, height: int) -> bool:
        """Whether, settled at this height, it has a line with the phrase wholly in sight."""
        top = min(self._top, max(len(self.lines) - height, 0))
        first = bisect_left(self._spans, top, key=lambda span: span.start)
        words = phrase.text(self._lang)
        return any(
            span.stop <= top + height and words in line.phrase.text(self._lang)
            for line, span in zip(self._said[first:], self._spans[first:], strict=False)
        )

    def add(self, lines: Iterable[Line]) -> None:
        """Scroll to the end, but never past the start of what was just said."""
        self._top = len(self.lines) + 1 if self.lines else 0
        for line in lines:
            self._said.append(line)
            self._draw(line)
        self._settle()

    def restart(self, lines: Iterable[Line]) -> None:
        self._said = list(lines)
        self.redraw(self._lang)

    def redraw(self, lang: Lang) -> None:
        self._lang = lang
        self._drawn_width = self.scrollable_content_region.width
        self.clear()
        self._spans.clear()
        for line in self._said:
            self._draw(line)
        self._top = len(self.lines)
        self._settle()

    def on_resize(self, event: Resize) -> None:
        if self.scrollable_content_region.width != self._drawn_width:
            self.call_next(self.redraw, self._lang)
        else:
            self._settle()

    def _settle(self) -> None:
        self.scroll_to(y=self._top, animate=False)
        self.post_message(self.Settled())

    def _draw(self, line: Line) -> None:
        if not self._drawn_width:
            return
        name = say(f"name-{line.voice}").text(self._lang)
        row = Table.grid(padding=(0, 1))
        row.add_column(width=_GUTTER, justify="right", no_wrap=True)
        row.add_column(overflow="fold")
        row.add_row(
            self._styled(Text(name), f"{line.voice}-name"),
            self._styled(rendered(line.phrase, self._lang), line.voice),
        )
        if self.lines:
            self.write("", width=self._drawn_width)
        start = len(self.lines)
        self.write(row, width=self._drawn_width)
        self._spans.append(range(start, len(self.lines)))

    def _styled(self, words: RenderableType, role: str) -> Styled:
        style = self.get_component_rich_style(f"conversation--{role}")
        return Styled(words, style.without_color + Style(color=style.color))
