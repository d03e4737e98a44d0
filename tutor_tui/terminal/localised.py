"""What every screen shares: a language that can change while it is showing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, TypeVar

from textual.binding import ActiveBinding, Binding
from textual.dom import DOMNode
from textual.screen import Screen
from textual.widgets import Static

from exercises.document.plain import plain_text
from exercises.document.template import document_of
from exercises.document.tree import Document, is_plain, is_prose
from grader import Lang
from grader.text.messages import Phrase, printable
from tutor_tui import say
from tutor_tui.terminal.documents import rendered

Result = TypeVar("Result")


def language(node: DOMNode) -> Lang:
    lang: Lang = node.app.lang  # type: ignore[attr-defined]
    return lang


def key(keys: str, action: str, *, show: bool = True) -> Binding:
    """A binding whose label and tooltip are the messages `key-…` and `tip-…` for its action."""
    name = action.removeprefix("app.").partition("(")[0].replace("_", "-")
    return Binding(keys, action, name, show=show, id=name, priority=True)


class Words(Static):
    """A phrase, in the current language."""

    def __init__(self, phrase: Phrase | None = None, *, classes: str | None = None) -> None:
        super().__init__(markup=False, classes=classes)
        self._phrase = phrase
        self._document: Document = ()

    @property
    def is_prose(self) -> bool:
        return is_prose(self._document)

    def on_mount(self) -> None:
        self.relabel()

    def show(self, phrase: Phrase | None) -> None:
        self._phrase = phrase
        self.relabel()

    def relabel(self) -> None:
        self.display = self._phrase is not None
        document = document_of(self._phrase, language(self))
        if document != self._document:
            self._document = document
            # Plain text can be selected, and wraps as the stylesheet says.
            is_text = is_plain(document)
            self.update(
                printable(plain_text(document))
                if is_text
                else rendered(self._phrase, language(self))
            )


class LocalisedScreen(Screen[Result]):
    HELP_TEXT: ClassVar[Phrase | None] = None
    """What its help says above the keys."""
    TYPED_COMMANDS: ClassVar[Mapping[str, Sequence[str]]] = {}
    """The words that do what a key does."""

    @property
    def farewell(self) -> Phrase | None:
        """What is left in the terminal if the student quits from here."""
        return None

    @property
    def active_bindings(self) -> dict[str, ActiveBinding]:
        return {
            keys: active._replace(binding=self._labelled(active.binding))
            for keys, active in super().active_bindings.items()
        }

    def _labelled(self, binding: Binding) -> Binding:
        if f"key-{binding.id}" not in say.entries:
            return binding
        label, tip = (say(f"{kind}-{binding.id}").text(language(self)) for kind in ("key", "tip"))
        return replace(binding, description=label, tooltip=tip)

    def action_help(self) -> None:
        from tutor_tui.terminal.screens.help import HelpScreen  # noqa: PLC0415 - it is one of us

        bindings = [active.binding for active in self.active_bindings.values()]
        self.app.push_screen(HelpScreen(self.HELP_TEXT, bindings, self.TYPED_COMMANDS))

    def relabel(self) -> None:
        """Called when the language or the theme has changed."""
        for words in self.query(Words):
            words.relabel()
        self.refresh_bindings()
