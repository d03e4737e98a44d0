"""The key of a number that may be off by a stated amount, or by a stated share of itself."""

import re

from flint import fmpq
from msgspec import Struct

from grader.errors import BadInput, say
from grader.judging.rubric import Rubric
from grader.judging.scope import Scope, read_number
from grader.judging.verdict import Status, Verdict
from grader.kinds.value import ValueKey, ValueKind
from grader.maths.calculator import Calculator
from grader.maths.digits import (
    cut_off,
    decimal_text,
    leading_place,
    lone_number,
    rounded,
    written_digits,
)
from grader.maths.tree import Expr
from grader.text.messages import Phrase

_FEWEST_DIGITS = 3
_MOST_DIGITS = 40


class Tolerance(Struct, frozen=True):
    text: str
    size: fmpq

    @classmethod
    def read(cls, text: str) -> "Tolerance":
        bare = re.sub(r"^(?:±|\+/?-)", "", text.replace(" ", ""))
        try:
            tolerance = cls(bare, read_number(bare))
        except BadInput:
            tolerance = cls(bare, fmpq(0))
        if tolerance.size <= 0 or (tolerance.is_a_share and tolerance.size >= 1):
            raise BadInput(say("bad-tolerance", tolerance=text))
        return tolerance

    @property
    def is_a_share(self) -> bool:
        return self.text.endswith("%")

    @property
    def instruction(self) -> Phrase:
        message = "give-share-tolerance" if self.is_a_share else "give-tolerance"
        return say(message, tolerance=self.text)

    def around(self, value: fmpq) -> fmpq:
        return self.size * abs(value) if self.is_a_share else self.size

    def allows(self, answer: fmpq, value: fmpq) -> bool:
        return abs(answer - value) <= self.around(value)


class ToleranceKey(ValueKey):
    digits: int
    """Enough of them to be well within the tolerance."""

    def __init__(self, kind: ValueKind, rubric: Rubric, scope: Scope, tolerance: Tolerance) -> None:
        super().__init__(kind, rubric, scope)
        self._tolerance = tolerance
        needed = leading_place(self.value) - leading_place(tolerance.around(self.value)) + 1
        self.digits = min(max(needed, _FEWEST_DIGITS), _MOST_DIGITS)

    @property
    def typed(self) -> str:
        return decimal_text(self.value, self.digits)

    def _met_by(self, value: fmpq) -> str | None:
        near = (
            key for key in self.accepted if self._tolerance.allows(value, self.scope.value(key))
        )
        return next(near, None)

    def compare_number(self, answer: Expr, calculator: Calculator) -> Verdict:
        value = calculator.fraction(answer)
        if met := self._met_by(value):
            return Verdict(Status.CORRECT, None, answer, value, met=met)
        digits = written_digits(number) if (number := lone_number(answer)) else 0
        is_short = digits and value in {way(self.value, digits) for way in (rounded, cut_off)}
        if is_short and all(value != other for _, other in self.mistake_values):
            return Verdict(Status.IMPRECISE, None, answer, value, say("outside-tolerance"))
        return Verdict(Status.INCORRECT, None, answer, value)

    def best_status(self, value: fmpq) -> Status:
        return Status.CORRECT if self._met_by(value) else Status.INCORRECT

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        """A mistake is allowed the same tolerance as the key."""
        if (fitting := super().mistakes_in(verdict)) or verdict.value is None:
            return fitting
        near = (
            m for m, other in self.mistake_values if self._tolerance.allows(verdict.value, other)
        )
        return tuple(dict.fromkeys(near))
