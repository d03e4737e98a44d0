"""One row of a table, or one student's file."""

import hashlib
from typing import Literal, TypeAlias

from msgspec import Struct

DateOrder: TypeAlias = Literal["day-first", "month-first"]


class Options(Struct, omit_defaults=True):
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
    options: Options
    is_withdrawn: bool = False


class Who(Struct, frozen=True, gc=False):
    id: str = ""
    name: str = ""
    email: str = ""
    code: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.id, self.name, self.email, self.code))) or "?"


class Submission(Struct, gc=False):
    source: Source
    row: str
    who: Who
    questions: tuple[str, ...]
    """Those that it speaks for. A question with no column is not a blank answer."""
    texts: tuple[str, ...]
    time: str = ""
    dates: DateOrder | None = None
    is_ragged: bool = False
    """It has more cells than the header, so its answers may have slid sideways."""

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
