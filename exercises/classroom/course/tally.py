"""One set, marked afresh and cut down to what a term needs of it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from exercises.classroom.grading import SetGrader
from exercises.classroom.marking.marks import Credit
from exercises.classroom.marking.outcome import Outcome, Record, State
from exercises.classroom.problem_set import Person, ProblemSet
from grader import Status
from grader.diagnosis.diagnosing import listed_in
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
    """It changes nothing and takes no lock, so the set may be under review meanwhile."""
    problem_set = ProblemSet.open(folder)
    outcome = SetGrader(folder, problem_set).marked()
    people = [Person(id=s.id, name=s.name, email=s.email) for s in problem_set.students]
    exercises = [problem.exercise for problem in problem_set.problems]
    titles = {m.id: e.title for e in exercises for part in e.parts for m in e.mistakes_of(part)}
    due = problem_set.deadline.due
    is_still_open = not _has_passed(due) if due else _is_mostly_out(outcome)
    work = dict(_work(outcome, is_still_open))
    return Tally(folder.name, due, problem_set.out_of, is_still_open, people, work, titles)


def is_open(folder: Path) -> bool:
    """Only a set with no due time has to be marked to know."""
    due = ProblemSet.open(folder).deadline.due
    return not _has_passed(due) if due else tally(folder).is_open


def _has_passed(time: datetime) -> bool:
    return datetime.now(UTC) > time


def _is_mostly_out(outcome: Outcome) -> bool:
    missing = sum(record.state is State.MISSING for record in outcome.records)
    return 2 * missing > len(outcome.records)


def _work(outcome: Outcome, is_set_open: bool) -> Iterator[tuple[str, Work]]:
    records = {record.student.id: record for record in outcome.records}
    absence = _footing_of_the_absent(outcome)
    for student in outcome.problem_set.students:
        record = records.get(student.id) or Record(student)
        last_moment = outcome.problem_set.deadline.late_after(student.id)
        has_time = not _has_passed(last_moment) if last_moment else is_set_open
        footing = _footing(record, absence, has_time)
        score = {Footing.MARKED: record.score, Footing.MISSED: 0.0}.get(footing)
        yield student.id, Work(footing, score, frozenset(_mistakes(record)))


def _footing_of_the_absent(outcome: Outcome) -> Footing:
    """A row that names nobody may be theirs, and so may a download that nobody has graded yet."""
    if any(not held.suspects for held in outcome.held):
        return Footing.PENDING
    return Footing.MISSED if any(record.rows for record in outcome.records) else Footing.NOT_GRADED


def _footing(record: Record, absence: Footing, has_time: bool) -> Footing:
    if record.student.is_excused:
        return Footing.EXCUSED
    if record.state is State.PENDING:
        return Footing.PENDING
    if record.state is State.GRADED:
        has_blanks = any(mark.credit is Credit.BLANK for mark in record.marks)
        return Footing.NOT_DUE if has_time and has_blanks else Footing.MARKED
    if record.student.is_dropped:
        return Footing.NOT_ENROLLED
    return Footing.NOT_DUE if has_time else absence


def _mistakes(record: Record) -> Iterator[str]:
    for mark in record.marks:
        if mark.verdict.status is Status.INCORRECT and mark.credit in {Credit.NONE, Credit.PARTIAL}:
            yield from listed_in(mark.posed.key, mark.verdict).mistakes[:1]
