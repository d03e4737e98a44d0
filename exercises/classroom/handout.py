"""What a student is given to work in the terminal, and what they hand back."""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Self, TypeAlias, TypedDict, cast

from msgspec import Struct

from exercises.classroom.due import DueTime
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.classroom.stored import Stored, decode
from exercises.document.template import Prepared, StoredText
from exercises.files import read_text
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader.kinds import AnyKind
from grader.text.messages import Lang, Phrase, Text

Keeping: TypeAlias = Callable[[Phrase], StoredText]

HANDOUT_SUFFIX = ".ssaem"
MAX_HANDOUT_BYTES = 100_000_000


class HandoutPart(Struct, omit_defaults=True):
    id: str
    prompt: StoredText
    kind: AnyKind
    options: list[StoredText] = []


class HandoutProblem(Struct, omit_defaults=True):
    title: Text
    parts: list[HandoutPart]
    story: StoredText | None = None


class Sheet(Stored, kw_only=True):
    set: str
    title: str
    code: str
    student_id: str
    name: str

    @classmethod
    def open(cls, path: Path) -> Self:
        return decode(read_text(path, MAX_HANDOUT_BYTES), cls, str(path))


class Heading(TypedDict):
    """The fields with which each file that a student is given begins."""

    set: str
    title: str
    code: str
    student_id: str
    name: str
    lang: Lang


def heading(problem_set: ProblemSet, student: Student) -> Heading:
    return Heading(
        set=problem_set.id,
        title=problem_set.title,
        code=student.code,
        student_id=student.id,
        name=student.name,
        lang=problem_set.lang,
    )


class Handout(Sheet, kw_only=True, tag="handout"):
    format: int = 2
    lang: Lang
    problems: list[HandoutProblem]
    due: DueTime | None = None

    def answered(self, answers: dict[str, str], handed_in: datetime | None) -> "AnswerFile":
        return AnswerFile(
            set=self.set,
            title=self.title,
            code=self.code,
            student_id=self.student_id,
            name=self.name,
            handed_in=handed_in,
            answers=answers,
        )


class AnswerFile(Sheet, kw_only=True, tag="answers"):
    handed_in: datetime | None
    answers: dict[str, str]


def _briefly(phrase: Phrase) -> StoredText:
    return Prepared.of(phrase).stored


class HandoutMaker:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set = problem_set
        self._problem = cache(handout_problem)

    def __call__(self, student: Student) -> Handout:
        return Handout(
            **heading(self._set, student),
            problems=[*map(self._problem, self._set.variants(student))],
            due=DueTime.of(student.id, self._set.deadline),
        )


def handout_problem(variant: Variant, kept: Keeping = _briefly) -> HandoutProblem:
    """By default, a text that a terminal shows as plain text is `kept` as no more than that."""
    story = kept(variant.story) if variant.story else None
    return HandoutProblem(variant.exercise.title, [_part(p, kept) for p in variant.parts], story)


def _part(part: PosedPart, kept: Keeping) -> HandoutPart:
    kind = cast(AnyKind, part.kind.for_students())
    return HandoutPart(part.id, kept(part.full_prompt), kind, [*map(kept, part.options)])
