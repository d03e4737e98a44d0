"""The one way in which a decision is made, by a command or on the screen."""

import math
from datetime import UTC, datetime

from msgspec import Struct, structs

from exercises.classroom.decisions import Decision, Override, Paper, Ruling
from exercises.classroom.intake.submission import Submission
from exercises.classroom.marking.outcome import Record
from exercises.classroom.online.ledger import MarkQuery
from exercises.classroom.problem_set import SheetPart, Student
from exercises.classroom.reviewing import say
from grader.errors import BadInput
from grader.text.messages import printable


class Marker(Struct, frozen=True):
    """Whoever decides. A decision counts once it is in the set's journal."""

    name: str

    def gives_points(
        self, record: Record, part: SheetPart, points: float, reason: str, *, is_final: bool
    ) -> Override:
        if not (math.isfinite(points) and 0 <= points <= part.points):
            raise BadInput(say("bad-points", question=part.label, most=f"{part.points:g}"))
        override = self._override(record, part, reason)
        return structs.replace(override, points=abs(points), is_final=is_final)

    def reads(self, record: Record, part: SheetPart, reading: str) -> Override:
        return structs.replace(self._override(record, part, ""), reading=reading)

    def rules(self, row: Submission | MarkQuery, owner: Student | None, reason: str = "") -> Ruling:
        """That the row counts as this student's or, with no student, not at all."""
        student = owner.id if owner else None
        return Ruling(
            row=row.ref, student=student, naming=2, reason=_tidy(reason), by=self.name, at=_now()
        )

    def types_in(self, student: Student, answers: dict[str, str], *, is_late: bool) -> Paper:
        answers = {question: text.strip() for question, text in answers.items()}
        return Paper(student=student.id, answers=answers, is_late=is_late, by=self.name, at=_now())

    def upholds(self, decision: Decision) -> Decision:
        return structs.replace(decision, by=self.name, at=_now())

    def _override(self, record: Record, part: SheetPart, reason: str) -> Override:
        return Override(
            student=record.student.id,
            question=part.label,
            text=next((mark.text.strip() for mark in record.marks if mark.part is part), ""),
            reason=_tidy(reason),
            by=self.name,
            at=_now(),
        )


def _tidy(reason: str) -> str:
    return printable(reason.strip())


def _now() -> datetime:
    return datetime.now(UTC)
