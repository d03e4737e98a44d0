"""Which column of a class list holds the ids. Where two could, the instructor is asked."""

import re

from exercises.classroom.roster.listings import Listing
from exercises.classroom.roster.roles import Roles, counts_rows, places, unknown_places
from exercises.classroom.tables.columns import COUNTER_RANK, NUMBER_RANK, Role

_WORD = re.compile(r"[A-Za-z\d#][\w.-]*", re.ASCII)
_MARK = re.compile(r"\d{1,3}\.\d+|[A-F]-?")
_ASSIGNMENT = re.compile(r"\d|total|exam|quiz|midterm|final|합계|과제|중간|기말", re.IGNORECASE)
_LONG_NUMBER = re.compile(r"\D{0,4}\d{4}[\w-]*")
_DATE = re.compile(r"\d{4}([-.])\d\d?\1\d\d?")


def id_places(listing: Listing, roles: Roles) -> list[int]:
    """The column of ids, and then those that stand in where it is empty.

    There are none where the list has only names.

    >>> from exercises.classroom.roster.listings import ListLine
    >>> roles = {Role.EMAIL: [(0, 0)], Role.ID: [(0, 2), (2, 1)]}
    >>> id_places(Listing([], [ListLine(2, ["ada@example.com", "ada", "1001"])]), roles)
    [2, 1, 0]
    """
    claims, emails = _filled_claims(listing, roles), places(roles, Role.EMAIL)[:1]
    if claims and not _only_counts(listing, *claims[0]):
        return [claims[0][1], *stand_ins(roles, claims[0][1])]
    if claims:
        return [claims[0][1]]
    return emails if emails and all(listing.column(emails[0])) else []


def stand_ins(roles: Roles, id_place: int) -> list[int]:
    """A guest or an auditor has a login or an email, but no student number."""
    logins = [place for rank, place in roles.get(Role.ID, ()) if rank < COUNTER_RANK]
    return [place for place in (*logins, *places(roles, Role.EMAIL)) if place != id_place]


def is_in_doubt(listing: Listing, roles: Roles) -> bool:
    """Two columns claim the ids equally, or none does and one that we do not know may hold them.

    >>> from exercises.classroom.roster.listings import ListLine
    >>> listing = Listing(["Name", "Badge"], [ListLine(2, ["Ada", "x1"])])
    >>> is_in_doubt(listing, {Role.NAME: [(0, 0)]})
    True
    """
    claims = _filled_claims(listing, roles)
    if claims and not _only_counts(listing, *claims[0]):
        best = max(claims[0][0], NUMBER_RANK)
        return len({tuple(listing.column(place)) for rank, place in claims if rank <= best}) > 1
    has_emails = any(all(listing.column(place)) for place in places(roles, Role.EMAIL))
    columns = ((listing.header[p], listing.column(p)) for p in unknown_places(listing, roles))
    return any(
        _could_be_ids(cells, has_emails=has_emails) and not _holds_marks_or_dates(title, cells)
        for title, cells in columns
    )


def _filled_claims(listing: Listing, roles: Roles) -> list[tuple[int, int]]:
    return [(rank, place) for rank, place in roles.get(Role.ID, ()) if any(listing.column(place))]


def _only_counts(listing: Listing, rank: int, place: int) -> bool:
    return rank == COUNTER_RANK and counts_rows(listing.column(place))


def _could_be_ids(cells: list[str], *, has_emails: bool) -> bool:
    """One word each, and no two alike. Where emails would serve, only long numbers are a rival.

    >>> _could_be_ids(["x1", "x2"], has_emails=False), _could_be_ids(["90", "85"], has_emails=True)
    (True, False)
    """
    given = [cell for cell in cells if cell]
    shape = _LONG_NUMBER if has_emails else _WORD
    is_one_each = len(set(given)) == len(given) >= len(cells) / 2
    return is_one_each and all(map(shape.fullmatch, given))


def _holds_marks_or_dates(title: str, cells: list[str]) -> bool:
    """
    >>> _holds_marks_or_dates("HW 1", ["9", "8"]), _holds_marks_or_dates("Exam no.", ["4711"])
    (True, False)
    """
    is_assignment = bool(_ASSIGNMENT.search(title)) and all(len(cell) <= 3 for cell in cells)
    return is_assignment or any(_MARK.fullmatch(cell) or _DATE.fullmatch(cell) for cell in cells)
