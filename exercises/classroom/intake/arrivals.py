"""Places work that came by another way among the files, by when each was taken in."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from exercises.classroom.intake.submission import Submission


class Arrivals:
    def __init__(self, submissions: Sequence[Submission]) -> None:
        self._submissions = submissions
        self._batches = {(s.source.received, s.source.batch) for s in submissions}

    def batch_at(self, moment: datetime) -> int:
        """The last run of `grade` that had brought files by then."""
        return max((batch for time, batch in self._batches if time <= moment), default=0)

    def with_others(self, others: Iterable[Submission]) -> list[Submission]:
        """Each of them comes after the files of its batch."""
        return sorted([*self._submissions, *others], key=lambda s: s.source.batch)
