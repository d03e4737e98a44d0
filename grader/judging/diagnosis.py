"""Which listed mistakes give an answer."""

import contextlib
import itertools

from flint import fmpq

from grader.errors import Unreadable
from grader.judging.formulas import is_same_formula
from grader.judging.numbers import fits_at_digits
from grader.judging.question import Task
from grader.judging.verdict import Status, Verdict
from grader.maths.calculator import Calculator
from grader.maths.digits import leading_place, lone_number, power_of_ten, rounded, written_digits
from grader.maths.tree import Expr, free_names, walk

_UNASKED_DIGITS = 12
_MOST_PIECES = 60


def mistakes_in_number(task: Task, answer: Expr, value: fmpq) -> tuple[str, ...]:
    """Those that fit at the digits typed. One that fits outright beats one that was cut off."""
    number = lone_number(answer)
    asked = task.digits or _UNASKED_DIGITS
    digits = max(min(written_digits(number), asked), 1) if number else asked
    exact = [mistake for mistake, other in task.mistake_values if other == value]
    if exact and (not number or task.digits is None):
        return tuple(dict.fromkeys(exact))
    # One unit in the last digit is never more than this.
    reach = abs(value) * power_of_ten(1 - digits)
    near = [(m, other) for m, other in task.mistake_values if abs(other - value) <= reach]
    for may_be_cut_off in (False, True)[: 1 + bool(number and digits > 1)]:
        fitting = [
            (mistake, other)
            for mistake, other in near
            if fits_at_digits(value, digits, other, may_be_cut_off=may_be_cut_off)
        ]
        if fitting:
            # Few digits fit many values. Keep the nearest, and those that coincide with it.
            nearest = min((other for _, other in fitting), key=lambda other: abs(other - value))
            return tuple(dict.fromkeys(m for m, other in fitting if coincide(task, nearest, other)))
    return ()


def telling_digits(task: Task, value: fmpq) -> int:
    """The digits that a student would write: those asked, or on an exact part one decimal."""
    return task.digits or max(leading_place(value) + 2, 3)


def coincide(task: Task, one: fmpq, other: fmpq) -> bool:
    """Whether two values look alike once written down."""
    if abs(one - other) > abs(one) / 2:
        return False
    digits = telling_digits(task, one)
    return fits_at_digits(rounded(one, digits), digits, other, may_be_cut_off=False)


def statuses(task: Task, value: fmpq) -> set[Status]:
    """How a value is judged: typed as an expression, and rounded as a student would."""
    return {task.status_of(value), task.status_of(rounded(value, telling_digits(task, value)))}


def is_near_miss(task: Task, answer: Expr, value: fmpq) -> bool:
    """Whether an imprecise answer shows enough of the key to earn half the points."""
    number = lone_number(answer)
    if number and written_digits(number) < 2:
        return False
    fitting = mistakes_in_number(task, answer, value)
    return not any(
        mistake in fitting and task.status_of(other) is Status.INCORRECT
        for mistake, other in task.mistake_values
    )


def mistakes_in_formula(task: Task, answer: Expr, calculator: Calculator) -> tuple[str, ...]:
    fitting = []
    for mistake, formula in task.mistake_formulas:
        try:
            if formula.agreement(answer, calculator):
                fitting.append(mistake)
        except Unreadable:
            continue
    return tuple(dict.fromkeys(fitting))


def is_step_on_the_way(task: Task, verdict: Verdict) -> bool:
    """Whether the answer is a piece of the key, such as a hint asks for."""
    answer, value, domains = verdict.answer, verdict.value, task.question.domains
    if answer is None:
        return False
    nodes = itertools.islice(walk(task.key_expr), _MOST_PIECES)
    pieces = (node for node in nodes if free_names(node) <= domains.keys())
    if value is None:
        return any(is_same_formula(piece, answer, domains) for piece in pieces)
    number = lone_number(answer)
    digits = min(max(written_digits(number), 2), 4) if number else 4
    for piece in pieces:
        with contextlib.suppress(Unreadable):
            if fits_at_digits(value, digits, Calculator().fraction(piece), may_be_cut_off=False):
                return True
    return False


def harmless_mistake(task: Task, answer: Expr, value: fmpq) -> str | None:
    """A mistake that a correct expression shows, such as a term too small to matter left out."""
    if lone_number(answer) or value == task.key_value:
        return None
    return next((mistake for mistake, other in task.mistake_values if other == value), None)
