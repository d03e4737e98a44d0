"""The tutor in plain lines, for screen readers and pipes."""

import sys
from collections.abc import Callable

import click

from exercises.library.lesson import Lesson
from exercises.variant import full_title
from grader import BadInput
from grader.text.messages import Joined, Phrase, Verbatim, printable, together
from tutor_tui.cli import say
from tutor_tui.cli.framework import Run
from tutor_tui.cli.lesson import in_lines
from tutor_tui.teaching.lines import Heard, Line, Reply, Voice, teacher
from tutor_tui.teaching.session import Session
from tutor_tui.teaching.typed import ACTS, COMMANDS, move_for, typed_command, typed_page


class PlainTutor:
    def __init__(self, run: Run, session: Session, *, as_json: bool) -> None:
        self._run, self._session, self._as_json = run, session, as_json
        self._announced: object = None
        self._commands: dict[str, Callable[[], list[Line]]] = {
            "help": self._help,
            "lesson": self._lesson,
            "new_variant": session.new_variant,
            "warm_up": session.warm_up,
            "exercises": self._exercises,
            "app.language": self._switch_language,
            "app.quit": lambda: [teacher(session.farewell)],
        }

    def converse(self) -> None:
        self._print(None, self._with_heading(self._session.opening))
        for typed in sys.stdin:
            action = typed_command(typed.strip())
            try:
                reply = self._reply_to(typed.strip(), action)
            except BadInput as error:
                reply = Reply(Heard.COMMAND, [teacher(error.message)])
            lines = [line for line in reply.lines if line.voice is not Voice.STUDENT]
            self._print(reply, self._with_heading(lines))
            if action == "app.quit":
                return
        if not self._as_json:
            self._run.print(self._session.farewell)

    def _reply_to(self, text: str, action: str | None) -> Reply:
        session = self._session
        if action and action not in ACTS:
            return Reply(Heard.COMMAND, self._commands.get(action, self._needs_the_screen)())
        if name := typed_page(text):
            return Reply(Heard.COMMAND, self._lesson(name))
        if text.startswith("open ") and text[5:].strip() in session.learner.library.files:
            return Reply(Heard.COMMAND, session.start(text[5:].strip()))
        if move := move_for(text, session.dialogue, action):
            return session.play(move)
        coaching = session.dialogue.coaching
        return Reply(Heard.COMMAND, coaching.open() if coaching else session.go_on())

    def _with_heading(self, lines: list[Line]) -> list[Phrase | None]:
        """What the screen would show above the conversation."""
        dialogue, phrases = self._session.dialogue, [line.phrase for line in lines]
        is_new, self._announced = self._announced is not dialogue, dialogue
        heading = [dialogue.variant.title, dialogue.variant.story] if is_new else []
        return [*heading, *phrases, None if dialogue.coaching else self._session.up_next]

    def _print(self, reply: Reply | None, phrases: list[Phrase | None]) -> None:
        says, dialogue = together(*phrases, separator="\n"), self._session.dialogue
        if not self._as_json:
            click.echo(printable(says.text(self._run.lang)) + "\n")
            return
        self._run.print_json(
            {
                "says": says,
                "heard": reply and reply.heard,
                "part": dialogue.coaching and dialogue.coaching.part.id,
                "status": reply and reply.status,
                "mistake": reply and reply.mistake,
                "misses": dialogue.misses,
            }
        )

    def _help(self) -> list[Line]:
        actions = (*ACTS, *self._commands)
        words = ", ".join(COMMANDS[action][self._run.lang == "ko"] for action in actions)
        return [teacher(say("plain-help", words=words))]

    def _lesson(self, name: str | None = None) -> list[Line]:
        lesson = Lesson(self._session.learner.library)
        source = self._session.dialogue.variant.compiled.source
        page = lesson.named(name) if name else lesson.page_for(source)
        is_last = page.number == len(lesson.files)
        onward = [] if is_last else [teacher(say("plain-next-page", number=page.number + 1))]
        return [teacher(in_lines(page, opener="open")), *onward]

    def _exercises(self) -> list[Line]:
        rows = (
            Joined(
                (
                    Verbatim(f"{skill.id}:"),
                    full_title(skill.exercise),
                    Verbatim(f"{skill.chance:.0%}" * skill.is_tried),
                )
            )
            for skill in self._session.learner.skills()
        )
        return [*map(teacher, rows), teacher(say("plain-open"))]

    def _switch_language(self) -> list[Line]:
        settings = self._run.store.settings()
        settings.lang = self._run.chosen = "ko" if self._run.lang == "en" else "en"
        self._run.store.remember(settings)
        coaching = self._session.dialogue.coaching
        return coaching.open() if coaching else []

    def _needs_the_screen(self) -> list[Line]:
        return [teacher(say("plain-needs-screen"))]
