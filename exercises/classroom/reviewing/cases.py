"""One thing to settle, or several identical ones, and the ways to settle it."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from exercises.classroom.decisions import Decision
from exercises.classroom.problem_set import Student
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.open_set import OpenSet
from grader.text.messages import Phrase


class Settlement(Struct):
    label: Phrase
    decisions: Sequence[Decision]
    is_proposed: bool = False
    """It is what we would do, and so may stand under Enter."""


class Typing(StrEnum):
    """The settlements that take a line of text."""

    READING = "reading"
    POINTS = "points"
    OWNER = "owner"
    REPLY = "reply"


Interpreter: TypeAlias = Callable[[str], Settlement]
"""Raises `BadInput` for a line that settles nothing."""


class Case:
    """By default it shows nothing and offers nothing."""

    is_conflict = False

    def __init__(self, open_set: OpenSet, marker: Marker, size: int) -> None:
        self.open_set, self._marker, self.size = open_set, marker, size

    @property
    def title(self) -> Phrase:
        raise NotImplementedError

    @property
    def students(self) -> Sequence[Student]:
        raise NotImplementedError

    @property
    def story(self) -> Phrase | None:
        return None

    @property
    def question(self) -> Phrase | None:
        return None

    @property
    def facts(self) -> Sequence[tuple[Phrase, Phrase]]:
        """What a person needs in order to decide, each under its name."""
        raise NotImplementedError

    @property
    def offers(self) -> Sequence[Settlement]:
        raise NotImplementedError

    @property
    def shortcuts(self) -> Mapping[str, Settlement]:
        """By the key that always means the same: `+` all points, `/` half and `0` nothing."""
        return {}

    @property
    def interpreters(self) -> Mapping[Typing, Interpreter]:
        return {}

    def opening_text(self, typing: Typing) -> str:
        """What stands in the line before anything is typed."""
        return ""

    def _upholding(self, rivals: Sequence[Sequence[Decision]]) -> list[Settlement]:
        """`rivals` has, for each of the identical cases, its decisions in the same order."""
        return [
            Settlement(side[0].signed_description, [*map(self._marker.upholds, side)])
            for side in zip(*rivals, strict=True)
        ]
