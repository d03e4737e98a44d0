"""A set that is open for review. After a decision, only those whom it concerns are marked again."""

from collections.abc import Iterator
from pathlib import Path

from exercises.classroom.course.marked import marks_left
from exercises.classroom.folders import Track
from exercises.classroom.grading import SetGrader
from exercises.classroom.journal import DECISIONS
from exercises.classroom.marking.assessing import Assessor
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.marking.outcome import Held, Record, RowState, State
from exercises.classroom.online.ledger import LEDGER_FILE
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.reviewing import say


class _Records(dict[str, Record]):
    """By student. Each is marked when first asked for."""

    def __init__(self, assessor: Assessor) -> None:
        self.assessor = assessor

    def __missing__(self, student_id: str) -> Record:
        return self.setdefault(student_id, self.assessor.assess(student_id))


class OpenSet:
    """It takes no lock, so any number of people may have the same set open."""

    def __init__(self, folder: Path, track: Track) -> None:
        self.folder, self.problem_set = folder, ProblemSet.open(folder)
        self.grader = SetGrader(folder, self.problem_set)
        self.journal, self.index = self.grader.journal, self.grader.index
        self.records = _Records(self.grader.assessor())
        for id in track(self._may_be_pending(), say("opening", name=folder.name)):
            self.records[id] = self.records.assessor.assess(id)
        self._entries_marked = self._entries_at_first = len(self.journal.entries)

    def _may_be_pending(self) -> list[str]:
        """Everyone, unless the set is as `grade` left it."""
        known = marks_left(self.folder, self.problem_set)
        ids = (student.id for student in self.problem_set.students)
        return [id for id in ids if not known or known.sheet(id).state is State.PENDING]

    @property
    def has_news(self) -> bool:
        """Whether `results/` lacks hand-ins or decisions, such as those of a sitting cut short."""
        sources = _time_of(self.folder / DECISIONS), _time_of(self.folder / LEDGER_FILE)
        has_grown = len(self.journal.entries) > self._entries_at_first
        return has_grown or (any(sources) and max(sources) >= _time_of(self.folder / "results"))

    def catch_up(self) -> bool:
        """With one's own decisions and everyone else's. Says whether there were any."""
        self.journal.catch_up()
        if len(self.journal.entries) == self._entries_marked:
            return False
        records = self.records
        earlier, records.assessor = records.assessor, self.grader.assessor()
        for id in records.assessor.changed_since(earlier):
            records[id] = records.assessor.assess(id, records[id].marks if id in records else ())
        self._entries_marked = len(self.journal.entries)
        return True

    def held_rows(self) -> Iterator[Held]:
        yield from self.records.assessor.unowned_held
        for record in self._marked_so_far():
            if record.held:
                own = {id(row) for row, state in record.rows if state is RowState.REVIEW}
                yield from (held for held in record.held if id(held.submission) in own)

    def doubtful_marks(self) -> Iterator[tuple[Record, Mark]]:
        for record in self._marked_so_far():
            yield from ((record, mark) for mark in record.marks if mark.credit is Credit.REVIEW)

    def _marked_so_far(self) -> list[Record]:
        """In the order of the class. All who are pending are among them."""
        return [self.records[s.id] for s in self.problem_set.students if s.id in self.records]


def _time_of(path: Path) -> float:
    return path.stat().st_mtime if path.exists() else 0
