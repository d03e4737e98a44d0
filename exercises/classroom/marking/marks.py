"""From the answers that count to points."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from enum import StrEnum
from functools import lru_cache

from flint import fmpq
from msgspec import Struct, structs

from exercises.classroom import marking, say
from exercises.classroom.decisions import Override
from exercises.classroom.intake.resaving import DATE, fractions_behind
from exercises.classroom.intake.typed import Dashed
from exercises.classroom.marking.overriding import Decided, after_penalty, points_of
from exercises.classroom.marking.selection import Counted
from exercises.classroom.problem_set import ProblemSet, SheetPart, Student
from exercises.classroom.tables.reading import Dated, Numeric
from exercises.compiled import Compiled
from exercises.listening.utterance import proposed_answer
from exercises.variant import PosedPart, Variant
from grader.diagnosis.diagnosing import Diagnosis, listed_in
from grader.judging.carrying import Earlier
from grader.judging.verdict import Status, Verdict
from grader.text.messages import Phrase

_CARELESS = fmpq(1, 20)
"""How far off rounding on the way, or a slip in arithmetic, commonly puts an answer."""
_DAY_NUMBERS = range(43_831, 51_136)
"""How a spreadsheet stores the dates of 2020 to 2039."""
_DAY_ZERO = date(1899, 12, 30)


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
_SETTLED_BY_STATUS = {
    Status.CORRECT: Credit.FULL,
    Status.UNREADABLE: Credit.REVIEW,
    Status.UNMARKED: Credit.REVIEW,
    Status.BLANK: Credit.BLANK,
}


class Mark(Struct, gc=False):
    part: SheetPart
    posed: PosedPart
    text: str
    verdict: Verdict
    credit: Credit
    points: float
    penalty: float = 0
    """Percent taken off for being late, or to be taken off once it is settled."""
    override: Override | None = None
    """The one that gave it its points."""
    diagnosis: Diagnosis = Diagnosis()
    retyped: str | None = None
    """How a person said that the text is to be read."""
    rivals: tuple[Override, ...] = ()
    """Overrides that disagree, and so leave it in review."""

    @property
    def is_decided(self) -> bool:
        return bool(self.override or self.retyped or self.rivals)

    @property
    def marked_text(self) -> str:
        return self.retyped or self.text

    @property
    def comment(self) -> str:
        """What the person who gave the points has to say to the student."""
        return self.override.reason if self.override else ""


def mark_sheet(
    problem_set: ProblemSet,
    student: Student,
    answers: Mapping[str, Counted],
    overrides: Sequence[Override],
    before: Sequence[Mark] = (),
) -> list[Mark]:
    """A problem whose answers are as they were in the marks from `before` is not judged again."""
    sheet = [Decided.of(part, answers.get(part.label), overrides) for part in problem_set.parts]
    marks: list[Mark] = []
    for variant in problem_set.variants(student):
        own = slice(len(marks), len(marks) + len(variant.parts))
        texts = [answer.retyped or answer.text for answer in sheet[own]]
        judged = (before and _as_before(before[own], texts)) or mark_problem(variant, texts)
        for answer, posed, (verdict, credit) in zip(sheet[own], variant.parts, judged, strict=True):
            marks.append(_mark(answer, posed, verdict, credit))
    return marks


def _as_before(marks: Sequence[Mark], texts: Sequence[str]) -> list[tuple[Verdict, Credit]]:
    """An equal text is not enough, since one from another kind of cell may be read otherwise."""
    pairs = zip(marks, texts, strict=False)
    are_the_same = all(mark.marked_text is text and not mark.rivals for mark, text in pairs)
    return [(mark.verdict, _credit(mark.verdict)) for mark in marks] if are_the_same else []


def _mark(answer: Decided, posed: PosedPart, verdict: Verdict, credit: Credit) -> Mark:
    share = _SHARES.get(credit, verdict.share)
    points = after_penalty(answer.part.points * share, answer.penalty)
    may_earn = share or credit is Credit.REVIEW or answer.rivals
    penalty = answer.penalty if may_earn else 0
    mark = Mark(answer.part, posed, answer.text, verdict, credit, points, penalty)
    if answer.rivals:
        mark.verdict = Verdict(Status.UNMARKED, note=marking.say("disputed"))
        mark.credit, mark.points, mark.rivals = Credit.REVIEW, 0, answer.rivals
    elif answer.retyped:
        # Those who share a verdict are taken to have written the same.
        mark.verdict, mark.retyped = structs.replace(verdict), answer.retyped
    elif override := answer.override:
        mark.credit, mark.override = Credit.OVERRIDE, override
        mark.points = points_of(override, answer.penalty)
        mark.penalty = answer.penalty if override.points and not override.is_final else 0
    return mark


def mark_problem(variant: Variant, texts: Sequence[str]) -> Iterator[tuple[Verdict, Credit]]:
    """Part by part, each of which may go on from the student's own earlier answers."""
    sources = _carried_from(variant.compiled)
    earlier: list[Earlier] = []
    for part, text in zip(variant.parts, texts, strict=True):
        verdict = _verdict(part, text, earlier)
        if verdict.value is not None and part.id in sources:
            is_right = verdict.status in {Status.CORRECT, Status.UNFINISHED}
            fits = is_right or _fits_the_sheet(part, verdict, verdict.value)
            earlier.append(Earlier(part.id, verdict.value, is_right, fits))
        yield verdict, _credit(verdict)


