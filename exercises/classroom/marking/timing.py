"""When a submission came. Its time is known, or bounded by when we took it in, or unknown."""

import re
from collections.abc import Container
from datetime import datetime, timedelta

from msgspec import Struct

from exercises.classroom.intake.submission import DateOrder, Submission
from exercises.classroom.intake.times import has_time_of_day, read_time
from exercises.classroom.intake.zones import in_zone
from exercises.classroom.problem_set import Deadline

_REST_OF_THE_DAY = timedelta(days=1, seconds=-1)


class Supposition(Struct, frozen=True):
    """One way to read the times that can be read in several."""

    dates: DateOrder = "month-first"
    is_west: bool = False


class Timekeeper(Struct, frozen=True):
    """For one student."""

    deadline: Deadline
    student: str
    batches_marked_late: Container[int]
    """Those in which Canvas calls some file late, and so vouches for its others."""
    released: datetime | None = None
    guess: Supposition = Supposition()

    @property
    def due(self) -> datetime | None:
        """With the grace period."""
        return self.deadline.late_after(self.student)

    def time(self, submission: Submission) -> datetime | None:
        """Where it is known. A student's clock that is ahead of our own tells nothing."""
        time = self._read(submission.time, submission)
        is_ahead = time and submission.is_answer_file and time > submission.source.received
        return None if is_ahead else time

    def has_vague_zone(self, submission: Submission) -> bool:
        return len(set(self._span(submission.time, submission))) > 1

    def is_late(self, submission: Submission) -> bool | None:
        """None where that is unknown."""
        if not (due := self.due):
            return False
        told = submission.source.options.handed_in
        if self._is_late_by_the_lms(submission):
            if told == "late" or not self._matters_how_late:
                return True
            if not self._shows_how_late(submission):
                return False if told else None
        if (is_late := self._is_late_by_its_times(submission, due)) is not None:
            return is_late
        if submission.source.received <= due and not self.has_unreadable_time(submission):
            return False
        if (
            submission.lms_says_late is False
            and submission.source.batch in self.batches_marked_late
        ):
            return False
        if told_time := _told_time(submission):
            return told_time > due
        return told == "late" if told else None

    def may_follow_release(self, submission: Submission) -> bool:
        """An answer file's time is the student's own word, and so does not clear it."""
        if not self.released or submission.source.received <= self.released:
            return False
        time = (not submission.is_answer_file and self.time(submission)) or _told_time(submission)
        return time > self.released if time else submission.source.options.handed_in != "on-time"

    def penalty(self, late: Submission) -> float:
        """Percent off. Work that is only known to be late is a day late."""
        if self.deadline.penalty is not None:
            return self.deadline.penalty
        time = self.time(late) or _told_time(late) or self._read(late.started, late)
        return self.deadline.late.penalty(time - self.due if time and self.due else timedelta())

    def has_unreadable_time(self, submission: Submission) -> bool:
        is_stated = not submission.is_answer_file and re.search(r"\d", submission.time)
        return bool(is_stated) and not self.time(submission)

    def follows(self, later: Submission, earlier: Submission) -> bool:
        """Whether the order in which they were put is also known to be the true one."""
        one, other = self.time(later), self.time(earlier)
        if later.lms_says_late and earlier.lms_says_late is False:
            return True
        if one and other and one != other:
            return True
        if later.source is earlier.source:
            return one == other and (bool(one) or not (later.time or earlier.time))
        # A date in the future never outweighs a true one, and never holds one back.
        if other and not one and later.is_answer_file and later.time:
            return False
        if one and not other and not (earlier.is_answer_file and earlier.time):
            return one >= earlier.source.received
        return later.source.batch > earlier.source.batch

    def _is_late_by_the_lms(self, submission: Submission) -> bool:
        """Canvas knows the class's due time, but not of an extension or the instructor's word."""
        has_the_classes_time = self.deadline.due_for(self.student) == self.deadline.due
        return bool(
            submission.lms_says_late and has_the_classes_time and not _told_time(submission)
        )

    @property
    def _matters_how_late(self) -> bool:
        late = self.deadline.late
        return bool(late.grace_minutes or (late.percent_per_day and self.deadline.penalty is None))

    def _shows_how_late(self, submission: Submission) -> bool:
        """An answer file that was saved in time does not say when it was uploaded."""
        time, due = self.time(submission), self.deadline.due
        return bool(time and due and time > due)

    def _is_late_by_its_times(self, submission: Submission, due: datetime) -> bool | None:
        if time := self.time(submission):
            latest = time if has_time_of_day(submission.time) else time + _REST_OF_THE_DAY
            return None if time <= due < latest else time > due
        started = self._read(submission.started, submission)
        return True if started and started > due else None

    def _read(self, text: str, submission: Submission) -> datetime | None:
        span = self._span(text, submission)
        return span[self.guess.is_west] if span else None

    def _span(self, text: str, submission: Submission) -> tuple[datetime, ...]:
        clock = submission.clock
        if not text or not (read := read_time(text, clock.dates or self.guess.dates)):
            return ()
        wall, zone = read
        return in_zone(wall, zone or clock.zone, submission.source.options.zone, self.deadline.zone)


def _told_time(submission: Submission) -> datetime | None:
    told = submission.source.options.handed_in
    return datetime.fromisoformat(told) if told and told not in {"on-time", "late"} else None
