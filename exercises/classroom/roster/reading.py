"""A class list, from Excel or an LMS, or just one name a line."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from exercises.classroom.problem_set import Person
from exercises.classroom.roster import say
from exercises.classroom.roster.class_list import ClassList, ListEntry
from exercises.classroom.roster.listings import listings_in
from exercises.classroom.tables.reading import (
    MAX_FILE_BYTES,
    Table,
    read_all_tables,
    skipped,
    skipped_as_hidden,
)
from exercises.files import read_bytes
from grader.errors import BadInput
from grader.text.messages import Phrase, printable, together

MAX_STUDENTS = 200_000
MAX_FIELD_LENGTH = 200

_SHOWN_ROWS = 10
_SHOWN_LENGTH = 40


class Roster(Struct):
    people: list[Person]
    identity_headers: list[str] = []
    notes: list[Phrase] = []
    is_numbered: bool = False
    """It gave only names, so an id is no more than a place in the list."""


def numbered_roster(count: int) -> Roster:
    _require_few_enough(count)
    return Roster([Person(id=id, name="") for id in _serials(count)])


def read_roster(path: Path, id_column: str | None = None) -> Roster:
    tables = read_all_tables(read_bytes(path, MAX_FILE_BYTES), path.name)
    lists, notes = _lists_in(tables, path.name, id_column)
    entries = [entry for one in lists for entry in one.entries()]
    notes += _remarks(lists, entries)
    if not entries:
        raise BadInput(together(say("empty-roster", path=path.name), *notes))
    _require_few_enough(len(entries))
    is_numbered = not any(entry.person.id for entry in entries)
    for entry, serial in zip(entries, _serials(len(entries)), strict=True):
        entry.person.id = entry.person.id or serial
    _require_usable(entries, path.name)
    has_one_layout = all(one.identity_headers == lists[0].identity_headers for one in lists)
    headers = lists[0].identity_headers if has_one_layout else []
    return Roster([entry.person for entry in entries], headers, notes, is_numbered)


def _lists_in(
    tables: list[Table], path: str, id_column: str | None
) -> tuple[list[ClassList], list[Phrase]]:
    """A workbook may have a sheet for each section, beside sheets that list nobody."""
    tables = [table for table in tables if any(any(map(str.strip, row)) for row in table.rows)]
    shown = {t.sheet: listings_in(t.rows, id_column) for t in tables if not t.is_hidden}
    used = [sheet for sheet, listings in shown.items() if listings[0].header] or list(shown)[:1]
    lists = [
        ClassList(b, path, sheet, id_column) for sheet in used for b in shown[sheet] if b.lines
    ]
    unread = (table for table in tables if table.sheet not in used)
    return lists, [(skipped_as_hidden if t.is_hidden else skipped)(t.sheet) for t in unread]


def _remarks(lists: list[ClassList], entries: list[ListEntry]) -> Iterator[Phrase]:
    """Nobody is left out, or given another id than their classmates' kind, without a word."""
    left_out = [row for one in lists for row in one.left_out]
    stand_ins = [(e.row, f"{e.person.name} → {e.person.id}") for e in entries if e.has_stand_in]
    for key, rows in (("rows-left-out", left_out), ("stand-in-ids", stand_ins)):
        if rows:
            listed = [f"{row} “{text[:_SHOWN_LENGTH]}”" for row, text in rows[:_SHOWN_ROWS]]
            more = [f"… +{len(rows) - _SHOWN_ROWS:,}"] if len(rows) > _SHOWN_ROWS else []
            yield say(key, rows=printable(", ".join(listed + more)))


def _require_usable(entries: list[ListEntry], path: str) -> None:
    first_seen: dict[str, ListEntry] = {}
    for entry in entries:
        person, where = entry.person, {"path": path, "row": entry.row}
        if max(map(len, (person.id, person.name, person.email))) > MAX_FIELD_LENGTH:
            raise BadInput(say("field-too-long", length=MAX_FIELD_LENGTH, **where))
        if (first := first_seen.setdefault(person.id.casefold(), entry)) is not entry:
            raise BadInput(say("repeated-id", id=person.id, first=first.row, **where))


def _require_few_enough(students: int) -> None:
    if students > MAX_STUDENTS:
        raise BadInput(say("too-many-students", most=f"{MAX_STUDENTS:,}"))


def _serials(count: int) -> list[str]:
    return [str(number).zfill(max(len(str(count)), 3)) for number in range(1, count + 1)]
