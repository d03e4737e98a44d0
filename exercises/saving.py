"""Writing a file without ever leaving half of one, and saying which file when that fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def failing_as(path: Path) -> Iterator[None]:
    """A full disk names no file, and the name of a draft means nothing to anyone."""
    try:
        yield
    except OSError as error:
        error.filename = str(path)
        raise


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the file's place only once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
    try:
        with failing_as(path):
            yield draft
            with draft.open("ab") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def replace_file(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def write_file(path: Path, data: bytes) -> None:
    """For a folder that is itself a draft, where half a file does no harm."""
    with failing_as(path):
        path.write_bytes(data)
