"""The Textual app: a language, a theme, and whichever screen it is started on."""

from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.screen import Screen
from textual.theme import Theme

from grader import Lang
from grader.text.messages import Phrase
from tutor_tui.store import Store
from tutor_tui.terminal.localised import LocalisedScreen, key

_CHALKBOARD = Theme(
    "chalkboard",
    primary="#7fc8b1",
    accent="#f2c879",
    success="#9bd68a",
    warning="#f0a868",
    foreground="#e8e6df",
    background="#18211f",
    surface="#212d2a",
    panel="#2b3a36",
)
_PAPER = Theme(
    "paper",
    primary="#14695a",
    accent="#8f5400",
    success="#2a6e1f",
    warning="#a8480b",
    foreground="#22282a",
    background="#fbf9f3",
    surface="#f0ece0",
    panel="#e3ddcb",
    dark=False,
)
_KEY_CAPS = {
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "left": "←",
    "right": "→",
    "up": "↑",
    "down": "↓",
    "plus": "+",
    "slash": "/",
}


class Ssaem(App[Phrase]):
    CSS_PATH = "app.tcss"
    TITLE = "ssaem"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (76, "-wide")]
    BINDINGS = [key("ctrl+q,ctrl+c", "quit", show=False)]

    def __init__(self, first: Screen[Any], lang: Lang, store: Store) -> None:
        super().__init__()
        self.lang = lang
        self._first = first
        self._store, self._settings = store, store.settings()
        self.register_theme(_CHALKBOARD)
        self.register_theme(_PAPER)
        self.theme = (_PAPER if self._settings.light else _CHALKBOARD).name

    def get_default_screen(self) -> Screen[Any]:
        return self._first

    def get_key_display(self, binding: Binding) -> str:
        *modifiers, name = binding.key.split("+")
        return "+".join([*map(str.title, modifiers), _KEY_CAPS.get(name, name.title())])

    async def action_quit(self) -> None:
        farewells = (s.farewell for s in self.screen_stack if isinstance(s, LocalisedScreen))
        self.exit(next(filter(None, farewells), None))

    def action_language(self) -> None:
        self._settings.lang = self.lang = "ko" if self.lang == "en" else "en"
        self._apply_settings()

    def action_switch_theme(self) -> None:
        self._settings.light = not self._settings.light
        self.theme = (_PAPER if self._settings.light else _CHALKBOARD).name
        self._apply_settings()

    def _apply_settings(self) -> None:
        self._store.remember(self._settings)
        for screen in self.screen_stack:
            if isinstance(screen, LocalisedScreen):
                screen.relabel()
