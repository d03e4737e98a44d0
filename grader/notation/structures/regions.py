"""Sets of real numbers as they were written, and as text again."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct, structs

from grader.maths.printing import Printer, plain, pretty
from grader.notation.structures.items import Scalar

Change: TypeAlias = Callable[[Scalar], Scalar]

MIRRORED = str.maketrans("<>≤≥", "><≥≤")


class Stretch(Struct, frozen=True):
    """An interval. None is no end, and a single point is both ends."""

    low: Scalar | None = None
    high: Scalar | None = None
    holds_low: bool = False
    holds_high: bool = False

    @classmethod
    def point(cls, entry: Scalar) -> "Stretch":
        return cls(entry, entry, holds_low=True, holds_high=True)

    def written(self, printer: Printer) -> str:
        below, above = ("-inf", "inf") if printer is plain else ("−∞", "∞")
        low = self.low.written(printer) if self.low else below
        high = self.high.written(printer) if self.high else above
        if low == high and self.holds_low and self.holds_high:
            return f"{{{low}}}"
        return f"{'(['[self.holds_low]}{low}, {high}{')]'[self.holds_high]}"

    def entries(self) -> Iterator[Scalar]:
        return filter(None, (self.low, self.high))

    def changed(self, change: Change) -> "Stretch":
        low, high = (end and change(end) for end in (self.low, self.high))
        return structs.replace(self, low=low, high=high)


class Unsolved(Struct, frozen=True):
    """A comparison in which the unknown does not stand alone: `|x - 1| < 2`."""

    left: Scalar
    sign: str
    right: Scalar

    def written(self, printer: Printer) -> str:
        return f"{self.left.written(printer)} {self.sign} {self.right.written(printer)}"

    def entries(self) -> Iterator[Scalar]:
        return iter((self.left, self.right))

    def changed(self, change: Change) -> "Unsolved":
        return Unsolved(change(self.left), self.sign, change(self.right))


class Combination(Struct, frozen=True):
    sign: str
    """∪, ∩, ∖, or a comma between conditions, which may stand for either "and" or "or"."""
    parts: tuple["Region", ...] = ()

    def written(self, printer: Printer) -> str:
        if not self.parts:
            return "{}" if printer is plain else "∅"
        sign = {",": ", ", "∪": " U " if printer is plain else " ∪ "}.get(self.sign)
        texts = (
            f"({part.written(printer)})" if _has_parts(part) else part.written(printer)
            for part in self.parts
        )
        return (sign or f" {self.sign} ").join(texts)

    def __str__(self) -> str:
        return self.written(pretty)

    def entries(self) -> Iterator[Scalar]:
        return (entry for part in self.parts for entry in part.entries())

    def changed(self, change: Change) -> "Combination":
        return Combination(self.sign, tuple(part.changed(change) for part in self.parts))


Region: TypeAlias = Stretch | Unsolved | Combination


def _has_parts(region: Region) -> bool:
    return isinstance(region, Combination) and len(region.parts) > 1


def combined(sign: str, parts: list[Region]) -> Region:
    return parts[0] if len(parts) == 1 else Combination(sign, tuple(parts))


def bounded(sign: str, bound: Scalar) -> Region:
    """The numbers that stand in this relation to the bound."""
    if sign in "<≤":
        return Stretch(high=bound, holds_high=sign == "≤")
    if sign in ">≥":
        return Stretch(low=bound, holds_low=sign == "≥")
    point = Stretch.point(bound)
    return point if sign == "=" else Combination("∖", (Stretch(), point))


def is_solved(region: Region) -> bool:
    if isinstance(region, Combination):
        return all(map(is_solved, region.parts))
    return isinstance(region, Stretch)
