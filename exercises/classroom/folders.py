"""Folders that appear whole or not at all, and a set that one command changes at a time."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol, TypeVar

from filelock import FileLock, Timeout

from exercises.classroom import say
from exercises.classroom.problem_set import ProblemSet
from grader.errors import BadInput
from grader.text.messages import Phrase

Step = TypeVar("Step")


class Track(Protocol):
    """Shows how far a long run has come."""

    def __call__(self, steps: Sequence[Step], label: Phrase, /) -> Iterable[Step]: ...


def untracked(steps: Sequence[Step], label: Phrase, /) -> Iterable[Step]:
    return steps


@contextmanager
def changing(folder: Path) -> Iterator[ProblemSet]:
    """The set, held against other commands until the block ends."""
    if not folder.is_dir():
        raise BadInput(say("not-a-set", path=folder))
    try:
        with FileLock(folder / ".lock", timeout=0):
            yield ProblemSet.open(folder)
    except Timeout:
        raise BadInput(say("set-in-use", path=folder)) from None


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """An empty folder beside this one, gone afterwards unless it has been moved into place."""
    draft = folder.with_name(f".{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def swap_in(draft: Path, folder: Path) -> None:
    """Replace the folder, or leave it whole. Windows refuses while Excel has a file in it open."""
    old = folder.with_name(f".{folder.name}.old")
    if folder.exists():
        shutil.rmtree(old, ignore_errors=True)
    try:
        if folder.exists():
            folder.rename(old)
        draft.rename(folder)
    except PermissionError:
        raise BadInput(say("folder-in-use", path=folder)) from None
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
    shutil.rmtree(old, ignore_errors=True)
