"""A row under a mistyped id, which its answers give away, since each sheet has its own keys."""

from collections.abc import Iterator
from string import digits

from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.submission import Submission, Sureness
from exercises.classroom.marking.ordering import Entry
from exercises.classroom.marking.outcome import Held
from exercises.classroom.problem_set import ProblemSet, Student
from grader import Status


def as_mistyped(entry: Entry, problem_set: ProblemSet, index: ClassIndex) -> Held | None:
    """Where only an id names it, and most of it is right on the sheet of an id one slip away."""
    submission, who = entry.submission, entry.submission.who
    if entry.is_accepted or entry.match.sureness is not Sureness.ID or who.name:
        return None
    named = entry.match.suspects[0]
    own = _share_right(submission, named, problem_set)
    if own is None or own >= 0.5:
        return None
    near = (index.students[id] for id in _one_slip_from(named.id) if id in index.students)
    meant = next((s for s in near if (_share_right(submission, s, problem_set) or 0) > 0.5), None)
    return Held(submission, "mistyped-id", (named, meant)) if meant else None


def _share_right(submission: Submission, student: Student, problem_set: ProblemSet) -> float | None:
    """Of the answers given. Choices are left out, as they often fit by chance."""
    texts = submission.answers
    right = [
        posed.judge(texts[part.label]).status is Status.CORRECT
        for part, posed in problem_set.posed_parts(student)
        if texts.get(part.label) and not posed.options
    ]
    return sum(right) / len(right) if right else None


def _one_slip_from(id: str) -> Iterator[str]:
    """One digit changed, or two swapped."""
    for place, own in enumerate(id):
        yield from (id[:place] + digit + id[place + 1 :] for digit in digits if digit != own)
        yield id[:place] + id[place : place + 2][::-1] + id[place + 2 :]
