"""What can be learned from a class's wrong answers. It never changes a mark."""

import hashlib
from collections.abc import Iterator, Sequence

from exercises.classroom import say
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.marking.outcome import Misconception, Record
from exercises.classroom.marking.pasting import mistake_block
from exercises.classroom.problem_set import ProblemSet, SheetPart, Student
from grader import Status
from grader.diagnosis.clues import clue_of
from grader.diagnosis.diagnosing import diagnose
from grader.diagnosis.ideas import Idea
from grader.maths.printing import plain
from grader.maths.tree import Expr, substitute
from grader.text.messages import Verbatim

_FEWEST_STUDENTS = 4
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


def misconceptions(
    problem_set: ProblemSet, records: Sequence[Record], place: int
) -> Iterator[Misconception]:
    """On the question at this place on the sheet."""
    marks = (
        (student, mark)
        for student, mark in _marks_at(records, place)
        if mark.credit is Credit.NONE and not mark.diagnosis.mistakes
    )
    found = [
        (student, clue)
        for seed, (student, mark) in enumerate(marks)
        if (clue := clue_of(mark.posed.key, mark.verdict, seed))
    ]
    if len(found) < _FEWEST_STUDENTS:
        return
    from grader.diagnosis.patterns import find_patterns  # noqa: PLC0415 - NumPy is slow to load

    part = problem_set.parts[place]
    answered = sum(mark.credit is not Credit.BLANK for _, mark in _marks_at(records, place))
    effort = min(_QUESTIONS_IN_FULL / len(problem_set.parts), 1)
    for pattern in find_patterns([clue for _, clue in found], effort):
        formula = _in_parameters(pattern.formula, part, problem_set)
        block = _block(part, [formula, pattern.formula], pattern.idea, problem_set)
        students = [found[n][0] for n in pattern.members]
        name = Verbatim(pattern.idea.name) if pattern.idea else None
        yield Misconception(part, formula, students, block, name, is_most(len(students), answered))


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
