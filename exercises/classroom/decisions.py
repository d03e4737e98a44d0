"""`decisions.json`: what the instructor has ruled. It survives every regrading."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from exercises.classroom import stored
from exercises.classroom.intake.format_1 import former_refs
from exercises.classroom.intake.submission import Submission


class Override(Struct):
    """It holds for as long as the answer is this text."""

    student: str
    question: str
    text: str
    points: float
    reason: str
    at: datetime


class Ruling(Struct):
    """On a row in review: whose it is and that it counts, or with no student that it does not."""

    row: str
    student: str | None
    reason: str
    at: datetime
    naming: int = 1
    """How `row` was named: 1 by `former_refs`, and 2 by `Submission.ref`."""


class Decisions(stored.Stored, kw_only=True, tag="decisions"):
    """Nothing is ever removed. Of two decisions on one thing, the later holds."""

    overrides: list[Override] = []
    rulings: list[Ruling] = []

    @classmethod
    def open(cls, set_folder: Path) -> "Decisions":
        path = set_folder / "decisions.json"
        return stored.load(path, cls) if path.exists() else cls()

    def save(self, set_folder: Path) -> None:
        stored.save(set_folder / "decisions.json", self)


class Rulings:
    """The ruling that holds for each row, in whichever download it comes."""

    def __init__(self, rulings: Sequence[Ruling], submissions: Iterable[Submission]) -> None:
        former: dict[str, set[str]] = {r.row: set() for r in rulings if r.naming == 1}
        for submission in submissions if former else ():
            for name in former.keys() & former_refs(submission):
                former[name].add(submission.ref)
        self._by_ref = {
            ref: ruling
            for ruling in rulings
            for ref in (former[ruling.row] if ruling.naming == 1 else [ruling.row])
        }
        self._prefixes = {ref[:4] for ref in self._by_ref}

    def on(self, submission: Submission) -> Ruling | None:
        may_have_one = self._prefixes and submission.ref_prefix in self._prefixes
        return self._by_ref.get(submission.ref) if may_have_one else None
