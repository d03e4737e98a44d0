"""Which of a student's answers count, where they have handed in more than once or late."""

from collections.abc import Callable, Sequence
from datetime import datetime

from msgspec import Struct

from exercises.classroom.intake.submission import DateOrder, Submission
from exercises.classroom.intake.times import is_ambiguous, read_time
from exercises.classroom.problem_set import Deadline
from grader.notation.symbols import fold
from grader.notation.words import is_no_answer


class Counted(Struct, gc=False):
    text: str
    submission: Submission
    is_late: bool = False


class Selection(Struct):
    answers: dict[str, Counted] = {}
    held: list[tuple[Submission, str]] = []
    """Rows for the instructor to rule on, each with why. They supersede nothing."""


def select(
    submissions: Sequence[Submission],
    deadline: Deadline,
    due: datetime | None,
    is_accepted: Callable[[Submission], bool],
) -> Selection:
    """`submissions` are in order of arrival. One that the instructor accepted is never held."""
    submissions = _without_repeats(submissions)
    one = _Selector(deadline, due, is_accepted, "month-first").of(submissions)
    doubtful = [s for s in submissions if s.time and is_ambiguous(s.time, s.dates)]
    if doubtful and one != _Selector(deadline, due, is_accepted, "day-first").of(submissions):
        held = [(s, "ambiguous-date") for s in doubtful if not is_accepted(s)]
        rest = [s for s in submissions if all(s is not other for other, _ in held)]
        one = _Selector(deadline, due, is_accepted, "month-first").of(rest)
        one.held += held
    return one


def _without_repeats(submissions: Sequence[Submission]) -> Sequence[Submission]:
    """A row that a fresh download merely brings again keeps its first turn."""
    if len(submissions) < 2 or submissions[0].source is submissions[-1].source:
        return submissions
    latest: dict[tuple[object, ...], tuple[str, ...]] = {}
    fresh = []
    for row in submissions:
        place = row.time or row.source.name, row.who, row.questions
        if latest.get(place) != row.texts:
            fresh.append(row)
        latest[place] = row.texts
    return fresh


class _Selector:
    def __init__(
        self,
        deadline: Deadline,
        due: datetime | None,
        is_accepted: Callable[[Submission], bool],
        assumed: DateOrder,
    ) -> None:
        self._deadline, self._due = deadline, due
        self._is_accepted, self._assumed = is_accepted, assumed
        self._answers: dict[str, Counted] = {}

    def of(self, submissions: Sequence[Submission]) -> Selection:
        held: list[tuple[Submission, str]] = []
        for submission in self._in_order(submissions):
            changes = {
                question: text
                for question, text in zip(submission.questions, submission.texts, strict=True)
                if question not in self._answers
                or self._answers[question].text.strip() != text.strip()
            }
            doubt = self._doubt(submission, changes) if changes else None
            if doubt and not self._is_accepted(submission):
                held.append((submission, doubt))
                continue
            is_late = self._deadline.penalty is not None and self._is_late(submission)
            for question, text in zip(submission.questions, submission.texts, strict=True):
                # An answer that was already in on time is not made late by being sent again.
                late = is_late if question in changes else self._answers[question].is_late
                self._answers[question] = Counted(text, submission, late)
            covered = set(submission.questions) if held else set()
            held = [
                (s, why) for s, why in held if why != "blanks" or not covered >= set(s.questions)
            ]
        return Selection(self._answers, held)

    def _in_order(self, submissions: Sequence[Submission]) -> Sequence[Submission]:
        """Those with a time are sorted among themselves. The others keep their turn."""
        if len({q for s in submissions for q in s.questions}) == sum(
            len(s.questions) for s in submissions
        ):
            return submissions
        ordered = list(submissions)
        for has_zone in (True, False):
            timed = [
                (time, place)
                for place, submission in enumerate(submissions)
                if (time := self._time(submission)) and (time.tzinfo is not None) == has_zone
            ]
            for (_, place), (_, source) in zip(timed, sorted(timed), strict=True):
                ordered[place] = submissions[source]
        return ordered

    def _doubt(self, submission: Submission, changes: dict[str, str]) -> str | None:
        if self._due and submission.time and not self._time(submission):
            return "unreadable-time"
        if self._deadline.penalty is None and self._is_late(submission):
            return "late"
        for question, text in changes.items():
            earlier = self._answers.get(question)
            if earlier and not _is_blank(earlier.text):
                if _is_blank(text):
                    return "blanks"
                if not self._is_known_to_follow(submission, earlier.submission):
                    return "unordered"
        return None

    def _is_known_to_follow(self, later: Submission, earlier: Submission) -> bool:
        one, other = self._time(later), self._time(earlier)
        if one and other:
            return (one.tzinfo is None) == (other.tzinfo is None)
        if later.source is earlier.source:
            return not (later.time or earlier.time)
        if one:
            return one.astimezone() > earlier.source.received
        return later.source.batch > earlier.source.batch

    def _is_late(self, submission: Submission) -> bool:
        return bool(self._due and (time := self._time(submission)) and time > self._due)

    def _time(self, submission: Submission) -> datetime | None:
        order = submission.dates or self._assumed
        return read_time(submission.time, order, self._deadline.zone) if submission.time else None


def _is_blank(text: str) -> bool:
    return is_no_answer(fold(text[:200]).lstrip("'"))
