"""The conversation about one variant: its parts in turn, the follow-ups, and the summary."""

from collections.abc import Mapping
from enum import StrEnum
from itertools import takewhile

from msgspec import Struct, structs

from exercises.library import Library
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader.maths.columns import as_float
from grader.text.messages import Joined, Verbatim, printable
from tutor_tui.teaching import say
from tutor_tui.teaching.attempts import Attempts
from tutor_tui.teaching.coaching import Coaching
from tutor_tui.teaching.lines import Heard, Line, Reply, Voice, line, teacher


class Act(StrEnum):
    ANSWER = "answer"
    HINT = "hint"
    STEP = "step"
    """The solution's next step."""
    SOLUTION = "solution"
    """All that is left of it."""
    EXPLORE = "explore"


class Move(Struct, frozen=True):
    """What the student did. The same moves on the same variant give the same conversation."""

    act: Act
    text: str = ""


class Dialogue:
    def __init__(
        self,
        variant: Variant,
        library: Library,
        *,
        with_reading: bool = True,
        with_explorer: bool = True,
        missed: Mapping[str, str] | None = None,
    ) -> None:
        """After a rehearsal it covers only the parts `missed`, each from what was written there."""
        self.variant, self._library = variant, library
        self.parts = [part for part in variant.all_parts if not missed or part.id in missed]
        self._written, self._with_explorer = missed or {}, with_explorer
        self.finished: list[Coaching] = []
        self.coaching: Coaching | None = None
        """The part in hand. There is none once the exercise is over."""
        self._reading = variant.filled(variant.exercise.reading)
        self.lines = [line(Voice.NOTE, self._reading)] if self._reading and with_reading else []
        self.lines += self._next_part()

    @property
    def misses(self) -> int:
        return sum(c.attempts.misses for c in (*self.finished, self.coaching) if c)

    @property
    def is_between_steps(self) -> bool:
        """Of the solution to the part in hand."""
        return bool(self.coaching and self.coaching.attempts.solution.is_opened)

    @property
    def explorer_settings(self) -> dict[str, float]:
        """Where the exercise, or the part in hand, asks the explorer to open."""
        part = self.coaching.part if self.coaching else self.parts[0]
        formulas = self.variant.exercise.explorer | part.part.explorer
        return {name: as_float(part.scope.value(str(text))) for name, text in formulas.items()}

    def play(self, move: Move) -> Reply:
        """Its lines open with the student's own."""
        coaching = self.coaching
        if not coaching:
            return Reply(Heard.CHAT, [])
        if move.act is Act.ANSWER:
            reply = coaching.hear(move.text)
            reply = structs.replace(reply, lines=[_quoted(move.text), *reply.lines])
        elif move.act is Act.EXPLORE:
            reply = Reply(Heard.COMMAND, coaching.attempts.look_at_the_explorer())
        else:
            reply = Reply(Heard.COMMAND, _help(coaching.attempts, move.act))
        self.lines += reply.lines
        onward = self.finish_part() if coaching.attempts.is_over else []
        return structs.replace(reply, lines=reply.lines + onward)

    def finish_part(self) -> list[Line]:
        self.finished += filter(None, [self.coaching])
        is_invited = self._with_explorer and self.coaching and self.coaching.part.part.explore
        lines = [line(Voice.NOTE, say("invite-explorer"))] if is_invited else []
        lines += self._next_part()
        self.lines += lines
        return lines

    def _next_part(self) -> list[Line]:
        remaining = self.parts[len(self.finished) :]
        if not remaining:
            self.coaching = None
            return self._closing()
        earlier = [value for done in self.finished for value in done.attempts.values_in_hand()]
        background = self.finished[-1].part.solution if self.finished else self._reading
        coaching = self.coaching = Coaching(remaining[0], self._library, earlier, background)
        written = self._written.get(coaching.part.id, "").strip()
        lines = [*self._passed_over(coaching.part), *coaching.open()]
        if not written:
            return lines
        lines += [
            line(Voice.NOTE, say("you-wrote")),
            _quoted(written),
            *coaching.go_over(written).lines,
        ]
        if not coaching.attempts.is_over:
            return lines
        # What a sheet could not read, the teacher may.
        self.finished.append(coaching)
        return lines + self._next_part()

    def _passed_over(self, part: PosedPart) -> list[Line]:
        """The parts just before it that the talk leaves out, on which it may build."""
        before = reversed(self.variant.all_parts[: self.variant.all_parts.index(part)])
        passed = [*takewhile(lambda other: other not in self.parts, before)][::-1]
        return [
            line(Voice.NOTE, other.label, other.prompt, say("was-right", answer=other.answer))
            for other in passed
        ]

    def _closing(self) -> list[Line]:
        solved = (c.part for c in self.finished if c.attempts.is_solved)
        unseen = (p for p in solved if not (p.is_follow_up or p.kind.is_marked_by_a_person))
        solutions = [Joined((part.label, part.solution)) for part in unseen if part.part.solution]
        lines = [line(Voice.NOTE, solution) for solution in solutions]
        if summary := self.variant.filled(self.variant.exercise.summary):
            lines.append(teacher(say("to-sum-up"), summary))
        return lines


def _help(attempts: Attempts, act: Act) -> list[Line]:
    is_first = act is Act.STEP and not attempts.solution.is_opened
    request = line(Voice.STUDENT, say("ask-first-step" if is_first else f"ask-{act}"))
    if act is Act.HINT:
        return [request, *attempts.hint()]
    return [request, *attempts.show_solution(whole=act is Act.SOLUTION)]


def _quoted(text: str) -> Line:
    return line(Voice.STUDENT, Verbatim(printable(text)))
