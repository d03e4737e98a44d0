"""A sheet of questions that are answered with no verdict: homework, or a rehearsal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalGroup, VerticalScroll

from exercises.classroom.handout import HandoutProblem
from exercises.document.template import Prepared
from exercises.wording import with_options
from grader import BadInput, Kind
from grader.judging.preview import concern
from grader.text.messages import Joined, Phrase, Verbatim, together
from tutor_tui import say
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language
from tutor_tui.terminal.screens.confirm import Confirm
from tutor_tui.terminal.widgets.answer_box import AnswerBox
from tutor_tui.terminal.widgets.key_bar import KeyBar


class _Field(Struct):
    label: str
    kind: Kind
    box: AnswerBox
    group: VerticalGroup


class SheetScreen(LocalisedScreen[None]):
    """A subclass says what it means to keep the answers, and to hand them in."""

    DEFAULT_CSS = "SheetScreen #notice { height: auto; max-height: 40%; }"
    AUTO_FOCUS = ""
    HELP_TEXT = Joined((say("help-sheet"), say("help-notation")), "\n\n")
    BINDINGS = [
        key("f1", "help"),
        key("f2,ctrl+s", "hand_in"),
        key("f6", "app.language"),
        key("f9", "app.switch_theme", show=False),
        key("enter", "go_on", show=False),
        key("up", "move(-1)", show=False),
        key("down", "move(1)", show=False),
    ]

    def __init__(
        self, title: Phrase, problems: Sequence[HandoutProblem], answers: dict[str, str]
    ) -> None:
        super().__init__()
        self._heading, self._problems = title, problems
        self.answers = answers
        self._fields: list[_Field] = []
        self._notice = Words(classes="aside")

    def notes(self) -> Sequence[Phrase]:
        """What stays in sight above the questions."""
        raise NotImplementedError

    def keep(self) -> None:
        """Called after each change to `answers`."""
        raise NotImplementedError

    def hand_in(self) -> None:
        raise NotImplementedError

    @contextmanager
    def warning_if_unsaved(self, advice: Phrase | None = None) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.warn(
                together(say("cannot-save", path=error.filename, cause=error.strerror), advice)
            )
        except BadInput as error:
            self.warn(together(error.message, advice))

    def warn(self, message: Phrase) -> None:
        self.app.clear_notifications()
        self.notify(message.text(language(self)), severity="error", markup=False, timeout=20)

    def compose(self) -> ComposeResult:
        self._count = Words(classes="marks")
        yield HorizontalGroup(Words(self._heading, classes="title"), self._count, classes="bar")
        yield VerticalScroll(self._notice, id="notice", can_focus=False)
        with VerticalScroll(classes="sheet", can_focus=False):
            for number, problem in enumerate(self._problems, 1):
                opening = [
                    Words(
                        Joined((Verbatim(f"{number}."), Verbatim(problem.title))), classes="heading"
                    ),
                    Words(Prepared(problem.story) if problem.story else None),
                ]
                for part in problem.parts:
                    label = f"{number}{part.id}"
                    prompt = Joined((Verbatim(label), Prepared(part.prompt)), "  ")
                    question = with_options(prompt, [*map(Prepared, part.options)])
                    box = AnswerBox(self.answers.get(label, ""))
                    group = VerticalGroup(*opening, Words(question, classes="prompt"), box)
                    self._fields.append(_Field(label, part.kind, box, group))
                    opening = []
                    yield group
        yield KeyBar()

    def on_mount(self) -> None:
        self.relabel()
        self._resume()

    def show_answers(self, answers: dict[str, str]) -> None:
        """In place of those on the sheet."""
        self.answers = answers
        for field in self._fields:
            field.box.input.value = answers.get(field.label, "")
        self._show_count()
        self._resume()

    def _resume(self) -> None:
        """At the first blank, or else nowhere, so that typing on never spoils an answer."""
        blank = next((field for field in self._fields if not field.box.input.value.strip()), None)
        notes = [*self.notes(), *([] if blank else [say("sheet-full")])]
        self._notice.show(Joined(tuple(notes), "\n") if notes else None)
        self.set_focus(blank.box.input if blank else None, scroll_visible=False)
        if blank and blank is not self._fields[0]:
            self.call_after_refresh(self._go_to, blank)

    def relabel(self) -> None:
        super().relabel()
        for field in self._fields:
            field.box.ask(field.kind, say("type-answer"), say("nothing"))
        self._show_count()

    def _show_count(self) -> None:
        answered = sum(bool(text.strip()) for text in self.answers.values())
        self._count.show(Verbatim(f"{answered}/{len(self._fields)}"))

    def on_input_changed(self) -> None:
        typed = {field.label: field.box.input.value for field in self._fields}
        if any(text != self.answers.get(label, "") for label, text in typed.items()):
            self.answers = typed
            with self.warning_if_unsaved():
                self.keep()
            self._show_count()

    def action_go_on(self) -> None:
        """A binding acts at once, so keys that arrive in a burst each reach their own box."""
        if self.focused is self._fields[-1].box.input:
            self.call_after_refresh(self.action_hand_in)
        else:
            self.action_move(1)

    def action_move(self, step: int) -> None:
        place = next((n for n, f in enumerate(self._fields) if f.box.input is self.focused), -1)
        self._go_to(self._fields[min(max(place + step, 0), len(self._fields) - 1)])

    def _go_to(self, field: _Field) -> None:
        self.set_focus(field.box.input, scroll_visible=False)
        field.group.scroll_visible(animate=False, immediate=True)
        field.box.scroll_visible(animate=False, immediate=True)

    def action_hand_in(self) -> None:
        concerns = [
            Joined((Verbatim(field.label), found), "  ")
            for field in self._fields
            if (found := concern(field.kind, field.box.input.value))
        ]
        opening = say("sheet-concerns" if concerns else "sheet-ready")
        confirm = Confirm(
            Joined((opening, *concerns), "\n\n"),
            say("key-hand-in"),
            say("key-dismiss"),
            is_safe=not concerns,
        )
        self.app.push_screen(confirm, lambda agreed: self.hand_in() if agreed else None)
