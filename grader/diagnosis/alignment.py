"""What agrees between a student's expression and the key, and what does not."""

from enum import StrEnum

from msgspec import Struct

from grader.diagnosis.operands import Operand, is_one
from grader.maths.tree import Expr, Name, Number, walk


class Mismatch(StrEnum):
    PIECE = "piece"
    EXPONENT = "exponent"
    TOP = "top"
    BOTTOM = "bottom"
    SIGN = "sign"
    SIDE = "side"
    SPARE = "spare"
    NO_TERM = "no-term"
    NO_FACTOR = "no-factor"
    NO_DIVISOR = "no-divisor"
    NO_STEP = "no-step"


_MISSING = {Mismatch.NO_TERM, Mismatch.NO_FACTOR, Mismatch.NO_DIVISOR}
_MOST_DIFFERENCES = 2


class Difference(Struct, frozen=True):
    fault: Mismatch
    piece: Expr
    """The student's: the wrong one, or the one that lacks something."""
    within: Expr
    wanted: Operand | None = None
    """What the key has there."""


class Alignment(Struct, frozen=True):
    weight: float = 0
    """Of all that agrees."""
    right: tuple[Expr, ...] = ()
    differences: tuple[Difference, ...] = ()

    @property
    def is_telling(self) -> bool:
        """Something spare beside something missing is more likely another road than two slips."""
        faults = {difference.fault for difference in self.differences}
        is_regrouped = faults & _MISSING and faults & {Mismatch.SPARE, Mismatch.SIGN}
        return self.weight >= 1 and len(self.differences) <= _MOST_DIFFERENCES and not is_regrouped

    def __add__(self, other: "Alignment") -> "Alignment":
        differences = self.differences + other.differences
        return Alignment(self.weight + other.weight, self.right + other.right, differences)


def weight_of(expr: Expr) -> float:
    """How much its agreeing shows: little for a 1, and more for a longer number."""
    numbers = (node for node in walk(expr) if isinstance(node, Number))
    of_numbers = sum(0.5 if is_one(n) else 1 if len(n.text) == 1 else 1.5 for n in numbers)
    return of_numbers + sum(isinstance(node, Name) for node in walk(expr))


def differing(
    fault: Mismatch, piece: Expr, within: Expr, wanted: Operand | None = None
) -> Alignment:
    return Alignment(differences=(Difference(fault, piece, within, wanted),))
