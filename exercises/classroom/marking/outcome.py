"""A graded class."""

from enum import StrEnum

from msgspec import Struct

from exercises.classroom import intake, say
from exercises.classroom.decisions import Override, Ruling
from exercises.classroom.intake.submission import Submission
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.problem_set import ProblemSet, SheetPart, Student
from grader.maths.printing import pretty
from grader.maths.tree import Expr
from grader.text.messages import Phrase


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
    def reason(self) -> Phrase:
        names = ", ".join(f"{student.id} {student.name}".strip() for student in self.suspects[:5])
        submission = self.submission
        return intake.say(
            f"doubt-{self.doubt}", who=submission.who, students=names, time=submission.time
        )


class Record(Struct):
    student: Student
    marks: list[Mark] = []
    rows: list[tuple[Submission, RowState]] = []
    held: list[Held] = []
    lapsed: list[Override] = []

    @property
    def state(self) -> State:
        if self.held or any(mark.credit is Credit.REVIEW for mark in self.marks):
            return State.PENDING
        return State.GRADED if self.marks else State.MISSING

    @property
    def score(self) -> float | None:
        """So far, while anything is pending."""
        return round(sum(mark.points for mark in self.marks), 6) if self.marks else None

    def source_of(self, question: str) -> Submission | None:
        counted = (s for s, row_state in reversed(self.rows) if row_state is RowState.MARKED)
        return next((s for s in counted if question in s.questions), None)


class Misconception(Struct):
    """A formula that several students seem to have computed."""

    part: SheetPart
    formula: Expr
    students: list[Student]
    block: str
    """The TOML that makes it a listed mistake."""

    @property
    def headline(self) -> Phrase:
        found = {"count": len(self.students), "formula": pretty(self.formula)}
        return say("pattern", question=self.part.label, **found)


class Outcome(Struct):
    problem_set: ProblemSet
    records: list[Record]
    held: list[Held]
    unowned: list[tuple[Submission, RowState]]
    """Rows that are no one student's."""
    rulings: dict[str, Ruling]
    misconceptions: list[Misconception] = []

    @property
    def rows(self) -> list[tuple[Submission, RowState]]:
        return [*self.unowned, *(row for record in self.records for row in record.rows)]

    @property
    def doubtful_marks(self) -> list[tuple[Record, Mark]]:
        return [(r, mark) for r in self.records for mark in r.marks if mark.credit is Credit.REVIEW]
