"""What the instructor and the assistants have decided. It survives every regrading."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TypeAlias

from msgspec import Struct

from exercises.classroom import say
from exercises.classroom.intake.format_1 import former_refs
from exercises.classroom.intake.submission import Submission
from grader.text.messages import Phrase, Verbatim, together

Subject: TypeAlias = tuple[str, ...]
"""What a decision is about. Two with the same subject cannot both hold, unless they agree."""


class Signed(Struct, kw_only=True, omit_defaults=True, tag_field="type"):
    at: datetime
    by: str = ""
    """0.1.0 did not record it."""
    reason: str = ""

    @property
    def effect(self) -> Phrase:
        raise NotImplementedError

    @property
    def description(self) -> Phrase:
        return together(self.effect, Verbatim(f"“{self.reason}”") if self.reason else None)

    @property
    def signed_description(self) -> Phrase:
        signature = f"{self.by} {self.at.astimezone():%Y-%m-%d %H:%M}".strip()
        return say("decided", signature=signature, what=self.description)


class Override(Signed, kw_only=True, tag="override"):
    """It holds for as long as the answer is this text. The student sees its reason."""

    student: str
    question: str
    text: str
    points: float = 0
    is_final: bool = True
    """Otherwise the points are what the answer is worth, and a late penalty comes off them."""
    reading: str | None = None
    """In place of points: what is marked as if the student had typed it."""

    @property
    def subject(self) -> Subject:
        return "answer", self.student, self.question, self.text

    @property
    def effect(self) -> Phrase:
        if self.reading is not None:
            return say("decided-reading", question=self.question, reading=self.reading)
        return say("decided-points", question=self.question, points=f"{self.points:g}")


class Ruling(Signed, kw_only=True, tag="ruling"):
    """On a row in review: whose it is and that it counts, or with no student that it does not."""

    row: str
    student: str | None
    naming: int = 1
    """How `row` was named: 1 by `former_refs`, and 2 by `Submission.ref`."""

    @property
    def subject(self) -> Subject:
        return "row", self.row

    @property
    def effect(self) -> Phrase:
        key = "decided-owner" if self.student else "decided-dismissed"
        return say(key, row=self.row, student=self.student)


class Paper(Signed, kw_only=True, tag="paper"):
    """A student's sheet, as someone typed it in."""

    student: str
    answers: dict[str, str]
    is_late: bool = False

    @property
    def subject(self) -> Subject:
        return "paper", self.student

    @property
    def effect(self) -> Phrase:
        return say("decided-late-paper" if self.is_late else "decided-paper")


Decision: TypeAlias = Override | Ruling | Paper


class Rulings:
    """The rulings that stand on each row, in whichever download it comes."""

    def __init__(self, rulings: Sequence[Ruling], submissions: Iterable[Submission]) -> None:
        former: dict[str, set[str]] = {r.row: set() for r in rulings if r.naming == 1}
        for submission in submissions if former else ():
            for name in former.keys() & former_refs(submission):
                former[name].add(submission.ref)
        newer: defaultdict[str, list[Ruling]] = defaultdict(list)
        for ruling in rulings:
            if ruling.naming != 1:
                newer[ruling.row].append(ruling)
        older = {ref: [r] for r in rulings if r.naming == 1 for ref in former[r.row]}
        self._by_ref = older | newer
        self._prefixes = {ref[:4] for ref in self._by_ref}

    def on(self, submission: Submission) -> Sequence[Ruling]:
        """Several, where two people each ruled without knowing of the other."""
        may_have_one = self._prefixes and submission.ref_prefix in self._prefixes
        return self._by_ref.get(submission.ref, ()) if may_have_one else ()
