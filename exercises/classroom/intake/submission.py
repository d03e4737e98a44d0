"""One row of a table, or one student's file."""

import hashlib
from collections.abc import Mapping
from datetime import datetime
from enum import IntEnum
from pathlib import PurePosixPath
from typing import Literal, TypeAlias

from msgspec import Struct

from exercises.classroom.intake.resaving import answer_key, id_key, time_key
from grader.text.messages import Phrase

DateOrder: TypeAlias = Literal["day-first", "month-first"]


class ReadingOptions(Struct, omit_defaults=True):
    """How the instructor said that a file is to be read."""

    columns: dict[str, str] = {}
    """A header or a column's number, and the question or role that it holds."""
    dates: DateOrder | None = None
    zone: str | None = None
    """Of the times that name none, or one that may stand for several."""
    handed_in: str | None = None
    """For the work that has no time: `on-time`, `late`, or a time in ISO 8601."""

    def over(self, earlier: "ReadingOptions") -> "ReadingOptions":
        """What was said of a file stands until something else is said."""
        return ReadingOptions(
            self.columns or earlier.columns,
            self.dates or earlier.dates,
            self.zone or earlier.zone,
            self.handed_in or earlier.handed_in,
        )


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

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.name).name

    @property
    def parcel(self) -> str:
        """The file, folder or zip that the instructor named."""
        return self.name.partition("/")[0]


class Sureness(IntEnum):
    """How hard a mark of identity is to get wrong, or to borrow."""

    NAME = 1
    ID = 2
    OWN = 3
    """A sheet code, a listed email or an LMS's word."""


class IdentityClaim(Struct, frozen=True, gc=False):
    """Something on a submission that says whose it is."""

    text: str
    students: frozenset[str]
    """The ids of all whom it fits."""
    sureness: Sureness


class Who(Struct, frozen=True, gc=False):
    id: str = ""
    name: str = ""
    email: str = ""
    code: str = ""
    others: tuple[str, ...] = ()
    """From further columns or lines of these kinds, such as a login beside the id."""
    filed_as: tuple[IdentityClaim, ...] = ()
    """What the names of its file and folders say."""

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "Who":
        id, name, email, code = (fields.get(f, "") for f in ("id", "name", "email", "code"))
        return cls(id, name, email, code)

    def __str__(self) -> str:
        fields = self.id, self.name, self.email, self.code, *self.others
        filed_as = (f"[{claim.text}]" for claim in self.filed_as)
        return " ".join(dict.fromkeys(filter(None, (*fields, *filed_as)))) or "?"

    @property
    def key(self) -> str:
        """The same once a spreadsheet has saved it."""
        fields = self.id, self.name, self.email, self.code, *self.others
        return " ".join(map(id_key, filter(None, (*fields, *(c.text for c in self.filed_as)))))


class Clock(Struct, frozen=True):
    """What a file shows about how to read its times."""

    dates: DateOrder | None = None
    zone: str | None = None


class FormerReading(Struct, frozen=True, gc=False):
    """How ssaem 0.1.0 read a submission, on which the names in its stored files depend."""

    whos: tuple[str, ...]
    """One for each way in which the class may have stood then."""
    texts: tuple[str, ...]


class Submission(Struct, gc=False):
    source: Source
    row: str
    who: Who
    questions: tuple[str, ...]
    """Those that it speaks for. A question with no column is not a blank answer."""
    texts: tuple[str, ...]
    time: str = ""
    started: str = ""
    clock: Clock = Clock()
    flaw: str | None = None
    """Why its answers cannot be trusted to stand where they were read."""
    refusal: Phrase | None = None
    """Why a file that was once taken in is now refused."""
    is_unfinished: bool = False
    """An attempt that was never handed in."""
    is_answer_file: bool = False
    """It speaks for the whole sheet, and its time is by the student's own clock."""
    is_online: bool = False
    """It speaks for the whole sheet, and its time is the server's."""
    lms_says_late: bool | None = None
    former: FormerReading | None = None

    @property
    def answers(self) -> dict[str, str]:
        return dict(zip(self.questions, self.texts, strict=True))

    @property
    def in_one_line(self) -> str:
        return " | ".join(map("{}: {}".format, self.questions, self.texts))

    @property
    def ref(self) -> str:
        """A short name that is the same in every download that holds this row, however saved."""
        time = time_key(self.time)
        texts = (answer_key(text, may_be_a_date=bool(time)) for text in self.texts)
        # Rows of nobody and no time have only their place to tell them apart.
        place = "" if time or self.who.key else self.place
        content = (*self.questions, *texts) if self.questions else (self.source.digest,)
        return self.ref_prefix + _digest(time, place, *content)[:5]

    @property
    def ref_prefix(self) -> str:
        """Quick to work out, so that a search for a few rows need not name them all."""
        return "r" + _digest(self.who.key)[:3]

    @property
    def place(self) -> str:
        return f"{self.source.name}:{self.row}" if self.row else self.source.name


class Parcel(Submission):
    """Stands in review for all the rows of some files, of which one question is asked."""

    @property
    def ref(self) -> str:
        return ""


class Contents(Struct):
    """Of one file."""

    submissions: list[Submission]
    mappings: list[Phrase] = []
    """For each table, how its columns were understood."""
    notices: list[Phrase] = []
    """On the sheets that were not read."""


def _digest(*texts: str) -> str:
    return hashlib.sha256("\0".join(texts).encode(errors="replace")).hexdigest()
