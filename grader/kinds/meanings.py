"""What else a number may have meant to its writer. Where only that would be right, we ask."""

from collections.abc import Iterator
from typing import TypeAlias

from grader.errors import say
from grader.maths.digits import literal
from grader.maths.printing import pretty
from grader.maths.tree import Apply, Expr, Number, call, children, map_children, whole
from grader.notation.units import SIGNS
from grader.text.messages import Message
from grader.text.patterns import regex

Meaning: TypeAlias = tuple[str, Expr]
"""The message that asks about it, and the answer as it was then meant."""

_DOT = "."
_TRIGONOMETRY = frozenset({"sin", "cos", "tan"})
_GROUPED_BY_A_DOT = regex(r"[1-9]\d{0,2}\.\d{3}(?!\d)")


def in_unit(answer: Expr, sign: str | None) -> tuple[Expr, ...]:
    """% and ° are both units and operators. In percent, `10% + 20%` is 30, and so is `1 - 70%`."""
    if sign and sign in _marks_in(answer):
        return _without(sign, answer), _in_units(sign, answer)
    return (answer,)


def other_meanings(answer: Expr, sign: str | None) -> Iterator[Meaning]:
    """`sign` is the operator that the question's unit is, if it is one."""
    marks = _marks_in(answer)
    # 0.3 may be 30 in percent, and where no unit is named, 30% may be 30.
    if sign and sign not in marks:
        yield "which-scale", _in_units(sign, answer)
    if not sign and isinstance(answer, Apply) and answer.op in SIGNS:
        yield "which-unit", answer.args[0]
    # On most calculators `sin 35` is in degrees.
    if not _TRIGONOMETRY.isdisjoint(marks):
        for way in in_unit(answer, sign):
            yield "which-reading", _in_degrees(way)
    # In many countries `1.250` is 1250.
    if _DOT in marks:
        for way in in_unit(answer, sign):
            yield "which-dot", _in_thousands(way)


def question_about(message: str, answer: Expr, other: Expr) -> Message:
    return say(message, answer=pretty(answer), usual=pretty(answer), other=pretty(other))


def _marks_in(answer: Expr) -> list[str]:
    """Its operators, and each dot that may group thousands."""
    marks, nodes = [], [answer]
    for node in nodes:
        if isinstance(node, Apply):
            marks.append(node.op)
            nodes += node.args
        elif not isinstance(node, Number):
            nodes += children(node)
        elif _GROUPED_BY_A_DOT.match(node.text):
            marks.append(_DOT)
    return marks


def _in_thousands(expr: Expr) -> Expr:
    if isinstance(expr, Number) and _GROUPED_BY_A_DOT.match(expr.text):
        return literal(expr.value * 1000)
    return map_children(expr, _in_thousands)


def _in_degrees(expr: Expr) -> Expr:
    if isinstance(expr, Apply) and expr.op in _TRIGONOMETRY:
        return call(expr.op, call("degrees", expr.args[0]))
    return map_children(expr, _in_degrees)


def _without(sign: str, expr: Expr) -> Expr:
    if isinstance(expr, Apply) and expr.op == sign:
        return expr.args[0]
    return map_children(expr, lambda child: _without(sign, child))


def _in_units(sign: str, expr: Expr) -> Expr:
    return call("div", expr, call(sign, whole(1)))
