"""What the judge says about an answer. Why a wrong one is wrong is `grader.diagnosis`'s to say."""

from enum import StrEnum

from flint import fmpq
from msgspec import Struct

from grader.errors import say
from grader.judging.formulas import Agreement, Basis
from grader.maths.tree import Expr
from grader.text.messages import Lang, Phrase, together


class Status(StrEnum):
    """The best first."""

    CORRECT = "correct"
    IMPRECISE = "imprecise"
    UNFINISHED = "unfinished"
    INCORRECT = "incorrect"
    UNMARKED = "unmarked"
    """It is for a person to mark."""
    UNREADABLE = "unreadable"
    BLANK = "blank"


RANK = {status: place for place, status in enumerate(Status)}


class Verdict(Struct, frozen=True, gc=False):
    status: Status
    read_as: object = None
    """The reading that was judged. `reading` is its text."""
    answer: Expr | None = None
    """The member of that reading that counted."""
    value: fmpq | None = None
    note: Phrase | None = None
    """What there is to say beyond the status."""
    proposals: tuple[str, ...] = ()
    """What an unreadable answer may have meant, for a person to choose from."""
    broken_step: Phrase | None = None
    """The first step of an incorrect answer's working that does not follow."""
    observation: Phrase | None = None
    """What is true of an incorrect answer, and of use, without telling the right one."""
    share: float = 0
    """Of the points, for an answer that is partly right."""
    met: str | None = None
    """Which of the accepted keys the answer met."""
    agreement: Agreement | None = None
    is_carried: bool = False
    """Incorrect, but right given the student's own answer to an earlier part."""
    is_near_miss: bool = False
    """Imprecise, with two digits or more, and not a mistake's value cut short."""
    lang: Lang = "en"

    @property
    def reading(self) -> str | None:
        return None if self.read_as is None else str(self.read_as)

    def notices(self, *, is_listed: bool = False) -> list[Phrase]:
        """What a teacher points out first. A listed mistake's reply replaces the observation."""
        return [*filter(None, (self.broken_step, None if is_listed else self.observation))]

    @property
    def explanation(self) -> Phrase:
        return together(self.note or say(self.status), *self.notices())

    @property
    def message(self) -> str:
        return self.explanation.text(self.lang)

    @property
    def basis(self) -> Basis | None:
        """What the equality of an exact answer or a formula rests on."""
        return self.agreement.basis if self.agreement else None

    def __repr__(self) -> str:
        return f"<Verdict {self.status}: {self.reading!r}, {self.message!r}>"


def which_reading(usual: object, other: object) -> Verdict:
    """For an answer whose two readings differ in their mark."""
    note = say("which-reading", usual=str(usual), other=str(other))
    return Verdict(Status.UNREADABLE, usual, note=note, proposals=(str(usual), str(other)))
