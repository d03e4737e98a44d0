"""The keys, read from the bindings themselves, and how to type maths."""

from collections.abc import Iterable

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Footer, Static

from tutor_tui import say
from tutor_tui.teaching.typed import COMMANDS
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language


class HelpScreen(LocalisedScreen[None]):
    BINDINGS = [key("escape,f1", "dismiss")]

    def __init__(self, bindings: Iterable[Binding]) -> None:
        super().__init__()
        self._by_action: dict[str, list[Binding]] = {}
        for binding in bindings:
            if f"tip-{binding.id}" in say.entries:
                self._by_action.setdefault(binding.id or "", []).append(binding)

    def compose(self) -> ComposeResult:
        yield Words(say("key-help"), classes="bar title")
        with VerticalScroll(classes="page"):
            yield Static(self._keys())
            yield Words(say("help-notation"), classes="paragraph")
        yield Footer(compact=True, show_command_palette=False)

    def _keys(self) -> Table:
        lang = language(self)
        table = Table(box=None, pad_edge=False, header_style="dim")
        for heading in ("help-key", "help-or-type", "help-does"):
            table.add_column(say(heading).text(lang), overflow="fold")
        for bindings in self._by_action.values():
            action = bindings[0].action
            words = COMMANDS.get(action) or COMMANDS.get(f"app.{action}") or ("", "")
            keys = " ".join(map(self.app.get_key_display, bindings))
            table.add_row(Text(keys, "bold"), words[lang == "ko"], Text(bindings[0].tooltip))
        return table
