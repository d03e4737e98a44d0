"""Whether an answer that is sent again says anything new."""

from exercises.classroom.problem_set import ProblemSet, Student
from grader.judging.verdict import Status

_BEST_FIRST = list(Status)


def says_the_same(
    problem_set: ProblemSet, student: Student, question: str, earlier: str, later: str
) -> bool:
    """`7.0` adds nothing to `7`, nor one right answer to another. `0.900` may add to `0.9`."""
    if earlier.strip() == later.strip():
        return True
    posed = next(p for part, p in problem_set.posed_parts(student) if part.label == question)
    one, other = posed.judge(earlier), posed.judge(later)
    if one.status is other.status and one.status in {Status.CORRECT, Status.BLANK}:
        return True
    if one.value is not None and other.value is not None:
        is_same = one.value == other.value
    else:
        is_same = one.reading is not None and one.reading == other.reading
    is_better = _BEST_FIRST.index(other.status) < _BEST_FIRST.index(one.status)
    return is_same and not is_better and one.is_near_miss >= other.is_near_miss
