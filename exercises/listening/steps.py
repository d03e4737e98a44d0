"""Whether a step holds, and whether it leads towards the answer."""

import itertools
import operator
from collections.abc import Iterator, Mapping
from enum import StrEnum

from flint import fmpq
from msgspec import Struct

from exercises.listening.claims import Claim, claims_in
from exercises.listening.features import StudentLine
from exercises.listening.landmarks import Landmarks, says, value_of
from exercises.listening.trials import Trial, trial_behind, trial_in
from grader import Status
from grader.judging.formulas import is_same_formula
from grader.kinds.expression import ExpressionKind
from grader.maths.calculator import Calculator
from grader.maths.digits import literal, lone_number
from grader.maths.printing import plain, pretty
from grader.maths.steps import follows
from grader.maths.tree import Expr, Name, children, free_names, minus, substitute

_COMPARISONS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
_NEARBY = fmpq(1, 200)
_MOST_READINGS = 60


class Bearing(StrEnum):
    """What a step is worth. Of those in one line, the first in this order is spoken of."""

    FALSE = "false"
    MISNAMED = "misnamed"
    """A letter is given a value that is not its own."""
    TURNED_ROUND = "turned-round"
    METHOD = "method"
    """The answer's own formula, in letters."""
    SETTLES = "settles"
    """An equation or inequality from which the answer follows."""
    REACHES = "reaches"
    """A true calculation, of the answer itself."""
    TRIAL = "trial"
    FAILED_TRIAL = "failed-trial"
    PIECE = "piece"
    GIVEN = "given"
    ASIDE = "aside"
    """True, but not known to be on the way."""
    IN_LETTERS = "in-letters"
    UNCHECKED = "unchecked"


class Finding(Struct, frozen=True):
    bearing: Bearing
    step: str = ""
    used_in: str | None = None
    """For a piece of the key, the operation that is still to be done to it."""
    result: str | None = None
    """What it comes to, where the student may have meant that as their answer."""


def examine(line: StudentLine) -> Finding:
    landmarks, claims = line.landmarks, claims_in(line)
    trial = trial_in(line, claims)
    claimed = {mention for claim in claims for mention in claim.mentions}
    loose = (m.expr for m in line.whole_maths if m.expr and m not in claimed)
    findings = [
        *([_of_trial(trial)] if trial else ()),
        *(
            _of_claim(claim, landmarks)
            for claim in reversed(claims)
            if not (trial and claim.letters)
        ),
        *(_of_expression(expr, landmarks) for expr in loose),
    ]
    order = list(Bearing)
    return min(findings, key=lambda f: order.index(f.bearing), default=Finding(Bearing.UNCHECKED))


def _of_trial(trial: Trial) -> Finding:
    tried = f"{pretty(Name(trial.letter))} = {pretty(trial.tried)}"
    bearing = Bearing.TRIAL if trial.holds else Bearing.FAILED_TRIAL
    return Finding(bearing, tried, result=pretty(trial.result))


def _of_claim(claim: Claim, landmarks: Landmarks) -> Finding:
    if claim.only_names_a_number:
        known = landmarks.letter_value(min(claim.letters))
        is_given = value_of(claim.right) in landmarks.givens or (known and says(claim.right, known))
        return (
            Finding(Bearing.GIVEN, str(claim))
            if is_given
            else _of_expression(claim.right, landmarks)
        )
    if claim.letters:
        return _of_claim_in_letters(claim, landmarks)
    if not _holds(claim, {}):
        return Finding(Bearing.FALSE, str(claim))
    if claim.sign == "=" and _is_the_answer(claim.left, landmarks):
        return Finding(Bearing.REACHES, str(claim), result=claim.mentions[1].typed)
    if piece := landmarks.piece_like(claim.left) or landmarks.piece_like(claim.right):
        return Finding(Bearing.PIECE, str(claim), piece.used_in)
    if trial := trial_behind(claim, landmarks):
        return _of_trial(trial)
    is_a_result = claim.sign == "=" and lone_number(claim.right)
    return Finding(
        Bearing.ASIDE, str(claim), result=claim.mentions[1].typed if is_a_result else None
    )


