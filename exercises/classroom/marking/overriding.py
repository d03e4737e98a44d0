"""What the overrides that stand on one answer come to."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from exercises.classroom.decisions import Override
from exercises.classroom.marking.selection import Counted
from exercises.classroom.problem_set import SheetPart


class Decided(Struct, gc=False):
    """The answer that counts for one question, and what people have decided about it."""

    part: SheetPart
    text: str
    penalty: float
    override: Override | None = None
    rivals: tuple[Override, ...] = ()

    @classmethod
    def of(
        cls, part: SheetPart, counted: Counted | None, overrides: Sequence[Override]
    ) -> "Decided":
        text, penalty = (counted.text, counted.penalty or 0) if counted else ("", 0)
        if not overrides:
            return cls(part, text, penalty)
        own = [o for o in overrides if o.question == part.label and o.text == text.strip()]
        override = _agreed(own, penalty) if own else None
        return cls(part, text, penalty, override, () if override else tuple(own))

    @property
    def retyped(self) -> str | None:
        return self.override.reading if self.override else None


def after_penalty(points: float, penalty: float) -> float:
    return round(points * (1 - penalty / 100), 6)


def points_of(override: Override, penalty: float) -> float:
    return override.points if override.is_final else after_penalty(override.points, penalty)


def _agreed(overrides: Sequence[Override], penalty: float) -> Override | None:
    """Where all give the same mark: one that has everyone's name and comment."""
    if len({(override.reading, points_of(override, penalty)) for override in overrides}) != 1:
        return None
    return structs.replace(
        overrides[-1],
        by=_each_once((override.by for override in overrides), ", "),
        reason=_each_once((override.reason for override in overrides), " / "),
    )


def _each_once(texts: Iterable[str], separator: str) -> str:
    return separator.join(dict.fromkeys(filter(None, texts)))
