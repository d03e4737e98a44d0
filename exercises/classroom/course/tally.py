"""How each student stands with one set, as of now."""

from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from exercises.classroom.course.layout import name_of
from exercises.classroom.course.marked import MarkedSet, marked_set
from exercises.classroom.marking.outcome import State
from exercises.classroom.problem_set import Person, ProblemSet, Student
from grader.text.messages import Text


class Footing(StrEnum):
    """How one student stands with one set. Only the first two give a score."""

    MARKED = "marked"
    MISSED = "missed"
    PENDING = "pending"
    NOT_DUE = "not-due"
    NOT_GRADED = "not-graded"
    EXCUSED = "excused"
    NOT_ENROLLED = "not-enrolled"


class Work(Struct, frozen=True):
    footing: Footing
    score: float | None = None
    mistakes: frozenset[str] = frozenset()


class Tally(Struct):
    name: str
    due: datetime | None
    out_of: float
    is_open: bool
    people: list[Person]
    work: dict[str, Work]
    """By their ids in the set."""
    titles: dict[str, Text]
    """For each mistake, that of an exercise which lists it."""


def tally(folder: Path) -> Tally:
    problem_set, marked = marked_set(folder)
    deadline, students = problem_set.deadline, problem_set.students
    is_unclosed = _is_ahead(deadline.due) if deadline.due else _is_mostly_out(problem_set, marked)
    work = {}
    for student in students:
        last_moment, sheet = deadline.late_after(student.id), marked.sheet(student.id)
        footing = _footing(student, marked, _is_ahead(last_moment) if last_moment else is_unclosed)
        score = {Footing.MARKED: sheet.score, Footing.MISSED: 0.0}.get(footing)
        work[student.id] = Work(footing, score, sheet.mistakes)
    exercises = [problem.exercise for problem in problem_set.problems]
    return Tally(
        name=name_of(folder),
        due=deadline.due,
        out_of=problem_set.out_of,
        is_open=is_unclosed,
        people=[Person(id=s.id, name=s.name, email=s.email) for s in students],
        work=work,
        titles={m.id: e.title for e in exercises for part in e.parts for m in e.mistakes_of(part)},
    )


def is_open(folder: Path) -> bool:
    """Only a set with no due time has to be marked to know."""
    due = ProblemSet.open(folder).deadline.due
    return _is_ahead(due) if due else tally(folder).is_open


def _is_ahead(time: datetime) -> bool:
    return datetime.now(UTC) <= time


def _is_mostly_out(problem_set: ProblemSet, marked: MarkedSet) -> bool:
    sheets = (marked.sheet(s.id) for s in problem_set.students if s.is_expected)
    is_out = [sheet.state is State.MISSING or sheet.is_under_way for sheet in sheets]
    return not marked.has_rows or 2 * sum(is_out) > len(is_out)


def _footing(student: Student, marked: MarkedSet, has_time: bool) -> Footing:
    sheet = marked.sheet(student.id)
    if student.is_excused:
        return Footing.EXCUSED
    if sheet.state is State.PENDING:
        return Footing.NOT_DUE if has_time and sheet.is_under_way else Footing.PENDING
    if sheet.state is State.GRADED:
        may_go_on = has_time and sheet.has_blanks and not student.is_released
        return Footing.NOT_DUE if may_go_on else Footing.MARKED
    if student.is_dropped:
        return Footing.NOT_ENROLLED
    if has_time:
        return Footing.NOT_DUE
    # A row that names nobody may be theirs, and so may a download that nobody has graded yet.
    if marked.has_nameless_row:
        return Footing.PENDING
    return Footing.MISSED if marked.has_rows else Footing.NOT_GRADED
