"""What lies behind a verdict: a listed mistake, or else a slip that nobody listed."""

from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec import Struct

from grader.diagnosis.clues import Clue, clue_of
from grader.diagnosis.query import Query
from grader.diagnosis.slips import PIECE, explain_slips
from grader.judging.rubric import AnswerKey
from grader.judging.verdict import Status, Verdict


class Diagnosis(Struct, frozen=True, dict=True):
    mistakes: tuple[str, ...] = ()
    """The listed mistakes that give this answer: more than one where they coincide."""
    slip: str | None = None
    """The wrong idea, or the kind of unlisted slip, that seems to give it."""
    make_query: Callable[[], Query | None] | None = None
    """A class's feedback needs few of the questions, and they are slow to word."""
    harmless: str | None = None
    """A listed mistake that a correct answer shows, though it made no difference."""

    @cached_property
    def query(self) -> Query | None:
        """The teacher's question about the slip, or about something that is certainly amiss."""
        return self.make_query() if self.make_query else None

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else "slip" if self.slip else None

    @property
    def follows_from_the_numbers(self) -> bool:
        """A right frame does not show this: a classmate's working has the frame too."""
        return self.mistake is not None and self.slip != PIECE


class Attempt(Struct, gc=False):
    key: AnswerKey
    verdict: Verdict
    others: Sequence[AnswerKey] = ()
    """Those of the parts that it was set with."""


def listed_in(key: AnswerKey, verdict: Verdict) -> Diagnosis:
    """With no search for slips, which costs far more."""
    if not key.rubric.mistakes or verdict.is_carried:
        return Diagnosis()
    if verdict.status is Status.CORRECT:
        return Diagnosis(harmless=key.harmless_mistake(verdict))
    return Diagnosis(key.mistakes_in(verdict) if verdict.status is Status.INCORRECT else ())


def diagnose(attempts: Sequence[Attempt]) -> list[Diagnosis]:
    """They are all at one question, in any variants, and are searched together for speed."""
    found = [listed_in(attempt.key, attempt.verdict) for attempt in attempts]
    unlisted: dict[int, tuple[Clue, Sequence[AnswerKey]]] = {
        place: (clue, attempt.others)
        for place, attempt in enumerate(attempts)
        if not found[place].mistakes and (clue := clue_of(attempt.key, attempt.verdict))
    }
    for place, (slip, ask) in zip(unlisted, explain_slips([*unlisted.values()]), strict=True):
        found[place] = Diagnosis(slip=slip, make_query=ask)
    return found
