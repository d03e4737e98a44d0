"""What a student who reads nothing can earn: one row of answers, marked on every sheet."""

import heapq
import itertools
from collections.abc import Sequence
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from exercises.classroom.marking.marks import mark_problem, share_of
from exercises.lint.rows import Row, common_rows, consistent_rows
from exercises.variant import Variant

_SHEETS_PER_TRIAL = 6
"""A row is first tried on one sheet in so many, since most rows show at once that they are poor."""
_FINALISTS = 2

_Entry = TypeVar("_Entry")
_share = attrgetter("share")


class Guess(Struct, frozen=True):
    row: Row
    shares: tuple[float, ...]
    """Of each part's points, over all the sheets."""

    @property
    def share(self) -> float:
        return sum(self.shares) / len(self.shares)


def class_of(variants: Sequence[Variant], size: int) -> list[Variant]:
    """Sheets as a class gets them: variants repeat if they must, and options are shuffled."""
    dealt = itertools.islice(itertools.cycle(variants), size)
    return [variant.shuffled(place) for place, variant in enumerate(dealt)]


def best_guess(sheets: Sequence[Variant]) -> Guess:
    """The best that a search finds. Marking, and nothing else, says what a row earns."""
    common = common_rows(sheets)
    few = sheets[: 1 + len(sheets) // _SHEETS_PER_TRIAL]
    trials = [marked(row, few) for row in dict.fromkeys(consistent_rows(few, common))]
    winners = [guess.row for guess in heapq.nlargest(_FINALISTS, trials, key=_share)]
    guesses = [marked(row, sheets) for row in dict.fromkeys([*common, *winners])]
    return _improved(guesses, sheets)


def marked(row: Row, sheets: Sequence[Variant]) -> Guess:
    shares = ([share_of(verdict) for verdict, _ in mark_problem(sheet, row)] for sheet in sheets)
    return Guess(row, tuple(sum(part) / len(sheets) for part in zip(*shares, strict=True)))


def _improved(guesses: list[Guess], sheets: Sequence[Variant]) -> Guess:
    """The best row takes over, part by part, whatever another did better with."""
    parts, best = sheets[0].exercise.parts, max(guesses, key=_share)
    linked = {id for part in parts if part.carry for id in (part.id, *part.carry.values())}
    for place, part in enumerate(parts):
        rival = max(guesses, key=lambda guess: guess.shares[place])
        if rival.shares[place] > best.shares[place] and rival.row[place] != best.row[place]:
            mixed = Guess(
                _swapped(best.row, rival.row, place), _swapped(best.shares, rival.shares, place)
            )
            best = max(best, marked(mixed.row, sheets) if part.id in linked else mixed, key=_share)
    return best


def _swapped(own: tuple[_Entry, ...], other: tuple[_Entry, ...], place: int) -> tuple[_Entry, ...]:
    return (*own[:place], other[place], *own[place + 1 :])
