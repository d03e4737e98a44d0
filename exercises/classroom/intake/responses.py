"""The rows of a table of responses, wide or long."""

from collections.abc import Iterator
from functools import cache

from exercises.classroom.intake import say
from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.layout import CLOZE, Layout
from exercises.classroom.intake.submission import Source, Submission, Who
from exercises.classroom.intake.times import date_order
from exercises.classroom.tables.columns import Role, cell_at, full_name, tidy
from exercises.classroom.tables.reading import Table
from grader.errors import BadInput

_WHO = (Role.ID, Role.NAME, Role.FIRST, Role.LAST, Role.EMAIL, Role.CODE)


def submissions_in(
    table: Table, layout: Layout, labels: Labels, source: Source, *, names_sheet: bool
) -> Iterator[Submission]:
    """A row with neither answers nor a time is only a line of the blank table."""
    rows, roles, width = table.rows, layout.roles, len(layout.header)
    who_places, time_place = [roles.get(role) for role in _WHO], roles.get(Role.TIME)
    dates = source.options.dates or date_order(cell_at(row, time_place) for row in rows)
    who, shared = cache(_who), cache(lambda value: value)
    cells = [""] * len(_WHO)
    for number in range(layout.top + 1, len(rows)):
        row = rows[number]
        if row == layout.header or not any(row):
            continue
        place = f"{number + 1} ({table.sheet})" if names_sheet else str(number + 1)
        own = [cell_at(row, column) for column in who_places]
        # In a long table a student's name often stands on their first row only.
        cells = own if any(own) or not layout.is_long else cells
        answers = (
            _long(row, layout, labels, f"{source.name}:{place}")
            if layout.is_long
            else _wide(row, layout, labels)
        )
        # Moodle puts a dash for each answer, and for the time, of an attempt never finished.
        time = cell_at(row, time_place).strip("' -")
        if (time and answers) or any(text.strip("' -\n") for text in answers.values()):
            yield Submission(
                source,
                place,
                who(*cells),
                shared(tuple(answers)),
                tuple(answers.values()),
                shared(time),
                dates,
                flaw="ragged" if not table.sheet and any(row[width:]) else None,
            )


def _who(id: str, name: str, first: str, last: str, email: str, code: str) -> Who:
    return Who(tidy(id), tidy(name) or full_name(tidy(first), tidy(last)), tidy(email), tidy(code))


def _wide(row: list[str], layout: Layout, labels: Labels) -> dict[str, str]:
    answers = {question: cell_at(row, place) for place, question in layout.questions.items()}
    for place, problem in layout.clozes.items():
        whole, *pieces = CLOZE.split(cell_at(row, place))
        texts = dict(zip(pieces[::2], pieces[1::2], strict=True))
        for number, part in enumerate(labels.parts[problem - 1], 1):
            answers[f"{problem}{part}"] = texts.get(str(number), whole)
    return answers


def _long(row: list[str], layout: Layout, labels: Labels, place: str) -> dict[str, str]:
    named, text = (cell_at(row, layout.roles[role]) for role in (Role.QUESTION, Role.ANSWER))
    named = f"{named} {cell_at(row, layout.roles.get(Role.PART))}".strip()
    label = labels.read(named)
    if label and label.question:
        return {label.question: text}
    if text.strip():
        known = ", ".join(labels.all)
        raise BadInput(say("foreign-row", place=place, question=named[:40], questions=known))
    return {}
