"""The conversation about one variant: its parts in turn, the follow-ups, and the summary."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from exercises.variant import Variant
from grader.maths.columns import as_float
from grader.text.messages import Joined, Verbatim, printable
from tutor_tui.teaching import say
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
    def __init__(
        self,
        variant: Variant,
        *,
        with_reading: bool = True,
        missed: Mapping[str, str] | None = None,
    ) -> None:
        """After an exam it covers only the parts `missed`, each from what was written there."""
        self.variant = variant
        self.parts = [part for part in variant.all_parts if not missed or part.id in missed]
        self._written = missed or {}
        self.finished: list[Coaching] = []
        self.coaching: Coaching | None = None
        """The part in hand. There is none once the exercise is over."""
        reading = variant.filled(variant.exercise.reading) if with_reading else None
        self.lines = [line(Voice.NOTE, reading)] if reading else []
        self.lines += self._next_part()

    @property
    def explorer_settings(self) -> dict[str, float]:
        """Where the exercise, or the part in hand, asks the explorer to open."""
        part = self.coaching.part if self.coaching else self.parts[0]
        formulas = self.variant.exercise.explorer | part.part.explorer
        return {name: as_float(part.scope.value(str(text))) for name, text in formulas.items()}

    def play(self, move: Move) -> list[Line]:
        """The lines that the move adds."""
        coaching = self.coaching
        if not coaching:
            return []
        if move.act is Act.ANSWER:
            said = _exchange(coaching, move.text)
        else:
            reply = coaching.hint() if move.act is Act.HINT else coaching.solution()
            said = [line(Voice.STUDENT, say(f"ask-{move.act}")), *reply]
        if coaching.is_over:
            self.finished.append(coaching)
            said += self._next_part()
        self.lines += said
        return said

    def _next_part(self) -> list[Line]:
        remaining = self.parts[len(self.finished) :]
        earlier = [value for coaching in self.finished for value in coaching.values_in_hand()]
        self.coaching = Coaching(remaining[0], earlier) if remaining else None
        if not self.coaching:
            return self._closing()
        written = self._written.get(self.coaching.part.id, "").strip()
        return self.coaching.open() + (_exchange(self.coaching, written) if written else [])

    def _closing(self) -> list[Line]:
        unseen = (c.part for c in self.finished if c.is_solved and not c.part.is_follow_up)
        solutions = [Joined((part.label, part.solution)) for part in unseen if part.part.solution]
        lines = [line(Voice.NOTE, solution) for solution in solutions]
        if summary := self.variant.filled(self.variant.exercise.summary):
            lines.append(teacher(say("to-sum-up"), summary))
        return lines


def _exchange(coaching: Coaching, answer: str) -> list[Line]:
    return [line(Voice.STUDENT, Verbatim(printable(answer))), *coaching.hear(answer)]
