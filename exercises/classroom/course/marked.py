"""A set's marks, cut down to what a term needs, and remembered until anything in the set changes.

Marking fourteen sets takes many seconds, and `grade` has just done it for most of them. It leaves
its marks in the set. A set that has changed since is marked again, and remembered in the course.
"""

from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import TypeAlias

from msgspec import Struct, json

from exercises.classroom import stored
from exercises.classroom.course.layout import MARKED
from exercises.classroom.keeping import digest, names_below
from exercises.classroom.marking.discovery import name_listed_mistakes
from exercises.classroom.marking.marks import Credit
from exercises.classroom.marking.outcome import Outcome, Record, State
from exercises.classroom.problem_set import ProblemSet
from exercises.files import named
from exercises.saving import replace_file
from grader import BadInput

Stamps: TypeAlias = list[tuple[str, int, int]]
"""Each file's name, size and time."""

_AS_GRADED = ".marked.json"
_BEARS_ON_NO_MARK = ("results/", "handouts/", ".lock", ".results.", _AS_GRADED, f".{_AS_GRADED}")


class MarkedSheet(Struct, frozen=True, omit_defaults=True):
    state: State = State.MISSING
    score: float | None = None
    has_blanks: bool = False
    mistakes: frozenset[str] = frozenset()
    is_under_way: bool = False
    """An attempt of theirs has not been handed in."""


class MarkedSet(stored.Stored, kw_only=True, tag="marked"):
    fingerprint: str
    sheets: dict[str, MarkedSheet]
    has_rows: bool
    has_nameless_row: bool
    """In review."""

    def sheet(self, student_id: str) -> MarkedSheet:
        return self.sheets.get(student_id, MarkedSheet())


def marked_set(folder: Path) -> tuple[ProblemSet, MarkedSet]:
    """It changes nothing in the set and takes no lock, so a review may go on meanwhile."""
    from exercises.classroom.grading import SetGrader  # noqa: PLC0415 - it leaves its marks here

    # Before anything is read, so that a change made from here on shows in the next run.
    files = file_stamps(folder)
    problem_set = ProblemSet.open(folder)
    fingerprint, path = (
        _fingerprint(problem_set, files),
        folder.parent / MARKED / f"{folder.name}.json",
    )
    if marked := _remembered(folder / _AS_GRADED, fingerprint) or _remembered(path, fingerprint):
        return problem_set, marked
    outcome = SetGrader(folder, problem_set).marked()
    name_listed_mistakes(outcome.records)
    marked = _cut_down(outcome, fingerprint)
    path.parent.mkdir(exist_ok=True)
    stored.save(path, marked)
    return problem_set, marked


def leave_marks(folder: Path, outcome: Outcome, files: Stamps) -> None:
    """`files` are as they were before the marking. If this fails, only time is lost."""
    with suppress(OSError):
        marked = _cut_down(outcome, _fingerprint(outcome.problem_set, files))
        replace_file(folder / _AS_GRADED, json.encode(marked))


def marks_left(folder: Path, problem_set: ProblemSet) -> MarkedSet | None:
    """By `grade`, if nothing has changed since."""
    return _remembered(folder / _AS_GRADED, _fingerprint(problem_set, file_stamps(folder)))


def _remembered(path: Path, fingerprint: str) -> MarkedSet | None:
    with suppress(BadInput):
        if (marked := stored.load(path, MarkedSet)).fingerprint == fingerprint:
            return marked
    return None


def _fingerprint(problem_set: ProblemSet, files: Stamps) -> str:
    return digest(json.encode([version("ssaem"), problem_set.deadline, files]))


def file_stamps(folder: Path) -> Stamps:
    stamps = []
    for name in names_below(folder, but=_BEARS_ON_NO_MARK):
        with suppress(FileNotFoundError):
            status = named(folder, name).stat()
            stamps.append((name, status.st_size, status.st_mtime_ns))
    return sorted(stamps)


def _cut_down(outcome: Outcome, fingerprint: str) -> MarkedSet:
    return MarkedSet(
        fingerprint=fingerprint,
        sheets={record.student.id: _sheet(record) for record in outcome.records},
        has_rows=any(record.rows for record in outcome.records),
        has_nameless_row=any(not held.suspects for held in outcome.held),
    )


def _sheet(record: Record) -> MarkedSheet:
    has_blanks = Credit.BLANK in [mark.credit for mark in record.marks]
    is_under_way = any(held.submission.is_unfinished for held in record.held)
    mistakes = frozenset(_mistakes(record))
    return MarkedSheet(record.state, record.score, has_blanks, mistakes, is_under_way)


def _mistakes(record: Record) -> Iterator[str]:
    for mark in record.marks:
        if mark.diagnosis.mistakes and mark.credit in {Credit.NONE, Credit.PARTIAL}:
            yield from mark.diagnosis.mistakes[:1]
