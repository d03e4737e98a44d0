"""A set's marks, cut down to what a term needs, and remembered until anything in the set changes.

Marking fourteen sets takes many seconds, and in a usual week only one of them has changed.
"""

from collections.abc import Iterator
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from msgspec import Struct, json

from exercises.classroom import stored
from exercises.classroom.course.layout import MARKED
from exercises.classroom.grading import SetGrader
from exercises.classroom.keeping import digest, names_below
from exercises.classroom.marking.marks import Credit
from exercises.classroom.marking.outcome import Outcome, Record, State
from exercises.classroom.problem_set import ProblemSet
from exercises.files import named
from grader import BadInput, Status
from grader.diagnosis.diagnosing import listed_in

_BEARS_ON_NO_MARK = ("results/", "handouts/", ".lock", ".results.")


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
    # Before anything is read, so that a change made from here on shows in the next run.
    files = sorted(_file_stamps(folder))
    problem_set = ProblemSet.open(folder)
    fingerprint = digest(json.encode([version("ssaem"), problem_set.deadline, files]))
    path = folder.parent / MARKED / f"{folder.name}.json"
    with suppress(BadInput):
        if (remembered := stored.load(path, MarkedSet)).fingerprint == fingerprint:
            return problem_set, remembered
    marked = _cut_down(SetGrader(folder, problem_set).marked(), fingerprint)
    path.parent.mkdir(exist_ok=True)
    stored.save(path, marked)
    return problem_set, marked


def _file_stamps(folder: Path) -> Iterator[tuple[str, int, int]]:
    for name in names_below(folder):
        if not name.startswith(_BEARS_ON_NO_MARK):
            with suppress(FileNotFoundError):
                status = named(folder, name).stat()
                yield name, status.st_size, status.st_mtime_ns


def _cut_down(outcome: Outcome, fingerprint: str) -> MarkedSet:
    return MarkedSet(
        fingerprint=fingerprint,
        sheets={record.student.id: _sheet(record) for record in outcome.records},
        has_rows=any(record.rows for record in outcome.records),
        has_nameless_row=any(not held.suspects for held in outcome.held),
    )


def _sheet(record: Record) -> MarkedSheet:
    has_blanks = any(mark.credit is Credit.BLANK for mark in record.marks)
    is_under_way = any(held.submission.is_unfinished for held in record.held)
    mistakes = frozenset(_mistakes(record))
    return MarkedSheet(record.state, record.score, has_blanks, mistakes, is_under_way)


def _mistakes(record: Record) -> Iterator[str]:
    for mark in record.marks:
        if mark.verdict.status is Status.INCORRECT and mark.credit in {Credit.NONE, Credit.PARTIAL}:
            yield from listed_in(mark.posed.key, mark.verdict).mistakes[:1]
