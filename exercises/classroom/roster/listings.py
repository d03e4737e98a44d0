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


class ListLine(Struct, gc=False):
    number: int
    """The row's number, as its owner sees it."""
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Listing(Struct):
    header: list[str]
    """Empty where there is none."""
    lines: list[ListLine]

    def column(self, place: int) -> list[str]:
        return [cell_at(line.cells, place) for line in self.lines]

    def filled_places(self) -> list[int]:
        return sorted({p for line in self.lines for p, cell in enumerate(line.cells) if cell})


def listings_in(rows: list[list[str]], id_column: str | None) -> list[Listing]:
    numbered = (ListLine(number, _tidied(row)) for number, row in enumerate(rows, 1))
    lines = [line for line in numbered if any(line.cells)]
    top = _header_place([line.cells for line in lines[:HEADER_DEPTH]], id_column)
    if top is None:
        return [
            Listing(
                [], [ListLine(line.number, _as_fields(rows[line.number - 1])) for line in lines]
            )
        ]
    header, below = lines[top].cells, lines[top + 1 :]
    whole = Listing(header, [*_sorted_above(header, lines[:top], below), *below])
    return [_unfolded(listing) for listing in _split_at_headers(whole)]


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


def _sorted_above(
    header: list[str], above: list[ListLine], below: list[ListLine]
) -> list[ListLine]:
    """Sorting a sheet may move its header in among the students, whose ids give them away.

    >>> title = ListLine(1, ["2027", ""])
    >>> ada, ben = ListLine(2, ["101", "Ada"]), ListLine(4, ["102", "Ben"])
    >>> _sorted_above(["ID", "Name"], [title, ada], [ben]) == [ada]
    True
    """
    if not above or not (ids := candidates(header).get(Role.ID)):
        return []

    def shape(line: ListLine) -> str:
        return re.sub(r"\d", "0", cell_at(line.cells, ids[0][1]))

    usual = shape((below or above)[0])
    return [line for line in above if "00" in usual == shape(line) and len(line.filled) > 1]


def _split_at_headers(whole: Listing) -> Iterator[Listing]:
    """A header that comes again is passed over, unless its columns have changed places.

    >>> lines = [ListLine(2, ["ID", "Name"]), ListLine(3, ["Name", "ID"])]
    >>> [listing.header for listing in _split_at_headers(Listing(["ID", "Name"], lines))]
    [['ID', 'Name'], ['Name', 'ID']]
    """
    listing, titles = Listing(whole.header, []), {*whole.header, ""}
    for line in whole.lines:
        if {*line.cells, ""} != titles:
            listing.lines.append(line)
        elif line.cells != listing.header:
            yield listing
            listing = Listing(line.cells, [])
    yield listing


def _unfolded(listing: Listing) -> Listing:
    """A list made for printing goes on beside itself.

    >>> folded = Listing(["ID", "Name", "ID", "Name"], [ListLine(2, ["1", "Ada", "2", "Ben"])])
    >>> [line.filled for line in _unfolded(folded).lines]
    [['1', 'Ada'], ['2', 'Ben']]
    """
    header = listing.header
    first = next(filter(None, header))
    starts = [place for place, title in enumerate(header) if title == first]
    panels = [slice(*ends) for ends in zip(starts, [*starts[1:], None], strict=True)]
    if len(panels) == 1 or len({tuple(filter(None, header[panel])) for panel in panels}) > 1:
        return listing
    lines = (ListLine(line.number, line.cells[panel]) for panel in panels for line in listing.lines)
    return Listing(header[panels[0]], [line for line in lines if any(line.cells)])
