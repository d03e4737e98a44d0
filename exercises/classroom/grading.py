"""What the instructor can do with a set that is out. Each change ends in a fresh `results/`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from exercises.classroom import say
from exercises.classroom.course.marked import file_stamps, leave_marks
from exercises.classroom.folders import Track, changing, untracked
from exercises.classroom.intake.format_1 import former_refs
from exercises.classroom.intake.inbox import INDEX, Inbox
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.options import checked
from exercises.classroom.intake.papers import with_papers
from exercises.classroom.intake.reading import FileReader
from exercises.classroom.intake.receiving import Delivery
from exercises.classroom.intake.submission import ReadingOptions, Submission
from exercises.classroom.journal import DECISIONS, Journal
from exercises.classroom.marking.assessing import Assessor
from exercises.classroom.marking.outcome import Outcome, Record
from exercises.classroom.online.ledger import LEDGER_FILE, Ledger, MarkQuery
from exercises.classroom.online.queries import replies
from exercises.classroom.online.submissions import with_sheets_from_online
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.results.writing import Change, write_results
from exercises.classroom.reviewing.deciding import Marker
from grader.errors import BadInput
from grader.text.messages import Joined, Phrase


class Graded(Struct):
    folder: Path
    outcome: Outcome
    changes: list[Change]
    delivery: Delivery
    file_notes: list[Phrase]


class SetGrader:
    def __init__(self, folder: Path, problem_set: ProblemSet, track: Track = untracked) -> None:
        self.problem_set = problem_set
        self._folder, self._track = folder, track
        self.index = ClassIndex(problem_set.students, problem_set.identity_headers)
        self._reader = FileReader(problem_set, self.index)
        self._inbox = Inbox(folder, self._reader)
        self.journal = Journal(folder)
        self._read_ledger()

    def _read_ledger(self) -> None:
        with Ledger.reading(self._folder / LEDGER_FILE) as ledger:
            self._online = ledger.all_sheets() if ledger else []
            self._queries = ledger.queries() if ledger else []

    def grade(self, files: Sequence[Path] = (), options: ReadingOptions | None = None) -> Graded:
        options = checked(
            options or ReadingOptions(), files, self._reader.labels, self.problem_set.deadline
        )
        delivery = self._inbox.add(files, options)
        if delivery.rejected and not (delivery.taken or delivery.known or self._inbox.has_news):
            raise BadInput(Joined(tuple(delivery.rejected), "\n"))
        stamps = file_stamps(self._folder)
        # Neither a review nor the server takes the lock, and all that was stamped must count.
        self.journal.catch_up()
        self._read_ledger()
        outcome = self.marked()
        outcome.queries = self.open_queries()
        changes, file_notes = write_results(self._folder / "results", outcome, self._track)
        leave_marks(self._folder, outcome, stamps)
        return Graded(self._folder, outcome, changes, delivery, file_notes)

    def marked(self) -> Outcome:
        """Everyone's points, with nothing written."""
        return self.assessor().marked(self._track)

    def record(self, student_id: str) -> Record:
        return self.assessor().record(self.index.student(student_id).id)

    def withdraw(self, name: str) -> Graded:
        self._inbox.withdraw(name)
        return self.grade()

    def override(
        self, by: str, student_id: str, question: str, points: float, reason: str
    ) -> Graded:
        label = self._reader.labels.read(question)
        part = next(
            (s for s in self.problem_set.parts if label and s.label == label.question), None
        )
        if not part:
            known = ", ".join(self._reader.labels.all)
            raise BadInput(say("no-such-question", question=question, questions=known))
        record = self.record(student_id)
        override = Marker(by).gives_points(record, part, points, _stated(reason), is_final=True)
        self.journal.record(by, [override])
        return self.grade()

    def rule_on(self, by: str, row: str, student_id: str | None, reason: str) -> Graded:
        """Count the row as this student's or, with no student, dismiss it or a query."""
        queries = (query for query in self._queries if query.ref == row and not student_id)
        subject = next(queries, None) or self._row_named(row)
        owner = self.index.student(student_id) if student_id else None
        self.journal.record(by, [Marker(by).rules(subject, owner, _stated(reason))])
        return self.grade()

    def _row_named(self, row: str) -> Submission:
        """The name may also be from a list that 0.1.0 wrote."""
        submissions = with_papers(self._submissions(), self.journal.standing)
        named = (s for s in submissions if row.startswith(s.ref_prefix) and s.ref == row)
        formerly = (s for s in submissions if row in former_refs(s))
        if not (submission := next(named, None) or next(formerly, None)):
            raise BadInput(say("no-such-row", row=row))
        return submission

    def assessor(self) -> Assessor:
        return Assessor(self.problem_set, self.index, self._submissions(), self.journal.standing)

    def senders(self) -> set[str]:
        """The students of whom a file or a paper sheet is in. Nobody is marked to find out."""
        files = self._inbox.submissions()
        return Assessor(self.problem_set, self.index, files, self.journal.standing).senders

    def open_queries(self) -> list[MarkQuery]:
        settled = replies(self._queries, self.journal.standing)
        return [query for query in self._queries if query.ref not in settled]

    def _submissions(self) -> Sequence[Submission]:
        return with_sheets_from_online(self._inbox.submissions(), self._online, self.problem_set)


def graded_from(folder: Path) -> list[Path]:
    """One of these changes whenever a file comes in or a decision is made."""
    return [folder / INDEX, folder / DECISIONS]


@contextmanager
def grading(folder: Path, track: Track = untracked) -> Iterator[SetGrader]:
    with changing(folder) as problem_set:
        yield SetGrader(folder, problem_set, track)


def _stated(reason: str) -> str:
    if not reason.strip():
        raise BadInput(say("needs-reason"))
    return reason
