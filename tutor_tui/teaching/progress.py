"""The student's history, in SQLite. A store that cannot be used is reported and left alone."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from exercises.variant import Variant, param_texts
from grader.text.messages import Phrase
from tutor_tui.teaching import say
from tutor_tui.teaching.dialogue import Act, Move
from tutor_tui.teaching.mastery import REMEMBERED_PARTS
from tutor_tui.teaching.reviewing import Review
from tutor_tui.teaching.schema import FORMAT, SCHEMA, upgrade

CLEAN_RUNS_TO_CLOSE = 2

_PATIENCE_SECONDS = 5

Result = TypeVar("Result")


class Turn(Struct, frozen=True):
    part: str
    edition: str
    """A digest of the part as it stood, to tell whether it has been edited since. It may be
    empty, where that cannot be told."""
    move: Move


class Sitting(Struct):
    """One variant, worked once."""

    id: int
    exercise: str
    """Its qualified id."""
    source: str
    settings: dict[str, str]
    turns: list[Turn] = []


class Progress:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.trouble: Phrase | None = None
        """Why this run's progress is not being saved, if it is not."""
        self._db = _connect(":memory:")
        try:
            self._open()
        except (OSError, sqlite3.Error) as error:
            self._carry_on_in_memory(error)

    def _open(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        db = _connect(self._path)
        # In one statement, since another tutor may be creating the tables just now.
        query = "SELECT user_version, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version"
        version, tables = db.execute(query).fetchone()
        if version > FORMAT:
            raise _Newer
        if not version and tables:
            raise sqlite3.DatabaseError("not a ssaem store")
        # From here on, what it holds is worth reading even if it cannot be written.
        self._db = db
        if not version:
            db.executescript(SCHEMA)
        if version == 1:
            upgrade(db)

    def _carry_on_in_memory(self, error: Exception) -> None:
        reason = "progress-newer" if isinstance(error, _Newer) else "progress-unusable"
        self.trouble = say(reason, path=self._path, cause=getattr(error, "strerror", None) or error)
        memory = _connect(":memory:")
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_READONLY"):
            self._db.backup(memory)
            upgrade(memory)
        memory.executescript(SCHEMA)
        self._db = memory

    def _run(self, work: Callable[[sqlite3.Connection], Result]) -> Result:
        """In one transaction."""
        try:
            with self._db:
                return work(self._db)
        except (sqlite3.Error, ValueError) as error:
            self._carry_on_in_memory(error)
            with self._db:
                return work(self._db)

    def last_sitting(self) -> Sitting | None:
        """An exam is not one to go back to."""

        def read(db: sqlite3.Connection) -> Sitting | None:
            query = "SELECT * FROM sittings WHERE NOT is_exam ORDER BY id DESC LIMIT 1"
            if not (row := db.execute(query).fetchone()):
                return None
            query = "SELECT part, edition, act, text FROM moves WHERE sitting = ? ORDER BY turn"
            rows = db.execute(query, row[:1])
            turns = [Turn(part, edition, Move(Act(act), text)) for part, edition, act, text in rows]
            id, exercise, params, _, source, orders = row
            return Sitting(id, exercise, source, json.loads(params) | json.loads(orders), turns)

        return self._run(read)

    def begin(
        self, variant: Variant, turns: Sequence[Turn] = (), *, is_exam: bool = False
    ) -> Sitting:
        exercise, source = variant.compiled.qualified_id, variant.compiled.source
        params, orders = json.dumps(param_texts(variant.params)), json.dumps(variant.orders)

        def write(db: sqlite3.Connection) -> Sitting:
            row = exercise, params, is_exam, source, orders
            id = db.execute("INSERT INTO sittings VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0
            for number, turn in enumerate(turns):
                _insert_turn(db, id, number, turn)
            return Sitting(id, exercise, source, variant.settings, list(turns))

        return self._run(write)

    def add_turn(self, sitting: Sitting, variant: Variant, turn: Turn) -> Sitting:
        """If another tutor has gone on with the sitting, this one branches off from it."""
        if self._run(lambda db: _insert_turn(db, sitting.id, len(sitting.turns), turn)):
            sitting.turns.append(turn)
            return sitting
        return self.begin(variant, [*sitting.turns, turn])

    def note_mistakes(self, sitting: Sitting, part: str, made: Iterable[str]) -> None:
        rows = [(sitting.exercise, part, id, sitting.id) for id in made]
        query = "INSERT OR REPLACE INTO mistakes VALUES (?, ?, ?, ?, 0)"
        if rows:
            self._run(lambda db: db.executemany(query, rows))

    def note_result(
        self,
        sitting: Sitting,
        part: str,
        score: float,
        avoided: Iterable[str],
        day: date,
        *,
        is_proof: bool,
    ) -> None:
        """Noting the same part of a sitting twice changes nothing."""
        rows = [(sitting.id, sitting.exercise, part, id, sitting.id) for id in avoided]

        def write(db: sqlite3.Connection) -> None:
            result = sitting.id, sitting.exercise, part, score, is_proof, day.isoformat()
            query = "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?)"
            if db.execute(query, result).rowcount:
                db.executemany(
                    "UPDATE mistakes SET clean_runs = clean_runs + 1, sitting = ?"
                    " WHERE exercise = ? AND part = ? AND id = ? AND sitting != ?",
                    rows,
                )

        self._run(write)

    def scores(self, exercise: str) -> list[float]:
        """The newest first."""
        query = "SELECT score FROM results WHERE exercise = ? ORDER BY id DESC LIMIT ?"
        return self._run(lambda db: [s for (s,) in db.execute(query, (exercise, REMEMBERED_PARTS))])

    def scores_in(self, sitting: Sitting) -> list[float]:
        query = "SELECT score FROM results WHERE sitting = ?"
        return self._run(lambda db: [score for (score,) in db.execute(query, [sitting.id])])

    def proven_parts(self, exercise: str) -> set[str]:
        """Those that have been solved unaided, on fresh numbers."""
        query = "SELECT DISTINCT part FROM results WHERE exercise = ? AND is_proof"
        return self._run(lambda db: {part for (part,) in db.execute(query, [exercise])})

    def has_seen_today(self, sitting: Sitting, part: str, day: date) -> bool:
        """The answer to this part, with these very numbers, in another sitting."""
        query = (
            "SELECT 1 FROM sittings AS now JOIN sittings AS other USING (exercise, params)"
            " JOIN results ON sitting = other.id WHERE now.id = ? AND part = ? AND at = ?"
        )
        given = sitting.id, part, day.isoformat()
        return self._run(lambda db: db.execute(query, given).fetchone() is not None)

    def reviews(self) -> dict[str, Review]:
        """By exercise, the soonest first."""
        query = "SELECT * FROM reviews ORDER BY due"
        return self._run(
            lambda db: {
                id: Review(date.fromisoformat(due), *rest) for id, due, *rest in db.execute(query)
            }
        )

    def plan_review(self, exercise: str, review: Review) -> None:
        row = exercise, review.due.isoformat(), review.card, review.sitting
        self._run(lambda db: db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?)", row))

    def closed_mistakes(self, exercise: str) -> list[tuple[str, str]]:
        """Each one's part and id."""
        query = "SELECT part, id FROM mistakes WHERE exercise = ? AND clean_runs >= ?"
        return self._run(lambda db: db.execute(query, (exercise, CLEAN_RUNS_TO_CLOSE)).fetchall())

    def open_mistakes(self, exercise: str) -> list[tuple[str, str, int]]:
        """Each one's part and id, and how many sittings ago it was last met."""
        query = (
            "SELECT part, id, (SELECT max(id) FROM sittings) - sitting"
            " FROM mistakes WHERE exercise = ? AND clean_runs < ?"
        )
        return self._run(lambda db: db.execute(query, (exercise, CLEAN_RUNS_TO_CLOSE)).fetchall())

    def has_met(self, exercise: str, params: dict[str, str] | None = None) -> bool:
        """This variant or, with no parameters, any."""
        query = "SELECT 1 FROM sittings WHERE exercise = :id AND (:any OR params = :params)"
        given = {"id": exercise, "any": params is None, "params": json.dumps(params)}
        return self._run(lambda db: db.execute(query, given).fetchone() is not None)


class _Newer(sqlite3.DatabaseError):
    pass


def _connect(path: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_PATIENCE_SECONDS, check_same_thread=False)


def _insert_turn(db: sqlite3.Connection, sitting: int, number: int, turn: Turn) -> bool:
    row = sitting, number, turn.part, turn.edition, turn.move.act.value, turn.move.text
    query = "INSERT OR IGNORE INTO moves VALUES (?, ?, ?, ?, ?, ?, CURRENT_TIMESTAMP)"
    return bool(db.execute(query, row).rowcount)
