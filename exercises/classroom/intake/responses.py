"""The rows of a table of responses, wide or long."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cache

from msgspec import Struct, structs

from exercises.classroom.intake import say
from exercises.classroom.intake.format_1 import former_who
from exercises.classroom.intake.labels import Labels
from exercises.classroom.intake.layout import CLOZE, Layout
from exercises.classroom.intake.submission import Clock, FormerReading, Source, Submission, Who
from exercises.classroom.intake.times import date_order, with_full_year
from exercises.classroom.intake.zones import zone_in_header
from exercises.classroom.tables.columns import Role, cell_at, full_name, tidy
from grader.errors import BadInput

_WHO = (Role.ID, Role.NAME, Role.FIRST, Role.LAST, Role.EMAIL, Role.CODE)
_NO_QUESTION = "?"
_TOTALS = re.compile(
    r"\W*(?:(?:grand |sub|overall |group |class )?(?:totals?|sum|average|mean|count)"
    r"|(?:전체 ?|전반적 ?)?(?:합계|총계|소계|총점|총합계?|평균)|계)\W*",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(
    r"in ?progress|overdue|never submitted|not (?:yet )?submitted|abandoned|draft|incomplete"
    r"|unsubmitted"
    r"|진행 ?중|응시 ?중|미제출|제출(?:되지|하지|한 적| ?안)|기한 ?(?:초과|지남)|미완료",
    re.IGNORECASE,
)


class Section(Struct):
    """A header, and the rows under it."""

    layout: Layout
    rows: list[list[str]]
    first_number: int
    """Of its first row, as the table's owner sees it."""
    sheet: str
    """Its name, where there are others to tell it from."""
    may_be_ragged: bool


class Responses:
    def __init__(self, section: Section, labels: Labels, source: Source, near: datetime) -> None:
        """`near` is a time from which no date in it is far."""
        self._section, self._labels, self._source, self._near = section, labels, source, near
        self._layout = layout = section.layout
        self._who_places = [*map(layout.roles.get, _WHO), *layout.other_people]
        self._who, self._shared = cache(_who), cache(lambda value: value)
        times = (self._time(row, r) for row in section.rows for r in (Role.TIME, Role.STARTED))
        zone = zone_in_header(cell_at(layout.header, layout.roles.get(Role.TIME)))
        self._clock = Clock(source.options.dates or date_order(times), zone)

    def submissions(self) -> list[Submission]:
        """A row with neither answers nor a time is only a line of the blank table."""
        rows = list(self._rows())
        if self._layout.is_long:
            _continue_students(rows, self._labels.all)
        return [
            row
            for row in rows
            if (row.time and row.questions and row.who != Who())
            or any(text.strip("' -\n") for text in row.texts)
        ]

    def _rows(self) -> Iterator[Submission]:
        section, layout = self._section, self._layout
        last = max((n for n, row in enumerate(section.rows) if any(row)), default=0)
        for number, row in enumerate(section.rows):
            if number <= layout.top or row == layout.header or not any(row):
                continue
            place = str(section.first_number + number)
            place = f"{place} ({section.sheet})" if section.sheet else place
            who = self._who(*(cell_at(row, column) for column in self._who_places))
            if not self._is_a_total(row, who, is_last=number == last):
                yield self._submission(row, who, place)

    def _submission(self, row: list[str], who: Who, place: str) -> Submission:
        layout, state = self._layout, self._cell(row, Role.STATE)
        answers = self._long(row, place) if layout.is_long else self._wide(row)
        submission = Submission(
            self._source,
            place,
            who,
            self._shared(tuple(answers)),
            tuple(answers.values()),
            self._shared(self._time(row, Role.TIME)),
            self._time(row, Role.STARTED),
            self._clock,
            is_unfinished=bool(state and _UNFINISHED.match(tidy(state))),
        )
        if self._section.may_be_ragged and any(row[len(layout.header) :]):
            submission.flaw = "ragged"
        elif _NO_QUESTION in answers:
            submission.flaw = "no-question"
        if layout.counter is not None:
            counted = structs.replace(who, id=tidy(cell_at(row, layout.counter)))
            submission.former = FormerReading((*map(former_who, (who, counted)),), submission.texts)
        return submission

    def _cell(self, row: list[str], role: Role) -> str:
        return cell_at(row, self._layout.roles.get(role))

    def _time(self, row: list[str], role: Role) -> str:
        # Moodle puts a dash for each answer, and for the time, of an attempt never finished.
        text = self._cell(row, role).strip("' -")
        return text and with_full_year(text, self._near)

    def _is_a_total(self, row: list[str], who: Who, *, is_last: bool) -> bool:
        """`Total` in place of a question or a student, or a last row that has neither."""
        if not self._layout.is_long:
            only_a_name = not (who.email or who.code or (who.id and who.name))
            return only_a_name and _TOTALS.fullmatch(who.id or who.name or row[0]) is not None
        if question := self._cell(row, Role.QUESTION).strip():
            return _TOTALS.fullmatch(question) is not None
        return any(map(_TOTALS.fullmatch, row)) or (is_last and who == Who())

    def _wide(self, row: list[str]) -> dict[str, str]:
        layout = self._layout
        answers = {question: cell_at(row, place) for place, question in layout.questions.items()}
        for place, problem in layout.clozes.items():
            whole, *pieces = CLOZE.split(cell_at(row, place))
            texts = dict(zip(pieces[::2], pieces[1::2], strict=True))
            for number, part in enumerate(self._labels.parts[problem - 1], 1):
                answers[f"{problem}{part}"] = texts.get(str(number), whole)
        return answers

    def _long(self, row: list[str], place: str) -> dict[str, str]:
        question, text = self._cell(row, Role.QUESTION).strip(), self._cell(row, Role.ANSWER)
        named = f"{question} {self._cell(row, Role.PART)}".strip()
        label = self._labels.read(named)
        if label and label.question:
            return {label.question: text}
        if question and text.strip():
            fault = {"question": named[:40], "questions": ", ".join(self._labels.all)}
            raise BadInput(say("foreign-row", place=f"{self._source.name}:{place}", **fault))
        return {_NO_QUESTION: text} if text.strip() else {}


def _who(id: str, name: str, first: str, last: str, email: str, code: str, *others: str) -> Who:
    name = tidy(name) or full_name(tidy(first), tidy(last))
    return Who(tidy(id), name, tidy(email), tidy(code), tuple(filter(None, map(tidy, others))))


def _continue_students(rows: Sequence[Submission], questions: Sequence[str]) -> None:
    """In a long table a name often stands on a student's first row only.

    It holds for the rows below until their questions start over, as another student's would.
    """
    as_listed = dict.fromkeys(question for row in rows for question in row.questions)
    orders = [{q: place for place, q in enumerate(order)} for order in (questions, as_listed)]
    head: Submission | None = None
    asked: list[str] = []
    for row in rows:
        if row.who != Who():
            head, asked = row, []
        elif any(_starts_over(question, asked, orders) for question in row.questions):
            head = None
        elif head:
            row.who, row.time = head.who, row.time or head.time
            row.is_unfinished |= head.is_unfinished
        asked += [question for question in row.questions if head and question != _NO_QUESTION]


def _starts_over(question: str, asked: list[str], orders: list[dict[str, int]]) -> bool:
    if not asked or question == _NO_QUESTION:
        return False
    return question in asked or all(order[question] < order[asked[-1]] for order in orders)
