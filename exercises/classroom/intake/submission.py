"""One row of a table, or one student's file."""

import hashlib
from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct

DateOrder: TypeAlias = Literal["day-first", "month-first"]


class ReadingOptions(Struct, omit_defaults=True):
    """How the instructor said that a file is to be read."""

    columns: dict[str, str] = {}
    """A header or a column's number, and the question or role that it holds."""
    dates: DateOrder | None = None


class Source(Struct, omit_defaults=True):
    """A file that was handed to `grade`."""

    name: str
    copy: str
    """Its name in `submissions/`."""
    digest: str
    batch: int
    """Which run of `grade` brought it."""
    received: datetime
    options: ReadingOptions
    is_withdrawn: bool = False
    is_refused: bool = False
    """It cannot be read, and is kept because its name shows whose work it is."""


class Who(Struct, frozen=True, gc=False):
    id: str = ""
    name: str = ""
    email: str = ""
    code: str = ""
    filed_as: str = ""
    """The id or name in its file's name."""

    def __str__(self) -> str:
        filed_as = self.filed_as and f"[{self.filed_as}]"
        return " ".join(filter(None, (self.id, self.name, self.email, self.code, filed_as))) or "?"


class Submission(Struct, gc=False):
    source: Source
    row: str
    who: Who
    questions: tuple[str, ...]
    """Those that it speaks for. A question with no column is not a blank answer."""
    texts: tuple[str, ...]
    time: str = ""
    dates: DateOrder | None = None
    flaw: str | None = None
    """Why its answers cannot be trusted to stand where they were read."""

    @property
    def in_one_line(self) -> str:
        return " | ".join(map("{}: {}".format, self.questions, self.texts))

    @property
    def ref(self) -> str:
        """A short name that is the same in every download that holds this row."""
        content = "\0".join((str(self.who), self.time, *self.questions, *self.texts))
        return "r" + hashlib.sha256(content.encode(errors="replace")).hexdigest()[:8]

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.row}" if self.row else self.source.name
