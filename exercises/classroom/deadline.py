"""When a set is due."""

from datetime import datetime, time
from pathlib import Path

from exercises.classroom import say, stored
from exercises.classroom.folders import changing
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.times import is_ambiguous, read_time, read_zone
from exercises.classroom.problem_set import SET_FILE, Deadline
from grader.errors import BadInput


def read_deadline(
    due: str | None, penalty: float | None, known: Deadline | None = None
) -> Deadline:
    deadline = known or Deadline()
    if due:
        deadline.due, deadline.zone = _read_due(due, deadline.zone)
    if penalty is not None:
        if not (deadline.due and 0 <= penalty <= 100):
            raise BadInput(say("bad-penalty"))
        deadline.penalty = penalty
    return deadline


def change_deadline(folder: Path, due: str, penalty: float | None, student: str | None) -> datetime:
    """For the whole class, or as one student's extension."""
    with changing(folder) as problem_set:
        deadline = problem_set.deadline
        if student and not deadline.due:
            raise BadInput(say("no-due-time"))
        if student and penalty is not None:
            raise BadInput(say("penalty-is-for-all"))
        when = _read_due(due, deadline.zone)[0]
        read_deadline(None if student else due, penalty, deadline)
        if student:
            deadline.extensions[ClassIndex(problem_set.students).student(student).id] = when
        stored.save(folder / SET_FILE, problem_set)
    return when


def _read_due(text: str, usual_zone: str | None) -> tuple[datetime, str]:
    """`2027-03-05 23:59 Asia/Seoul`, or with an offset. A minute or a day lasts to its end."""
    clock, _, last = text.strip().rpartition(" ")
    try:
        read_zone(last)
        zone: str | None = last
    except (ValueError, KeyError, OSError):
        clock, zone = text, None
    due = None if is_ambiguous(clock, None) else read_time(clock, None, zone or usual_zone)
    if not due or not due.tzinfo:
        raise BadInput(say("bad-due", text=text))
    if ":" not in clock:
        due = datetime.combine(due, time(23, 59), due.tzinfo)
    if clock.partition("+")[0].count(":") < 2:
        due = due.replace(second=59)
    return due, zone or usual_zone or due.strftime("%z")
