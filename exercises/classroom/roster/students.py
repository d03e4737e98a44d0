"""Which lines of a class list are not students. Only the cells that say who someone is count."""

import re

from exercises.classroom.roster.listings import Listing, ListLine
from exercises.classroom.roster.platforms import (
    is_blackboard_preview,
    is_canvas,
    is_canvas_test_student,
)
from exercises.classroom.roster.roles import (
    LEGEND_DEPTH,
    NAMING,
    PERSONAL,
    Roles,
    counts_rows,
    places,
)
from exercises.classroom.tables.columns import COUNTER_RANK, NUMBER_RANK, Role, cell_at

_TOTAL = re.compile(
    r"(?:(?:grand |sub|class |overall )?(?:totals?|average|mean|median)(?: students)?"
    r"|number of students"
    r"|총|총원|총계|합계|소계|계|(?:\w{1,2} ?)?인원|평균)"
    r"(?:[ :=(]*(?:\d{1,3}(?:\.\d+)?|[\d,]+ ?(?:명|students).*))?\W*|[\d,]+ ?(?:명|students)",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"[\W_]+|※.*|.*:.*|points possible"
    r"|.*(?:명단|명렬표|출석부|class list|class roster|student list)\b.*"
    r"|(?=.*\d).*\broster\b.*|(?:section|group|class|period|lab) (?:\d\w*|\w)"
    r"|(?:\d학년 ?)?(?:\d+|[a-z]) ?(?:반|분반|조|모둠)",
    re.IGNORECASE,
)
_ID_OR_EMAIL = re.compile(r"\S*[\d@]\S*")
_POST_TITLES = {"role", "roles", "course role", "역할", "구분", "신분"}
_STAFF = re.compile(
    r"(?:(?:non-editing |co-?)?teacher|instructor|professor|lecturer|ta|teaching assistant|tutor"
    r"|grader|observer|designer|manager|(?:담당 ?)?(?:교수자?|교사|강사|조교)|선생님|관리자)",
    re.IGNORECASE,
)


def is_total(text: str) -> bool:
    """
    >>> is_total("총 25명"), is_total("Class average"), is_total("Total Ada 1001")
    (True, True, False)
    """
    return bool(_TOTAL.fullmatch(text))


def is_remark(text: str) -> bool:
    """A title, a heading or a footnote.

    >>> is_remark("1반 명단"), is_remark("Section B"), is_remark("Ada Roster")
    (True, True, False)
    """
    return bool(_REMARK.fullmatch(text[:200]))


def is_staff(posts: str) -> bool:
    """
    >>> is_staff("Teacher, Manager"), is_staff("Student, Tutor"), is_staff("")
    (True, False, False)
    """
    return all(_STAFF.fullmatch(post.strip()) for post in posts.split(","))


def says_it_is_no_student(line: ListLine) -> bool:
    """By its words alone, which serves before the columns are known."""
    filled = line.filled
    return is_total(" ".join(filled)) or (len(filled) == 1 and is_remark(filled[0]))


class StudentSieve:
    """Judges the lines of one listing, once its columns are known."""

    def __init__(self, listing: Listing, roles: Roles) -> None:
        ids, self._names = roles.get(Role.ID, []), places(roles, *NAMING)
        self._ids = [place for _, place in ids]
        self._numbers = [place for rank, place in ids if rank <= NUMBER_RANK]
        counters = {p for rank, p in ids if rank == COUNTER_RANK and counts_rows(listing.column(p))}
        self._counters = counters if self._names else set()
        self._personal = sorted(places(roles, *PERSONAL))
        self._posts = [p for p, t in enumerate(listing.header) if t.casefold() in _POST_TITLES]
        self._is_canvas = is_canvas(listing.header)
        self._title, self._last = _title_of(listing), listing.lines[-1:]
        self._has_split_names = Role.FIRST in roles and Role.LAST in roles
        self._top = listing.lines[:LEGEND_DEPTH]

    def is_empty(self, line: ListLine) -> bool:
        """A line that is numbered and no more, or Canvas's row of posting policies."""
        if self._is_canvas:
            return not self._who(line)
        return not self._who(line) and not any(map(str.isalpha, "".join(line.cells)))

    def is_student(self, line: ListLine) -> bool:
        who = self._who(line)
        if not who or line is self._title or is_total(" ".join(who.values())):
            return False
        if len(who) == 1 and (self._is_heading(line, *who) or self._describes_marks(line, *who)):
            return False
        is_of_staff = any(map(is_staff, _at(line, self._posts)))
        return not (is_of_staff or self._is_dummy(line) or self._sums_the_ids(line))

    def _who(self, line: ListLine) -> dict[int, str]:
        """The cells that say who it is, by their places."""
        cells = zip(self._personal, _at(line, self._personal), strict=True)
        return {p: c for p, c in cells if c and not (p in self._counters and c.isdecimal())}

    def _is_heading(self, line: ListLine, place: int) -> bool:
        """Of a lone cell, such as `Tuesday` among the ids."""
        text = line.cells[place]
        is_among_ids = bool(self._names) and place not in self._names
        return is_remark(text) or (is_among_ids and not _ID_OR_EMAIL.fullmatch(text))

    def _describes_marks(self, line: ListLine, place: int) -> bool:
        """`Punkte,,,100` at the top of a gradebook, in a language that we do not know."""
        is_gradebook = self._is_canvas or self._has_split_names
        has_figures = any(map(_has_digit, line.cells[place + 1 :]))
        return is_gradebook and place in self._names and has_figures and line in self._top

    def _sums_the_ids(self, line: ListLine) -> bool:
        """`Total,,2003` as the last line: a spreadsheet adds up ids like any other numbers."""
        if line not in self._last:
            return False
        words = [cell for cell in line.filled if not _has_digit(cell)]
        return len(words) == 1 and is_total(words[0]) and line.filled[0] == words[0]

    def _is_dummy(self, line: ListLine) -> bool:
        """`Student, Test`: the account in which a teacher sees the course as a student does."""
        if any(_at(line, self._numbers)):
            return False
        ids, name = _at(line, self._ids), " ".join(_at(line, self._names))
        return is_blackboard_preview(ids) or (self._is_canvas and is_canvas_test_student(name, ids))


def _title_of(listing: Listing) -> ListLine | None:
    """Above a list with no header, a lone cell that is unlike the lines below it.

    >>> _title_of(Listing([], [ListLine(1, ["MATH 101"]), ListLine(2, ["Ada"])])).number
    1
    """
    if listing.header or len(listing.lines) < 2:
        return None
    first, *rest = listing.lines
    is_lone_text = first.filled == first.cells[:1] and not first.cells[0].isdecimal()
    alone_has_digits = _has_digit(first.cells[0]) and not any(
        _has_digit("".join(line.cells)) for line in rest
    )
    is_narrower = 2 * sum(len(line.filled) > 1 for line in rest) > len(rest)
    return first if is_lone_text and (alone_has_digits or is_narrower) else None


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _at(line: ListLine, wanted: list[int]) -> list[str]:
    return [cell_at(line.cells, place) for place in wanted]
