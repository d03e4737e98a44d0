"""Rows of answers that someone might hand in without reading their own sheet."""

import contextlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import mode
from typing import TypeAlias

from exercises.posed import PosedPart
from exercises.variant import Variant
from grader import AnswerKey, BadInput
from grader.maths.digits import cut_off, decimal_text, last_unit, rounded

Row: TypeAlias = tuple[str, ...]
"""An answer for each part."""

_COMMON = 2
_ROUND = ("0.1", "0.5", "0.9", "2", "10", "100")
_COPIED = 3


def common_rows(sheets: Sequence[Variant]) -> list[Row]:
    """The likeliest answer to each part, then the next likeliest, and so on."""
    columns = [*map(_likeliest, zip(*(sheet.parts for sheet in sheets), strict=True))]
    return [tuple(texts[rank % len(texts)] for texts in columns) for rank in range(_COMMON)]


def _likeliest(parts: Sequence[PosedPart]) -> list[str]:
    votes: dict[str, float] = defaultdict(float)
    for part in parts:
        for text, share in _ways_to_earn(part.key).items():
            votes[text] += share
    return sorted(votes, key=votes.__getitem__, reverse=True)


def _ways_to_earn(key: AnswerKey) -> dict[str, float]:
    """With what each should earn. For 0.8147: 0.815 and 0.8145 all, and 0.81 and 0.814 half."""
    value, digits = key.value, key.digits
    if not value or not digits:
        return {key.typed: 1}
    unit = last_unit(value, digits) * (1 if value > 0 else -1)
    cut = cut_off(value, digits)
    short = [decimal_text(way(value, n), n) for n in range(2, digits) for way in (rounded, cut_off)]
    near = [decimal_text(end, digits) for end in (cut, cut + unit)]
    midway = [
        decimal_text(end + unit / 2, digits + 1) for end in (cut, rounded(value, digits) - unit)
    ]
    return dict.fromkeys([*short, *near], 0.5) | dict.fromkeys([key.typed, *midway], 1)


def consistent_rows(sheets: Sequence[Variant], common: Sequence[Row]) -> Iterator[Row]:
    """Those that may be paid for carrying: a classmate's keys, or any start followed through."""
    exercise = sheets[0].exercise
    sources = {source for part in exercise.parts for source in part.carry.values()}
    if not sources:
        return
    for sheet in sheets[:_COPIED]:
        yield tuple(part.key.typed for part in sheet.parts)
    for row in common:
        yield _followed_through(row, sheets)
    for start in _ROUND:
        texts = zip(exercise.parts, common[0], strict=True)
        yield _followed_through(tuple(start if p.id in sources else t for p, t in texts), sheets)


def _followed_through(row: Row, sheets: Sequence[Variant]) -> Row:
    """Each part that carries gets what its earlier answers lead to on most sheets."""
    texts: dict[str, str] = {}
    for place, part in enumerate(sheets[0].parts):
        texts[part.id] = row[place]
        if part.part.carry:
            onward = [text for sheet in sheets for text in _going_on(sheet.parts[place], texts)]
            texts[part.id] = mode(onward or [row[place]])
    return tuple(texts.values())


def _going_on(part: PosedPart, texts: Mapping[str, str]) -> Iterator[str]:
    """Nothing, where the earlier answers lead to no value."""
    own = {
        name: value
        for name, source in part.part.carry.items()
        if (value := part.variant.part(source).judge(texts[source]).value) is not None
    }
    with contextlib.suppress(BadInput):
        yield part.key.rubric.given(tuple(own)).pose(part.variant.numbers | own, part.kind).typed
