"""The review, one case at a time. It only shows and asks: the sitting decides."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import OptionList

from exercises.classroom.problem_set import Student
from exercises.classroom.results.explanation import explanation
from exercises.classroom.reviewing.cases import Settlement, Typing
from exercises.classroom.reviewing.finding import sheet_named
from exercises.classroom.reviewing.open_set import OpenSet
from exercises.classroom.reviewing.paper import PaperSheet
from exercises.classroom.reviewing.sitting import ReviewSitting
from grader import BadInput
from grader.text.messages import Phrase, Verbatim, together
from tutor_tui import say
from tutor_tui.terminal.localised import LocalisedScreen, Words, key
from tutor_tui.terminal.review.case_view import NUMBERED, CaseView
from tutor_tui.terminal.review.line import AskingLine
from tutor_tui.terminal.review.pages import ExplanationScreen, PaperScreen
from tutor_tui.terminal.widgets.key_bar import KeyBar

_TYPINGS = {
    "retype": Typing.READING,
    "give_points": Typing.POINTS,
    "assign": Typing.OWNER,
    "reply": Typing.REPLY,
}
_WHILE_TYPING = {"help", "close_line", "scroll_answer", "scroll_problem"}


class ReviewScreen(LocalisedScreen[None]):
    AUTO_FOCUS = ""
    HELP_TEXT = say("help-review")
    # No letters: under a Korean input method they would not arrive.
    BINDINGS = [
        key("f1", "help"),
        key("f2", "retype"),
        key("f2", "assign"),
        key("f3", "give_points"),
        key("f4,ctrl+z", "undo"),
        key("f5", "explain"),
        key("f6", "app.language"),
        key("f7", "paper"),
        key("f8", "reply"),
        key("f8", "regroup"),
        key("f9", "app.switch_theme", show=False),
        key("enter", "take", show=False),
        *(key(str(number), f"take_number({number})", show=False) for number in NUMBERED),
        key("plus", "shortcut('+')", show=False),
        key("slash", "shortcut('/')", show=False),
        key("0", "shortcut('0')", show=False),
        key("up", "highlight(-1)", show=False),
        key("down", "highlight(1)", show=False),
        key("left", "skip(-1)", show=False),
        key("right", "skip(1)", show=False),
        key("pageup", "scroll_answer(-1)", show=False),
        key("pagedown", "scroll_answer(1)", show=False),
        key("shift+up", "scroll_problem(-1)", show=False),
        key("shift+down", "scroll_problem(1)", show=False),
        key("escape", "close_line", show=False),
    ]

    def __init__(self, sitting: ReviewSitting) -> None:
        super().__init__()
        self._sitting = sitting
        self._title, self._count = Words(classes="title"), Words(classes="marks")
        self._view, self._line = CaseView(), AskingLine(self._show_keys)
        self._keys = Words(classes="line aside")
        self._actions_shown: list[bool] = []

    def compose(self) -> ComposeResult:
        yield HorizontalGroup(self._title, self._count, classes="bar")
        yield from (self._view, self._line, self._keys, KeyBar())

    def on_mount(self) -> None:
        self._line.tell(say("review-by", name=self._sitting.marker.name))
        self._show_case()

    def relabel(self) -> None:
        super().relabel()
        self._show_case()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        case = self._sitting.case
        if self._line.is_open:
            return action in _WHILE_TYPING
        if action in _TYPINGS:
            return bool(case and _TYPINGS[action] in case.interpreters)
        if action == "regroup":
            return not self.check_action("reply", ())
        return action != "close_line"

    def _show_case(self) -> None:
        sitting, case = self._sitting, self._sitting.case
        self._view.show(case)
        self._title.show(
            say("review-title", set=case.open_set.folder.name, case=case.title) if case else None
        )
        self._count.show(_progress(sitting))
        self._show_keys()

    def _show_keys(self) -> None:
        case = self._sitting.case
        kind = "answer" if case and case.question else "row" if case and case.shortcuts else None
        kind = "line" if self._line.is_open else kind
        self._keys.show(say(f"keys-for-{kind}" if kind else "nothing"))
        # The footer is slow to draw, and seldom changes.
        actions = [self.check_action(action, ()) for action in (*_TYPINGS, "undo")]
        if actions != self._actions_shown:
            self._actions_shown = actions
            self.refresh_bindings()

    @contextmanager
    def _moving_on(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            failure = say("review-unsaved", path=error.filename, cause=error.strerror)
            self._line.tell(failure, is_refusal=True)
        except BadInput as error:
            self._line.tell(error.message, is_refusal=True)
        self._show_case()

    def _settle(self, settlement: Settlement) -> None:
        if case := self._sitting.case:
            with self._moving_on():
                self._line.tell(self._sitting.settle(case.open_set, settlement))

    def action_take(self) -> None:
        if self._view.list.highlighted is not None:
            self._settle(self._view.offers[self._view.list.highlighted])

    def action_take_number(self, number: int) -> None:
        if number <= len(self._view.offers):
            self._settle(self._view.offers[number - 1])
        elif self._sitting.case:
            self._line.tell(say("no-such-offer", number=number), is_refusal=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if not self._line.is_open:
            self.action_take_number(event.option_index + 1)

    def action_shortcut(self, sign: str) -> None:
        if (case := self._sitting.case) and sign in case.shortcuts:
            self._settle(case.shortcuts[sign])

    def action_retype(self) -> None:
        self._ask_for(Typing.READING)

    def action_give_points(self) -> None:
        self._ask_for(Typing.POINTS)

    def action_assign(self) -> None:
        self._ask_for(Typing.OWNER)

    def action_reply(self) -> None:
        self._ask_for(Typing.REPLY)

    def _ask_for(self, typing: Typing) -> None:
        def read(text: str) -> tuple[Phrase, Callable[[], object]]:
            settlement = interpret(text)
            return settlement.label, partial(self._settle, settlement)

        if case := self._sitting.case:
            interpret = case.interpreters[typing]
            self._line.ask(say(f"ask-{typing}"), read, case.opening_text(typing))

    def action_close_line(self) -> None:
        self._line.close()

    def action_undo(self) -> None:
        with self._moving_on():
            self._line.tell(self._sitting.undo())

    def action_skip(self, step: int) -> None:
        with self._moving_on():
            self._sitting.skip(step)

    def action_regroup(self) -> None:
        with self._moving_on():
            self._sitting.regroup()

    def action_explain(self) -> None:
        def read(text: str) -> tuple[Phrase, Callable[[], object]]:
            open_set, student = sheet_named(
                text, self._sitting.sets, case.open_set if case else None
            )
            return Verbatim(f"{student.id} {student.name}"), partial(
                self._explain, open_set, student
            )

        case = self._sitting.case
        suggestion = case.students[0].id if case and case.students else ""
        self._line.ask(say("ask-student"), read, suggestion)

    def _explain(self, open_set: OpenSet, student: Student) -> None:
        lines = explanation(open_set.grader.record(student.id), open_set.problem_set)
        self.app.push_screen(ExplanationScreen([*lines]))

    def action_paper(self) -> None:
        def read(text: str) -> tuple[Phrase, Callable[[], object]]:
            sheet = self._sitting.paper_sheet(text)
            return sheet.title, partial(self._type_in, sheet)

        self._line.ask(say("ask-sheet"), read)

    def _type_in(self, sheet: PaperSheet) -> None:
        def save() -> None:
            self._line.tell(self._sitting.hand_in(sheet))
            self._show_case()

        self.app.push_screen(PaperScreen(sheet, save))

    def action_highlight(self, step: int) -> None:
        offers = self._view.list
        (offers.action_cursor_down if step > 0 else offers.action_cursor_up)()

    def action_scroll_answer(self, step: int) -> None:
        self._view.answer.scroll_relative(y=step * 3, animate=False)

    def action_scroll_problem(self, step: int) -> None:
        self._view.problem.scroll_relative(y=step, animate=False)


def _progress(sitting: ReviewSitting) -> Phrase | None:
    if not (case := sitting.case):
        return None
    return together(
        say("review-conflicts", count=sitting.conflicts) if sitting.conflicts else None,
        say("review-alike", count=case.size) if case.size > 1 else None,
        say("review-count", position=sitting.position + 1, count=len(sitting.waiting)),
    )
