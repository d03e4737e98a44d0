"""A set's `online.sqlite`: every hand-in, each student's draft, and their queries."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct, json

from exercises.classroom.online.database import Database

LEDGER_FILE = "online.sqlite"


class SavedSheet(Struct, frozen=True):
    """A student's answers at one moment, by the server's clock."""

    number: int
    student: str
    at: datetime
    is_handed_in: bool
    answers: dict[str, str]
    """By question, without the blank ones."""


class MarkQuery(Struct, frozen=True):
    """A student's request that one mark be looked at again."""

    number: int
    student: str
    at: datetime
    question: str
    text: str

    @property
    def ref(self) -> str:
        return f"q{self.number}"


class Ledger(Database):
    tables = (
        "CREATE TABLE sheets (number INTEGER PRIMARY KEY AUTOINCREMENT,"
        " student TEXT, at REAL, is_handed_in INTEGER, answers TEXT)",
        "CREATE INDEX sheets_by_student ON sheets (student)",
        "CREATE TABLE queries (number INTEGER PRIMARY KEY,"
        " student TEXT, at REAL, question TEXT, text TEXT)",
    )

    def all_sheets(self) -> list[SavedSheet]:
        """In the order in which they came."""
        return _sheets(self._sql("SELECT * FROM sheets ORDER BY number"))

    def latest(self, student: str, *, handed_in: bool = False) -> SavedSheet | None:
        query = (
            "SELECT * FROM sheets WHERE student = ? AND is_handed_in >= ?"
            " ORDER BY number DESC LIMIT 1"
        )
        return next(iter(_sheets(self._sql(query, (student, handed_in)))), None)

    def count_of_hand_ins(self, student: str) -> int:
        query = "SELECT count(*) FROM sheets WHERE student = ? AND is_handed_in"
        return int(self._sql(query, [student]).fetchone()[0])

    def keep(
        self,
        student: str,
        answers: Mapping[str, str],
        at: datetime,
        late_after: datetime | None,
        *,
        is_handed_in: bool,
    ) -> None:
        """It replaces their draft, but what was saved in time stays beside what comes late."""
        spared_until = late_after.timestamp() if late_after and at > late_after else 0
        query = "DELETE FROM sheets WHERE student = ? AND NOT is_handed_in AND at > ?"
        self._sql(query, (student, spared_until))
        row = student, at.timestamp(), is_handed_in, json.encode(answers).decode()
        self._sql("INSERT INTO sheets VALUES (NULL, ?, ?, ?, ?)", row)

    def queries(self, student: str | None = None) -> list[MarkQuery]:
        query = "SELECT * FROM queries WHERE student = coalesce(?, student) ORDER BY number"
        rows = self._sql(query, [student])
        return [MarkQuery(number, who, _moment(at), *rest) for number, who, at, *rest in rows]

    def add_query(self, student: str, at: datetime, question: str, text: str) -> None:
        row = student, at.timestamp(), question, text
        self._sql("INSERT INTO queries VALUES (NULL, ?, ?, ?, ?)", row)


def _sheets(rows: Iterable[Any]) -> list[SavedSheet]:
    return [
        SavedSheet(number, student, _moment(at), bool(is_handed_in), json.decode(answers))
        for number, student, at, is_handed_in, answers in rows
    ]


def _moment(timestamp: float) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
