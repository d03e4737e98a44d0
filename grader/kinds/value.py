"""What the kinds share whose answer is one number: its unit, and its listed mistakes."""

import contextlib
from functools import cached_property

from flint import fmpq
from msgspec import structs

from grader.errors import BadInput, Unreadable, say
from grader.judging.verdict import Status, Verdict
from grader.kinds.expression import ExpressionKey, ExpressionKind
from grader.kinds.meanings import in_unit, other_meanings, question_about
from grader.maths.calculator import Calculator
from grader.maths.digits import (
    fits_at_digits,
    leading_place,
    lone_number,
    power_of_ten,
    rounded,
    written_digits,
)
from grader.maths.tree import Expr, Number
from grader.notation.reader import Reading
from grader.notation.units import ends_in_a_unit, sign_of, without_unit
from grader.text.messages import Message, Phrase, together

_UNASKED_DIGITS = 12
_ROUGH = fmpq(1, 25)


class ValueKind(ExpressionKind, frozen=True):
    unit: str | None = None
    """The answer may carry it or leave it out."""

    @cached_property
    def sign(self) -> str | None:
        return sign_of(self.unit)

    @property
    def precision(self) -> Phrase | None:
        raise NotImplementedError

    @property
    def instruction(self) -> Phrase:
        with_unit = say("give-unit", unit=self.unit) if self.unit else None
        return together(self.precision, self.in_form, with_unit)

    def read(self, text: str) -> list[Reading]:
        if not self.unit:
            return super().read(text)
        bare = without_unit(text, self.unit)
        try:
            return super().read(bare)
        except Unreadable:
            if ends_in_a_unit(bare):
                raise Unreadable(say("give-unit", unit=self.unit)) from None
            raise

    def concern(self, text: str) -> Phrase | None:
        try:
            Calculator().value(self.read(text)[0].chain[-1])
        except Unreadable as error:
            return error.message
        return super().concern(text)


class ValueKey(ExpressionKey):
    kind: ValueKind

    @cached_property
    def value(self) -> fmpq:
        return self.scope.value(self.rubric.keys[0])

    def compare_number(self, answer: Expr, calculator: Calculator) -> Verdict:
        raise NotImplementedError

    def best_status(self, value: fmpq) -> Status:
        """The most that this value could earn, however it were written."""
        raise NotImplementedError

    def compare(self, answer: Expr, calculator: Calculator) -> Verdict:
        sign = self.kind.sign
        compare = self._compare_in_unit if sign else self.compare_number
        verdict = compare(answer, calculator)
        if verdict.status is Status.INCORRECT:
            for message, other in other_meanings(answer, sign):
                if self._is_right(other, calculator):
                    note = question_about(message, answer, other)
                    return structs.replace(verdict, status=Status.UNREADABLE, note=note)
        return verdict

    def _compare_in_unit(self, answer: Expr, calculator: Calculator) -> Verdict:
        verdicts = [self.compare_number(way, calculator) for way in in_unit(answer, self.kind.sign)]
        return next((v for v in verdicts if v.status is Status.CORRECT), verdicts[0])

    def _is_right(self, answer: Expr, calculator: Calculator) -> bool:
        with contextlib.suppress(Unreadable):
            return self.compare_number(answer, calculator).status is Status.CORRECT
        return False

    def unsound(self, part: str) -> Message | None:
        """A rounded decimal is a number, whatever the key is."""
        return None if self.digits else super().unsound(part)

    def telling_digits(self, value: fmpq) -> int:
        """The digits that a student would write: those asked, or on an exact part one decimal."""
        return self.digits or max(leading_place(value) + 2, 3)

    def statuses(self, value: fmpq) -> set[Status]:
        """How a value is judged: typed as an expression, and rounded as a student would."""
        return {*map(self.best_status, (value, rounded(value, self.telling_digits(value))))}

    def coincide(self, one: fmpq, other: fmpq) -> bool:
        """Whether two values look alike once written down."""
        if abs(one - other) > abs(one) / 2:
            return False
        digits = self.telling_digits(one)
        return fits_at_digits(rounded(one, digits), digits, other, may_be_cut_off=False)

    @cached_property
    def mistake_values(self) -> list[tuple[str, fmpq]]:
        """What each way to each mistake gives here. One with no value cannot be made."""
        values = []
        for mistake, formulas in self.rubric.mistakes.items():
            for formula in formulas:
                with contextlib.suppress(BadInput):
                    values.append((mistake, self.scope.value(formula)))
        return values

    def exposes(self, mistake: str) -> bool:
        values = [value for made, value in self.mistake_values if made == mistake]
        return bool(values) and all(self.statuses(value) == {Status.INCORRECT} for value in values)

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        """Those that fit at the digits typed. One that fits outright beats one that was cut off."""
        value, number = verdict.value, verdict.answer and lone_number(verdict.answer)
        if value is None:
            return ()
        exact = [mistake for mistake, other in self.mistake_values if other == value]
        if exact and not (number and self.digits):
            return tuple(dict.fromkeys(exact))
        asked = self.digits or _UNASKED_DIGITS
        digits = max(min(written_digits(number), asked), 1) if number else asked
        # One unit in the last digit is never more than this. Nor does 0.1 stand for 0.14.
        is_rough = digits == 1 and not (number and self._has_the_places_asked(number))
        reach = abs(value) * min(power_of_ten(1 - digits), _ROUGH if is_rough else 1)
        near = [(m, other) for m, other in self.mistake_values if abs(other - value) <= reach]
        for may_be_cut_off in (False, True)[: 1 + bool(number and digits > 1)]:
            fitting = [
                (mistake, other)
                for mistake, other in near
                if fits_at_digits(value, digits, other, may_be_cut_off=may_be_cut_off)
            ]
            if fitting:
                # Few digits fit many values. Keep the nearest, and those that coincide with it.
                nearest = min((other for _, other in fitting), key=lambda other: abs(other - value))
                return tuple(dict.fromkeys(m for m, v in fitting if self.coincide(nearest, v)))
        return ()

    def _has_the_places_asked(self, number: Number) -> bool:
        return False

    def harmless_mistake(self, verdict: Verdict) -> str | None:
        """Such as a term too small to matter left out, which only an expression can show."""
        if not verdict.answer or lone_number(verdict.answer) or verdict.value == self.value:
            return None
        return next((m for m, other in self.mistake_values if other == verdict.value), None)
