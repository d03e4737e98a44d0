"""Gives every row a student and a state, and every student their marks."""

from collections import defaultdict
from collections.abc import Sequence

from exercises.classroom import say
from exercises.classroom.decisions import Decisions, Override
from exercises.classroom.folders import Track
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.submission import Submission
from exercises.classroom.marking.discovery import diagnose_all, misconceptions
from exercises.classroom.marking.marks import mark_sheet
from exercises.classroom.marking.outcome import Held, Outcome, Record, RowState
from exercises.classroom.marking.selection import select
from exercises.classroom.problem_set import ProblemSet


class Assessor:
    def __init__(
        self,
        problem_set: ProblemSet,
        index: ClassIndex,
        submissions: Sequence[Submission],
        decisions: Decisions,
    ) -> None:
        self._index = index
        rulings = {ruling.row: ruling for ruling in decisions.rulings}
        self._records = {student.id: Record(student) for student in problem_set.students}
        self._outcome = Outcome(problem_set, list(self._records.values()), [], [], rulings)
        self._handed_in: defaultdict[str, list[Submission]] = defaultdict(list)
        self._held_refs: set[str] = set()
        self._overrides: defaultdict[str, list[Override]] = defaultdict(list)
        for override in decisions.overrides:
            self._overrides[override.student].append(override)
        for submission in submissions:
            self._attribute(submission)

    def everyone(self, track: Track) -> Outcome:
        outcome, problem_set = self._outcome, self._outcome.problem_set
        for record in track(outcome.records, say("marking")):
            self._assess(record.student.id)
        diagnose_all(problem_set, outcome.records)
        for place in track(range(len(problem_set.parts)), say("finding-patterns")):
            outcome.misconceptions += misconceptions(problem_set, outcome.records, place)
        return outcome

    def record(self, student_id: str) -> Record:
        record = self._assess(student_id)
        diagnose_all(self._outcome.problem_set, [record])
        return record

    def _assess(self, student_id: str) -> Record:
        record, problem_set = self._records[student_id], self._outcome.problem_set
        submissions = self._handed_in.get(student_id, [])
        overrides = self._overrides.get(student_id, [])
        deadline = problem_set.deadline
        due = deadline.due and max(deadline.due, deadline.extensions.get(student_id, deadline.due))
        doubts = [(s, doubt) for s in submissions if (doubt := self._doubt_among(s, submissions))]
        usable = [s for s in submissions if all(s is not other for other, _ in doubts)]
        selection = select(usable, deadline, due, self._is_accepted)
        row_states = {
            id(counted.submission): RowState.MARKED for counted in selection.answers.values()
        }
        for submission, doubt in (*doubts, *selection.held):
            row_states[id(submission)] = self._hold(Held(submission, doubt, (record.student,)))
        record.rows += [(s, row_states.get(id(s), RowState.SUPERSEDED)) for s in submissions]
        if selection.answers or overrides:
            record.marks = mark_sheet(problem_set, record.student, selection.answers, overrides)
            decided = {mark.part.label for mark in record.marks if mark.override}
            lapsed = {o.question: o for o in overrides if o.question not in decided}
            record.lapsed = list(lapsed.values())
            record.marks = record.marks if selection.answers or decided else []
        return record

    def _attribute(self, submission: Submission) -> None:
        outcome = self._outcome
        ruling = outcome.rulings.get(submission.ref) if outcome.rulings else None
        match = self._index.match(submission.who)
        if ruling and ruling.student:
            self._handed_in[ruling.student].append(submission)
        elif ruling:
            outcome.unowned.append((submission, RowState.DISMISSED))
        elif doubt := match.doubt or (submission.questions and submission.flaw):
            row_state = self._hold(Held(submission, doubt, match.suspects))
            outcome.unowned.append((submission, row_state))
        else:
            self._handed_in[match.suspects[0].id].append(submission)

    def _doubt_among(self, submission: Submission, all_theirs: list[Submission]) -> str | None:
        """What is doubtful about a row only in view of the student's others."""
        if submission.flaw == "refused":
            batch = submission.source.batch
            is_made_good = any(s.questions and s.source.batch >= batch for s in all_theirs)
            return None if is_made_good or self._is_accepted(submission) else "refused"
        if not self._index.match(submission.who).is_loose or self._is_accepted(submission):
            return None
        return "other-name" if any(s.who.name != submission.who.name for s in all_theirs) else None

    def _is_accepted(self, submission: Submission) -> bool:
        return bool(self._outcome.rulings) and submission.ref in self._outcome.rulings

    def _hold(self, held: Held) -> RowState:
        """A row that comes again in a later download is reviewed once."""
        if held.submission.ref in self._held_refs:
            return RowState.SUPERSEDED
        self._held_refs.add(held.submission.ref)
        self._outcome.held.append(held)
        for student in held.suspects:
            self._records[student.id].held.append(held)
        return RowState.REVIEW
