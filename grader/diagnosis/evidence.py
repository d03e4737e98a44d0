"""Whether a wrong formula accounts for an answer, or only meets its value by chance."""

import math
from collections.abc import Iterator

from msgspec import Struct

from grader.diagnosis.clues import Clue, is_round, numbers_with, size_of
from grader.diagnosis.edits import Edit
from grader.diagnosis.likeness import Cause, most_alike_first, steps_of
from grader.diagnosis.meaning import neat
from grader.diagnosis.missteps import Misstep
from grader.diagnosis.operands import has_op
from grader.judging.formulas import is_same_formula
from grader.maths.columns import Columns, as_float
from grader.maths.digits import lone_number, written_digits
from grader.maths.tree import Name, Number, children, size, walk

FIT_TOO_EASILY = {"off-by-one", "complement", "other-number", "function"}
"""Slips that give the value of many an answer which was reached in quite another way."""

_GUESSES_EXPLAINED = 0.03
"""At most this share of all the numbers with the answer's digits and size is explained."""
_IDEAS_ALLOWED = 1.5
"""So many times that share, while only wrong ideas are tried: they are far likelier than slips."""
_NEAR_MISSES_EXPLAINED = 0.1
"""Nor more than this share of those that are as near to the key."""
_FRACTIONS_EXPLAINED = 0.05
"""Nor more than this share of the fractions that are as simple."""
_SIMPLEST_BOTTOM = 5
"""Halves, thirds and quarters are guessed as often as round numbers are."""
_TELLING_FRACTION = 100
"""Below this, a top and a bottom are too easily met by one of many edits."""
_FEW_DIGITS = 2
_A_STEP_OR_TWO = 2
_A_TERM = 4
"""The steps of a term too small to write, such as `- 0.1^17`."""
_RESHAPING = {"brackets", "rounded"}


class Candidates(Struct, frozen=True, gc=False):
    """The likeliest first, each with its value in the student's variant."""

    causes: tuple[Cause, ...] = ()
    values: tuple[float, ...] = ()

    def __add__(self, rest: "Candidates") -> "Candidates":
        return Candidates(self.causes + rest.causes, self.values + rest.values)

    def __iter__(self) -> Iterator[tuple[Cause, float]]:
        return zip(self.causes, self.values, strict=True)

    def near(self, value: float, margin: float) -> list[Cause]:
        return [cause for cause, its in self if abs(its - value) <= margin]


def with_its_value(clue: Clue, candidates: Candidates) -> list[Cause]:
    tolerance = 1e-9 * abs(clue.value) or 1e-15 * abs(clue.key_value)
    return candidates.near(clue.value, tolerance)


def behind_a_formula(clue: Clue, exact: list[Cause]) -> Cause | None:
    def is_it(cause: Cause) -> bool:
        made = clue.key.scope.with_numbers(cause.expr)
        return is_same_formula(made, clue.answer, clue.key.kind.domains)

    # Formulas do not coincide by chance, and an idea says more than the slip that equals it.
    ranked = [cause for _, cause in most_alike_first(clue, exact)]
    return next(filter(is_it, sorted(ranked, key=lambda cause: isinstance(cause, Edit))), None)


def behind_working(clue: Clue, exact: list[Cause]) -> tuple[Cause | None, bool]:
    """And whether it is sure, so that no lining up with the key should outrank it."""
    typed = {size_of(as_float(n.value)) for n in walk(clue.answer) if isinstance(n, Number)}
    is_long = float(f"{clue.value:.5e}") != clue.value and size(clue.answer) > 3
    is_short = _telling_digits(clue) <= _FEW_DIGITS
    for unlikeness, cause in most_alike_first(clue, exact):
        if not unlikeness:
            return cause, True
        # Among so many edits one often has the value, so it must have the look as well.
        is_unlike = unlikeness > _A_TERM or cause.kind in FIT_TOO_EASILY
        if isinstance(cause, Edit) and cause.kind not in _RESHAPING and is_unlike:
            continue
        is_known = isinstance(cause, Misstep) and not cause.then
        has_its_numbers = typed - {size_of(1)} <= clue.sizes_in(cause.expr)
        is_near = has_its_numbers and unlikeness <= _A_STEP_OR_TWO and not is_round(clue.value)
        if is_near or (not is_short and (is_known or is_long or has_its_numbers)):
            return cause, is_known or (is_long and has_its_numbers)
    return None, False


def is_a_common_fraction(clue: Clue) -> bool:
    fraction = clue.fraction
    return fraction is not None and fraction[1] < _SIMPLEST_BOTTOM and math.gcd(*fraction) == 1


