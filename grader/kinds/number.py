"""A number, asked to so many significant digits or decimal places, or within a tolerance."""

from functools import cached_property

from flint import fmpq
from msgspec import structs

from grader.algebra.forms import asks_for_exactness
from grader.errors import BadInput, say
from grader.judging.rubric import Rubric
from grader.judging.scope import Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.exact import ExactKey
from grader.kinds.tolerance import Tolerance, ToleranceKey
from grader.kinds.value import ValueKey, ValueKind
from grader.maths.calculator import Calculator
from grader.maths.digits import (
    cut_off,
    decimal_text,
    last_unit,
    leading_place,
    lone_number,
    power_of_ten,
    rounded,
    written_digits,
    written_unit,
)
from grader.maths.tree import Expr, Number
from grader.text.messages import Phrase, together

MAX_ASKED_DIGITS = 30


class NumberKind(ValueKind, frozen=True, tag="number"):
    digits: int = 3
    places: int | None = None
    """Decimal places, which then settle the digits in each variant."""
    tolerance: str | int | None = None
    """Such as 0.02 or 5%, in place of digits."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if type(self.digits) is not int or not 1 <= self.digits <= MAX_ASKED_DIGITS:
            raise BadInput(say("bad-digits", digits=self.digits, most=MAX_ASKED_DIGITS))
        if self.places is not None and not 0 <= self.places <= MAX_ASKED_DIGITS:
            raise BadInput(say("bad-places", places=self.places, most=MAX_ASKED_DIGITS))
        ways = (self._tolerance, self.places is not None, asks_for_exactness(self.form))
        if sum(map(bool, ways)) > 1:
            raise BadInput(say("one-precision"))

    @cached_property
    def _tolerance(self) -> Tolerance | None:
        return None if self.tolerance is None else Tolerance.read(str(self.tolerance))

    @property
    def precision(self) -> Phrase | None:
        if self._tolerance:
            return self._tolerance.instruction
        if asks_for_exactness(self.form):
            return say("give-exact-value")
        return self.about_precision("give")

    def about_precision(self, message: str) -> Phrase:
        if self.places is None:
            return say(f"{message}-digits", digits=self.digits)
        if self.places == 1:
            return say(f"{message}-place")
        return say(f"{message}-places", places=self.places)

    def concern(self, text: str) -> Phrase | None:
        *working, answer = self.read(text)[0].chain
        number = None if working else lone_number(answer)
        if (other := super().concern(text)) or not number or not number.value:
            return other
        if self._tolerance or asks_for_exactness(self.form):
            return None
        if self.places is None:
            is_short = written_digits(number) < self.digits
        else:
            is_short = answer == number and written_unit(number) > power_of_ten(-self.places)
        return self.about_precision("too-few") if is_short else None

    def answer_key(self, rubric: Rubric, scope: Scope) -> ValueKey:
        if self._tolerance:
            return ToleranceKey(self, rubric, scope, self._tolerance)
        if asks_for_exactness(self.form):
            return ExactKey(self, rubric, scope)
        return NumberKey(self, rubric, scope)


class _Rounding:
    """The one rule for a value that is asked to so many significant digits."""

    __slots__ = ("_digits", "_far", "_half_unit", "_near", "_rounded", "_unit", "_value")

    def __init__(self, value: fmpq, digits: int) -> None:
        self._value, self._digits = value, digits
        # Zero has no significant digits, so nothing else is near it.
        self._unit = last_unit(value, digits) if value else fmpq(0)
        self._half_unit, self._near = self._unit / 2, self._unit * 6
        self._rounded, self._far = rounded(value, digits), self._unit * max(10 ** (digits - 1), 6)

    def status(self, answer: fmpq, written: range) -> Status:
        """`written` holds the numbers of digits to which the answer may have been shortened."""
        gap = abs(answer - self._value)
        # Not even one digit is so far off.
        if gap > self._far:
            return Status.INCORRECT
        if gap <= self._half_unit:
            return Status.CORRECT
        if gap < self._near:
            if rounded(answer, self._digits) == self._rounded:
                return Status.CORRECT
            if gap < self._unit:
                return Status.IMPRECISE
        return Status.IMPRECISE if self._is_short_form(answer, written) else Status.INCORRECT

    def _is_short_form(self, answer: fmpq, written: range) -> bool:
        fewer = (digits for digits in written if 0 < digits < self._digits)
        return any(answer == way(self._value, n) for n in fewer for way in (rounded, cut_off))


class NumberKey(ValueKey):
    kind: NumberKind
    digits: int

    def __init__(self, kind: NumberKind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        self.digits = kind.digits
        if kind.places is not None:
            self.digits = leading_place(self.value) + 1 + kind.places
            if self.digits < 1:
                raise BadInput(say("too-small-for-places", places=kind.places))
        self._roundings = {key: _Rounding(scope.value(key), self.digits) for key in self.accepted}

    @property
    def typed(self) -> str:
        return decimal_text(self.value, self.digits)

    def compare_number(self, answer: Expr, calculator: Calculator) -> Verdict:
        value, number = calculator.fraction(answer), lone_number(answer)
        # Written zeros are digits, and a fraction or a calculation is no short form of anything.
        digits = written_digits(number) if number else 0
        status, met = self._status(value, range(digits, digits + 1))
        verdict = Verdict(status, None, answer, value, met=met)
        return self._explained(verdict, digits) if status is Status.IMPRECISE else verdict

    def _explained(self, verdict: Verdict, digits: int) -> Verdict:
        """An imprecise answer of so many digits may be a listed mistake, or a near miss."""
        if any(verdict.value == other for _, other in self.mistake_values):
            return structs.replace(verdict, status=Status.INCORRECT)
        note = self.kind.about_precision("imprecise")
        if self._is_a_mistake_cut_short(verdict):
            return structs.replace(verdict, note=together(note, say("mistake-gives-it-too")))
        return structs.replace(verdict, note=note, is_near_miss=digits != 1)

    def _has_the_places_asked(self, number: Number) -> bool:
        places = self.kind.places
        return places is not None and written_unit(number) == power_of_ten(-places)

    def best_status(self, value: fmpq) -> Status:
        return self._status(value, range(self.digits))[0]

    def _status(self, value: fmpq, written: range) -> tuple[Status, str | None]:
        best = Status.INCORRECT
        for key, rounding in self._roundings.items():
            status = rounding.status(value, written)
            if status is Status.CORRECT:
                return status, key
            best = status if status is Status.IMPRECISE else best
        return best, None

    def _is_a_mistake_cut_short(self, verdict: Verdict) -> bool:
        fitting = self.mistakes_in(verdict)
        return any(
            mistake in fitting and self.best_status(value) is Status.INCORRECT
            for mistake, value in self.mistake_values
        )
