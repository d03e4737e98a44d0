"""Which columns of a class list say who someone is: by their headers, or else by their cells."""

import re
from typing import TypeAlias

from exercises.classroom.roster.blocks import Block, Line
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


def without_assignments(block: Block) -> Block:
    """Without the rows that describe assignments, and the titles of those, such as `Name`.

    >>> block = Block(["Student", "Email", "Name"], [Line(2, ["Points", "", "100"])])
    >>> without_assignments(block)
    Block(header=['Student', 'Email', ''], lines=[])
    """
    legends = [line for line in block.lines[:LEGEND_DEPTH] if block.header and _is_legend(line)]
    described = {p for line in legends for p, cell in enumerate(line.cells) if p and cell}
    marks = described | assignment_places(block.header)
    header = ["" if place in marks else title for place, title in enumerate(block.header)]
    return Block(header, [line for line in block.lines if line not in legends])


def _is_legend(line: Line) -> bool:
    """
    >>> _is_legend(Line(2, ["Date", "", "", "1-Mar"])), _is_legend(Line(2, ["Date", "Ada"]))
    (True, False)
    """
    label, *rest = line.cells
    return bool(_LEGEND.fullmatch(label)) and rest[:1] == [""] and "@" not in "".join(rest)


def roles_by_header(block: Block) -> Roles:
    """A sheet's code is dealt later, so a column of that name is no better than an unknown one."""
    return {role: found for role, found in candidates(block.header).items() if role != Role.CODE}


def roles_by_cells(block: Block) -> Roles:
    """Where most lines have several cells, a lone cell is a title, and tells nothing.

    >>> lines = [Line(1, ["Maths"]), Line(2, ["1", "x7", "Ada"]), Line(3, ["2", "x8", "Ben"])]
    >>> roles = roles_by_cells(Block([], lines))
    >>> places(roles, Role.ID), places(roles, Role.NAME)
    ([1, 0], [2])
    """
    full = [line for line in block.lines if len(line.filled) > 1]
    typical = Block([], full) if 2 * len(full) >= len(block.lines) else block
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


def unknown_places(block: Block, roles: Roles) -> list[int]:
    """The filled columns whose titles mean nothing to us."""
    known = places(roles, *Role)
    titled = {place for place, title in enumerate(block.header) if title}
    return [place for place in block.filled_places() if place in titled and place not in known]


def look_like_names(cells: list[str]) -> bool:
    """
    >>> look_like_names(["Ada Quill", "김하늘"]), look_like_names(["Tuesday", "Tuesday"])
    (True, False)
    """
    return all(map(_NAME_LIKE.fullmatch, cells)) and len(set(cells)) > 0.8 * len(cells)
