"""A marked rehearsal: each question with the student's answer and the right one."""

from msgspec import Struct

from exercises.classroom.marking.marks import Credit
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader.text.messages import Phrase, Verbatim, together
from tutor_tui import say


class ScoredPart(Struct, frozen=True):
    part: PosedPart
    written: str
    credit: Credit
    share: float

    @property
    def counts(self) -> bool:
        """Nobody is there to mark a written answer."""
        return not self.part.kind.is_marked_by_a_person

    @property
    def is_missed(self) -> bool:
        return self.counts and self.share < 1

    @property
    def students_answer(self) -> Phrase:
        written = Verbatim(self.written) if self.written.strip() else say("exam-blank")
        why = f"exam-credit-{self.credit}" if self.counts else "exam-not-scored"
        reason = say(why, share=f"{self.share:.0%}") if why in say.entries else None
        return together(say("exam-yours", answer=written), reason)

    @property
    def right_answer(self) -> Phrase:
        if not self.counts:
            return say("exam-model", answer=self.part.solution)
        return say("exam-right", answer=self.part.answer)


class ScoredProblem(Struct, frozen=True):
    variant: Variant
    parts: list[ScoredPart]

    @property
    def missed(self) -> dict[str, str]:
        return {one.part.id: one.written for one in self.parts if one.is_missed}


class Score(Struct, frozen=True):
    problems: list[ScoredProblem]

    @property
    def total(self) -> Phrase:
        shares = [part.share for problem in self.problems for part in problem.parts if part.counts]
        return say("exam-score", score=f"{sum(shares):g}", out_of=len(shares))

    @property
    def is_perfect(self) -> bool:
        return not any(problem.missed for problem in self.problems)
