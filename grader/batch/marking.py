"""From the answers that count to points."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from grader.batch import say
from grader.batch.decisions import Override
from grader.batch.intake.tables import Dated, Numeric
from grader.batch.problem_set import Item, ProblemSet, Slot, Student
from grader.batch.selection import Counted
from grader.judging.question import Earlier
from grader.judging.verdict import Status, Verdict

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(
    r"(?:(?:19|20)\d\d([-/.]) ?\d\d?\1 ?\d\d?\.?|\d\d?([-/.])\d\d?\2(?:19|20)?\d\d)(?:[ T]\d.*)?"
    rf"|(?:\d+년 ?)?\d\d?월(?: ?\d\d?일)?|\d\d?[- ]{_MONTH}(?:[- ]\d+)?|{_MONTH}[- ]\d\d?"
    r"|\d\d?:\d\d(?::\d\d)?(?: [ap]m)?",
    re.IGNORECASE,
)
_DAY_NUMBERS = range(43_831, 51_136)
"""How a spreadsheet stores the dates of 2020 to 2039."""


class Rule(StrEnum):
    FULL = "full"
    HALF = "half"
    CARRIED = "carried"
    NONE = "none"
    BLANK = "blank"
    REVIEW = "review"
    OVERRIDE = "override"

    @property
    def share(self) -> float:
        return 1 if self in {Rule.FULL, Rule.CARRIED} else 0.5 if self is Rule.HALF else 0


class Mark(Struct, gc=False):
    slot: Slot
    item: Item
    text: str
    verdict: Verdict
    rule: Rule
    points: float
    is_late: bool = False
    override: Override | None = None


def mark_sheet(
    problem_set: ProblemSet,
    student: Student,
    answers: Mapping[str, Counted],
    overrides: Sequence[Override],
) -> list[Mark]:
    slots = problem_set.slots
    texts = (answers[slot.label].text if slot.label in answers else "" for slot in slots)
    judged: list[tuple[Item, str, tuple[Verdict, Rule]]] = []
    for place in range(len(problem_set.problems)):
        items = problem_set.posed(student, place).items
        own = list(itertools.islice(texts, len(items)))
        judged += zip(items, own, mark_problem(items, own), strict=True)
    marks = []
    for slot, (item, text, (verdict, rule)) in zip(slots, judged, strict=True):
        counted = answers.get(slot.label)
        mark = Mark(slot, item, text, verdict, rule, slot.part.points * rule.share)
        if counted and counted.is_late:
            mark.is_late = True
            mark.points = round(mark.points * (1 - (problem_set.deadline.penalty or 0) / 100), 6)
        for override in overrides:
            if override.question == slot.label and override.text == text.strip():
                mark.rule, mark.points, mark.override = Rule.OVERRIDE, override.points, override
        marks.append(mark)
    return marks


def mark_problem(items: Sequence[Item], texts: Sequence[str]) -> Iterator[tuple[Verdict, Rule]]:
    """Part by part, each of which may go on from the student's own earlier answers."""
    earlier: list[Earlier] = []
    for item, text in zip(items, texts, strict=True):
        verdict = _verdict(item, text, earlier)
        if verdict.value is not None:
            earlier.append(Earlier(item.part.id, verdict.value, verdict.status is Status.CORRECT))
        yield verdict, _rule(verdict)


def _rule(verdict: Verdict) -> Rule:
    match verdict.status:
        case Status.CORRECT:
            return Rule.FULL
        case Status.UNREADABLE:
            return Rule.REVIEW
        case Status.BLANK:
            return Rule.BLANK
    if verdict.is_carried:
        return Rule.CARRIED
    return Rule.HALF if verdict.is_near_miss else Rule.NONE


def _verdict(item: Item, text: str, earlier: Sequence[Earlier]) -> Verdict:
    """The tutor's own verdict, unless the text is no longer what the student typed."""
    if isinstance(text, Dated):
        return Verdict(Status.UNREADABLE, note=say("became-date"))
    verdict = item.judge(text, earlier)
    damage = None if verdict.status is Status.CORRECT else _damage(item, text, verdict)
    return Verdict(Status.UNREADABLE, note=say(damage)) if damage else verdict


def _damage(item: Item, text: str, verdict: Verdict) -> str | None:
    text, is_numeric = text.strip(), isinstance(text, Numeric)
    if _DATE.fullmatch(text):
        return "became-date"
    if len(text) == 5 and text.isdecimal() and int(text) in _DAY_NUMBERS and not verdict.mistakes:
        key = item.task.key_value if item.part.question.wants_a_number else 0
        return None if key > _DAY_NUMBERS.start // 10 else "became-day-number"
    if is_numeric and verdict.status is Status.IMPRECISE and not verdict.is_near_miss:
        with_zero = re.sub(r"(\d+)(\.\d+)?", lambda n: f"{n[1]}{n[2] or '.'}0", text, count=1)
        return "lost-zero" if item.judge(with_zero).is_near_miss else None
    return None
