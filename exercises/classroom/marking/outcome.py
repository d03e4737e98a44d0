"""A graded class."""

from collections.abc import Hashable, Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct, structs

from exercises.classroom import intake, say
from exercises.classroom.decisions import Decision, Override
from exercises.classroom.intake.submission import Parcel, Submission, Who
from exercises.classroom.intake.times import read_time
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.online.ledger import MarkQuery
from exercises.classroom.problem_set import ProblemSet, SheetPart, Student
from grader.maths.printing import pretty
from grader.maths.tree import Expr
from grader.text.messages import Phrase, some, together

_SETTLED_BY_AN_OPTION = {"unknown-time", "unreadable-time", "ambiguous-date"}
_MOST_NAMED = 5


class State(StrEnum):
    GRADED = "graded"
    PENDING = "pending"
    MISSING = "missing"


class RowState(StrEnum):
    MARKED = "marked"
    SUPERSEDED = "superseded"
    REVIEW = "review"
    DISMISSED = "dismissed"


class Held(Struct):
    """A whole row that awaits the instructor's ruling."""

    submission: Submission
    doubt: str
    suspects: tuple[Student, ...]

    @property
    def question_asked(self) -> Hashable:
        """What one option settles for the files of one run is one question, however many wait."""
        is_shared = self.doubt in _SETTLED_BY_AN_OPTION
        return (self.submission.source.batch, self.doubt) if is_shared else id(self)

    @property
    def reason(self) -> Phrase:
        submission = self.submission
        names = some([s.id_and_name for s in self.suspects], _MOST_NAMED)
        told = submission.source.options.handed_in
        time = submission.time or submission.started or (told and f"--handed-in {told}")
        fields = {"who": submission.who, "students": names, "time": time or "LATE"}
        lacks_only_a_zone = self.doubt == "unreadable-time" and read_time(submission.time, None)
        doubt = "ambiguous-zone" if lacks_only_a_zone else self.doubt
        return submission.refusal or intake.say(f"doubt-{doubt}", **fields)


def asked_once(all_held: Iterable[Held]) -> list[Held]:
    groups: dict[object, list[Held]] = {}
    for held in all_held:
        groups.setdefault(held.question_asked, []).append(held)
    return [group[0] if len(group) == 1 else _as_one(group) for group in groups.values()]


def _as_one(group: list[Held]) -> Held:
    first = group[0].submission
    parcels = list(dict.fromkeys(held.submission.source.parcel for held in group))
    source = structs.replace(first.source, name=some(parcels, _MOST_NAMED))
    students = {student.id: student for held in group for student in held.suspects}
    parcel = Parcel(source, "", Who(), (), (), first.time)
    return Held(parcel, group[0].doubt, tuple(students.values()))


class Record(Struct, dict=True):
    student: Student
    marks: list[Mark] = []
    rows: list[tuple[Submission, RowState]] = []
    held: list[Held] = []
    lapsed: list[Override] = []
    sources: dict[str, Submission] = {}
    """For each question, where the answer that counts came from."""
    decisions: list[Decision] = []
    """All that stand on this student's work."""
    is_untimed: bool = False
    """An accepted row counts as on time, though nothing shows that it was."""

    @property
    def state(self) -> State:
        if self.held or Credit.REVIEW in [mark.credit for mark in self.marks]:
            return State.PENDING
        return State.GRADED if self.marks else State.MISSING

    @cached_property
    def score(self) -> float | None:
        """So far, while anything is pending."""
        return round(sum(mark.points for mark in self.marks), 6) if self.marks else None

    def source_of(self, question: str) -> Submission | None:
        return self.sources.get(question)


class Misconception(Struct):
    """A formula that several students seem to have computed."""

    part: SheetPart
    formula: Expr
    students: list[Student]
    block: str
    """The TOML that makes it a listed mistake."""
    name: Phrase | None = None
    """Of the idea, where it is a known one."""
    doubts_the_key: bool = False

    @property
    def headline(self) -> Phrase:
        found = {"count": len(self.students), "formula": pretty(self.formula)}
        seen = together(
            say("pattern", question=self.part.label, **found), self.name, separator=". "
        )
        return together(seen, say("key-in-doubt") if self.doubts_the_key else None, separator=". ")


class Likeness(Struct):
    """A student's answers that do not fit their own sheet, and all fit one other."""

    student: Student
    other: Record
    marks: list[Mark]

    @property
    def questions(self) -> list[str]:
        return [mark.part.label for mark in self.marks]

    @property
    def headline(self) -> Phrase:
        student, other = (s.id_and_name for s in (self.student, self.other.student))
        return say("alike", student=student, other=other, questions=", ".join(self.questions))


class Outcome(Struct):
    problem_set: ProblemSet
    records: list[Record]
    held: list[Held]
    unowned: list[tuple[Submission, RowState]]
    """Rows that are no one student's."""
    misconceptions: list[Misconception] = []
    alike: list[Likeness] = []
    queries: list[MarkQuery] = []
    """Those that are open. They hold up no mark."""

    @property
    def rows(self) -> list[tuple[Submission, RowState]]:
        return [*self.unowned, *(row for record in self.records for row in record.rows)]

    @property
    def doubtful_marks(self) -> list[tuple[Record, Mark]]:
        return [(r, mark) for r in self.records for mark in r.marks if mark.credit is Credit.REVIEW]
