"""What a student is given to work in the terminal, and what they hand back."""

from datetime import datetime
from functools import cache
from pathlib import Path

from msgspec import Struct

from grader.batch.problem_set import Item, PosedProblem, ProblemSet, Student
from grader.batch.stored import Stored, decode
from grader.files import read_text
from grader.judging.question import Option, Question
from grader.text.messages import LANGUAGES, Lang, Phrase, Text

HANDOUT_SUFFIX = ".ssaem"
_MAX_BYTES = 5_000_000


class HandoutPart(Struct, omit_defaults=True):
    id: str
    prompt: Text
    form: Question
    """The kind of answer wanted: it has no keys."""
    options: list[Text] = []


class HandoutProblem(Struct, omit_defaults=True):
    title: Text
    parts: list[HandoutPart]
    story: Text | None = None


class Sheet(Stored, kw_only=True):
    set: str
    title: str
    code: str
    student_id: str
    name: str


class Handout(Sheet, kw_only=True, tag="handout"):
    lang: Lang
    problems: list[HandoutProblem]

    @classmethod
    def open(cls, path: Path) -> "Handout":
        return decode(read_text(path, _MAX_BYTES), cls, str(path))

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


class HandoutMaker:
    def __init__(self, problem_set: ProblemSet) -> None:
        self._set = problem_set
        self._problem = cache(handout_problem)

    def __call__(self, student: Student) -> Handout:
        places = range(len(self._set.problems))
        return Handout(
            set=self._set.id,
            title=self._set.title,
            code=student.code,
            student_id=student.id,
            name=student.name,
            lang=self._set.lang,
            problems=[self._problem(self._set.posed(student, place)) for place in places],
        )


def handout_problem(posed: PosedProblem) -> HandoutProblem:
    story = _spelt_out(posed.story) if posed.story else None
    return HandoutProblem(posed.problem.title, [_part(item) for item in posed.items], story)


def _part(item: Item) -> HandoutPart:
    question = item.part.question
    # An option's id or condition could tell which one is right.
    options = tuple(Option(str(n), option.words) for n, option in enumerate(question.options, 1))
    form = Question(
        (), question.digits, variables=question.variables, options=options, several=question.several
    )
    return HandoutPart(
        item.part.id, _spelt_out(item.prompt), form, [*map(_spelt_out, item.options)]
    )


def _spelt_out(phrase: Phrase) -> Text:
    return {lang: phrase.text(lang) for lang in LANGUAGES}
