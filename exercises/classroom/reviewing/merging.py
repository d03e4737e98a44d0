"""Bringing in what was decided on a copy of a set or a course."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from exercises.classroom.course.layout import is_course, set_folders
from exercises.classroom.intake.inbox import Index
from exercises.classroom.journal import Journal
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.reviewing import say
from grader.errors import BadInput
from grader.text.messages import Phrase, some

_MOST_NAMED = 5


def sets_in(folder: Path) -> list[Path]:
    return set_folders(folder) if is_course(folder) else [folder]


def paired(folders: Sequence[Path], copies: Sequence[Path]) -> list[tuple[Path, Path]]:
    """Each copy of a set, after the set itself. Its folder may have been renamed."""
    ours = [(ProblemSet.open(folder).id, folder) for folder in folders]
    pairs = []
    for copy in (folder for given in copies for folder in sets_in(given)):
        set_id = ProblemSet.open(copy).id
        same = [folder for id, folder in ours if id == set_id]
        # Sets that were made with one seed for one class have one id.
        if len(same) > 1:
            same = [folder for folder in same if folder.name == copy.name]
        if not same:
            raise BadInput(say("not-a-copy", path=copy))
        pairs.append((same[0], copy))
    return pairs


def merge(folder: Path, copy: Path) -> Iterator[Phrase]:
    """The copy is only read. Merging again, or after an interruption, does no harm."""
    yield say("merged", count=Journal(folder).merge(Journal(copy)), path=copy)
    known = {source.digest for source in Index.of(folder).files}
    files = Index.of(copy).files
    if missing := [s.name for s in files if s.digest not in known and not s.is_withdrawn]:
        yield say("graded-only-there", path=copy, files=some(missing, _MOST_NAMED))
