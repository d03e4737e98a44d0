"""The exercises to choose from, with the student's mastery of each and the mistakes still open."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Footer, OptionList
from textual.widgets.option_list import Option

from exercises.generator import choose
from exercises.variant import full_title
from tutor_tui import say
from tutor_tui.teaching import mastery
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.mastery import OpenMistake, Skill
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language

_BAR = 10
_INDENT = " " * (_BAR + 9)


class ExerciseList(LocalisedScreen[str | None]):
    BINDINGS = [key("escape,f5", "dismiss")]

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
        yield Footer(compact=True, show_command_palette=False)

    def _row(self, skill: Skill) -> Content:
        lang, filled = language(self), round(_BAR * skill.chance) * skill.is_tried
        own = (mistake for mistake in self._mistakes if mistake.exercise == skill.id)
        return Content.assemble(
            ("> " if skill.id == self._offer.exercise else "  ", "bold"),
            ("━" * filled, "$success" if skill.is_mastered else "$accent"),
            ("╌" * (_BAR - filled), "dim"),
            f" {skill.chance:4.0%}  " if skill.is_tried else " " * 7,
            full_title(skill.exercise).text(lang),
            *((f"\n{_INDENT}↻ {text}", "$warning") for text in dict.fromkeys(map(self._did, own))),
        )

    def _did(self, mistake: OpenMistake) -> str:
        part = choose(self._library.load(mistake.exercise), None, {}).part(mistake.part)
        return part.filled(part.mistakes[mistake.id].did or mistake.id).text(language(self))

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(event.option.id)
