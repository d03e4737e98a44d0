"""Folders that appear whole or not at all, and a set that one command changes at a time."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Protocol, TypeVar

from filelock import FileLock, Timeout

from exercises.classroom import say
from exercises.classroom.problem_set import ProblemSet
from exercises.files import named
from exercises.saving import failing_as, write_file
from grader.errors import BadInput
from grader.text.messages import Phrase

Step = TypeVar("Step")


class Track(Protocol):
    """Shows how far a long run has come."""

    def __call__(self, steps: Sequence[Step], label: Phrase, /) -> Iterable[Step]: ...


def untracked(steps: Sequence[Step], label: Phrase, /) -> Iterable[Step]:
    return steps


@contextmanager
def held(lock: Path, guarded: Path, if_taken: Phrase) -> Iterator[None]:
    """The system lets go when the process ends, so a crash leaves nothing locked."""
    with ExitStack() as stack:
        with failing_as(guarded):
            try:
                stack.enter_context(FileLock(lock, timeout=0))
            except Timeout:
                raise BadInput(if_taken) from None
        yield


@contextmanager
def changing(folder: Path) -> Iterator[ProblemSet]:
    """The set, held against other commands until the block ends."""
    if not folder.is_dir():
        raise BadInput(say("not-a-set", path=folder))
    with held(folder / ".lock", folder, say("set-in-use", path=folder)):
        yield ProblemSet.open(folder)


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    """Holds the name of a set that is not there yet."""
    lock = folder.with_name(f".{folder.name}.lock")
    with ExitStack() as afterwards, held(lock, folder, say("set-in-use", path=folder)):
        afterwards.callback(lock.unlink, missing_ok=True)
        yield


@contextmanager
def drafting(folder: Path, within: Path | None = None) -> Iterator[Path]:
    """An empty folder, beside this one by default, gone afterwards unless moved into place.

    Only one command may draft for a folder at a time. A failure names the file that was meant.
    """
    draft = (within or folder.parent) / f".{folder.name}.draft"
    shutil.rmtree(draft, ignore_errors=True)
    try:
        draft.mkdir()
        yield draft
    except OSError as error:
        if error.filename and Path(error.filename).is_relative_to(draft):
            error.filename = str(folder / Path(error.filename).relative_to(draft))
        raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def write_files(draft: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        write_file(named(draft, name), data)


def move_files(names: Sequence[str], draft: Path, folder: Path) -> None:
    """In this order. Each is either the old file or the new one, whatever happens."""
    for name in names:
        path = named(folder, name)
        path.parent.mkdir(exist_ok=True)
        named(draft, name).replace(path)


def _former(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.old")


def undo_half_swap(folder: Path) -> None:
    """A run that was killed between the two steps of a swap has left the folder out of sight."""
    if _former(folder).exists() and not folder.exists():
        _former(folder).rename(folder)


def swap_in(draft: Path, folder: Path) -> None:
    """Replace the folder, or leave it whole. Windows refuses while Excel has a file in it open."""
    old = _former(folder)
    shutil.rmtree(old, ignore_errors=True)
    try:
        if folder.exists():
            folder.rename(old)
        draft.rename(folder)
    except PermissionError:
        raise BadInput(say("folder-in-use", path=folder)) from None
    finally:
        undo_half_swap(folder)
    shutil.rmtree(old, ignore_errors=True)
