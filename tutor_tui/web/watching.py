"""What was read from some files, and is read again once one of them changes."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Generic, TypeAlias, TypeVar

from grader import BadInput
from grader.text.messages import Phrase

Value = TypeVar("Value")
Report: TypeAlias = Callable[[Phrase], None]
"""Tells the instructor, and never a student."""


class Watched(Generic[Value]):
    """A slip in a file that is being edited is reported, and the class goes on as before it."""

    def __init__(self, paths: Sequence[Path], load: Callable[[], Value], report: Report) -> None:
        self._paths, self._load, self._report = [*map(os.fspath, paths)], load, report
        self._loading = threading.Lock()
        self._stamps: object = None
        self._value: Value | None = None

    @property
    def value(self) -> Value:
        """Raises `BadInput` if the files have never been fit to read."""
        with self._loading:
            stamps = [*map(_stamp, self._paths)]
            if self._value is None:
                self._value = self._load()
            elif stamps != self._stamps:
                try:
                    self._value = self._load()
                except BadInput as error:
                    self._report(error.message)
            self._stamps = stamps
            return self._value


def _stamp(path: str) -> tuple[int, int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - at every key of every student
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
