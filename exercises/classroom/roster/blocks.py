"""Where on a sheet the lists stand, and under which headers."""

import re
from collections.abc import Iterator

from msgspec import Struct

from exercises.classroom.tables.columns import (
    COUNTER_RANK,
    HEADER_DEPTH,
    PEOPLE,
    Role,
    candidates,
    cell_at,
    find_column,
    tidy,
)
from exercises.classroom.tables.reading import Dated

_ID_THEN_NAME = re.compile(r"(\d{3,})(?:[:.]| -)? (\D.*)")
_NAME_THEN_EMAIL = re.compile(r"([^<@]+) <([^<>]+)>[,;]?")
_LISTED = re.compile(r"\d{1,3}[.)] (?=\w)|[-•*] (?=\w)")


class Line(Struct, gc=False):
    number: int
    """The row's number, as its owner sees it."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Block(Struct):
    header: list[str]
    """Empty where there is none."""
    lines: list[Line]

    def column(self, place: int) -> list[str]:
        return [cell_at(line.cells, place) for line in self.lines]

    def filled_places(self) -> list[int]:
        return sorted({p for line in self.lines for p, cell in enumerate(line.cells) if cell})


def blocks_in(rows: list[list[str]], id_column: str | None) -> list[Block]:
    numbered = (Line(number, _tidied(row)) for number, row in enumerate(rows, 1))
    lines = [line for line in numbered if any(line.cells)]
    top = _header_place([line.cells for line in lines[:HEADER_DEPTH]], id_column)
    if top is None:
        return [Block([], [Line(line.number, _as_fields(rows[line.number - 1])) for line in lines])]
    header, below = lines[top].cells, lines[top + 1 :]
    whole = Block(header, [*_sorted_above(header, lines[:top], below), *below])
    return [_unfolded(block) for block in _split_at_headers(whole)]


def _tidied(row: list[str]) -> list[str]:
    return [cell if isinstance(cell, Dated) else tidy(cell) for cell in row]


def _header_place(rows: list[list[str]], id_column: str | None) -> int | None:
    """The row that names the most identity columns, since a title may name one.

    >>> _header_place([["Student", "list"], ["ID", "Name"], ["7", "Ada"]], None)
    1
    """
    scores = [_header_score(row, is_first=place == 0) for place, row in enumerate(rows)]
    if id_column and not id_column.isdecimal():
        named = (find_column(row, id_column) is not None for row in rows)
        scores = [score + len(PEOPLE) * has_it for score, has_it in zip(scores, named, strict=True)]
    return scores.index(max(scores)) if any(scores) else None


def _header_score(row: list[str], *, is_first: bool) -> int:
    """Further down, a lone `No` is a family name.

    >>> _header_score(["No", "Name"], is_first=False), _header_score(["No", "Min"], is_first=False)
    (2, 0)
    """
    claims = [(role, found[0][0]) for role, found in candidates(row).items() if role in PEOPLE]
    return 0 if claims == [(Role.ID, COUNTER_RANK)] and not is_first else len(claims)


def _as_fields(row: list[str]) -> list[str]:
    """In a list typed by hand, a comma may be part of a name, and a space may end an id.

    >>> _as_fields(["Kim", " Sky"]), _as_fields(["007 김하늘"]), _as_fields(["1. Ada Quill"])
    (['Kim, Sky'], ['007', '김하늘'], ['Ada Quill'])
    """
    if not all(cell.startswith(" ") or not cell for cell in row[1:]):
        return _tidied(row)
    text = tidy(",".join(filter(None, row)))
    if pair := _ID_THEN_NAME.fullmatch(text) or _NAME_THEN_EMAIL.fullmatch(text):
        return list(pair.groups())
    if mark := _LISTED.match(text):
        return [text[mark.end() :]]
    return _tidied(row) if re.search(r"[\d@]", text) else [text]


def _sorted_above(header: list[str], above: list[Line], below: list[Line]) -> list[Line]:
    """Sorting a sheet may move its header in among the students, whose ids give them away.

    >>> title, ada, ben = Line(1, ["2027", ""]), Line(2, ["101", "Ada"]), Line(4, ["102", "Ben"])
    >>> _sorted_above(["ID", "Name"], [title, ada], [ben]) == [ada]
    True
    """
    if not above or not (ids := candidates(header).get(Role.ID)):
        return []

    def shape(line: Line) -> str:
        return re.sub(r"\d", "0", cell_at(line.cells, ids[0][1]))

    usual = shape((below or above)[0])
    return [line for line in above if "00" in usual == shape(line) and len(line.filled) > 1]


def _split_at_headers(whole: Block) -> Iterator[Block]:
    """A header that comes again is passed over, unless its columns have changed places.

    >>> lines = [Line(2, ["ID", "Name"]), Line(3, ["Name", "ID"])]
    >>> [block.header for block in _split_at_headers(Block(["ID", "Name"], lines))]
    [['ID', 'Name'], ['Name', 'ID']]
    """
    block, titles = Block(whole.header, []), {*whole.header, ""}
    for line in whole.lines:
        if {*line.cells, ""} != titles:
            block.lines.append(line)
        elif line.cells != block.header:
            yield block
            block = Block(line.cells, [])
    yield block


def _unfolded(block: Block) -> Block:
    """A list made for printing goes on beside itself.

    >>> folded = Block(["ID", "Name", "", "ID", "Name"], [Line(2, ["1", "Ada", "", "2", "Ben"])])
    >>> [line.filled for line in _unfolded(folded).lines]
    [['1', 'Ada'], ['2', 'Ben']]
    """
    header = block.header
    first = next(filter(None, header))
    starts = [place for place, title in enumerate(header) if title == first]
    panels = [slice(*ends) for ends in zip(starts, [*starts[1:], None], strict=True)]
    if len(panels) == 1 or len({tuple(filter(None, header[panel])) for panel in panels}) > 1:
        return block
    lines = (Line(line.number, line.cells[panel]) for panel in panels for line in block.lines)
    return Block(header[panels[0]], [line for line in lines if any(line.cells)])
