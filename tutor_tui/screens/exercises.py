"""The list of exercises."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from exercises.loading import library
from exercises.variant import full_title
from tutor_tui import say
from tutor_tui.localised import LocalisedScreen, Words, key, language
from tutor_tui.teaching.session import Session


class ExerciseList(LocalisedScreen[str | None]):
    BINDINGS = [key("escape,f5", "dismiss")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def compose(self) -> ComposeResult:
        lang = language(self)
        yield Words(say("exercises-title"), classes="bar title")
        yield OptionList(
            *(Option(Content(full_title(c.exercise).text(lang)), c.source) for c in library())
        )
        yield Footer(compact=True, show_command_palette=False)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option.id)
