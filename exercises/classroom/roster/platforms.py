"""What each LMS puts into its export besides students, and what it wants back with the scores."""

import re
from collections.abc import Sequence

from exercises.classroom.tables.columns import Role, meaning_of

_CANVAS_COLUMNS = (
    *("student", "lastname", "firstname", "id", "sis user id", "sis login id"),
    *("integration id", "root account", "section"),
)
_CANVAS_ASSIGNMENT = re.compile(r"\(\d+\)$")
_BLACKBOARD_ASSIGNMENT = re.compile(r"\| ?\d+$")
_CANVAS_TOTAL = re.compile(r"(Current|Final) (Score|Points|Grade)", re.IGNORECASE)
_CANVAS_TEST_NAME = re.compile(r"student,? test|test,? student|학생,? ?테스트|테스트,? ?학생", re.I)
_CANVAS_TEST_LOGIN = re.compile(r"[\da-f]{40}")
_WORKSHEET_GRADE = {"Identifier": "Grade", "식별자": "성적"}
_WORKSHEET_GRADED_ON = re.compile(r".+\((?:grade|성적|채점)\)")


def is_canvas(header: Sequence[str]) -> bool:
    """
    >>> is_canvas(["Student", "ID", "Section"]), is_canvas(["Student", "Section"])
    (True, False)
    """
    titles = {title.casefold() for title in header}
    return titles >= {"student", "id", "section"} or titles >= {"lastname", "id", "section"}


def assignment_places(header: Sequence[str]) -> set[int]:
    """An assignment may be called anything, so it is known by the number that the LMS adds.

    >>> assignment_places(["Student", "ID", "Section", "Name (5521)"])
    {3}
    """
    numbered = _CANVAS_ASSIGNMENT if is_canvas(header) else _BLACKBOARD_ASSIGNMENT
    return {place for place, title in enumerate(header) if numbered.search(title)}


def worksheet_places(header: Sequence[str]) -> list[int]:
    """Moodle takes its grading worksheet back only with these columns.

    >>> worksheet_places(["Identifier", "Full name", "Grade", "Last modified (grade)"])
    [0, 3]
    """
    if not header or header[0] not in _WORKSHEET_GRADE:
        return []
    return [0, *(p for p, title in enumerate(header) if _WORKSHEET_GRADED_ON.fullmatch(title))]


def is_canvas_test_student(name: str, ids: Sequence[str]) -> bool:
    """In any language its login is a hash.

    >>> is_canvas_test_student("Student, Test", []), is_canvas_test_student("Test, Ada", ["91"])
    (True, False)
    """
    return bool(_CANVAS_TEST_NAME.fullmatch(name)) or any(map(_CANVAS_TEST_LOGIN.fullmatch, ids))


def is_blackboard_preview(ids: Sequence[str]) -> bool:
    """
    >>> is_blackboard_preview(["", "tlee_previewuser"])
    True
    """
    return any(id.casefold().endswith("_previewuser") for id in ids)


def upload_places(headers: Sequence[str]) -> list[int]:
    """Which of a set's identity columns go back. Those of 0.1.0 may include an assignment.

    >>> upload_places(["Student", "ID", "Section", "Code (5521)"])
    [0, 1, 2]
    """
    if is_canvas(headers):
        # Canvas wants these in this order, and takes any other column for an assignment.
        titles = [title.casefold() for title in headers]
        return [titles.index(title) for title in _CANVAS_COLUMNS if title in titles]
    codes = {p for p, title in enumerate(headers) if meaning_of(title) == (Role.CODE, 0)}
    return sorted({*range(len(headers))} - codes - assignment_places(headers))


def score_title(headers: Sequence[str], set_title: str) -> str:
    """A worksheet has its own word, and Canvas drops what looks like one of its own totals.

    >>> score_title(["Identifier"], "Week 3"), score_title(["Student"], "Final Score")
    ('Grade', 'Final')
    """
    if worksheet_places(headers):
        return _WORKSHEET_GRADE[headers[0]]
    return _CANVAS_TOTAL.sub(r"\1", set_title)