def _of_claim_in_letters(claim: Claim, landmarks: Landmarks) -> Finding:
    kind = landmarks.part.kind
    if bearing := _as_a_condition(claim, landmarks):
        return Finding(bearing, str(claim))
    if (
        claim.sign == "="
        and isinstance(claim.left, Name)
        and landmarks.letter_value(claim.left.name) is None
    ):
        # The letter only names what follows.
        return _of_expression(claim.right, landmarks)
    if (
        isinstance(kind, ExpressionKind)
        and claim.sign == "="
        and claim.letters <= kind.letters.keys()
    ):
        holds: bool | None = is_same_formula(claim.left, claim.right, kind.domains)
    else:
        readings = list(_readings(claim.letters, landmarks))
        holds = any(_holds(claim, numbers) for numbers in readings) if readings else None
    # To say whether `G > 5` holds would be to play at guessing the answer.
    if holds is None or (isinstance(claim.left, Name) and claim.sign != "="):
        return Finding(Bearing.UNCHECKED)
    if not holds:
        if claim.sign != "=":
            # An inequality in letters is more likely a condition than a statement.
            return Finding(Bearing.IN_LETTERS, str(claim))
        is_of_a_letter = isinstance(claim.left, Name)
        return Finding(Bearing.MISNAMED if is_of_a_letter else Bearing.FALSE, str(claim))
    sides = (_of_expression(side, landmarks) for side in (claim.right, claim.left))
    useful = next((f for f in sides if f.bearing in {Bearing.METHOD, Bearing.PIECE}), None)
    return Finding(
        useful.bearing if useful else Bearing.ASIDE, str(claim), useful.used_in if useful else None
    )


def _as_a_condition(claim: Claim, landmarks: Landmarks) -> Bearing | None:
    """`0.9^G <= 0.1` changes from false to true just at the answer, if G is what is asked for."""
    key = landmarks.part.key
    if key.value is None:
        return None
    reach = abs(key.value) * _NEARBY if key.digits else 1
    for unknown in sorted(claim.letters):
        for known in itertools.islice(_readings(claim.letters - {unknown}, landmarks), 1):
            below, at, above = ({**known, unknown: key.value + n * reach} for n in (-1, 0, 1))
            gaps = [value_of(_with(minus(claim.left, claim.right), n)) for n in (below, above)]
            if gaps[0] is None or gaps[1] is None or gaps[0] * gaps[1] >= 0:
                continue
            is_right_way = claim.sign == "=" or key.digits or _holds(claim, at)
            return Bearing.SETTLES if is_right_way else Bearing.TURNED_ROUND
    return None


def _of_expression(expr: Expr, landmarks: Landmarks) -> Finding:
    letters = free_names(expr) - landmarks.part.kind.letters.keys()
    if not letters:
        piece = None if value_of(expr) in landmarks.givens else landmarks.piece_like(expr)
        return (
            Finding(Bearing.PIECE, pretty(expr), piece.used_in)
            if piece
            else Finding(Bearing.UNCHECKED)
        )
    numbers = [_with(expr, reading) for reading in _readings(letters, landmarks)]
    if not children(expr) or not numbers:
        return Finding(Bearing.UNCHECKED)
    if any(_is_the_answer(way, landmarks) for way in numbers):
        return Finding(Bearing.METHOD, pretty(expr))
    if piece := landmarks.piece_like(numbers[0]):
        return Finding(Bearing.PIECE, pretty(expr), piece.used_in)
    return Finding(Bearing.IN_LETTERS, pretty(expr))


def _is_the_answer(expr: Expr, landmarks: Landmarks) -> bool:
    return landmarks.part.judge(plain(expr)).status in {Status.CORRECT, Status.UNFINISHED}


def _readings(letters: set[str], landmarks: Landmarks) -> Iterator[Mapping[str, fmpq]]:
    """Each letter's own value first. In a later part, G may well mean the new group's size."""
    choices = []
    for letter in sorted(letters):
        if (own := landmarks.letter_value(letter)) is None:
            return
        alike = (given for given in landmarks.givens if (given.q == 1) == (own.q == 1))
        choices.append(dict.fromkeys((own, *sorted(alike))))
    for values in itertools.islice(itertools.product(*choices), _MOST_READINGS):
        yield dict(zip(sorted(letters), values, strict=True))


def _with(expr: Expr, numbers: Mapping[str, fmpq]) -> Expr:
    return substitute(expr, {name: literal(value) for name, value in numbers.items()})


def _holds(claim: Claim, numbers: Mapping[str, fmpq]) -> bool:
    left, right = _with(claim.left, numbers), _with(claim.right, numbers)
    if claim.sign == "=":
        return follows(left, right, Calculator()) or (
            bool(lone_number(left)) and follows(right, left, Calculator())
        )
    gap = value_of(minus(left, right))
    return gap is not None and _COMPARISONS[claim.sign](gap, 0)
