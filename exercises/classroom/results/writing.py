"""Writes `results/` beside the old one, and then changes them over."""

import contextlib
import itertools
import shutil
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from exercises.classroom import say, stored
from exercises.classroom.folders import Track, drafting, swap_in
from exercises.classroom.marking.outcome import Outcome
from exercises.classroom.results import tables
from exercises.classroom.results.feedback import FeedbackWriter
from exercises.classroom.results.report import report
from exercises.classroom.tables.writing import Row, write_csv, write_xlsx
from exercises.files import named
from grader.errors import BadInput


class Points(stored.Stored, kw_only=True, tag="points"):
    """Kept so that the next run can say whose marks changed."""

    students: dict[str, list[float]] = {}


class Change(Struct):
    student: str
    before: float
    after: float | None


def write_results(folder: Path, outcome: Outcome, track: Track) -> list[Change]:
    marked = (record for record in outcome.records if record.marks)
    points = Points(students={r.student.id: [mark.points for mark in r.marks] for r in marked})
    changes = _changes(folder / "points.json", points)
    with drafting(folder) as draft:
        (draft / "points.json").write_bytes(stored.encode(points))
        header = tables.gradebook_header(outcome)
        write_csv(draft / "gradebook.csv", itertools.chain([header], tables.gradebook(outcome)))
        write_xlsx(draft / "gradebook.xlsx", header, tables.gradebook(outcome), "results")
        write_csv(draft / "lms.csv", tables.lms(outcome))
        write_csv(draft / "review.csv", tables.review_table(outcome))
        write_csv(draft / "superseded.csv", tables.set_aside(outcome))
        write_csv(draft / "feedback.csv", _feedback(draft / "feedback", outcome, track))
        (draft / "report.html").write_text(report(outcome), encoding="utf-8")
        _keep_strangers(folder, draft)
        swap_in(draft, folder)
    return changes


def _changes(path: Path, now: Points) -> list[Change]:
    before = Points()
    with contextlib.suppress(BadInput):
        before = stored.load(path, Points)
    return [
        Change(id, sum(points), sum(now.students[id]) if id in now.students else None)
        for id, points in before.students.items()
        if points != now.students.get(id)
    ]


def _feedback(folder: Path, outcome: Outcome, track: Track) -> Iterator[Row]:
    """Writes each student's file, and gives their row of the mail-merge table."""
    folder.mkdir()
    feedback, out_of = FeedbackWriter(outcome.problem_set), outcome.problem_set.out_of
    yield "email", "name", "student_id", "state", "score", "out_of", "feedback", "file"
    for record in track([r for r in outcome.records if r.marks], say("writing-feedback")):
        student, text = record.student, feedback(record)
        name = f"{student.file_stem}.txt"
        named(folder, name).write_text(text, encoding="utf-8")
        who = student.email, student.name, student.id
        yield *who, record.state, record.score, out_of, text, f"{folder.name}/{name}"


def _keep_strangers(old: Path, new: Path) -> None:
    """Whatever the instructor saved among the results is theirs."""
    for path in old.iterdir() if old.is_dir() else ():
        if not (new / path.name).exists() and not path.name.startswith(("~$", ".~lock")):
            (shutil.copytree if path.is_dir() else shutil.copy2)(path, new / path.name)