def behind_a_fraction(clue: Clue, candidates: Candidates) -> Cause | None:
    """A top and a bottom that both come out as written show more than the value does."""
    exact, columns = with_its_value(clue, candidates), Columns.at([clue.point])
    is_small = max(clue.fraction or ()) < _TELLING_FRACTION
    is_guessable = clue.value.is_integer() or (
        is_round(clue.value) and max(clue.fraction or ()) < 10
    )
    for cause in exact:
        parts = children(cause.expr) if has_op(cause.expr, "div") else ()
        is_as_written = tuple(abs(columns(part)[0]) for part in parts) == clue.fraction
        if is_as_written and (isinstance(cause, Misstep) or not is_guessable):
            return cause
    if not exact or is_round(clue.value) or (is_small and isinstance(exact[0], Edit)):
        return None
    place = next(n for n, cause in enumerate(candidates.causes) if cause is exact[0])
    likelier = {value for value in candidates.values[: place + 1] if not math.isnan(value)}
    return exact[0] if len(likelier) <= _FRACTIONS_EXPLAINED * clue.fractions_as_simple else None


def behind_a_number(clue: Clue, candidates: Candidates) -> Cause | None:
    if is_round(clue.value):
        return None
    # Most answers are met by nothing, which is quicker to see than how likely that was.
    if not candidates.near(clue.value, _margin(clue)):
        return None
    found = _unlikely_by_chance(clue, candidates)
    copied = (cause for cause in with_its_value(clue, candidates) if isinstance(cause.expr, Name))
    if not (found and isinstance(found[0], Misstep)) and (given := next(copied, None)):
        return given
    if not found:
        return None
    cause, value = found
    is_a_plain_whole = clue.value.is_integer() and _telling_digits(clue) <= _FEW_DIGITS
    if is_a_plain_whole and cause.kind in FIT_TOO_EASILY:
        return None
    coinciding = candidates.near(value, 1e-9 * abs(value))
    return None if _has_a_rival(clue, cause, coinciding) else cause


def _has_a_rival(clue: Clue, cause: Cause, coinciding: list[Cause]) -> bool:
    """Another calculation gives the same: another idea or, for a small number, another slip."""
    if isinstance(cause, Edit) and _telling_digits(clue) > _FEW_DIGITS:
        return False

    def steps(cause: Cause) -> object:
        return steps_of(neat(clue.key.scope.with_numbers(cause.expr)), clue)

    peers = (other for other in coinciding if type(other) is type(cause))
    return any(other.kind != cause.kind and steps(other) != steps(cause) for other in peers)


def _telling_digits(clue: Clue) -> int:
    """The zeros of 720 say nothing, and those of 0.720 do."""
    if not clue.value.is_integer():
        return clue.digits
    return min(len(str(int(abs(clue.value))).rstrip("0")), clue.digits)


def _margin(clue: Clue) -> float:
    """A count is exact, and someone who writes more digits than were asked for means them."""
    if clue.is_a_count and clue.value.is_integer():
        return 1e-9 * abs(clue.value)
    number = lone_number(clue.answer)
    is_long = number and not clue.value.is_integer() and written_digits(number) > clue.digits
    return clue.unit_at(clue.digits + 1) if is_long else clue.margin


def _unlikely_by_chance(clue: Clue, candidates: Candidates) -> tuple[Cause, float] | None:
    """Each likelier cause of the answer's size would have explained some other guess."""
    value, key, unit, margin = clue.value, clue.key_value, clue.unit, _margin(clue)
    smallest, distance, sign = clue.unit_at(1), abs(value - key), math.copysign(1, value)
    # Of numbers that end in zeros, only others like them could have been mistaken for this one.
    digits = _telling_digits(clue) if clue.is_a_count else clue.digits
    step, most = clue.unit_at(digits), _GUESSES_EXPLAINED * numbers_with(digits)
    is_whole = clue.is_a_count and value.is_integer()
    of_its_size, as_near = set(), set()
    for cause, other in candidates:
        if not smallest - margin <= other * sign < 10 * smallest or abs(other - key) < unit:
            continue
        is_it = abs(other - value) <= margin
        is_finer = is_whole and digits < clue.digits and round(other) % step
        if not is_it and (is_finer or (digits <= _FEW_DIGITS and is_round(other))):
            continue
        of_its_size.add(round(other / unit))
        if abs(other - key) <= distance + margin:
            as_near.add(round(other / unit))
        if len(of_its_size) > most * (_IDEAS_ALLOWED if isinstance(cause, Misstep) else 1):
            return None
        if is_it:
            is_apart = len(as_near) <= _NEAR_MISSES_EXPLAINED * 2 * distance / unit
            return (cause, other) if is_apart else None
    return None
