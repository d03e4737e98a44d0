"""When one student's work is due, as their sheet and their mail tell them."""

from datetime import datetime

from msgspec import Struct

from exercises.classroom import say
from exercises.classroom.intake.zones import read_zone
from exercises.classroom.problem_set import Deadline
from grader.text.messages import Lang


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
        zone = deadline.zone or f"{deadline.due:%z}"
        place = zone if zone[0].isalpha() else ""
        return cls(time.astimezone(read_zone(zone)), place, is_extension=time > deadline.due)

    def text(self, lang: Lang) -> str:
        """`Due 2027-03-05 23:59 Asia/Seoul (UTC+09:00)`. A minute lasts to its end."""
        clock = f"{self.time:%Y-%m-%d %H:%M:%S}".removesuffix(":59")
        offset = f"UTC{self.time.isoformat(timespec='seconds')[19:]}"
        zone = f"{self.place} ({offset})" if self.place else offset
        return say("due-extended" if self.is_extension else "due", time=f"{clock} {zone}").text(
            lang
        )
