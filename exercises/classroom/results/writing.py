"""Writes `results/` beside the old one, and then changes them over."""

import contextlib
import errno
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct

from exercises.classroom import stored
from exercises.classroom.addresses import take_addresses
from exercises.classroom.alongside import alongside
from exercises.classroom.folders import Track, drafting, swap_in, undo_half_swap, write_files
from exercises.classroom.keeping import Keeper, digest
from exercises.classroom.marking.discovery import studying
from exercises.classroom.marking.outcome import Outcome
from exercises.classroom.results import tables
from exercises.classroom.results.mailing import Mailing, as_text_file
from exercises.classroom.results.report import report
from exercises.classroom.tables.rereading import reread
from exercises.classroom.tables.writing import write_csv, write_xlsx
from exercises.files import named
from exercises.saving import failing_as, write_file
from grader.errors import BadInput
from grader.text.messages import Phrase

_LARGE_CLASS = 3_000
_POINTS = "points.json"
_FEEDBACK_FILE = re.compile(r"feedback/[\w-]+\.txt")
_OFFICE_LOCKS = ("~$", ".~lock")


class Points(stored.Stored, kw_only=True, tag="points"):
    """Kept so that the next run can say whose marks changed."""

    students: dict[str, list[float]] = {}


class Change(Struct):
    student: str
    before: float
    after: float | None


def write_results(
    folder: Path, outcome: Outcome, track: Track
) -> tuple[list[Change], list[Phrase]]:
    """Whose marks changed, and what became of the files that people had changed."""
    undo_half_swap(folder)
    notes = take_addresses(folder.parent, outcome.problem_set)
    marked = (record for record in outcome.records if record.marks)
    points = Points(students={r.student.id: [mark.points for mark in r.marks] for r in marked})
    changes = _changes(folder / _POINTS, points)
    keeper = Keeper(folder.parent, folder.name)
    keeper.written = keeper.written or _feedback_as_mailed(folder / "feedback.csv")
    with renewing(folder, keeper, {_POINTS: points}) as draft:
        _write_for_people(draft, outcome, keeper, track)
    return changes, [*notes, *keeper.notes]


@contextlib.contextmanager
def renewing(folder: Path, keeper: Keeper, ours: Mapping[str, stored.Stored]) -> Iterator[Path]:
    """A draft for people's files, which then replaces the folder. Nobody edits those in `ours`."""
    if folder.is_symlink():
        folder = folder.resolve()
    with drafting(folder) as draft:
        yield draft
        replaced = {*ours, *keeper.protect(draft, is_whole=True)}
        for name, file in ours.items():
            write_file(draft / name, stored.encode(file))
        if folder.exists():
            _carry_over(folder, draft, {os.fspath(named(folder, name)) for name in replaced})
        swap_in(draft, folder)


def _write_for_people(draft: Path, outcome: Outcome, keeper: Keeper, track: Track) -> None:
    """In a large class, what needs nothing more from this process is left to another."""
    header, rows = tables.gradebook_header(outcome), [*tables.gradebook(outcome)]
    is_large, mailing = len(rows) >= _LARGE_CLASS, Mailing(outcome, draft, keeper)
    workbook = partial(write_xlsx, draft / "gradebook.xlsx", header, rows, "results")
    with contextlib.ExitStack() as helpers:
        jobs = [helpers.enter_context(alongside(workbook, is_long=is_large))]
        with studying(outcome, track):
            write_csv(draft / "feedback.csv", mailing.rows(track))
            texts = partial(write_files, draft, mailing.texts)
            jobs.append(helpers.enter_context(alongside(texts, is_long=is_large)))
            keeper.drafted = {name: digest(text) for name, text in mailing.texts.items()}
        write_csv(draft / "gradebook.csv", [header, *rows])
        _write_lists(draft, outcome)
        write_file(draft / "report.html", as_text_file(report(outcome)))
        for finish in jobs:
            finish()


def _write_lists(draft: Path, outcome: Outcome) -> None:
    write_csv(draft / "lms.csv", tables.lms(outcome))
    write_csv(draft / "review.csv", tables.review_table(outcome))
    write_csv(draft / "superseded.csv", tables.set_aside(outcome))
    if outcome.alike:
        write_csv(draft / "alike.csv", tables.alike(outcome))


def _changes(path: Path, now: Points) -> list[Change]:
    before = Points()
    with contextlib.suppress(BadInput):
        before = stored.load(path, Points)
    return [
        Change(id, sum(points), sum(now.students[id]) if id in now.students else None)
        for id, points in before.students.items()
        if points != now.students.get(id)
    ]


def _feedback_as_mailed(path: Path) -> dict[str, str]:
    """0.1.0 kept no record of what it wrote, but this table holds each feedback file's text."""
    try:
        rows = reread(path)
    except BadInput:
        return {}
    pairs = (row[-2:] for row in rows if len(row) > 1 and _FEEDBACK_FILE.fullmatch(row[-1]))
    return {name: digest(as_text_file(text)) for text, name in pairs}


def _carry_over(old: Path, new: Path, replaced: set[str]) -> None:
    """Whatever the instructor saved among the results is theirs, at any depth."""
    if not os.access(old, os.W_OK):
        # A swap would get round the protection, and then be unable to clear up.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(old))
    new.mkdir(exist_ok=True)
    for entry in list(os.scandir(old)):
        if entry.is_dir(follow_symlinks=False):
            _carry_over(old / entry.name, new / entry.name, replaced)
        elif entry.path not in replaced and not entry.name.startswith(_OFFICE_LOCKS):
            with failing_as(old / entry.name):
                shutil.copy2(entry, new / entry.name, follow_symlinks=False)
