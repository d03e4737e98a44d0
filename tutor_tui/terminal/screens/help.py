"""How a screen is used, and its keys, read from the bindings themselves."""

from collections.abc import Iterable, Mapping, Sequence

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Static

from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language
from tutor_tui.terminal.widgets.key_bar import KeyBar

_WIDEST_KEYS = 15


class HelpScreen(LocalisedScreen[None]):
    BINDINGS = [key("escape,f1", "dismiss")]

    def __init__(
        self, text: Phrase | None, bindings: Iterable[Binding], typed: Mapping[str, Sequence[str]]
    ) -> None:
        super().__init__()
        self._text, self._typed = text, typed
        self._by_action: dict[str, list[Binding]] = {}
        for binding in sorted(bindings, key=_function_keys_first):
            if f"tip-{binding.id}" in say.entries:
                self._by_action.setdefault(binding.id or "", []).append(binding)

    def compose(self) -> ComposeResult:
        with HorizontalGroup(classes="bar"):
            yield Words(say("key-help"), classes="title")
            yield Words(say("arrows-scroll"), classes="marks")
        with VerticalScroll(classes="page"):
            yield Words(self._text, classes="paragraph")
            yield Static(self._keys())
        yield KeyBar()

    def _keys(self) -> Table:
        lang = language(self)
        table = Table(box=None, pad_edge=False, header_style="dim")
        table.add_column(say("help-key").text(lang), max_width=_WIDEST_KEYS)
        if self._typed:
            table.add_column(say("help-or-type").text(lang), no_wrap=True)
        table.add_column(say("help-does").text(lang), overflow="fold")
        for bindings in self._by_action.values():
            keys = Text(" ".join(map(self.app.get_key_display, bindings)), "bold")
            words = self._typed.get(bindings[0].action, ("", ""))
            typed = [words[lang == "ko"]] if self._typed else []
            table.add_row(keys, *typed, Text(bindings[0].tooltip))
        return table


def _function_keys_first(binding: Binding) -> str:
    return binding.key if binding.key[1:].isdigit() else "other"
