"""When a set is due."""

from datetime import UTC, datetime, time
from pathlib import Path

from exercises.classroom import intake, say, stored
from exercises.classroom.folders import changing
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.intake.times import is_ambiguous, read_time, with_full_year
from exercises.classroom.intake.zones import in_zone, is_zone
from exercises.classroom.problem_set import SET_FILE, Deadline
from grader.errors import BadInput


def read_deadline(
    due: str | None, penalty: float | None, known: Deadline | None = None
) -> Deadline:
    deadline = known or Deadline()
    if due:
        deadline.due, deadline.zone = read_due(due, deadline.zone)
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
        when = read_due(due, deadline.zone)[0]
        if student and deadline.due and when < deadline.due:
            times = {"time": when.isoformat(" "), "due": deadline.due.isoformat(" ")}
            raise BadInput(intake.say("early-extension", **times))
        read_deadline(None if student else due, penalty, deadline)
        if student:
            deadline.extensions[ClassIndex(problem_set.students).student(student).id] = when
        stored.save(folder / SET_FILE, problem_set)
    return when


def read_due(text: str, usual_zone: str | None) -> tuple[datetime, str]:
    """`2027-03-05 23:59 Asia/Seoul`, or with an offset. A minute or a day lasts to its end."""
    clock, _, last = text.strip().rpartition(" ")
    zone = last if is_zone(last) else None
    clock = with_full_year(clock if zone else text, datetime.now(UTC))
    read = None if is_ambiguous(clock, None) else read_time(clock, None)
    moments = set(in_zone(*read, zone, usual_zone)) if read else set()
    if len(moments) != 1:
        raise BadInput(say("bad-due", text=text))
    due = moments.pop()
    if ":" not in clock:
        due = datetime.combine(due, time(23, 59), due.tzinfo)
    if clock.partition("+")[0].count(":") < 2:
        due = due.replace(second=59)
    return due, zone or usual_zone or due.strftime("%z")
