"""A released set's marks. A student's are worked out when wanted, and only their gist is kept."""

import threading
from collections import defaultdict
from pathlib import Path

from msgspec import Struct

from exercises.classroom.grading import SetGrader
from exercises.classroom.marking.outcome import Record
from exercises.classroom.problem_set import ProblemSet, Student
from exercises.classroom.results.feedback import is_missed, score_of, whole_sheet
from grader.text.messages import Phrase
from tutor_tui.web import say


class MarksInBrief(Struct, frozen=True):
    score: Phrase
    missed: dict[int, dict[str, str]]
    """By problem and part, what they wrote."""


class SetMarks:
    def __init__(self, folder: Path, problem_set: ProblemSet) -> None:
        self._set, grader = problem_set, SetGrader(folder, problem_set)
        self.decisions = grader.journal.standing
        self._assessor, self._marking = grader.assessor(), threading.Lock()
        self._in_brief: dict[str, MarksInBrief] = {}

    def record(self, student: Student) -> Record:
        with self._marking:
            record = self._assessor.record(student.id)
        missed: defaultdict[int, dict[str, str]] = defaultdict(dict)
        for mark in filter(is_missed, whole_sheet(record, self._set)):
            missed[mark.part.problem][mark.part.id] = str(mark.marked_text)
        self._in_brief[student.id] = MarksInBrief(self._score(record), dict(missed))
        return record

    def in_brief(self, student: Student) -> MarksInBrief:
        if student.id not in self._in_brief:
            self.record(student)
        return self._in_brief[student.id]

    def _score(self, record: Record) -> Phrase:
        if record.student.is_excused:
            return say("excused")
        has_only_drafts = record.held and all(one.submission.is_unfinished for one in record.held)
        if has_only_drafts and not record.marks:
            return say("draft-in-review")
        return score_of(record, self._set)
