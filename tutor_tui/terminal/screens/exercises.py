"""The exercises to choose from, with the student's mastery of each and the mistakes still open."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from exercises.generator import choose
from exercises.variant import full_title
from grader.text.messages import printable
from tutor_tui import say
from tutor_tui.teaching import mastery
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.mastery import OpenMistake, Skill
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language
from tutor_tui.terminal.widgets.key_bar import KeyBar

_BAR = 10
_GAUGE_WIDTH = _BAR + 9


class ExerciseList(LocalisedScreen[str | None]):
    HELP_TEXT = say("help-exercises")
    BINDINGS = [key("f1", "help"), key("escape,f5", "dismiss")]

    def __init__(self, learner: Learner) -> None:
        super().__init__()
        self._library = learner.library
        self._skills, self._mistakes = learner.skills(), learner.open_mistakes()
        self._offer = mastery.offer(self._skills, self._mistakes, learner.today())

    def compose(self) -> ComposeResult:
        tried = [skill for skill in self._skills if skill.is_tried]
        counts = {"mastered": sum(s.is_mastered for s in tried), "all": len(self._skills)}
        yield Words(say("exercises-title", open=len(self._mistakes), **counts), classes="bar title")
        options = OptionList(*(Option(self._row(skill), skill.id) for skill in self._skills))
        options.highlighted = options.get_option_index(self._offer.exercise)
        yield options
        yield Words(say("suggested", why=self._offer.why), classes="aside")
        yield KeyBar()

    def _row(self, skill: Skill) -> Table:
        """In two columns, so that a long title goes on under itself."""
        theme, filled = self.app.current_theme, round(_BAR * skill.chance) * skill.is_tried
        gauge = Text.assemble(
            ("> " if skill.id == self._offer.exercise else "  ", "bold"),
            ("━" * filled, str(theme.success if skill.is_mastered else theme.accent)),
            ("╌" * (_BAR - filled), "dim"),
            f" {skill.chance:4.0%}" if skill.is_tried else "",
        )
        row = Table.grid()
        row.add_column(width=_GAUGE_WIDTH)
        row.add_column(overflow="fold")
        row.add_row(gauge, Text(printable(full_title(skill.exercise).text(language(self)))))
        if skill.due:
            due = say("review-due", date=skill.due.isoformat()).text(language(self))
            row.add_row("✓ ".rjust(_GAUGE_WIDTH), Text(due), style="dim")
        own = (mistake for mistake in self._mistakes if mistake.exercise == skill.id)
        for did in dict.fromkeys(map(self._did, own)):
            row.add_row("↻ ".rjust(_GAUGE_WIDTH), Text(printable(did)), style=theme.warning)
        return row

    def _did(self, mistake: OpenMistake) -> str:
        part = choose(self._library.load(mistake.exercise), None, {}).part(mistake.part)
        return part.filled(part.mistakes[mistake.id].did or mistake.id).text(language(self))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option.id)
