"""A paper sheet that is being typed in."""

from exercises.classroom.decisions import Paper
from exercises.classroom.handout import HandoutMaker
from exercises.classroom.problem_set import Student
from exercises.classroom.reviewing import say
from exercises.classroom.reviewing.cases import Settlement
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.open_set import OpenSet
from grader.text.messages import Phrase, Verbatim


class PaperSheet:
    """It opens with what was typed in before, if anything, so that a slip can be mended."""

    def __init__(self, open_set: OpenSet, student: Student) -> None:
        self.open_set, self._student = open_set, student
        self.problems = HandoutMaker(open_set.problem_set)(student).problems
        typed = [d for d in open_set.journal.on(("paper", student.id)) if isinstance(d, Paper)]
        self._earlier = typed[-1] if typed else None
        self.answers = dict(self._earlier.answers) if self._earlier else {}
        self.is_late = bool(self._earlier and self._earlier.is_late)
        self.is_changed = False

    @property
    def title(self) -> Phrase:
        student = self._student
        who = student.id_and_name
        return Verbatim(f"{self.open_set.problem_set.title} · {who} · {student.code}")

    @property
    def can_be_late(self) -> bool:
        return self.open_set.problem_set.deadline.has_penalty

    @property
    def notes(self) -> list[Phrase]:
        notes: list[Phrase] = []
        if self._earlier:
            notes.append(self._earlier.signed_description)
        elif self.open_set.records[self._student.id].marks:
            notes.append(say("has-other-answers"))
        if self.can_be_late:
            notes.append(say("counts-as-late" if self.is_late else "counts-as-on-time"))
        return notes

    def settlement(self, marker: Marker) -> Settlement:
        parts = self.open_set.problem_set.parts
        answers = {part.label: self.answers.get(part.label, "") for part in parts}
        paper = marker.types_in(self._student, answers, is_late=self.is_late)
        return Settlement(say("typed-in", sheet=self.title), [paper])
