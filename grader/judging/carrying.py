"""Credit for going on rightly from one's own earlier answer.

Where the later part needs nothing but that answer, any self-consistent row would pass on every
sheet, a classmate's included. So the start must then show that it came from this sheet.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct, structs

from grader.errors import BadInput, say
from grader.judging.rubric import AnswerKey, Carry
from grader.judging.verdict import Status, Verdict
from grader.maths.digits import rounded
from grader.maths.tree import free_names

_MOST_WAYS = 27
_NUDGE = fmpq(1, 20)


class Earlier(Struct, frozen=True):
    """What a student has in hand from an earlier part."""

    part: str
    value: fmpq
    is_right: bool
    """A right answer is still rounded, and may lead to other last digits than the key's."""
    fits_the_sheet: bool = True
    """It can be told how this sheet's numbers led to it."""


Start: TypeAlias = dict[str, Earlier]
"""The student's own values, by the names that they stand for."""


def carried(key: AnswerKey, text: str, verdict: Verdict, earlier: Sequence[Earlier]) -> Verdict:
    """`verdict` is what the text earns with no carrying, and stands if it earns no more with."""
    for start in _starts(key, earlier):
        own_key = _key_from(key, start)
        followed = own_key and own_key.judge(text)
        if not own_key or not followed or followed.status is not Status.CORRECT:
            continue
        slips = [one for one in start.values() if not one.is_right]
        if not slips:
            return followed
        if _is_trivial(own_key, start):
            continue
        if all(slip.fits_the_sheet for slip in slips) or _shows_the_sheet(text, own_key, start):
            note = say("carried")
            return structs.replace(followed, status=Status.INCORRECT, note=note, is_carried=True)
        if not any(rounded(slip.value, 1) == slip.value for slip in slips):
            verdict = structs.replace(followed, status=Status.UNREADABLE, note=say("carried-stray"))
    return verdict


def _starts(key: AnswerKey, earlier: Sequence[Earlier]) -> Iterator[Start]:
    """Each way of going on from these answers, those with the fewest wrong ones first."""
    carries = key.rubric.carries
    choices = [
        [None, *(one for one in earlier if one.part == carry.part and _may_carry(key, one, carry))]
        for carry in carries
    ]
    ways = itertools.islice(itertools.product(*choices), 1, _MOST_WAYS)
    for way in sorted(ways, key=lambda way: sum(not one.is_right for one in way if one)):
        yield {carry.name: one for carry, one in zip(carries, way, strict=True) if one}


def _may_carry(key: AnswerKey, earlier: Earlier, carry: Carry) -> bool:
    value = earlier.value
    if earlier.is_right:
        return key.digits is not None and value != key.scope.value(carry.name)
    if not value or not carry.between:
        return bool(value)
    low, high = map(key.scope.value, carry.between)
    return low < value < high


def _key_from(key: AnswerKey, start: Start) -> AnswerKey | None:
    own = {name: one.value for name, one in start.items()}
    try:
        return key.rubric.given(tuple(own)).pose({**key.scope.params, **own}, key.kind)
    except BadInput:
        return None


def _is_trivial(own_key: AnswerKey, start: Start) -> bool:
    """Nothing is left to work out, as with a mean of ½, whose deviation is ½ again."""
    givens = {abs(one.value) for one in start.values()}
    return own_key.value is not None and (1 in givens or abs(own_key.value) in {0, 1, *givens})


def _shows_the_sheet(text: str, own_key: AnswerKey, start: Start) -> bool:
    """It would be wrong on a sheet with a slightly different number. Tax on 0.01 is not."""
    rubric, numbers = own_key.rubric, own_key.scope.params

    def is_right_with(name: str, value: fmpq) -> bool:
        try:
            other = rubric.pose({**numbers, name: value}, own_key.kind)
        except BadInput:
            return False
        return other.judge(text).status is Status.CORRECT

    def is_shown(name: str) -> bool:
        value = numbers[name]
        step = fmpq((value * _NUDGE).ceil()) if value.q == 1 else value * _NUDGE
        return not any(is_right_with(name, value + way * step) for way in (-1, 1))

    formulas = (
        f for key in rubric.keys[:1] for f in rubric.kind.formulas_in(key, rubric.definitions)
    )
    used = {name for formula in formulas for name in free_names(formula)}
    return any(map(is_shown, used & numbers.keys() - start.keys()))
