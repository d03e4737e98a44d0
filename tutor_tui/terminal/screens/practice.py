"""The tutor's main screen: the problem above, the conversation below."""

import asyncio
from collections.abc import Callable, Mapping

from textual import work
from textual.app import ComposeResult
from textual.containers import HorizontalGroup, VerticalScroll
from textual.widgets import Input

from exercises.document.plain import in_brief
from exercises.document.template import document_of
from exercises.library.lesson import Lesson
from grader import BadInput
from grader.text.messages import Joined, Phrase, Verbatim, numbered, together
from tutor_tui import say
from tutor_tui.teaching.dialogue import Act, Dialogue, Move
from tutor_tui.teaching.lines import Line, Voice, line
from tutor_tui.teaching.session import Session
from tutor_tui.teaching.typed import COMMANDS, move_for, typed_command, typed_page
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language
from tutor_tui.terminal.widgets.answer_box import AnswerBox
from tutor_tui.terminal.widgets.conversation import Conversation
from tutor_tui.terminal.widgets.key_bar import KeyBar


class PracticeScreen(LocalisedScreen[None]):
    HELP_TEXT = Joined((say("help-talking"), say("help-notation")), "\n\n")
    TYPED_COMMANDS = COMMANDS
    BINDINGS = [
        key("f1", "help"),
        key("f2", "hint"),
        key("f3", "solution"),
        key("f4", "new_variant"),
        key("f5", "exercises"),
        key("f6", "app.language"),
        key("f7", "explore"),
        key("f8", "lesson"),
        key("f9", "app.switch_theme", show=False),
        key("up", "recall(-1)", show=False),
        key("down", "recall(1)", show=False),
        key("pageup", "turn_page(-1)", show=False),
        key("pagedown", "turn_page(1)", show=False),
        key("shift+up", "scroll_problem(-1)", show=False),
        key("shift+down", "scroll_problem(1)", show=False),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._turn = asyncio.Lock()
        self._history: list[str] = []
        self._recalled = 0
        self._draft = ""

    @property
    def farewell(self) -> Phrase:
        return self.session.farewell

    def compose(self) -> ComposeResult:
        self._title, self._marks = Words(classes="title"), Words(classes="marks")
        self._story, self._prompt = Words(), Words(classes="prompt")
        self._problem = VerticalScroll(self._story, id="problem", can_focus=False)
        self._problem.border_subtitle = "Shift+↑↓"
        self.conversation = Conversation(language(self))
        self._box = AnswerBox(takes_talk=True)
        yield HorizontalGroup(self._title, self._marks, classes="bar")
        yield self._problem
        yield self._prompt
        yield self.conversation
        yield self._box
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_focus(self._box.input)
        self.conversation.restart(self.session.opening)
        self._show_state()
        for measure in ("scroll_y", "virtual_size"):
            self.watch(self.conversation, measure, self._show_more)

    def _show_more(self) -> None:
        title = say("more-below").text(language(self)) if self.conversation.has_more_below else None
        if title != self._box.border_title:
            self._box.border_title = title

    def on_conversation_settled(self) -> None:
        """The question stands above the conversation only while it is out of sight there."""
        if coaching := self.session.dialogue.coaching:
            part = coaching.part
            # A side question may have numbered options of its own.
            options = numbered(part.options) if coaching.key is part.key else []
            room = self.conversation.size.height + self._prompt.size.height
            is_in_sight = all(self.conversation.shows(p, room) for p in (part.prompt, *options))
            asked = together(None if part.is_follow_up else part.label, part.prompt)
            whole = document_of(Joined((asked, *options), "  "), language(self))
            self._prompt.show(None if is_in_sight else Verbatim(in_brief(whole)))

    def relabel(self) -> None:
        super().relabel()
        self._show_state()
        self.call_after_refresh(self.conversation.redraw, language(self))

    def _show_state(self) -> None:
        dialogue = self.session.dialogue
        variant, coaching = dialogue.variant, dialogue.coaching
        self._title.show(variant.title)
        self._marks.show(_marks(dialogue))
        self._story.show(variant.story)
        self._problem.set_class(not self._story.is_prose, "-tall")
        if coaching:
            self._box.ask(coaching.key.kind, say("type-answer"), say("idle-answering"))
        else:
            self._prompt.show(self.session.up_next)
            self._box.ask(None, say("type-to-go-on"), say("idle-finished"))

    async def on_input_submitted(self, event: Input.Submitted) -> None:
        text = event.value.strip()
        event.input.clear()
        if text and text not in self._history[-1:]:
            self._history.append(text)
        self._recalled = len(self._history)
        if action := typed_command(text):
            await self.run_action(action)
        elif name := typed_page(text):
            self.action_lesson(name)
        elif not text and self.conversation.has_more_below:
            self.action_turn_page(1)
        elif not text and not self.session.dialogue.coaching:
            self._change(self.session.go_on)
        elif move_for(text, self.session.dialogue):
            self._take_turn(lambda: self._reply_to(text), restarts=False)

    def _reply_to(self, text: str) -> list[Line]:
        """An Enter that had to wait its turn must not open the next part's solution."""
        move = move_for(text, self.session.dialogue)
        return self.session.play(move).lines if move else []

    def _play(self, move: Move) -> None:
        self._take_turn(lambda: self.session.play(move).lines, restarts=False)

    def _change(self, start: Callable[[], list[Line]]) -> None:
        self._take_turn(start, restarts=True)

    @work(group="teacher")
    async def _take_turn(self, turn: Callable[[], list[Line]], *, restarts: bool) -> None:
        """Off the drawing thread, and in the order asked."""
        async with self._turn:
            try:
                lines = await asyncio.to_thread(turn)
            except BadInput as error:
                lines, restarts = [line(Voice.NOTE, error.message)], False
            self._show_state()
            (self.conversation.restart if restarts else self.conversation.add)(lines)

    def action_hint(self) -> None:
        self._play(Move(Act.HINT))

    def action_solution(self) -> None:
        self._play(Move(Act.STEP))

    def action_whole_solution(self) -> None:
        self._play(Move(Act.SOLUTION))

    def action_new_variant(self) -> None:
        self._change(self.session.new_variant)

    def action_warm_up(self) -> None:
        self._change(self.session.warm_up)

    def action_exercises(self) -> None:
        from tutor_tui.terminal.screens.exercises import ExerciseList  # noqa: PLC0415

        def start(source: str | None) -> None:
            if source:
                self._change(lambda: self.session.start(source))

        self.app.push_screen(ExerciseList(self.session.learner), start)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The explorer is of one subject."""
        return action != "explore" or self.session.can_explore

    def action_explore(self) -> None:
        self._explore(self.session.dialogue.explorer_settings)

    def _explore(self, settings: Mapping[str, float]) -> None:
        from tutor_tui.terminal.explorer.screen import ExplorerScreen  # noqa: PLC0415

        if self.session.dialogue.coaching:
            self._play(Move(Act.EXPLORE))
        self.app.push_screen(ExplorerScreen(settings))

    def action_lesson(self, name: str | None = None) -> None:
        from tutor_tui.terminal.screens.lesson import LessonScreen  # noqa: PLC0415

        dialogue, lesson = self.session.dialogue, Lesson(self.session.learner.library)
        in_hand = dialogue.variant.compiled.source

        def start(source: str | None) -> None:
            if source and not (source == in_hand and dialogue.coaching):
                self._change(lambda: self.session.start(source))

        try:
            page = lesson.named(name) if name else lesson.page_for(in_hand)
            self.app.push_screen(LessonScreen(lesson.pages(), page.number, self._explore), start)
        except BadInput as error:
            self.conversation.add([line(Voice.NOTE, error.message)])

    def action_recall(self, step: int) -> None:
        box = self._box.input
        if self._recalled == len(self._history):
            self._draft = box.value
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        box.value = [*self._history, self._draft][self._recalled]
        box.cursor_position = len(box.value)

    def action_turn_page(self, step: int) -> None:
        self.conversation.scroll_relative(
            y=step * (self.conversation.size.height - 1), animate=False
        )

    def action_scroll_problem(self, step: int) -> None:
        self._problem.scroll_relative(y=step, animate=False, immediate=True)


def _marks(dialogue: Dialogue) -> Phrase:
    """One mark for each part: solved, shown, or still to come."""
    done = ["✓" if coaching.attempts.is_solved else "–" for coaching in dialogue.finished]
    return Verbatim(" ".join(done + ["·"] * (len(dialogue.parts) - len(done))))
