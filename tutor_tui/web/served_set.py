"""One set of the course that is served, and one student's sheet in it."""

import threading
from collections import defaultdict
from datetime import datetime
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from exercises.classroom.course import layout
from exercises.classroom.course.course import Course
from exercises.classroom.course.members import Member
from exercises.classroom.decisions import Decision
from exercises.classroom.due import DueTime, by_the_sets_clock, offset_of
from exercises.classroom.grading import SetGrader, graded_from
from exercises.classroom.handout import Handout, HandoutMaker, in_full
from exercises.classroom.marking.outcome import Record
from exercises.classroom.online.ledger import LEDGER_FILE, Ledger
from exercises.classroom.problem_set import SET_FILE, ProblemSet, Student
from tutor_tui.web.clerk import Clerk
from tutor_tui.web.watching import Report, Watched


def course_files(folder: Path) -> list[Path]:
    return [folder / layout.SETTINGS_FILE, folder / layout.MEMBERS_FILE]


class Edition:
    """A set as it was when its files last changed."""

    def __init__(self, folder: Path) -> None:
        course, self.problem_set = Course.open(folder.parent), ProblemSet.open(folder)
        members = course.members.among(self.problem_set.students)
        self.students = {members[s.id].id: s for s in self.problem_set.students if s.id in members}
        """By their ids in the course."""
        self.handouts = HandoutMaker(self.problem_set, in_full)

    @cached_property
    def unreleased(self) -> dict[str, set[tuple[str, ...]]]:
        """By exercise, the parameters on each sheet whose keys are not out."""
        waiting = [student for student in self.problem_set.enrolled if not student.is_released]
        dealt: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for place, compiled in enumerate(self.problem_set.compiled if waiting else ()):
            names = sorted(compiled.grid.names)
            for student in waiting:
                dealt[compiled.exercise.id].add(tuple(student.numbers[place][n] for n in names))
        return dealt


class SetMarks:
    """Each student is marked when they first look."""

    def __init__(self, folder: Path, problem_set: ProblemSet) -> None:
        grader = SetGrader(folder, problem_set)
        self.decisions: list[Decision] = grader.journal.standing
        self._assessor, self._marking = grader.assessor(), threading.Lock()
        self._records: dict[str, Record] = {}

    def record(self, student: Student) -> Record:
        with self._marking:
            if student.id not in self._records:
                self._records[student.id] = self._assessor.record(student.id)
            return self._records[student.id]


class ServedSet:
    def __init__(self, folder: Path, report: Report) -> None:
        self.name = layout.name_of(folder)
        self.ledger = Clerk(Ledger, folder / LEDGER_FILE)
        self._file = folder / SET_FILE
        files = [self._file, *course_files(folder.parent)]
        self.edition = Watched(files, lambda: Edition(folder), report)
        files = [*files, *graded_from(folder)]
        self.senders = Watched(
            files, lambda: SetGrader(folder, self.edition.value.problem_set).senders(), report
        )
        """Those whose work has come by another way."""
        self.marks = Watched(
            [*files, folder / LEDGER_FILE],
            lambda: SetMarks(folder, self.edition.value.problem_set),
            report,
        )

    def sheet_of(self, member: Member) -> "OwnSheet | None":
        if not self._file.exists():
            return None
        edition = self.edition.value
        student = edition.students.get(member.id)
        return OwnSheet(self, edition, student) if student else None


class OwnSheet(Struct, frozen=True):
    served: ServedSet
    edition: Edition
    student: Student

    @property
    def problem_set(self) -> ProblemSet:
        return self.edition.problem_set

    @property
    def is_shown(self) -> bool:
        return self.student.is_released or not self.problem_set.is_hidden

    @property
    def handout(self) -> Handout:
        """It holds no key, and is all that a page is made of before release."""
        return self.edition.handouts(self.student)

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
