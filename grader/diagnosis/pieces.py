"""Whether an answer is a piece of the key, such as a hint asks for."""

import contextlib
import itertools

from grader.errors import Unreadable
from grader.judging.formulas import is_same_formula
from grader.judging.rubric import AnswerKey
from grader.judging.verdict import Verdict
from grader.kinds.expression import ExpressionKey
from grader.maths.calculator import Calculator
from grader.maths.digits import fits_at_digits, lone_number, written_digits
from grader.maths.tree import free_names, walk

_MOST_PIECES = 60


def is_step_on_the_way(key: AnswerKey, verdict: Verdict) -> bool:
    answer, value = verdict.answer, verdict.value
    if answer is None or not isinstance(key, ExpressionKey):
        return False
    nodes = itertools.islice(walk(key.working), _MOST_PIECES)
    pieces = (node for node in nodes if free_names(node) <= key.kind.letters.keys())
    if value is None:
        return any(is_same_formula(piece, answer, key.kind.domains) for piece in pieces)
    number = lone_number(answer)
    digits = min(max(written_digits(number), 2), 4) if number else 4
    for piece in pieces:
        with contextlib.suppress(Unreadable):
            if fits_at_digits(value, digits, Calculator().fraction(piece), may_be_cut_off=False):
                return True
    return False
