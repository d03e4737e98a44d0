"""`set.json`: its exercises whole, each student's numbers, and all else that grading needs."""

from collections.abc import Iterator, MutableMapping
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from weakref import WeakValueDictionary

from msgspec import Struct, field, json

from exercises.classroom import say
from exercises.classroom.lateness import LatePolicy
from exercises.classroom.stored import Stored, load
from exercises.compiled import Compiled
from exercises.model import Exercise
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader import BadInput, Lang

SET_FILE = "set.json"


class Problem(Struct, omit_defaults=True):
    exercise: Exercise
    """As it was when the set was made, so that no later edit changes sheets that are out."""
    source: str
    """A library id or a path, for `set refresh`."""
    points: dict[str, float]
    """By part."""
    derived: dict[str, str] = {}
    """What SymPy worked out, so that no later version of it changes a key."""


class Person(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    email: str = ""
    identity: list[str] = []
    """Their cells under the roster's own identity columns, to be echoed to an LMS."""

    @property
    def id_and_name(self) -> str:
        return f"{self.id} {self.name}".strip()


class Student(Person, kw_only=True):
    code: str
    """Printed on their sheet, so that a form can ask for it."""
    file_stem: str
    numbers: list[dict[str, str]]
    """For each problem, its parameters, printed figures and orders of options."""
    released: datetime | None = None
    """From when they may see their keys."""
    mail_to: str | None = None
    """A corrected address. Work that came from the roster's own still finds its student."""
    is_dropped: bool = False
    is_excused: bool = False

    @property
    def is_released(self) -> bool:
        return self.released is not None

    @property
    def is_expected(self) -> bool:
        """To hand something in."""
        return not (self.is_dropped or self.is_excused)

    @property
    def address(self) -> str:
        return self.email if self.mail_to is None else self.mail_to


class Deadline(Struct, omit_defaults=True):
    due: datetime | None = None
    zone: str | None = None
    """In which a time with no zone of its own is read."""
    penalty: float | None = None
    """Percent off a late answer's points, however late. It outranks the course's daily rate."""
    extensions: dict[str, datetime] = {}
    late: LatePolicy = field(default_factory=LatePolicy)
    extra_hours: dict[str, float] = {}

    @property
    def has_penalty(self) -> bool:
        """Without one, late work goes to review."""
        return self.penalty is not None or self.late.percent_per_day is not None

    def due_for(self, student_id: str) -> datetime | None:
        """With their standing extra time or their extension, whichever gives more."""
        if not self.due:
            return None
        due = self.due.astimezone(UTC) + timedelta(hours=self.extra_hours.get(student_id, 0))
        return max(due, self.extensions.get(student_id, due))

    def late_after(self, student_id: str) -> datetime | None:
        due = self.due_for(student_id)
        return due and due + timedelta(minutes=self.late.grace_minutes)


class SheetPart(Struct, frozen=True):
    """A part at its place on the sheet, where it is known by a label such as `1a`."""

    label: str
    problem: int
    id: str
    points: float


class ProblemSet(Stored, kw_only=True, tag="set", dict=True):
    format: int = 2
    id: str
    title: str
    lang: Lang
    seed: int
    deadline: Deadline
    identity_headers: list[str]
    problems: list[Problem]
    students: list[Student]
    is_hidden: bool = False
    """From students' links, until it is released."""

    @classmethod
    def open(cls, folder: Path) -> "ProblemSet":
        """Under the rules of its course, if it is in one."""
        from exercises.classroom.course.course import Course  # noqa: PLC0415 - it is made of sets

        if not (folder / SET_FILE).is_file():
            raise BadInput(say("not-a-set", path=folder))
        problem_set = load(folder / SET_FILE, cls)
        if course := Course.around(folder):
            course.govern(problem_set, folder)
        return problem_set

    @property
    def enrolled(self) -> list[Student]:
        return [student for student in self.students if not student.is_dropped]

    @cached_property
    def parts(self) -> list[SheetPart]:
        return [
            SheetPart(f"{place + 1}{part.id}", place, part.id, problem.points[part.id])
            for place, problem in enumerate(self.problems)
            for part in problem.exercise.parts
        ]

    @cached_property
    def out_of(self) -> float:
        return sum(part.points for part in self.parts)

    @cached_property
    def compiled(self) -> list[Compiled]:
        """For each problem. An exercise that is set several times is compiled once."""
        first: dict[bytes, Compiled] = {}
        return [
            first.setdefault(
                json.encode([p.exercise, p.source]),
                Compiled(p.exercise, p.source, derived=p.derived),
            )
            for p in self.problems
        ]

    @cached_property
    def _variants(self) -> MutableMapping[tuple[object, ...], Variant]:
        return {}

    def keep_variants_only_while_in_use(self) -> None:
        """For a process that lives long, and would end up with the whole term's."""
        self._variants = WeakValueDictionary()

    def variant(self, student: Student, problem: int) -> Variant:
        """One object for all the students who have it, so it may key a cache."""
        compiled, numbers = self.compiled[problem], student.numbers[problem]
        name = compiled, *numbers.items()
        known = self._variants.get(name)
        return known or self._variants.setdefault(name, Variant.restored(compiled, numbers))

    def variants(self, student: Student) -> list[Variant]:
        return [self.variant(student, place) for place in range(len(self.problems))]

    def posed_parts(self, student: Student) -> Iterator[tuple[SheetPart, PosedPart]]:
        posed = (part for variant in self.variants(student) for part in variant.parts)
        return zip(self.parts, posed, strict=True)
