"""A SQLite file that is open for one transaction at a time.

It has no write-ahead log, so between transactions it is one plain file, which may be copied, moved
or read from a shared folder like any other.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar, Self

from exercises import classroom
from exercises.classroom.online import say
from grader import BadInput

_PATIENCE_SECONDS = 20


class Database:
    """A subclass names its tables, and its methods are the ways to use them."""

    tables: ClassVar[tuple[str, ...]]
    format: ClassVar[int] = 1

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute

    @classmethod
    @contextmanager
    def writing(cls, path: Path) -> Iterator[Self]:
        """When the block ends, all of it is on the disk. If it raises, none is."""
        with cls._transaction(path, "BEGIN IMMEDIATE") as (connection, is_new):
            if is_new:
                for statement in (*cls.tables, f"PRAGMA user_version = {cls.format}"):
                    connection.execute(statement)
            yield cls(connection)

    @classmethod
    @contextmanager
    def reading(cls, path: Path) -> Iterator[Self | None]:
        """None if nothing was ever written."""
        if not path.exists():
            yield None
            return
        with cls._transaction(path, "BEGIN") as (connection, is_new):
            yield None if is_new else cls(connection)

    @classmethod
    @contextmanager
    def _transaction(cls, path: Path, begin: str) -> Iterator[tuple[sqlite3.Connection, bool]]:
        try:
            connection = sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)
            with closing(connection), connection:
                # A commit is the journal's removal, and so that too must reach the disk.
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute(begin)
                (version,) = connection.execute("PRAGMA user_version").fetchone()
                if version > cls.format:
                    raise BadInput(classroom.say("newer-format", path=path, version=version))
                yield connection, not version
        except sqlite3.Error as error:
            raise BadInput(say("database-unusable", path=path, cause=error)) from None
