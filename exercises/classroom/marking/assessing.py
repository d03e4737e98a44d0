"""Gives every row a student and a state, and every student their marks."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from msgspec import structs

from exercises.classroom import say
from exercises.classroom.decisions import Decision, Override, Ruling, Rulings
from exercises.classroom.folders import Track
from exercises.classroom.intake.identifying import Match, identify
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.papers import PaperSubmission, with_papers
from exercises.classroom.intake.submission import Submission, Who
from exercises.classroom.marking.discovery import diagnose_all
from exercises.classroom.marking.marks import Mark, mark_sheet
from exercises.classroom.marking.mistyping import as_mistyped
from exercises.classroom.marking.ordering import Entry
from exercises.classroom.marking.outcome import Held, Outcome, Record, RowState, asked_once
from exercises.classroom.marking.sameness import says_the_same
from exercises.classroom.marking.selection import Counted, select
from exercises.classroom.marking.timing import Timekeeper
from exercises.classroom.problem_set import ProblemSet, Student


class Assessor:
    def __init__(
        self,
        problem_set: ProblemSet,
        index: ClassIndex,
        submissions: Sequence[Submission],
        decisions: Sequence[Decision],
    ) -> None:
        # A copy of the set may have had a student whom this one lacks.
        decisions = [d for d in decisions if d.student is None or d.student in index.students]
        submissions = with_papers(submissions, decisions)
        self._rulings = Rulings([d for d in decisions if isinstance(d, Ruling)], submissions)
        self._records = {student.id: Record(student) for student in problem_set.students}
        self._outcome = Outcome(problem_set, list(self._records.values()), [], [])
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        self._counted: dict[str, dict[str, Counted]] = {}
        self._held_refs: set[str] = set()
        self._batches_marked_late = {s.source.batch for s in submissions if s.lms_says_late}
        for decision in decisions:
            if decision.student:
                self._records[decision.student].decisions.append(decision)
        self._index = index
        self._identify = _identifier(index)
        for submission in submissions:
            self._attribute(submission)
        self.unowned_held = [*self._outcome.held]
        self._suspicions = {id: [*record.held] for id, record in self._records.items()}

    @property
    def senders(self) -> set[str]:
        return {*self._entries}

    def marked(self, track: Track) -> Outcome:
        """The points alone, with no search for what lies behind wrong answers."""
        outcome = self._outcome
        for record in track(outcome.records, say("marking")):
            self.assess(record.student.id)
        outcome.records = [
            r for r in outcome.records if r.student.is_expected or r.rows or r.marks or r.held
        ]
        outcome.held = asked_once(outcome.held)
        return outcome

    def record(self, student_id: str) -> Record:
        """With its diagnoses. No mark is kept here, so a server may ask for everyone's."""
        if student_id not in self._counted:
            self._counted[student_id] = self._select(self._records[student_id])
        record = structs.replace(self._records[student_id])
        self._mark(record, self._counted[student_id])
        diagnose_all(self._outcome.problem_set, [record])
        return record

    def changed_since(self, earlier: "Assessor") -> list[str]:
        """The students whose marks may differ between the two. Nobody is marked to find out."""
        return [id for id in self._records if self._grounds(id) != earlier._grounds(id)]

    def _grounds(self, id: str) -> object:
        return self._entries.get(id), self._records[id].decisions, self._suspicions[id]

    def assess(self, student_id: str, before: Sequence[Mark] = ()) -> Record:
        record = self._records[student_id]
        self._mark(record, self._select(record), before)
        return record

    def _select(self, record: Record) -> dict[str, Counted]:
        """The answers that count. The record is told what became of each row."""
        student_id, problem_set = record.student.id, self._outcome.problem_set
        entries, released = self._entries.get(student_id, []), record.student.released
        read = [entry for entry in entries if entry.submission.questions]
        mistyped = self._mistyped(read) if len(read) > 1 else {}
        keeper = Timekeeper(problem_set.deadline, student_id, self._batches_marked_late, released)
        selection = select(
            [entry for entry in read if id(entry.submission) not in mistyped],
            keeper,
            partial(says_the_same, problem_set, record.student),
        )
        record.sources = {question: c.submission for question, c in selection.answers.items()}
        row_states = dict.fromkeys(map(id, record.sources.values()), RowState.MARKED)
        accepted = (e.submission for e in read if e.is_accepted and id(e.submission) in row_states)
        record.is_untimed = None in map(keeper.is_late, accepted)
        row_states |= {row: self._hold(held) for row, held in mistyped.items()}
        has_blanks = sum(bool(c.text) for c in selection.answers.values()) < len(problem_set.parts)
        for submission, doubt in (*_still_unread(entries, has_blanks=has_blanks), *selection.held):
            row_states[id(submission)] = self._hold(Held(submission, doubt, (record.student,)))
        submissions = (entry.submission for entry in entries)
        record.rows += [(s, row_states.get(id(s), RowState.SUPERSEDED)) for s in submissions]
        return selection.answers

    def _mark(
        self, record: Record, answers: dict[str, Counted], before: Sequence[Mark] = ()
    ) -> None:
        overrides = [d for d in record.decisions if isinstance(d, Override)]
        if answers or overrides:
            marks = mark_sheet(
                self._outcome.problem_set, record.student, answers, overrides, before
            )
            decided = {mark.part.label for mark in marks if mark.is_decided}
            lapsed = {o.question: o for o in overrides if o.question not in decided}
            record.lapsed = list(lapsed.values())
            record.marks = marks if answers or decided else []

    def _mistyped(self, entries: Sequence[Entry]) -> dict[int, Held]:
        found = (as_mistyped(entry, self._outcome.problem_set, self._index) for entry in entries)
        return {id(held.submission): held for held in found if held}

    def _attribute(self, submission: Submission) -> None:
        match = self._identify(submission.who)
        owners = {ruling.student for ruling in self._rulings.on(submission)}
        if isinstance(submission, PaperSubmission) and not (owners or submission.flaw):
            owners = {submission.paper.student}
        if len(owners) > 1:
            ids = sorted({*filter(None, owners), *(student.id for student in match.suspects)})
            self._hold_unowned(submission, "disputed", [self._records[id].student for id in ids])
        elif owners == {None}:
            self._outcome.unowned.append((submission, RowState.DISMISSED))
        elif owners and (owner := owners.pop()):
            self._entries[owner].append(Entry(submission, match, is_accepted=True))
        elif doubt := match.doubt or (submission.questions and submission.flaw):
            self._hold_unowned(submission, doubt, match.suspects)
        else:
            self._entries[match.suspects[0].id].append(Entry(submission, match))

    def _hold_unowned(self, row: Submission, doubt: str, suspects: Sequence[Student]) -> None:
        self._outcome.unowned.append((row, self._hold(Held(row, doubt, tuple(suspects)))))

    def _hold(self, held: Held) -> RowState:
        """A row that comes again in a later download is reviewed once."""
        if (ref := held.submission.ref) in self._held_refs:
            return RowState.SUPERSEDED
        self._held_refs.add(ref)
        self._outcome.held.append(held)
        for student in held.suspects:
            self._records[student.id].held.append(held)
        return RowState.REVIEW


@lru_cache(maxsize=1)
def _identifier(index: ClassIndex) -> Callable[[Who], Match]:
    """The review assesses the same class anew after each decision."""
    return cache(partial(identify, index=index))


def _still_unread(entries: Sequence[Entry], *, has_blanks: bool) -> list[tuple[Submission, str]]:
    """The files that we refused, unless all the answers have come with them or since."""
    read = (entry.submission for entry in entries if entry.submission.questions)
    last_read = max((submission.source.batch for submission in read), default=0)
    refused = (e.submission for e in entries if not (e.submission.questions or e.is_accepted))
    return [(s, "refused") for s in refused if s.source.batch > last_read - has_blanks]
