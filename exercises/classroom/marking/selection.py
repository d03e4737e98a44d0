"""Which of a student's answers counts for each question, where they sent several or were late."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct, structs

from exercises.classroom.intake.submission import Submission
from exercises.classroom.intake.times import is_ambiguous
from exercises.classroom.marking.ordering import Entry, in_order, without_repeats
from exercises.classroom.marking.timing import Supposition, Timekeeper
from grader.notation.symbols import fold
from grader.notation.words import is_no_answer

SaysTheSame: TypeAlias = Callable[[str, str, str], bool]
"""Given a question, an earlier answer and a later one: whether the later adds nothing."""


class Counted(Struct, gc=False):
    text: str
    submission: Submission
    penalty: float | None = None
    """Percent off, where it is late."""


class Selection(Struct):
    answers: dict[str, Counted] = {}
    held: list[tuple[Submission, str]] = []
    """Rows for the instructor to rule on, each with why. They supersede nothing."""

    @property
    def effect(self) -> object:
        answers = {question: (c.text.strip(), c.penalty) for question, c in self.answers.items()}
        return answers, {(id(submission), doubt) for submission, doubt in self.held}


def select(entries: Sequence[Entry], keeper: Timekeeper, says_the_same: SaysTheSame) -> Selection:
    """`entries` are in order of arrival. Where a time reads two ways and that matters, we ask."""
    entries = without_repeats(entries)
    questions = [question for entry in entries for question in entry.submission.questions]
    has_rivals = len(questions) > len(set(questions))
    if not (keeper.due or has_rivals):
        return _Selector(keeper, says_the_same).of(entries)

    def under(guess: Supposition, entries: Sequence[Entry]) -> Selection:
        guessing = structs.replace(keeper, guess=guess)
        ordered = in_order(entries, guessing) if has_rivals else entries
        return _Selector(guessing, says_the_same).of(ordered)

    usual = under(Supposition(), entries)
    open_to_doubt = [entry.submission for entry in entries if not entry.is_accepted]
    dated = [s for s in open_to_doubt if is_ambiguous(s.time, s.clock.dates)]
    zoned = [s for s in open_to_doubt if keeper.has_vague_zone(s)]
    for rows, guess, doubt in (
        (dated, Supposition("day-first"), "ambiguous-date"),
        (zoned, Supposition(is_west=True), "unreadable-time"),
        (dated if zoned else [], Supposition("day-first", is_west=True), "ambiguous-date"),
    ):
        if rows and under(guess, entries).effect != usual.effect:
            doubted = set(map(id, rows))
            selection = under(
                Supposition(), [e for e in entries if id(e.submission) not in doubted]
            )
            selection.held += [(submission, doubt) for submission in rows]
            return selection
    return usual


class _Standing(Struct, gc=False):
    """The answer that counts so far for one question."""

    text: str
    entry: Entry
    is_late: bool
    last_said: Submission
    """The latest to give it, which a different answer must be known to follow."""
    on_time: str | None
    """The last answer that was in on time."""


class _Selector:
    def __init__(self, keeper: Timekeeper, says_the_same: SaysTheSame) -> None:
        self._keeper, self._says_the_same = keeper, says_the_same
        self._standing: dict[str, _Standing] = {}
        self._held: list[tuple[Entry, str, set[str]]] = []

    def of(self, entries: Sequence[Entry]) -> Selection:
        for entry in entries:
            self._consider(entry)
        answers = {question: self._counted(one) for question, one in self._standing.items()}
        return Selection(answers, [(entry.submission, doubt) for entry, doubt, _ in self._held])

    def _counted(self, standing: _Standing) -> Counted:
        submission = standing.entry.submission
        penalty = self._keeper.penalty(submission) if standing.is_late else None
        return Counted(standing.text, submission, penalty)

    def _consider(self, entry: Entry) -> None:
        submission, is_late = entry.submission, self._keeper.is_late(entry.submission)
        offered = self._offered(submission)
        changes = {q: text for q, text in offered.items() if not self._is_standing(q, text)}
        if not entry.is_accepted and (doubt := self._doubt(entry, changes, is_late)):
            self._held.append((entry, doubt, set(changes)))
            return
        is_penalised = bool(is_late) and self._keeper.deadline.has_penalty
        for question, text in offered.items():
            if question in changes:
                self._replace(question, text, entry, is_late=is_penalised)
            # The same answer again is never the worse for being late or less surely theirs.
            elif not self._doubt(entry, {question: text}, is_late) and not is_late:
                self._replace(question, text, entry, is_late=False)
            else:
                self._standing[question].last_said = submission
        self._held = [held for held in self._held if not self._outdates(entry, offered, held)]

    def _offered(self, submission: Submission) -> dict[str, str]:
        """A blank leaves an earlier answer standing, unless it may be meant."""
        return {
            question: text
            for question, text in zip(submission.questions, submission.texts, strict=True)
            if question not in self._standing
            or submission.is_answer_file
            or not _is_blank(text)
            or self._takes_back(submission, question)
        }

    def _takes_back(self, submission: Submission, question: str) -> bool:
        """The browser shows the earlier answer, so the student has cleared it, and in time."""
        is_seen = submission.is_online and self._standing[question].last_said.is_online
        return is_seen and not (submission.is_unfinished or self._keeper.is_late(submission))

    def _is_standing(self, question: str, text: str) -> bool:
        standing = self._standing.get(question)
        return standing is not None and self._says_the_same(question, standing.text, text)

    def _replace(self, question: str, text: str, entry: Entry, *, is_late: bool) -> None:
        earlier = self._standing.get(question)
        on_time = (earlier.on_time if earlier else None) if is_late else text
        if is_late and on_time and self._says_the_same(question, on_time, text):
            text, is_late = on_time, False
        self._standing[question] = _Standing(text, entry, is_late, entry.submission, on_time)

    def _doubt(self, entry: Entry, changes: dict[str, str], is_late: bool | None) -> str | None:
        doubt = self._doubt_on_its_own(entry.submission, is_late)
        if doubt and not all(map(_is_blank, changes.values())):
            return doubt
        for question, text in changes.items():
            earlier = self._standing.get(question)
            if earlier and not _is_blank(earlier.text):
                if doubt := entry.match.doubt_beside(earlier.entry.match):
                    return doubt
                if _is_blank(text) and not entry.submission.is_online:
                    return "blanks"
                if not self._keeper.follows(entry.submission, earlier.last_said):
                    return "unordered"
        return None

    def _doubt_on_its_own(self, submission: Submission, is_late: bool | None) -> str | None:
        if submission.is_unfinished:
            return "unfinished-late" if is_late and submission.is_online else "unfinished"
        if self._keeper.may_follow_release(submission):
            return "after-release"
        if is_late is None:
            is_unreadable = self._keeper.has_unreadable_time(submission)
            return "unreadable-time" if is_unreadable else "unknown-time"
        return "late" if is_late and not self._keeper.deadline.has_penalty else None

    def _outdates(
        self, later: Entry, offered: dict[str, str], held: tuple[Entry, str, set[str]]
    ) -> bool:
        """No ruling on a held row can matter once a later one has answered all that it would."""
        entry, _, changes = held
        submission = later.submission
        is_covered = all(q in offered and not _is_blank(offered[q]) for q in changes)
        is_sure = not submission.is_unfinished and not later.match.doubt_beside(entry.match)
        return is_covered and is_sure and self._keeper.follows(submission, entry.submission)


def _is_blank(text: str) -> bool:
    return is_no_answer(fold(text[:200]).lstrip("'"))
