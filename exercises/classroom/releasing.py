"""When students may see a set at their links, and when its keys."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from exercises.classroom import say, stored
from exercises.classroom.due import DueTime
from exercises.classroom.folders import Track, changing
from exercises.classroom.grading import SetGrader
from exercises.classroom.problem_set import SET_FILE, ProblemSet, Student
from exercises.classroom.results.mailing import FEEDBACK
from exercises.classroom.results.summary import summary
from grader.text.messages import Phrase, some

_MOST_NAMED = 20


class Release:
    """Of a set that the caller holds. One whose extra time is running waits for a later release."""

    def __init__(self, folder: Path, problem_set: ProblemSet) -> None:
        self._folder, self._set = folder, problem_set
        self._ready: list[Student] = []
        self._waiting: list[Student] = []
        self.early: list[Student] = []
        """Those who would get their keys although the class's own time is not up."""
        now, deadline = datetime.now(UTC), problem_set.deadline
        for student in (s for s in problem_set.enrolled if not s.is_released):
            has_time_left = (deadline.late_after(student.id) or now) > now
            if has_time_left and deadline.due_for(student.id) != deadline.due:
                self._waiting.append(student)
            else:
                self._ready.append(student)
                self.early += [student] * has_time_left

    def warnings(self) -> Iterator[Phrase]:
        if self.early:
            due = DueTime.of(self.early[0].id, self._set.deadline)
            yield say("release-early", due=due, students=_names(self.early))
        if self._waiting:
            yield say("release-waiting", students=_names(self._waiting))

    def carry_out(self, track: Track) -> list[Phrase]:
        """`set.json` changes last: until then the set is not released."""
        for student in self._ready:
            student.released = datetime.now(UTC)
        graded = SetGrader(self._folder, self._set, track).grade()
        stored.save(self._folder / SET_FILE, self._set)
        count = sum(record.student.is_released for record in graded.outcome.records)
        released = say("released", count=count, path=self._folder / "results" / FEEDBACK)
        return [*summary(graded), released]


def _names(students: Sequence[Student]) -> str:
    return some([student.id_and_name for student in students], _MOST_NAMED)


def set_hidden(folder: Path, *, is_hidden: bool) -> None:
    with changing(folder) as problem_set:
        problem_set.is_hidden = is_hidden
        stored.save(folder / SET_FILE, problem_set)