@lru_cache(maxsize=256)
def _carried_from(compiled: Compiled) -> set[str]:
    return {source for part in compiled.exercise.parts for source in part.carry.values()}


def _fits_the_sheet(part: PosedPart, verdict: Verdict, value: fmpq) -> bool:
    """It is near the key, or carried, or what a mistake or a slip gives with these numbers."""
    key = part.key.value or fmpq(0)
    is_near = verdict.is_near_miss or abs(value - key) <= abs(key) * _CARELESS
    return is_near or verdict.is_carried or part.diagnose(verdict).follows_from_the_numbers


def share_of(verdict: Verdict) -> float:
    """Of a part's points."""
    return _SHARES.get(_credit(verdict), verdict.share)


def _credit(verdict: Verdict) -> Credit:
    if credit := _SETTLED_BY_STATUS.get(verdict.status):
        return credit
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
        return _damaged(say("became-date"), *fractions_behind(text))
    verdict = part.judge(text, earlier)
    if isinstance(text, Dashed) and share_of(part.judge(text[1:], earlier)) > share_of(verdict):
        return _damaged(marking.say("dash-may-part"), text[1:], text)
    if isinstance(text, Numeric) and part.kind.has_members and _was_a_list(part, text, verdict):
        return _damaged(marking.say("became-one-number"), _as_a_list(text), text)
    if verdict.status is not Status.CORRECT and (damage := _damage(part, text, verdict)):
        return damage
    if verdict.status is Status.UNREADABLE and (proposal := proposed_answer(part, text)):
        note = marking.say("in-prose", answer=proposal)
        return structs.replace(verdict, note=note, proposals=(proposal,))
    return verdict


def _damaged(note: Phrase, *proposals: str) -> Verdict:
    return Verdict(Status.UNREADABLE, note=note, proposals=tuple(map(str, proposals)))


def _as_a_list(text: str) -> str:
    """A spreadsheet makes 1200 of the members `1,200`, and in some countries 1.2 of `1,2`."""
    return re.sub(r"\.|(?<=\d)(?=(?:\d{3})+$)", ", ", text.strip())


def _was_a_list(part: PosedPart, text: str, verdict: Verdict) -> bool:
    listed = _as_a_list(text)
    return verdict.status is not Status.CORRECT and part.judge(listed).status is Status.CORRECT


def _damage(part: PosedPart, text: str, verdict: Verdict) -> Verdict | None:
    text, is_numeric = text.strip(), isinstance(text, Numeric)
    if DATE.fullmatch(text):
        return _damaged(say("became-date"), *fractions_behind(text))
    if len(text) == 5 and text.isdecimal() and int(text) in _DAY_NUMBERS:
        is_likely = (part.key.value or 0) > _DAY_NUMBERS.start // 10
        if is_likely or listed_in(part.key, verdict).mistakes:
            return None
        day = _DAY_ZERO + timedelta(int(text))
        return _damaged(say("became-day-number"), *fractions_behind(day.isoformat()))
    if is_numeric and not verdict.is_near_miss and verdict.status is not Status.UNREADABLE:
        with_zero = re.sub(r"(\d+)(\.\d+)?", lambda n: f"{n[1]}{n[2] or '.'}0", text, count=1)
        if part.judge(with_zero).is_near_miss:
            return _damaged(say("lost-zero"), with_zero, text)
    return None
