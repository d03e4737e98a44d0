"""`decisions/`: one file for each act of deciding, which is never changed or removed.

So nobody needs a lock, and two copies of a set are merged by putting their files together. An act
names those that it knowingly overrules. Two that do not know of each other both stand.
"""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import json

from exercises.classroom import stored
from exercises.classroom.decisions import Decision, Override, Ruling, Subject
from exercises.classroom.keeping import digest

DECISIONS = "decisions"


class JournalEntry(stored.Stored, kw_only=True, tag="decision"):
    """What one key or one command did, to however many identical cases."""

    id: str
    by: str
    at: datetime
    decisions: list[Decision] = []
    overrules: list[str] = []
    undoes: str | None = None


class _OldDecisions(stored.Stored, kw_only=True, tag="decisions"):
    """`decisions.json`, which 0.1.0 wrote. Of two decisions on one thing, the later holds."""

    overrides: list[Override] = []
    rulings: list[Ruling] = []


class Journal:
    """It knows of other people's entries as they were when it last caught up."""

    def __init__(self, set_folder: Path) -> None:
        self._folder = set_folder / DECISIONS
        self.entries: dict[str, JournalEntry] = {}
        self._files_read: set[str] = set()
        self._undone: set[str] = set()
        self._about: defaultdict[Subject, dict[str, Decision]] = defaultdict(dict)
        self._standing: dict[Subject, list[Decision]] = {}
        self._read_old(set_folder / "decisions.json")
        self.catch_up()

    @property
    def standing(self) -> list[Decision]:
        """Those that are neither overruled nor undone."""
        return [decision for rivals in self._standing.values() for decision in rivals]

    def on(self, subject: Subject) -> Sequence[Decision]:
        return self._standing.get(subject, ())

    def is_in_force(self, entry: JournalEntry) -> bool:
        return bool(entry.decisions) and entry.id not in self._undone

    def catch_up(self) -> None:
        for name in sorted({*self._file_names()} - self._files_read):
            self._take(stored.load(self._folder / name, JournalEntry))
            self._files_read.add(name)

    def record(self, by: str, decisions: Sequence[Decision]) -> JournalEntry:
        entry = self._overruling(_fresh_entry(by), decisions)
        self._write(entry)
        return entry

    def undo(self, by: str, regretted: JournalEntry) -> None:
        entry = _fresh_entry(by)
        entry.undoes = regretted.id
        self._write(entry)

    def merge(self, other: "Journal") -> int:
        """Takes in the entries that only the other has, and counts them."""
        news = [entry for id, entry in other.entries.items() if id not in self.entries]
        for entry in news:
            self._write(entry)
        return len(news)

    def _file_names(self) -> Iterator[str]:
        """A hidden file is a draft, or the system's own."""
        with suppress(FileNotFoundError):
            names = os.listdir(self._folder)  # noqa: PTH208 - thousands, after each key
            yield from (name for name in names if name.endswith(".json") and name[0] != ".")

    def _read_old(self, path: Path) -> None:
        old = stored.load(path, _OldDecisions) if path.exists() else _OldDecisions()
        for decisions in (old.overrides, old.rulings):
            # An id stands for the list so far, and so is the same in every copy of the set.
            id = ""
            for decision in decisions:
                id = digest(
                    id.encode() + json.encode([decision.subject, decision.at, decision.reason])
                )
                entry = JournalEntry(id=id, by=decision.by, at=decision.at)
                self._take(self._overruling(entry, [decision]))

    def _overruling(self, entry: JournalEntry, decisions: Sequence[Decision]) -> JournalEntry:
        known = {id for decision in decisions for id in self._about.get(decision.subject, ())}
        entry.decisions, entry.overrules = [*decisions], sorted(known)
        return entry

    def _write(self, entry: JournalEntry) -> None:
        name = f"{entry.at:%Y%m%d-%H%M%S}-{digest(entry.id.encode())[:12]}.json"
        self._folder.mkdir(exist_ok=True)
        stored.save(self._folder / name, entry)
        self._files_read.add(name)
        self._take(entry)

    def _take(self, entry: JournalEntry) -> None:
        """Entries may come in any order, and more than once."""
        self.entries[entry.id] = entry
        for decision in entry.decisions:
            self._about[decision.subject][entry.id] = decision
        if entry.undoes:
            self._undone.add(entry.undoes)
        for decision in self.entries.get(entry.undoes or "", entry).decisions:
            self._standing[decision.subject] = self._unchallenged(decision.subject)

    def _unchallenged(self, subject: Subject) -> list[Decision]:
        live = {id: d for id, d in self._about[subject].items() if id not in self._undone}
        overruled = {earlier for id in live for earlier in self.entries[id].overrules}
        return sorted((d for id, d in live.items() if id not in overruled), key=lambda d: d.at)


def _fresh_entry(by: str) -> JournalEntry:
    return JournalEntry(id=os.urandom(8).hex(), by=by, at=datetime.now(UTC))
