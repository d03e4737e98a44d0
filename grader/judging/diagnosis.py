"""Which listed mistakes give an answer."""

from flint import fmpq

from grader.errors import Unreadable
from grader.judging.numbers import fits_at_digits
from grader.judging.question import Task
from grader.maths.calculator import Calculator
from grader.maths.digits import lone_number, written_digits
from grader.maths.tree import Expr

_UNASKED_DIGITS = 12


def mistakes_in_number(task: Task, answer: Expr, value: fmpq) -> tuple[str, ...]:
    """Those that fit at the digits typed. One that fits outright beats one that was cut off."""
    number = lone_number(answer)
    asked = task.question.digits or _UNASKED_DIGITS
    digits = max(min(written_digits(number), asked), 1) if number else asked
    exact = [mistake for mistake, other in task.mistake_values if other == value]
    if exact and (not number or task.question.digits is None):
        return tuple(dict.fromkeys(exact))
    for may_be_cut_off in (False, True)[: 1 + bool(number and digits > 1)]:
        fitting = [
            (abs(other - value), mistake)
            for mistake, other in task.mistake_values
            if fits_at_digits(value, digits, other, may_be_cut_off=may_be_cut_off)
        ]
        if fitting:
            nearest_first = sorted(fitting, key=lambda fit: fit[0])
            return tuple(dict.fromkeys(mistake for _, mistake in nearest_first))
    return ()


def mistakes_in_formula(task: Task, answer: Expr, calculator: Calculator) -> tuple[str, ...]:
    fitting = []
    for mistake, formula in task.mistake_formulas:
        try:
            if formula.agreement(answer, calculator):
                fitting.append(mistake)
        except Unreadable:
            continue
    return tuple(dict.fromkeys(fitting))


def harmless_mistake(task: Task, answer: Expr, value: fmpq) -> str | None:
    """A mistake that a correct expression shows, such as a term too small to matter left out."""
    if lone_number(answer) or value == task.scope.value(task.question.keys[0]):
        return None
    return next((mistake for mistake, other in task.mistake_values if other == value), None)
