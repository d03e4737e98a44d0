"""Rewrites files of a set that is out, where people may have changed them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from exercises import classroom
from exercises.classroom import stored
from exercises.classroom.addresses import take_addresses
from exercises.classroom.folders import Track, changing, drafting, move_files, untracked
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.keeping import RECORD, Keeper, names_below
from exercises.classroom.making import say
from exercises.classroom.making.deriving import derive_all
from exercises.classroom.making.publishing import HANDOUTS, Publisher
from exercises.classroom.problem_set import SET_FILE, ProblemSet
from exercises.files import named
from grader.text.messages import Phrase


@contextmanager
def republishing(problem_set: ProblemSet, folder: Path, track: Track) -> Iterator[Publisher]:
    """Nothing moves until all is written, and `set.json` last: until then the set is as it was."""
    with drafting(folder, within=folder) as draft:
        publisher = Publisher(problem_set, draft, track, with_pdfs=_has_pdfs(problem_set, folder))
        yield publisher
        keeper = Keeper(folder)
        keeper.protect(draft)
        publisher.notes += keeper.notes
        names = sorted({*names_below(draft)} - {RECORD})
        derive_all(problem_set)
        stored.save(draft / SET_FILE, problem_set)
        move_files([*names, RECORD, SET_FILE], draft, folder)


def _has_pdfs(problem_set: ProblemSet, folder: Path) -> bool:
    """The solutions may well have been taken somewhere safer."""
    sheet = f"{HANDOUTS}/{problem_set.students[0].file_stem}.pdf"
    return any(named(folder, name).exists() for name in ("solutions.pdf", "print.pdf", sheet))


def republish_due(folder: Path, student_id: str | None, track: Track = untracked) -> list[Phrase]:
    """Bring all that gives the due time up to date: for the class, or after one's extension."""
    with changing(folder) as problem_set:
        notes, students = take_addresses(folder, problem_set), problem_set.students
        with republishing(problem_set, folder, track) as publisher:
            students = [ClassIndex(students).student(student_id)] if student_id else students
            publisher.sheets(students)
    notes += [classroom.say("due-after-release")] * any(student.is_released for student in students)
    return [say("due-republished"), *notes, *publisher.warnings]
