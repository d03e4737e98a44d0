"""What the kinds share whose answer is one number: its unit, and its listed mistakes."""

import contextlib
from functools import cached_property

from flint import fmpq
from msgspec import structs

from grader.errors import BadInput, Unreadable, say
from grader.judging.verdict import Status, Verdict
from grader.kinds.expression import ExpressionKey, ExpressionKind
from grader.maths.calculator import Calculator
from grader.maths.digits import (
    fits_at_digits,
    leading_place,
    lone_number,
    power_of_ten,
    rounded,
    written_digits,
)
from grader.maths.printing import pretty
from grader.maths.tree import Apply, Expr, Number, call, map_children, walk, whole
from grader.notation.reader import Reading
from grader.notation.units import SIGNS, ends_in_a_unit, sign_of, without_unit
from grader.text.messages import Message, Phrase, together
from grader.text.patterns import regex

_UNASKED_DIGITS = 12
_ROUGH = fmpq(1, 25)
_TRIGONOMETRY = regex("(?i)sin|cos|tan")
_GROUPED_BY_DOTS = regex(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])")


class ValueKind(ExpressionKind, frozen=True):
    unit: str | None = None
    """The answer may carry it or leave it out."""

    @property
    def precision(self) -> Phrase | None:
        raise NotImplementedError

    @property
    def instruction(self) -> Phrase:
        in_unit = say("give-unit", unit=self.unit) if self.unit else None
        return together(self.precision, self.in_form, in_unit)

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

    def judge(self, text: str) -> Verdict:
        verdict = super().judge(text)
        doubt = verdict.status is Status.INCORRECT and self._as_meant_elsewhere(text, verdict)
        return structs.replace(verdict, status=Status.UNREADABLE, note=doubt) if doubt else verdict

    def _as_meant_elsewhere(self, text: str, verdict: Verdict) -> Message | None:
        """On most calculators `sin 35` is in degrees, and in many countries `1.250` is 1250."""
        answer = verdict.answer
        if answer and _TRIGONOMETRY.search(text):
            in_degrees = _in_degrees(answer)
            if self._is_right(in_degrees, Calculator()):
                return say("which-reading", usual=pretty(answer), other=pretty(in_degrees))
        if not _GROUPED_BY_DOTS.search(text):
            return None
        grouped = _GROUPED_BY_DOTS.sub(lambda number: number[0].replace(".", ""), text)
        with contextlib.suppress(Unreadable):
            if super().judge(grouped).status is Status.CORRECT:
                return say("which-dot")
        return None

    def compare(self, answer: Expr, calculator: Calculator) -> Verdict:
        """% and ° are both units and operators, so 30% may mean 30 or 0.3."""
        sign = self.kind.unit and sign_of(self.kind.unit)
        if sign and any(isinstance(node, Apply) and node.op == sign for node in walk(answer)):
            ways = (_without(sign, answer), _in_units(sign, answer))
            verdicts = [self.compare_number(way, calculator) for way in ways]
            return next((v for v in verdicts if v.status is Status.CORRECT), verdicts[0])
        verdict = self.compare_number(answer, calculator)
        if verdict.status is not Status.INCORRECT:
            return verdict
        if sign:
            other = _in_units(sign, answer)
        elif isinstance(answer, Apply) and answer.op in SIGNS:
            other = answer.args[0]
        else:
            return verdict
        if self._is_right(other, calculator):
            note = say("which-scale" if sign else "which-unit", answer=pretty(answer))
            return structs.replace(verdict, status=Status.UNREADABLE, note=note)
        return verdict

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


def _without(sign: str, expr: Expr) -> Expr:
    if isinstance(expr, Apply) and expr.op == sign:
        return expr.args[0]
    return map_children(expr, lambda child: _without(sign, child))


def _in_degrees(expr: Expr) -> Expr:
    if isinstance(expr, Apply) and expr.op in {"sin", "cos", "tan"}:
        return call(expr.op, call("degrees", expr.args[0]))
    return map_children(expr, _in_degrees)


def _in_units(sign: str, expr: Expr) -> Expr:
    return call("div", expr, call(sign, whole(1)))
