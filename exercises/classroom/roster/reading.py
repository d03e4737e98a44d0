"""A class list, from Excel, Canvas or Moodle, or just one name a line."""

import re
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from exercises.classroom.problem_set import Person
from exercises.classroom.roster import say
from exercises.classroom.tables.columns import (
    COUNTER_RANK,
    HEADER_DEPTH,
    PEOPLE,
    Role,
    candidates,
    cell_at,
    find_column,
    full_name,
    tidy,
)
from exercises.classroom.tables.reading import MAX_FILE_BYTES, Dated, Table, read_tables, skipped
from exercises.files import read_bytes
from grader.errors import BadInput
from grader.text.messages import Phrase

MAX_STUDENTS = 200_000
MAX_FIELD_LENGTH = 200

_NOT_A_STUDENT = re.compile(
    r"points possible\b.*|(?:student,? test|test,? student)\b.*|[\W_]*"
    r"|(?:총|합계|계|인원|total)(?:[ :,]*\d.*)?|.*(?:명단|명렬표|출석부|roster|class list)\W*",
    re.IGNORECASE,
)
_ID_THEN_NAME = re.compile(r"\s*(\d{3,})\s+(\S.*)")
_IDENTITY = PEOPLE | {Role.LAST, Role.GROUP}
_DAMAGED_ID = re.compile(r"\d\.\d+E\+\d+", re.IGNORECASE)


class Roster(Struct):
    people: list[Person]
    identity_headers: list[str] = []
    notes: list[Phrase] = []


def numbered_roster(count: int) -> Roster:
    _require_few_enough(count)
    return Roster([Person(id=id, name="") for id in _serials(count)])


def _require_few_enough(students: int) -> None:
    if students > MAX_STUDENTS:
        raise BadInput(say("too-many-students", most=f"{MAX_STUDENTS:,}"))


def _serials(count: int) -> list[str]:
    return [str(number).zfill(max(len(str(count)), 3)) for number in range(1, count + 1)]


def read_roster(path: Path, id_column: str | None = None) -> Roster:
    tables = [
        t for t in read_tables(read_bytes(path, MAX_FILE_BYTES), path.name) if any(map(any, t.rows))
    ]
    lists = [_ClassList(table, path.name, id_column) for table in tables]
    # A workbook may have a sheet for each section, beside sheets that list nobody.
    used = [one for one in lists if one.header] or lists[:1]
    notes: list[Phrase] = [skipped(one.sheet) for one in lists if one not in used]
    lists = used
    rows = [(one.place(number), person) for one in lists for number, person in one.people()]
    if not rows:
        raise BadInput(say("empty-roster", path=path.name))
    _require_few_enough(len(rows))
    first_seen: dict[str, str] = {}
    for (place, person), serial in zip(rows, _serials(len(rows)), strict=True):
        person.id = person.id or serial
        if (first := first_seen.setdefault(person.id.casefold(), place)) != place:
            raise BadInput(say("repeated-id", path=path.name, id=person.id, first=first, row=place))
    has_one_layout = all(one.identity_headers == lists[0].identity_headers for one in lists)
    return Roster(
        [person for _, person in rows], lists[0].identity_headers if has_one_layout else [], notes
    )


