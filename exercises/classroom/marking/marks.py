"""From the answers that count to points."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from flint import fmpq
from msgspec import Struct, structs

from exercises.classroom import marking, say
from exercises.classroom.decisions import Override
from exercises.classroom.intake.resaving import DATE
from exercises.classroom.intake.typed import Dashed
from exercises.classroom.marking.selection import Counted
from exercises.classroom.problem_set import ProblemSet, SheetPart, Student
from exercises.classroom.tables.reading import Dated, Numeric
from exercises.listening.utterance import proposed_answer
from exercises.variant import PosedPart, Variant
from grader.diagnosis.diagnosing import Diagnosis, listed_in
from grader.judging.carrying import Earlier
from grader.judging.verdict import Status, Verdict

_CARELESS = fmpq(1, 20)
"""How far off rounding on the way, or a slip in arithmetic, commonly puts an answer."""
_DAY_NUMBERS = range(43_831, 51_136)
"""How a spreadsheet stores the dates of 2020 to 2039."""


class Credit(StrEnum):
    FULL = "full"
    HALF = "half"
    PARTIAL = "partial"
    CARRIED = "carried"
    NONE = "none"
    BLANK = "blank"
    REVIEW = "review"
    OVERRIDE = "override"


_SHARES = {Credit.FULL: 1, Credit.CARRIED: 1, Credit.HALF: 0.5}


class Mark(Struct, gc=False):
    part: SheetPart
    posed: PosedPart
    text: str
    verdict: Verdict
    credit: Credit
    points: float
    penalty: float = 0
    """Percent taken off for being late."""
    override: Override | None = None
    diagnosis: Diagnosis = Diagnosis()


def mark_sheet(
    problem_set: ProblemSet,
    student: Student,
    answers: Mapping[str, Counted],
    overrides: Sequence[Override],
) -> list[Mark]:
    texts = (
        answers[part.label].text if part.label in answers else "" for part in problem_set.parts
    )
    judged: list[tuple[PosedPart, str, tuple[Verdict, Credit]]] = []
    for variant in problem_set.variants(student):
        own = list(itertools.islice(texts, len(variant.parts)))
        judged += zip(variant.parts, own, mark_problem(variant, own), strict=True)
    marks = []
    for part, (posed, text, (verdict, credit)) in zip(problem_set.parts, judged, strict=True):
        counted = answers.get(part.label)
        mark = Mark(part, posed, text, verdict, credit, round(part.points * share_of(verdict), 6))
        if counted and counted.penalty and mark.points:
            mark.penalty = counted.penalty
            mark.points = round(mark.points * (1 - mark.penalty / 100), 6)
        for override in overrides:
            if override.question == part.label and override.text == text.strip():
                mark.credit, mark.points, mark.override = Credit.OVERRIDE, override.points, override
        marks.append(mark)
    return marks


def mark_problem(variant: Variant, texts: Sequence[str]) -> Iterator[tuple[Verdict, Credit]]:
    """Part by part, each of which may go on from the student's own earlier answers."""
    sources = {source for part in variant.exercise.parts for source in part.carry.values()}
    earlier: list[Earlier] = []
    for part, text in zip(variant.parts, texts, strict=True):
        verdict = _verdict(part, text, earlier)
        if verdict.value is not None and part.id in sources:
            is_right = verdict.status in {Status.CORRECT, Status.UNFINISHED}
            fits = is_right or _fits_the_sheet(part, verdict, verdict.value)
            earlier.append(Earlier(part.id, verdict.value, is_right, fits))
        yield verdict, _credit(verdict)


def _fits_the_sheet(part: PosedPart, verdict: Verdict, value: fmpq) -> bool:
    """It is near the key, or carried, or what a mistake or a slip gives with these numbers."""
    key = part.key.value or fmpq(0)
    is_near = verdict.is_near_miss or abs(value - key) <= abs(key) * _CARELESS
    return is_near or verdict.is_carried or part.diagnose(verdict).mistake is not None


def share_of(verdict: Verdict) -> float:
    """Of a part's points."""
    return _SHARES.get(_credit(verdict), verdict.share)


def _credit(verdict: Verdict) -> Credit:
    match verdict.status:
        case Status.CORRECT:
            return Credit.FULL
        case Status.UNREADABLE | Status.UNMARKED:
            return Credit.REVIEW
        case Status.BLANK:
            return Credit.BLANK
    if verdict.is_carried:
        return Credit.CARRIED
    if verdict.is_near_miss and verdict.share <= _SHARES[Credit.HALF]:
        return Credit.HALF
    return Credit.PARTIAL if verdict.share else Credit.NONE


def _verdict(part: PosedPart, text: str, earlier: Sequence[Earlier]) -> Verdict:
    """The tutor's own verdict, unless the text is no longer what the student typed."""
    if part.kind.is_marked_by_a_person:
        return part.judge(text)
    if isinstance(text, Dated):
        return Verdict(Status.UNREADABLE, note=say("became-date"))
    verdict = part.judge(text, earlier)
    if isinstance(text, Dashed) and share_of(part.judge(text[1:], earlier)) > share_of(verdict):
        return Verdict(Status.UNREADABLE, note=marking.say("dash-may-part"))
    if isinstance(text, Numeric) and part.kind.has_members and _was_a_list(part, text, verdict):
        return Verdict(Status.UNREADABLE, note=marking.say("became-one-number"))
    damage = None if verdict.status is Status.CORRECT else _damage(part, text, verdict)
    if damage:
        return Verdict(Status.UNREADABLE, note=say(damage))
    if verdict.status is Status.UNREADABLE and (proposal := proposed_answer(part, text)):
        return structs.replace(verdict, note=marking.say("in-prose", answer=proposal))
    return verdict


def _was_a_list(part: PosedPart, text: str, verdict: Verdict) -> bool:
    """A spreadsheet makes 1200 of the members `1,200`, and in some countries 1.2 of `1,2`."""
    listed = re.sub(r"\.|(?<=\d)(?=(?:\d{3})+$)", ", ", text.strip())
    return verdict.status is not Status.CORRECT and part.judge(listed).status is Status.CORRECT


def _damage(part: PosedPart, text: str, verdict: Verdict) -> str | None:
    text, is_numeric = text.strip(), isinstance(text, Numeric)
    if DATE.fullmatch(text):
        return "became-date"
    if len(text) == 5 and text.isdecimal() and int(text) in _DAY_NUMBERS:
        is_likely = (part.key.value or 0) > _DAY_NUMBERS.start // 10
        return None if is_likely or listed_in(part.key, verdict).mistakes else "became-day-number"
    if is_numeric and not verdict.is_near_miss and verdict.status is not Status.UNREADABLE:
        with_zero = re.sub(r"(\d+)(\.\d+)?", lambda n: f"{n[1]}{n[2] or '.'}0", text, count=1)
        return "lost-zero" if part.judge(with_zero).is_near_miss else None
    return None
