"""Tables that were pasted one under another, each with its own header."""

import itertools
from collections.abc import Iterator

from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.tables.columns import COUNTER_RANK, PEOPLE, Role, candidates, meaning_of


def sections(rows: list[list[str]], labels: Labels, index: ClassIndex) -> Iterator[range]:
    """The rows under each header that differs from the one above it."""
    starts: list[int] = []
    for number, row in enumerate(rows):
        header = rows[starts[-1]] if starts else None
        if row != header and not _has_a_number(row) and _is_a_header(row, header, labels, index):
            starts.append(number)
    return itertools.starmap(range, itertools.pairwise([0, *starts[1:], len(rows)]))


def _has_a_number(row: list[str]) -> bool:
    """Nearly every row of answers has one that could not be a label such as `1.2` or `2`."""
    return any(cell.startswith("0") or (len(cell) > 2 and cell.isdecimal()) for cell in row)


def _is_a_header(
    row: list[str], above: list[str] | None, labels: Labels, index: ClassIndex
) -> bool:
    """A student may be called Student and answer `2a`, so most of the cells must be headers."""
    cells = [cell for cell in row if cell.strip()]
    if above and sorted(cells) == sorted(cell for cell in above if cell.strip()):
        return True
    # Under the first header, a "No" is more likely an answer than a column's title.
    claims = candidates(row).items()
    roles = {role for role, ((rank, _), *_) in claims if not above or rank < COUNTER_RANK}
    finders = (index.by_id, index.by_email, index.by_name)
    if not roles & PEOPLE or any(find(cell) for cell in cells for find in finders):
        return False
    questions = [cell for cell in cells if (label := labels.read(cell)) and label.problem]
    known = len(questions) + sum(meaning_of(cell) is not None for cell in cells)
    return bool(questions or Role.QUESTION in roles) and 2 * known > len(cells)
