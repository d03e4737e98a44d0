"""Intervals, unions and inequalities in one unknown."""

import re

from grader.errors import Unreadable
from grader.notation.structures import say
from grader.notation.structures.cutting import (
    COMMA,
    LOOSE_COMMA,
    condition_of,
    cut,
    deeper,
    inside,
    labelled,
    pieces_of,
)
from grader.notation.structures.items import EntryReader, Scalar
from grader.notation.structures.lists import ListReader
from grader.notation.structures.regions import (
    MIRRORED,
    Combination,
    Region,
    Stretch,
    Unsolved,
    combined,
)
from grader.notation.structures.signs import AND, EMPTY, OR, REALS
from grader.text.patterns import regex

_RELATION = "[<>≤≥≠]|=+"
# A bracket that follows a joint closes nothing: the second `[` of `[1, 2) ∪ [3, 4]` opens.
_TURNED_OUTWARD = regex(
    r"((?:^|[∪∩∖∈∨∧=,]) ?)([\[\]])([^\[\],;]+[,;][^\[\]]*[^\[\]\s∪∩∖∨∧,;-] ?)([\[\]])"
)
_DIFFERENCE = r"∖|(?<=[R)\]}ℜ]) ?- ?(?=\{|[(\[][^()]*,)"
_RUN_ON = regex(r"^(([a-z]) ?[<>≤≥≠=] ?-?[\d./]+) (?=\2 ?[<>≤≥≠=])")
_MORE_VALUES = regex(r"(?:^|(?<=[∨∧,]))( ?\\?\w+ ?[=≠] ?)([^<>≤≥≠=∈()\[\]{}]*[,∨∧][^<>≤≥≠=∈]*)$")


class RegionReader:
    def __init__(self, entry: EntryReader, unknown: str) -> None:
        """`unknown` is that letter as it is typed."""
        self._entry, self._unknown = entry, unknown

    def read(self, text: str) -> Combination:
        text = _RUN_ON.sub(r"\1, ", text)
        text = _MORE_VALUES.sub(r"\1{\2}", _TURNED_OUTWARD.sub(_with_round_brackets, text))
        region = self._region(text, 0)
        return region if isinstance(region, Combination) else Combination("∪", (region,))

    def _region(self, text: str, depth: int) -> Region:
        for pattern, sign in _joints(text):
            if len(pieces := pieces_of(text, pattern)) > 1:
                # "Rising on (1, 2) and (3, 4)" lists two intervals, and sets no conditions.
                is_a_list = (sign == "," or pattern == AND) and not re.search("[<>≤≥≠]", text)
                parts = [self._region(piece, depth) for piece in pieces]
                return combined("∪" if is_a_list else sign, parts)
        bare = labelled(text)[1]
        if bare in {EMPTY, REALS, "R"}:
            return Combination("∪") if bare == EMPTY else Stretch()
        if condition := condition_of(bare):
            return self._region(condition, deeper(depth))
        held = inside(bare)
        if held and re.search(f"{_RELATION}|[∪∩∖∈]", held) and bare[0] != "{":
            return self._region(held, deeper(depth))
        if held and bare[0] == "{":
            return self._points(bare)
        if held and len(ends := _ends(held)) == 2:
            return self._stretch(ends[0], ends[1], bare[0] == "[", bare[-1] == "]")
        return self._chain(cut(text, _RELATION))

    def _points(self, text: str) -> Region:
        members = ListReader(self._entry).set_in(text).members
        if not all(isinstance(member, Scalar) for member in members):
            raise Unreadable(say("no-interval"))
        return combined("∪", [Stretch.point(m) for m in members if isinstance(m, Scalar)])

    def _stretch(self, low: str, high: str, holds_low: bool, holds_high: bool) -> Stretch:
        low, high = (end.replace(" ", "") if "∞" in end else end for end in (low, high))
        if low.lstrip("+") == "∞" or high == "-∞":
            raise Unreadable(say("ends-reversed"))
        first = None if low == "-∞" else self._entry(low)
        last = None if high.lstrip("+") == "∞" else self._entry(high)
        return Stretch(first, last, holds_low and bool(first), holds_high and bool(last))

    def _chain(self, pieces: list[str]) -> Region:
        """`-2 < x ≤ 3`, as its sides and the signs between them."""
        if len(pieces) == 1:
            return self._span(pieces[0])
        if not all(pieces):
            raise Unreadable(say("missing-side"))
        links = zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False)
        return combined(
            "∩", [self._comparison(left, sign[0], right) for left, sign, right in links]
        )

    def _span(self, text: str) -> Stretch:
        """`5 ± 2` and `3 ~ 7`, which by custom hold their ends."""
        if len(sides := pieces_of(text, "±")) == 2 and all(sides):
            ends = [f"{sides[0]} {sign} ({sides[1]})" for sign in "-+"]
        elif len(ends := pieces_of(text, "~")) != 2 or not all(ends):
            raise Unreadable(say("no-interval"))
        return self._stretch(ends[0], ends[1], holds_low=True, holds_high=True)

    def _comparison(self, left: str, sign: str, right: str) -> Region:
        if self._is_unknown(right):
            left, sign, right = right, sign.translate(MIRRORED), left
        if not self._is_unknown(left) or self._holds_unknown(right):
            return Unsolved(self._entry(left), sign, self._entry(right))
        if sign in "=≠":
            points = self._points(right if inside(right, "{") else f"{{{right}}}")
            return points if sign == "=" else Combination("∖", (Stretch(), points))
        if sign in "<≤":
            return self._stretch("-∞", right, holds_low=False, holds_high=sign == "≤")
        return self._stretch(right, "∞", holds_low=sign == "≥", holds_high=False)

    def _is_unknown(self, text: str) -> bool:
        return text.lstrip("\\").lower() == self._unknown.lower()

    def _holds_unknown(self, text: str) -> bool:
        return bool(re.search(rf"(?<![a-zA-Z]){re.escape(self._unknown)}(?![a-zA-Z])", text))


def _joints(text: str) -> tuple[tuple[str, str], ...]:
    """The loosest first. The comma parts `x<1,3<x`, but is a decimal point in `0<x<1,5`."""
    parts_conditions = all(re.search(_RELATION, piece) for piece in pieces_of(text, COMMA))
    listing = f";|\n|{COMMA if parts_conditions else LOOSE_COMMA}"
    return (OR, "∪"), (listing, ","), (AND, "∩"), ("∪", "∪"), (_DIFFERENCE, "∖"), ("∩", "∩")


def _with_round_brackets(interval: re.Match[str]) -> str:
    """`]1, 2[` is `(1, 2)`."""
    before, opening, ends, closing = interval.groups()
    return f"{before}{opening.replace(']', '(')}{ends}{closing.replace('[', ')')}"


def _ends(text: str) -> list[str]:
    """The first way of cutting that gives two: `1,5; 2`, `1,000, 2,000`, `1,200` or `1..2`."""
    ways = (pieces_of(text, between) for between in (";", ", ", COMMA, ",", r"\.\."))
    return next((ends for ends in ways if len(ends) == 2), [text])