class _ClassList:
    """One sheet."""

    def __init__(self, table: Table, name: str, id_column: str | None) -> None:
        self._name, self.sheet, self._id_option = name, table.sheet, id_column
        rows = [(number, row) for number, row in enumerate(table.rows, 1) if any(map(tidy, row))]
        top = self._header_place([row for _, row in rows[:HEADER_DEPTH]])
        self.header = [] if top is None else rows[top][1]
        self._rows = [
            (number, row)
            for number, row in rows[0 if top is None else top + 1 :]
            if row != self.header and not _NOT_A_STUDENT.fullmatch(tidy(" ".join(row))[:200])
        ]
        self._roles = candidates(self.header)
        self._identity = sorted(p for r, cs in self._roles.items() if r in _IDENTITY for _, p in cs)
        self._rows = [entry for entry in self._rows if not self._is_canvas_policy_row(entry[1])]

    @property
    def identity_headers(self) -> list[str]:
        return [tidy(self.header[place]) for place in self._identity]

    def place(self, number: int) -> str:
        return f"{number} ({self.sheet})" if self.sheet else str(number)

    def people(self) -> Iterator[tuple[int, Person]]:
        if not self._rows:
            return
        if not self.header:
            self._tell_columns_by_their_cells()
        id_place = self._id_place()
        for number, row in self._rows:
            where = {"path": self._name, "row": self.place(number)}
            id, email = tidy(cell_at(row, id_place)), self._cell(row, Role.EMAIL)
            if not id and Role.GROUP in self._roles:
                # In Canvas a guest has a login, but no student number.
                others = (tidy(cell_at(row, place)) for _, place in self._roles.get(Role.ID, ()))
                id = next(filter(None, others), "")
            name = self._cell(row, Role.NAME) or full_name(
                self._cell(row, Role.FIRST), self._cell(row, Role.LAST)
            )
            if not self._roles and id_place is None:
                name = tidy(",".join(filter(None, row)))
            if (id_place is not None and not id) or not (id or name):
                raise BadInput(say("missing-id", **where))
            if _DAMAGED_ID.fullmatch(id) or isinstance(cell_at(row, id_place), Dated):
                raise BadInput(say("damaged-id", id=id, **where))
            if max(map(len, (id, name, email))) > MAX_FIELD_LENGTH:
                raise BadInput(say("field-too-long", length=MAX_FIELD_LENGTH, **where))
            identity = [tidy(cell_at(row, place)) for place in self._identity]
            yield number, Person(id=id, name=name, email=email, identity=identity)

    def _header_place(self, rows: list[list[str]]) -> int | None:
        """The row that names the most identity columns, since a title may name one."""
        scores = [len(candidates(row).keys() & PEOPLE) for row in rows]
        if self._id_option and not self._id_option.isdecimal():
            scores = [
                (find_column(row, self._id_option) is not None) * 10 + score
                for row, score in zip(rows, scores, strict=True)
            ]
        return scores.index(max(scores)) if any(scores) else None

    def _is_canvas_policy_row(self, row: list[str]) -> bool:
        is_canvas = Role.GROUP in self._roles
        return is_canvas and not any(tidy(cell_at(row, place)) for place in self._identity)

    def _cell(self, row: list[str], role: Role) -> str:
        return tidy(cell_at(row, self._roles[role][0][1])) if role in self._roles else ""

    def _column(self, place: int) -> list[str]:
        return [tidy(cell_at(row, place)) for _, row in self._rows]

    def _filled_columns(self) -> list[int]:
        width = max(len(row) for _, row in self._rows)
        return [place for place in range(width) if any(self._column(place))]

    def _tell_columns_by_their_cells(self) -> None:
        pairs = [_ID_THEN_NAME.fullmatch("".join(row)) for _, row in self._rows if len(row) == 1]
        if len(pairs) == len(self._rows) and all(pairs):
            split = (list(pair.groups()) for pair in pairs if pair)
            self._rows = [(n, row) for (n, _), row in zip(self._rows, split, strict=True)]
        columns = self._filled_columns()
        are_surnames_first = all(cell[:1] == " " for _, row in self._rows for cell in row[1:])
        if are_surnames_first and not any(re.search(r"[\d@]", "".join(r)) for _, r in self._rows):
            return
        for place in columns:
            cells = self._column(place)
            if all("@" in cell for cell in cells if cell):
                role = Role.EMAIL
            elif all(re.fullmatch(r"[A-Za-z]{0,4}-?\d[\dA-Za-z-]*", cell) for cell in cells):
                role = Role.ID
            else:
                role = Role.NAME
            self._roles.setdefault(role, []).append((0, place))
        if not self._id_option and len(self._roles.get(Role.NAME, ())) > 1:
            raise self._cannot_tell()

    def _id_place(self) -> int | None:
        """None where there are only names, and ids are to be made up."""
        if self._id_option:
            place = find_column(self.header or self._rows[0][1], self._id_option)
            if place is None:
                raise BadInput(say("no-such-column", path=self._name, column=self._id_option))
            if names := [c for c in self._roles.get(Role.NAME, ()) if c[1] != place]:
                self._roles[Role.NAME] = names
            return place
        claims = [claim for claim in self._roles.get(Role.ID, ()) if any(self._column(claim[1]))]
        # The first two ranks are student numbers, in English and in Korean.
        equals = [place for rank, place in claims if max(rank, 1) == max(claims[0][0], 1)]
        if len({tuple(self._column(place)) for place in equals}) > 1:
            raise self._cannot_tell()
        is_only_a_counter = claims and self._column(claims[0][1])[:2] == ["1", "2"]
        if claims and not (is_only_a_counter and claims[0][0] == COUNTER_RANK):
            return claims[0][1]
        known = {place for columns in self._roles.values() for _, place in columns}
        for place in self._filled_columns() if self.header else ():
            if place not in known and len(set(self._column(place))) == len(self._rows):
                raise self._cannot_tell()
        if claims:
            return claims[0][1]
        emails = self._roles.get(Role.EMAIL)
        return emails[0][1] if emails and all(self._column(emails[0][1])) else None

    def _cannot_tell(self) -> BadInput:
        shown = ", ".join(filter(None, map(tidy, self.header or self._rows[0][1])))
        return BadInput(say("which-id-column", path=self._name, columns=shown[:200]))
