"""A set that is open for review. After a decision, only those whom it concerns are marked again."""

from collections.abc import Iterator
from pathlib import Path

from exercises.classroom.folders import Track
from exercises.classroom.grading import SetGrader
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.marking.outcome import Held, Record, RowState
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.reviewing import say


class OpenSet:
    """It takes no lock, so any number of people may have the same set open."""

    def __init__(self, folder: Path, track: Track) -> None:
        self.folder, self.problem_set = folder, ProblemSet.open(folder)
        self.grader = SetGrader(folder, self.problem_set)
        self.journal, self.index = self.grader.journal, self.grader.index
        self._assessor = self.grader.assessor()
        self._unowned = self._assessor.unowned_held
        self.records = {
            student.id: self._assessor.assess(student.id)
            for student in track(self.problem_set.students, say("opening", name=folder.name))
        }
        self._entries_marked = self._entries_at_first = len(self.journal.entries)

    @property
    def has_news(self) -> bool:
        """Whether `results/` lacks decisions: this sitting's, or those of one cut short."""
        has_grown = len(self.journal.entries) > self._entries_at_first
        return has_grown or self.journal.is_newer_than(self.folder / "results")

    def catch_up(self) -> bool:
        """With one's own decisions and everyone else's. Says whether there were any."""
        self.journal.catch_up()
        if len(self.journal.entries) == self._entries_marked:
            return False
        earlier, self._assessor = self._assessor, self.grader.assessor()
        self._unowned = self._assessor.unowned_held
        for student_id in self._assessor.changed_since(earlier):
            before = self.records[student_id].marks
            self.records[student_id] = self._assessor.assess(student_id, before)
        self._entries_marked = len(self.journal.entries)
        return True

    def held_rows(self) -> Iterator[Held]:
        yield from self._unowned
        for record in self.records.values():
            if record.held:
                own = {id(row) for row, state in record.rows if state is RowState.REVIEW}
                yield from (held for held in record.held if id(held.submission) in own)

    def doubtful_marks(self) -> Iterator[tuple[Record, Mark]]:
        for record in self.records.values():
            yield from ((record, mark) for mark in record.marks if mark.credit is Credit.REVIEW)
