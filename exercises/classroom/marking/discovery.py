"""What can be learned from a class's wrong answers. It never changes a mark."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from exercises.classroom import say
from exercises.classroom.alongside import alongside
from exercises.classroom.folders import Track
from exercises.classroom.marking.copying import likenesses
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.marking.outcome import Misconception, Outcome, Record
from exercises.classroom.marking.pasting import mistake_block
from exercises.classroom.problem_set import ProblemSet, SheetPart, Student
from grader import Status
from grader.diagnosis.clues import clue_of
from grader.diagnosis.diagnosing import diagnose, listed_in
from grader.diagnosis.ideas import Idea
from grader.diagnosis.patterns import PatternFinder, formulas_in
from grader.maths.printing import plain
from grader.maths.tree import Expr, substitute
from grader.text.messages import Verbatim

_FEWEST_STUDENTS = 4
_MANY_ANSWERS = 2_000
"""With so many there is other work to do meanwhile, for longer than a process takes to start."""
_QUESTIONS_IN_FULL = 4
"""A longer sheet shares out the work that so many questions would get."""


def _marks_at(records: Sequence[Record], place: int) -> Iterator[tuple[Student, Mark]]:
    return ((record.student, record.marks[place]) for record in records if record.marks)


def is_most(count: int, answered: int) -> bool:
    """So many agree against the key that it may be the key that is wrong."""
    return count >= _FEWEST_STUDENTS and 2 * count > answered


def diagnose_all(problem_set: ProblemSet, records: Sequence[Record]) -> None:
    for place in range(len(problem_set.parts)):
        marks = [m for _, m in _marks_at(records, place) if m.verdict.status is Status.INCORRECT]
        # Students who share a variant and an answer share the verdict too.
        attempts = {id(mark.verdict): mark.posed.attempt(mark.verdict) for mark in marks}
        found = dict(zip(attempts, diagnose([*attempts.values()]), strict=True))
        for mark in marks:
            mark.diagnosis = found[id(mark.verdict)]


def name_listed_mistakes(records: Sequence[Record]) -> None:
    """With no search for slips."""
    for mark in (mark for record in records for mark in record.marks):
        if mark.verdict.status is Status.INCORRECT:
            mark.diagnosis = listed_in(mark.posed.key, mark.verdict)


@contextmanager
def studying(outcome: Outcome, track: Track) -> Iterator[None]:
    """Marks are diagnosed before the block, and patterns and likenesses are known after it."""
    problem_set, records, parts = outcome.problem_set, outcome.records, outcome.problem_set.parts
    diagnose_all(problem_set, records)
    questions = [_Unlisted(outcome, n) for n in track(range(len(parts)), say("finding-patterns"))]
    samples = [question.finder.sample for question in questions]
    search = partial(formulas_in, samples, min(_QUESTIONS_IN_FULL / len(parts), 1))
    is_long = any(samples) and len(records) * len(parts) >= _MANY_ANSWERS
    with alongside(search, is_long=is_long) as found:
        yield
        outcome.alike += likenesses(problem_set, records)
        for question, formulas in zip(questions, found(), strict=True):
            outcome.misconceptions += question.misconceptions(formulas)


class _Unlisted:
    """The wrong answers to one question that no listed mistake gives."""

    def __init__(self, outcome: Outcome, place: int) -> None:
        self._set, self._part = outcome.problem_set, outcome.problem_set.parts[place]
        marks = [*_marks_at(outcome.records, place)]
        self._answered = sum(mark.credit is not Credit.BLANK for _, mark in marks)
        wrong = ((s, m) for s, m in marks if m.credit is Credit.NONE and not m.diagnosis.mistakes)
        found = [
            (student, clue)
            for seed, (student, mark) in enumerate(wrong)
            if (clue := clue_of(mark.posed.key, mark.verdict, seed))
        ]
        self._students = [student for student, _ in found]
        are_enough = len(found) >= _FEWEST_STUDENTS
        self.finder = PatternFinder([clue for _, clue in found] if are_enough else [])

    def misconceptions(self, formulas: Sequence[Expr]) -> Iterator[Misconception]:
        for pattern in self.finder.patterns(formulas):
            formula = _in_parameters(pattern.formula, self._part, self._set)
            block = _block(self._part, [formula, pattern.formula], pattern.idea, self._set)
            students = [self._students[n] for n in pattern.members]
            name = Verbatim(pattern.idea.name) if pattern.idea else None
            doubts_the_key = is_most(len(students), self._answered)
            yield Misconception(self._part, formula, students, block, name, doubts_the_key)


def _in_parameters(formula: Expr, part: SheetPart, problem_set: ProblemSet) -> Expr:
    """A figure that the sheet prints gives way to what it stands for."""
    compiled = problem_set.variant(problem_set.students[0], part.problem).settled
    figures = compiled.exercise.figures
    definitions = compiled.rubric(compiled.exercise.part(part.id)).definitions
    return substitute(
        formula, {name: definitions.formula(f.value).expanded for name, f in figures.items()}
    )


def _block(part: SheetPart, ways: list[Expr], idea: Idea | None, problem_set: ProblemSet) -> str:
    digest = hashlib.sha256(f"{part.id} {plain(ways[0])}".encode()).hexdigest()[:4]
    written = problem_set.problems[part.problem].exercise.part(part.id)
    reply = idea.query() if idea else say("pattern-reply")
    return mistake_block(f"seen-{digest}", written, ways, reply, problem_set.lang)
