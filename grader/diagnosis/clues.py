"""An unlisted wrong answer as a number, and how easily a formula could meet it by chance."""

import math
from collections.abc import Sequence
from functools import cached_property
from random import Random

from flint import fmpq
from msgspec import Struct

from grader.judging.rubric import AnswerKey
from grader.judging.verdict import Status, Verdict
from grader.kinds.expression import ExpressionKey
from grader.maths.columns import Columns, as_float
from grader.maths.digits import lone_number, rounded, written_digits
from grader.maths.tree import Apply, Expr, Number, walk

_MOST_DIGITS = 4
_EXACTLY = 1e-5
"""As nearly as a search in single precision can tell."""
_ROUND = {"2.5", "7.5", *(f"{digit}." for digit in range(10))}
_PLAUSIBLE = 4
"""Most guesses are within this factor of the key, or else look like a probability."""


class Clue(Struct, dict=True):
    key: ExpressionKey
    answer: Expr
    point: dict[str, float]
    """The variant's numbers and, for a formula, a value for each variable."""
    value: float
    key_value: float
    digits: int
    """How many of its significant digits a formula is held to."""

    @property
    def unit(self) -> float:
        return self.unit_at(self.digits)

    def unit_at(self, digits: int) -> float:
        return 10.0 ** (math.floor(math.log10(abs(self.value) or 1)) + 1 - digits)

    @property
    def is_a_count(self) -> bool:
        return self.key.digits is None and self.key.value is not None

    @cached_property
    def fraction(self) -> tuple[int, int] | None:
        """The top and the bottom as written, where the answer is no more than that."""
        match self.answer:
            case Apply("div", (Number(top) | Apply("neg", (Number(top),)), Number(bottom))) | Apply(
                "neg", (Apply("div", (Number(top), Number(bottom))),)
            ) if top.q == bottom.q == 1:
                return int(top.p), int(bottom.p)
        return None

    @property
    def is_working(self) -> bool:
        """It shows a calculation, and not only its result."""
        return not (lone_number(self.answer) or self.fraction)

    @property
    def fractions_as_simple(self) -> float:
        """About how many there are whose numbers are no larger, in lowest terms."""
        if not (fraction := self.fraction):
            return math.inf
        return min(max(fraction) // math.gcd(*fraction), 10**9) ** 2

    @cached_property
    def margin(self) -> float:
        """A decimal such as 0.5 has lost its zeros, and does not stand for 0.46."""
        if self.fraction:
            return _EXACTLY * abs(self.value)
        is_whole = self.is_a_count and self.value.is_integer()
        return 0.500001 * self.unit_at(max(self.digits, 2 - is_whole)) if self.value else 0

    @property
    def chance(self) -> float:
        """Of guessing this very number: high for a round one, and for one near the key."""
        digits = len(str(round(abs(self.value) / self.unit)).rstrip("0"))
        is_plausible = (
            abs(self.key_value) / _PLAUSIBLE < abs(self.value) < abs(self.key_value) * _PLAUSIBLE
        )
        of_this_size = 1 / 2 if is_plausible or 0.1 <= self.value <= 1 else 1 / 8
        as_near_miss = self.unit / (2 * abs(self.value - self.key_value) + self.unit)
        as_fraction = 1 / self.fractions_as_simple
        return max(of_this_size / numbers_with(digits), as_near_miss, as_fraction)

    @property
    def identity(self) -> tuple[float, ...]:
        """The same for the same answer to the same variant."""
        return *self.point.values(), self.value

    def sizes_in(self, expr: Expr) -> set[str]:
        """The size of every value met on the way through it."""
        columns = Columns.at([self.point])
        return {size_of(columns(node)[0]) for node in walk(expr)}

    def holds_the_key(self, expr: Expr) -> bool:
        return size_of(self.key_value) in self.sizes_in(expr)


def met_by(values: Sequence[float], clues: Sequence[Clue]) -> set[int]:
    """The places at which a formula's value is the answer given."""
    pairs = enumerate(zip(values, clues, strict=True))
    return {place for place, (value, clue) in pairs if abs(value - clue.value) <= clue.margin}


def is_round(value: float) -> bool:
    """Such as 7, 0.5, 300 or 0.25, which anyone might guess."""
    return size_of(value).partition("e")[0].rstrip("0") in _ROUND


def size_of(value: float) -> str:
    return f"{abs(value):.8e}"


def numbers_with(digits: int) -> float:
    """How many there are of one order of magnitude."""
    return 9 * 10.0 ** (max(digits, 1) - 1)


def clue_of(key: AnswerKey, verdict: Verdict, seed: int = 0) -> Clue | None:
    """None unless the answer is incorrect maths. `seed` picks a formula's point."""
    answer = None if verdict.is_carried else verdict.answer
    if verdict.status is not Status.INCORRECT or not answer or not isinstance(key, ExpressionKey):
        return None
    point = {name: as_float(value) for name, value in key.scope.params.items()}
    if verdict.value is None or key.value is None:
        random = Random(seed)
        point |= {name: as_float(d.typical(random)) for name, d in key.kind.domains.items()}
        columns = Columns.at([point])
        (value,), (right,), digits = columns(answer), columns(key.formula), _MOST_DIGITS
    else:
        value, right = as_float(verdict.value), as_float(key.value)
        number = lone_number(answer)
        digits = written_digits(number) if number else _own_digits(verdict.value)
        digits = min(max(digits, 1), max(key.digits or _MOST_DIGITS, 3), _MOST_DIGITS)
    is_in_reach = abs(value) < 1e200 and abs(right) < 1e200 and not 0 < abs(value) < 1e-200
    return Clue(key, answer, point, value, right, digits) if is_in_reach else None


def _own_digits(value: fmpq) -> int:
    """`1/2` says no more than `0.5` does."""
    return next((n for n in range(1, _MOST_DIGITS) if rounded(value, n) == value), _MOST_DIGITS)
