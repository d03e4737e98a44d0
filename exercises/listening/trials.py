"""A value tried for one of the problem's letters: `G = 15 gives 0.794`, or `20 only gets 0.878`."""

import itertools
import math
from collections.abc import Sequence

from flint import fmpq
from msgspec import Struct

from exercises.listening.claims import Claim
from exercises.listening.features import StudentLine
from exercises.listening.landmarks import Landmarks, says, value_of
from exercises.params.values import Numbers, numbers_of
from grader.kinds.expression import ExpressionKey
from grader.maths.columns import Columns, as_float
from grader.maths.digits import lone_number, written_digits
from grader.maths.tree import Expr, Number, free_names, size, walk

_LARGEST_FORMULA = 30
_MOST_NUMBERS = 4
_TELLING_DIGITS = 3
"""So many formulas are tried that, with no letter named, fewer digits would fit one by chance."""


class Trial(Struct, frozen=True):
    letter: str
    tried: Expr
    result: Expr
    holds: bool


def trial_in(line: StudentLine, claims: Sequence[Claim]) -> Trial | None:
    """The first that fails, or else the last."""
    landmarks = line.landmarks
    named = {claim.mentions[1]: min(claim.letters) for claim in claims if claim.only_names_a_number}
    worked = {claim.mentions[1] for claim in claims} - named.keys()
    numbers = [m for m in line.maths if m.expr and lone_number(m.expr) and m not in worked]
    trials = []
    for mention, following in itertools.pairwise(numbers[-_MOST_NUMBERS:]):
        tried, result = mention.expr, following.expr
        if not tried or not result or following in named or value_of(result) in landmarks.givens:
            continue
        letters = [named[mention]] if mention in named else _letters_for(tried, result, landmarks)
        known = [letter for letter in letters if letter in _number_params(landmarks)]
        fitting = next((n for n in known if _gives(n, tried, result, landmarks)), None)
        if fitting or (mention in named and known and value_of(tried) not in landmarks.givens):
            trials.append(Trial(fitting or known[0], tried, result, bool(fitting)))
    return next((trial for trial in trials if not trial.holds), trials[-1] if trials else None)


def trial_behind(claim: Claim, landmarks: Landmarks) -> Trial | None:
    """`1 - 0.9^20 = 0.878` tries G = 20."""
    numbers = [node for node in walk(claim.left) if isinstance(node, Number)][:_MOST_NUMBERS]
    for tried in numbers if claim.sign == "=" else ():
        for letter in _letters_for(tried, claim.right, landmarks):
            if tried.value != 1 and _gives(letter, tried, claim.right, landmarks):
                return Trial(letter, tried, claim.right, holds=True)
    return None


def _number_params(landmarks: Landmarks) -> Numbers:
    return numbers_of(landmarks.part.variant.params)


def _letters_for(tried: Expr, result: Expr, landmarks: Landmarks) -> list[str]:
    value, digits = value_of(tried), lone_number(result)
    if (
        value is None
        or value in landmarks.givens
        or not digits
        or written_digits(digits) < _TELLING_DIGITS
    ):
        return []
    params = _number_params(landmarks)
    letters = (name for name in landmarks.vocabulary.variables if name in params)
    return [name for name in letters if (params[name].q == 1) == (value.q == 1)]


def _gives(letter: str, tried: Expr, result: Expr, landmarks: Landmarks) -> bool:
    key = landmarks.part.key
    formulas = [piece.formula for piece in landmarks.pieces]
    formulas += [key.formula] if isinstance(key, ExpressionKey) else []
    numbers = {**landmarks.part.variant.numbers, letter: value_of(tried) or fmpq(0)}
    columns = Columns.at([{name: as_float(value) for name, value in numbers.items()}])
    usable = (f for f in formulas if letter in free_names(f) and size(f) <= _LARGEST_FORMULA)
    values = (value for formula in usable for value in columns(formula) if math.isfinite(value))
    return any(says(result, fmpq(*value.as_integer_ratio())) for value in values)
