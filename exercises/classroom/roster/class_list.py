"""The people under one header."""

import re
from collections.abc import Iterator

from msgspec import Struct

from exercises.classroom.problem_set import Person
from exercises.classroom.roster import say
from exercises.classroom.roster.ids import id_places, is_in_doubt, stand_ins
from exercises.classroom.roster.listings import Listing, ListLine
from exercises.classroom.roster.platforms import worksheet_places
from exercises.classroom.roster.roles import (
    NAMING,
    PERSONAL,
    look_like_names,
    places,
    roles_by_cells,
    roles_by_header,
    unknown_places,
    without_assignments,
)
from exercises.classroom.roster.students import StudentSieve, says_it_is_no_student
from exercises.classroom.tables.columns import Role, cell_at, find_column, full_name
from exercises.classroom.tables.reading import Dated
from grader.errors import BadInput

_DAMAGED_ID = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
_FORMATTED_NUMBER = re.compile(r"(\d{3,})\.0+|(\d{1,3}(?:,\d{3})+)(?:\.0+)?")
_NOT_GIVEN = {"-", "–", "—", "?", "N/A", "n/a", "#N/A", "없음"}


class ListEntry(Struct, gc=False):
    row: str
    """Its number and sheet."""
    person: Person
    """With no id where the list has only names."""
    has_stand_in: bool
    """Their login or email serves as their id."""


class ClassList:
    def __init__(self, listing: Listing, path: str, sheet: str, id_column: str | None) -> None:
        self._path, self._sheet = path, sheet
        self._given = listing = without_assignments(listing)
        self._roles = (
            roles_by_header(listing) if listing.header else roles_by_cells(_plausible(listing))
        )
        self._told_id = self._as_told(id_column) if id_column else None
        sieve = StudentSieve(listing, self._roles)
        self._students = Listing(listing.header, [])
        self.left_out: list[tuple[str, str]] = []
        """The row and text of each line that is no student."""
        for line in listing.lines:
            if sieve.is_student(line):
                self._students.lines.append(ListLine(line.number, [*map(_as_meant, line.cells)]))
            elif not sieve.is_empty(line):
                self.left_out.append((self._row(line), " ".join(line.filled[:2])))
        echoed = places(self._roles, *PERSONAL, Role.GROUP) + worksheet_places(listing.header)
        self._identity = sorted(set(echoed)) if listing.header else []
        self.identity_headers = [listing.header[place] for place in self._identity]

    def entries(self) -> Iterator[ListEntry]:
        if not self._students.lines:
            return
        self._find_unknown_names()
        ids = self._id_places()
        for line in self._students.lines:
            given = [cell_at(line.cells, place) for place in ids]
            id = next(filter(None, given), "")
            where = {"path": self._path, "row": self._row(line)}
            if not id and (ids or not self._name(line)):
                raise BadInput(say("missing-id", **where))
            if _DAMAGED_ID.fullmatch(id) or isinstance(id, Dated):
                raise BadInput(say("damaged-id", id=id, **where))
            email = self._cell(line, Role.EMAIL)
            identity = [str(cell_at(line.cells, place)) for place in self._identity]
            person = Person(id=id, name=self._name(line), email=email, identity=identity)
            yield ListEntry(where["row"], person, has_stand_in=bool(id) and not given[0])

    def _as_told(self, id_column: str) -> int:
        """The column that the instructor names holds ids, whatever else it seemed to hold."""
        place = find_column(self._given.header or self._widest_line(), id_column)
        if place is None:
            raise BadInput(say("no-such-column", path=self._path, column=id_column))
        if other_names := [claim for claim in self._roles.get(Role.NAME, ()) if claim[1] != place]:
            self._roles[Role.NAME] = other_names
        if place not in places(self._roles, *PERSONAL):
            self._roles.setdefault(Role.ID, []).insert(0, (0, place))
        return place

    def _find_unknown_names(self) -> None:
        """Names under a header that we do not know, such as `Learner`, are still names."""
        if not places(self._roles, *NAMING):
            unknown = unknown_places(self._students, self._roles)
            found = [place for place in unknown if look_like_names(self._students.column(place))]
            if len(found) == 1:
                self._roles[Role.NAME] = [(0, found[0])]

    def _id_places(self) -> list[int]:
        if self._told_id is not None:
            return [self._told_id, *stand_ins(self._roles, self._told_id)]
        # With no header, a second column of words may be logins.
        has_rival_words = not self._given.header and len(places(self._roles, Role.NAME)) > 1
        if has_rival_words or is_in_doubt(self._students, self._roles):
            shown = ", ".join(filter(None, self._given.header or self._widest_line()))
            raise BadInput(say("which-id-column", path=self._path, columns=shown[:200]))
        return id_places(self._students, self._roles)

    def _widest_line(self) -> list[str]:
        return max(self._given.lines, key=lambda line: len(line.filled)).cells

    def _row(self, line: ListLine) -> str:
        return f"{line.number} ({self._sheet})" if self._sheet else str(line.number)

    def _cell(self, line: ListLine, role: Role) -> str:
        return str(cell_at(line.cells, self._roles[role][0][1])) if role in self._roles else ""

    def _name(self, line: ListLine) -> str:
        whole = self._cell(line, Role.NAME)
        return whole or full_name(self._cell(line, Role.FIRST), self._cell(line, Role.LAST))


def _plausible(listing: Listing) -> Listing:
    return Listing([], [line for line in listing.lines if not says_it_is_no_student(line)])


def _as_meant(cell: str) -> str:
    """Without a placeholder, or what a spreadsheet adds to an id that it takes for a number.

    >>> _as_meant("N/A"), _as_meant("1001.0"), _as_meant("20,270,001")
    ('', '1001', '20270001')
    """
    if number := _FORMATTED_NUMBER.fullmatch(cell):
        return (number[1] or number[2]).replace(",", "")
    return "" if cell in _NOT_GIVEN else cell
