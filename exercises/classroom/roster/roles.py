"""Which columns of a class list say who someone is: by their headers, or else by their cells."""

import re
from typing import TypeAlias

from exercises.classroom.roster.listings import Listing, ListLine
from exercises.classroom.roster.platforms import assignment_places
from exercises.classroom.tables.columns import COUNTER_RANK, Role, candidates

Roles: TypeAlias = dict[Role, list[tuple[int, int]]]
"""For each role, the (rank, place) of each column that claims it, the best first."""

NAMING = (Role.NAME, Role.FIRST, Role.LAST)
PERSONAL = (Role.ID, Role.EMAIL, *NAMING)
LEGEND_DEPTH = 3
"""How many rows under its header a gradebook may spend on describing its assignments."""

_LEGEND = re.compile(
    r"(?:max(?:imum)? )?points(?: possible)?|(?:due )?date|날짜|포인트|배점|만점|.*점수", re.I
)
_NUMBER_LIKE = re.compile(r"[A-Za-z]{0,4}-?\d[\dA-Za-z-]*")
_NAME_LIKE = re.compile(r"[^\W\d_][^\d@:]*")


def places(roles: Roles, *wanted: Role) -> list[int]:
    return [place for role in wanted for _, place in roles.get(role, ())]


def counts_rows(cells: list[str]) -> bool:
    """
    >>> counts_rows(["1", "2", "3", "Total"]), counts_rows(["101", "102"])
    (True, False)
    """
    return [cell for cell in cells if cell.isdecimal()][:2] == ["1", "2"]


def without_assignments(listing: Listing) -> Listing:
    """Without the rows that describe assignments, and the titles of those, such as `Name`.

    >>> listing = Listing(["Student", "Email", "Name"], [ListLine(2, ["Points", "", "100"])])
    >>> without_assignments(listing)
    Listing(header=['Student', 'Email', ''], lines=[])
    """
    legends = [line for line in listing.lines[:LEGEND_DEPTH] if listing.header and _is_legend(line)]
    described = {p for line in legends for p, cell in enumerate(line.cells) if p and cell}
    marks = described | assignment_places(listing.header)
    header = ["" if place in marks else title for place, title in enumerate(listing.header)]
    return Listing(header, [line for line in listing.lines if line not in legends])


def _is_legend(line: ListLine) -> bool:
    """
    >>> _is_legend(ListLine(2, ["Date", "", "", "1-Mar"])), _is_legend(ListLine(2, ["Date", "Ada"]))
    (True, False)
    """
    label, *rest = line.cells
    return bool(_LEGEND.fullmatch(label)) and rest[:1] == [""] and "@" not in "".join(rest)


def roles_by_header(listing: Listing) -> Roles:
    """A sheet's code is dealt later, so a column of that name is no better than an unknown one."""
    return {role: found for role, found in candidates(listing.header).items() if role != Role.CODE}


def roles_by_cells(listing: Listing) -> Roles:
    """Where most lines have several cells, a lone cell is a title, and tells nothing.

    >>> lines = [ListLine(2, ["1", "x7", "Ada"]), ListLine(3, ["2", "x8", "Ben"])]
    >>> roles = roles_by_cells(Listing([], [ListLine(1, ["Maths"]), *lines]))
    >>> places(roles, Role.ID), places(roles, Role.NAME)
    ([1, 0], [2])
    """
    full = [line for line in listing.lines if len(line.filled) > 1]
    typical = Listing([], full) if 2 * len(full) >= len(listing.lines) else listing
    roles: Roles = {}
    for place in typical.filled_places():
        cells = typical.column(place)
        role = _role_of(cells)
        rank = COUNTER_RANK if role is Role.ID and counts_rows(cells) else 0
        roles.setdefault(role, []).append((rank, place))
    return {role: sorted(found) for role, found in roles.items()}


def _role_of(cells: list[str]) -> Role:
    if all("@" in cell for cell in cells if cell):
        return Role.EMAIL
    return Role.ID if all(map(_NUMBER_LIKE.fullmatch, cells)) else Role.NAME


def unknown_places(listing: Listing, roles: Roles) -> list[int]:
    """The filled columns whose titles mean nothing to us."""
    known = places(roles, *Role)
    titled = {place for place, title in enumerate(listing.header) if title}
    return [place for place in listing.filled_places() if place in titled and place not in known]


def look_like_names(cells: list[str]) -> bool:
    """
    >>> look_like_names(["Ada Quill", "김하늘"]), look_like_names(["Tuesday", "Tuesday"])
    (True, False)
    """
    return all(map(_NAME_LIKE.fullmatch, cells)) and len(set(cells)) > 0.8 * len(cells)
