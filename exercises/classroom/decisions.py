"""`decisions.json`: what the instructor has ruled. It survives every regrading."""

from datetime import datetime
from pathlib import Path

from msgspec import Struct

from exercises.classroom import stored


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
