"""The conversation about one variant: its parts in turn, the follow-ups, and the summary."""

from enum import StrEnum

from flint import fmpq
from msgspec import Struct

from exercises.variant import Variant
from grader.text.messages import Joined, Verbatim, printable
from tutor_tui import say
from tutor_tui.teaching.coaching import Coaching
from tutor_tui.teaching.lines import Line, Voice, line, teacher


class Act(StrEnum):
    ANSWER = "answer"
    HINT = "hint"
    SOLUTION = "solution"


class Move(Struct, frozen=True):
    """What the student did. The same moves on the same variant give the same conversation."""

    act: Act
    text: str = ""


class Dialogue:
    def __init__(self, variant: Variant, *, with_reading: bool = True) -> None:
        self.variant = variant
        self.finished: list[Coaching] = []
        self.coaching: Coaching | None = None
        """The part in hand. There is none once the exercise is over."""
        reading = variant.filled(variant.exercise.reading) if with_reading else None
        self.lines = [line(Voice.NOTE, reading)] if reading else []
        self.lines += self._next_part()

    def play(self, move: Move) -> list[Line]:
        """The lines that the move adds."""
        coaching = self.coaching
        if not coaching:
            return []
        if move.act is Act.ANSWER:
            said = [line(Voice.STUDENT, Verbatim(printable(move.text))), *coaching.hear(move.text)]
        else:
            reply = coaching.hint() if move.act is Act.HINT else coaching.solution()
            said = [line(Voice.STUDENT, say(f"ask-{move.act}")), *reply]
        if coaching.is_over:
            self.finished.append(coaching)
            said += self._next_part()
        self.lines += said
        return said

    def _next_part(self) -> list[Line]:
        remaining = self.variant.all_parts[len(self.finished) :]
        self.coaching = Coaching(remaining[0], self._wrong_values()) if remaining else None
        return self.coaching.open() if self.coaching else self._closing()

    def _wrong_values(self) -> dict[str, fmpq]:
        return {c.part.id: c.last_wrong_value for c in self.finished if c.last_wrong_value}

    def _closing(self) -> list[Line]:
        unseen = (c.part for c in self.finished if c.is_solved and not c.part.is_follow_up)
        solutions = [Joined((part.label, part.solution)) for part in unseen if part.part.solution]
        lines = [line(Voice.NOTE, solution) for solution in solutions]
        if summary := self.variant.filled(self.variant.exercise.summary):
            lines.append(teacher(say("to-sum-up"), summary))
        return lines
