"""`set.json`: each question once, each student's numbers, and all else that grading needs."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from flint import fmpq
from msgspec import Struct, json

from grader.batch import say
from grader.batch.stored import Stored, load
from grader.errors import BadInput
from grader.judging.judge import judge
from grader.judging.question import Earlier, Question, Task
from grader.judging.scope import Scope, read_number
from grader.judging.verdict import Verdict
from grader.template import Template
from grader.text.messages import Joined, Lang, Phrase, Text
from grader.wording import Reply, answer_of, instruction

SET_FILE = "set.json"


class Part(Struct, omit_defaults=True):
    id: str
    points: float
    question: Question
    prompt: Text
    options: list[Text] = []
    hint: Text | None = None
    solution: Text | None = None
    replies: dict[str, Reply] = {}


class Problem(Struct, omit_defaults=True):
    exercise: str
    source: str
    """A library id or a path, for `set refresh`."""
    params: list[str]
    title: Text
    parts: list[Part]
    recipe: dict[str, Any]
    """The exercise as it was, from which a late student's numbers are drawn."""
    story: Text | None = None
    figures: dict[str, str] = {}
    """The formula behind each rounded figure that the sheet prints."""


class Person(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    email: str = ""
    identity: list[str] = []
    """Their cells under the roster's own identity columns, to be echoed to an LMS."""


class Student(Person, kw_only=True):
    code: str
    """Printed on their sheet, so that a form can ask for it."""
    file_stem: str
    numbers: list[dict[str, str]]
    """For each problem, its parameters and printed figures."""


class Deadline(Struct, omit_defaults=True):
    due: datetime | None = None
    zone: str | None = None
    """In which a time with no zone of its own is read."""
    penalty: float | None = None
    """Percent off a late answer's points. Without one, late work goes to review."""
    extensions: dict[str, datetime] = {}


class Slot(Struct, frozen=True):
    """One answer box on the sheet."""

    label: str
    problem: int
    part: Part


class ProblemSet(Stored, kw_only=True, tag="set", dict=True):
    id: str
    title: str
    lang: Lang
    seed: int
    deadline: Deadline
    identity_headers: list[str]
    problems: list[Problem]
    students: list[Student]

    @classmethod
    def open(cls, folder: Path) -> "ProblemSet":
        if not (folder / SET_FILE).is_file():
            raise BadInput(say("not-a-set", path=folder))
        return load(folder / SET_FILE, cls)

    @cached_property
    def slots(self) -> list[Slot]:
        return [
            Slot(f"{place + 1}{part.id}", place, part)
            for place, problem in enumerate(self.problems)
            for part in problem.parts
        ]

    @property
    def out_of(self) -> float:
        return sum(slot.part.points for slot in self.slots)

    @cached_property
    def _sheets(self) -> "_Poser":
        return _Poser(self.problems)

    def posed(self, student: Student, problem: int) -> "PosedProblem":
        return self._sheets.pose(problem, student.numbers[problem])

    def items(self, student: Student) -> Iterator[tuple[Slot, "Item"]]:
        posed = (self.posed(student, place) for place in range(len(self.problems)))
        return zip(self.slots, (item for problem in posed for item in problem.items), strict=True)


class Item:
    """A part with one variant's numbers."""

    def __init__(self, part: Part, numbers: dict[str, fmpq]) -> None:
        self.part = part
        self._numbers = numbers
        self._verdicts: dict[str, Verdict] = {}

    def judge(self, text: str, earlier: Sequence[Earlier] = ()) -> Verdict:
        """In a large class, many who share a variant give the same answer."""
        if self.part.question.carries:
            return judge(self.task, text, earlier=earlier)
        if text not in self._verdicts:
            self._verdicts[text] = judge(self.task, text)
        return self._verdicts[text]

    @cached_property
    def task(self) -> Task:
        return self.part.question.pose(self._numbers)

    @cached_property
    def scope(self) -> Scope:
        return Scope(self.part.question.definitions, self._numbers)

    def filled(self, text: Text) -> Template:
        return Template(text, self.scope)

    @property
    def prompt(self) -> Phrase:
        return Joined((self.filled(self.part.prompt), instruction(self.part.question)))

    @property
    def options(self) -> list[Template]:
        return [self.filled(label) for label in self.part.options]

    @property
    def answer(self) -> Phrase:
        return answer_of(self.task, self.options)


class PosedProblem:
    """Shared by all the students who have this variant, so it may key a cache."""

    def __init__(self, problem: Problem, numbers: dict[str, str]) -> None:
        self.problem = problem
        self.params = {name: numbers[name] for name in problem.params}
        exact = {name: _number(text) for name, text in numbers.items()}
        self.items = [Item(part, exact) for part in problem.parts]

    @property
    def story(self) -> Template | None:
        return self.items[0].filled(self.problem.story) if self.problem.story else None


_number = lru_cache(maxsize=4096)(read_number)


class _Poser:
    def __init__(self, problems: list[Problem]) -> None:
        # An exercise that is set several times is posed once for each variant.
        first: dict[bytes, Problem] = {}
        self._problems = [first.setdefault(json.encode(problem), problem) for problem in problems]
        self._posed: dict[tuple[object, ...], PosedProblem] = {}

    def pose(self, place: int, numbers: dict[str, str]) -> PosedProblem:
        problem = self._problems[place]
        key = id(problem), *numbers.items()
        if key not in self._posed:
            self._posed[key] = PosedProblem(problem, numbers)
        return self._posed[key]
