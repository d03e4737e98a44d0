"""For one question, the sheets of the class on which an answer would make sense."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from flint import fmpq
from msgspec import Struct

from exercises.classroom.marking.marks import Mark
from exercises.classroom.marking.outcome import Record
from exercises.classroom.problem_set import ProblemSet, SheetPart, Student
from exercises.posed import PosedPart
from grader import Status
from grader.maths.digits import rounded

_EXACT_DIGITS = 12
_THREE_DIGITS = re.compile(r"[1-9]\.?\d\.?\d")
_LONG_ANSWERS = 100
"""However small the class, there are so many answers of three digits to hit on."""


class Fit(Struct):
    mark: Mark
    sheets: set[int]
    """By their places in the class."""
    chance: float
    """That the answer fits a sheet picked at random."""


class QuestionIndex:
    """A sheet is fitted by its key, and by its owner's answer if that is right or a listed mistake.

    Choices are left out, as they often fit by luck, and so are answers in words.
    """

    def __init__(self, problem_set: ProblemSet, records: Sequence[Record], place: int) -> None:
        part, self._size = problem_set.parts[place], len(records)
        self._sheets: defaultdict[str, set[int]] = defaultdict(set)
        self._digits: set[int] = set()
        key_of = cache(self._key_of)
        for sheet, record in enumerate(records):
            mark = record.marks[place] if record.marks else None
            posed = mark.posed if mark else _posed(problem_set, record.student, part)
            if posed.kind.is_picked or posed.kind.is_marked_by_a_person:
                break
            self._sheets[key_of(posed)].add(sheet)
            if mark and _tells_more_than_the_key(mark):
                self._sheets[next(_forms(mark, [_digits_asked(posed)]))].add(sheet)

    def _key_of(self, posed: PosedPart) -> str:
        if posed.key.value is None:
            return _unspaced(posed.key.typed)
        self._digits.add(_digits_asked(posed))
        return _in_digits(posed.key.value, _digits_asked(posed))

    def is_stray(self, mark: Mark) -> bool:
        verdict = mark.verdict
        is_wrong = verdict.status is Status.INCORRECT and not verdict.is_carried
        return is_wrong and bool(self._sheets) and not mark.diagnosis.mistakes

    def fit(self, mark: Mark) -> Fit | None:
        forms = _forms(mark, sorted(self._digits, reverse=True))
        if not (form := next((form for form in forms if form in self._sheets), None)):
            return None
        is_long = _THREE_DIGITS.search(mark.marked_text)
        sheets, room = self._sheets[form], max(self._size, _LONG_ANSWERS if is_long else 0)
        return Fit(mark, sheets, len(sheets) / room)


def _posed(problem_set: ProblemSet, student: Student, part: SheetPart) -> PosedPart:
    return problem_set.variant(student, part.problem).part(part.id)


def _tells_more_than_the_key(mark: Mark) -> bool:
    """A right formula may be written in a way of its own, and a right number cannot."""
    is_right_formula = mark.verdict.status is Status.CORRECT and mark.posed.key.value is None
    return is_right_formula or bool(mark.diagnosis.mistakes)


def _forms(mark: Mark, digits: Sequence[int]) -> Iterator[str]:
    """The texts by which an answer is looked up, the most telling first."""
    if (value := mark.verdict.value) is not None and mark.posed.key.value is not None:
        yield from (_in_digits(value, count) for count in digits)
    else:
        yield from map(_unspaced, (mark.verdict.reading or mark.marked_text, mark.marked_text))


def _digits_asked(posed: PosedPart) -> int:
    return posed.key.digits or _EXACT_DIGITS


def _in_digits(value: fmpq, digits: int) -> str:
    return str(rounded(value, digits))


def _unspaced(text: str) -> str:
    return "".join(text.split())
