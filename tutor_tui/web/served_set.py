"""One set of the course that is served."""

from collections import defaultdict
from functools import cached_property
from pathlib import Path

from exercises.classroom.course import layout
from exercises.classroom.course.course import Course
from exercises.classroom.grading import SetGrader, graded_from
from exercises.classroom.online.ledger import LEDGER_FILE, Ledger
from exercises.classroom.problem_set import SET_FILE, ProblemSet
from exercises.compiled import kind_of
from grader import Kind
from tutor_tui.web.clerk import Clerk
from tutor_tui.web.set_marks import SetMarks
from tutor_tui.web.watching import Report, Watched


def course_files(folder: Path) -> list[Path]:
    return [folder / layout.SETTINGS_FILE, folder / layout.MEMBERS_FILE]


class Edition:
    """A set as it was when its files last changed."""

    def __init__(self, folder: Path) -> None:
        course, self.problem_set = Course.open(folder.parent), ProblemSet.open(folder)
        members = course.members.among(self.problem_set.students)
        self.students = {members[s.id].id: s for s in self.problem_set.students if s.id in members}
        """By their ids in the course."""
        self.own_kinds: dict[str, dict[str, Kind]] = {}
        """By student and question, for those who have opened their sheet."""
        self.problem_set.keep_variants_only_while_in_use()

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """By question. They are the same on every sheet, but for a choice's options."""
        problems = self.problem_set.problems
        return {
            part.label: kind_of(problems[part.problem].exercise.part(part.id)).for_students()
            for part in self.problem_set.parts
        }

    @cached_property
    def unreleased(self) -> dict[str, set[tuple[str, ...]]]:
        """By exercise, the parameters on each sheet whose keys are not out."""
        waiting = [student for student in self.problem_set.enrolled if not student.is_released]
        dealt: defaultdict[str, set[tuple[str, ...]]] = defaultdict(set)
        for place, compiled in enumerate(self.problem_set.compiled if waiting else ()):
            names = sorted(compiled.grid.names)
            for student in waiting:
                dealt[compiled.exercise.id].add(tuple(student.numbers[place][n] for n in names))
        return dealt


class ServedSet:
    def __init__(self, folder: Path, report: Report) -> None:
        self.name = layout.name_of(folder)
        self.ledger = Clerk(Ledger, folder / LEDGER_FILE)
        self._file = folder / SET_FILE
        files = [self._file, *course_files(folder.parent)]
        self.edition = Watched(files, lambda: Edition(folder), report)
        files = [*files, *graded_from(folder)]
        self.senders = Watched(
            files, lambda: SetGrader(folder, self.edition.value.problem_set).senders(), report
        )
        """Those whose work has come by another way."""
        self.marks = Watched(
            [*files, folder / LEDGER_FILE],
            lambda: SetMarks(folder, self.edition.value.problem_set),
            report,
        )

    @property
    def is_there(self) -> bool:
        return self._file.exists()
