"""When one student's work is due, as their sheet and their mail tell them."""

from datetime import datetime

from msgspec import Struct

from exercises.classroom import say
from exercises.classroom.intake.zones import read_zone
from exercises.classroom.problem_set import Deadline
from grader.text.messages import Lang


def by_the_sets_clock(time: datetime, deadline: Deadline) -> datetime:
    """Where the set has neither a zone nor a due time, by this machine's."""
    if deadline.zone:
        return time.astimezone(read_zone(deadline.zone))
    return time.astimezone(deadline.due.tzinfo if deadline.due else None)


def offset_of(time: datetime) -> str:
    """Such as `UTC+09:00`."""
    return f"UTC{time.isoformat(timespec='seconds')[19:]}"


class DueTime(Struct, omit_defaults=True):
    time: datetime
    """By the clock of the set's zone."""
    place: str = ""
    """The zone's name, where it has one."""
    is_extension: bool = False

    @classmethod
    def of(cls, student_id: str, deadline: Deadline) -> "DueTime | None":
        if not (deadline.due and (time := deadline.due_for(student_id))):
            return None
        place = deadline.zone if deadline.zone and deadline.zone[0].isalpha() else ""
        return cls(by_the_sets_clock(time, deadline), place, is_extension=time > deadline.due)

    def text(self, lang: Lang) -> str:
        """`Due 2027-03-05 23:59 Asia/Seoul (UTC+09:00)`. A minute lasts to its end."""
        clock = f"{self.time:%Y-%m-%d %H:%M:%S}".removesuffix(":59")
        offset = offset_of(self.time)
        zone = f"{self.place} ({offset})" if self.place else offset
        return say("due-extended" if self.is_extension else "due", time=f"{clock} {zone}").text(
            lang
        )
