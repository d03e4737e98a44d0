"""One student's sheet in one set."""

import asyncio
from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from exercises.classroom.course.members import Member
from exercises.classroom.due import DueTime, by_the_sets_clock, offset_of
from exercises.classroom.handout import HandoutProblem, handout_problem
from exercises.classroom.online.ledger import MarkQuery
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.document.template import document_of
from exercises.posed import PosedPart
from grader import Kind, Lang
from grader.text.messages import Phrase
from tutor_tui.web.served_set import Edition, ServedSet
from tutor_tui.web.set_marks import SetMarks


class OwnSheet(Struct, frozen=True):
    served: ServedSet
    edition: Edition
    student: Student

    @classmethod
    def of(cls, member: Member, served: ServedSet) -> "OwnSheet | None":
        edition = served.edition.value if served.is_there else None
        student = edition.students.get(member.id) if edition else None
        return cls(served, edition, student) if edition and student else None

    @property
    def problem_set(self) -> ProblemSet:
        return self.edition.problem_set

    @property
    def is_shown(self) -> bool:
        return self.student.is_released or not self.problem_set.is_hidden

    def problems(self, lang: Lang) -> list[HandoutProblem]:
        """As a handout has them, with no key. Before release, a page is made of nothing else."""
        variants = self.problem_set.variants(self.student)
        return [handout_problem(v, lambda text: {lang: document_of(text, lang)}) for v in variants]

    @property
    def kinds(self) -> dict[str, Kind]:
        """By question. They too hold no key, and are all that reading an answer takes."""
        known, id = self.edition.own_kinds, self.student.id
        if id not in known:
            choices = {label: posed.kind.for_students() for label, posed in self._choices()}
            known[id] = self.edition.kinds | choices
        return known[id]

    @property
    def options(self) -> dict[str, list[Phrase]]:
        """By question, for each that has any."""
        return {label: posed.options for label, posed in self._choices()}

    def _choices(self) -> Iterator[tuple[str, PosedPart]]:
        for part in self.problem_set.parts:
            if self.edition.kinds[part.label].is_picked:
                yield part.label, self.problem_set.variant(self.student, part.problem).part(part.id)

    async def marks(self) -> SetMarks:
        """Reading the set's submissions serves the whole class, so no link pays for it."""
        return await asyncio.to_thread(lambda: self.served.marks.value)

    async def queries(self) -> list[MarkQuery]:
        return await self.served.ledger.do(lambda ledger: ledger.queries(self.student.id))

    @property
    def due(self) -> DueTime | None:
        return DueTime.of(self.student.id, self.problem_set.deadline)

    @property
    def late_after(self) -> datetime | None:
        return self.problem_set.deadline.late_after(self.student.id)

    def is_late(self, time: datetime) -> bool:
        return self.late_after is not None and time > self.late_after

    def clock(self, time: datetime) -> str:
        local = by_the_sets_clock(time, self.problem_set.deadline)
        return f"{local:%Y-%m-%d %H:%M:%S} ({offset_of(local)})"
