"""The catalogue of wrong ideas that teachers know. Each file of `catalogue/` holds one topic's.

A way is written `shape -> what the student puts there`. Some letters stand only for some things:
those in `SORTS`, and `u` for an inner function of a variable, whose derivative is `g`.
"""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from grader.diagnosis.query import Query
from grader.maths.tree import Expr
from grader.notation.reader import read_formula
from grader.notation.tokens import vocabulary_of
from grader.text.messages import Phrase, Text, Verbatim, together

_TOPICS = ("fractions", "chance", "counting", "statistics", "growth", "algebra", "calculus")
"""Where two ideas give the same, the earlier is named."""


def _whole_from(least: int) -> Callable[[float], bool]:
    return lambda value: value >= least and abs(value - round(value, 0)) < 1e-9 * value


SORTS: dict[str, Callable[[float], bool]] = {
    **dict.fromkeys("ij", _whole_from(1)),
    **dict.fromkeys("kmn", _whole_from(2)),
    "h": _whole_from(3),
    "w": _whole_from(5),
    **dict.fromkeys("pq", lambda value: 0 < value < 1),
    "r": lambda value: 1 < value < 1.5,
    "s": lambda value: value > 0,
}
_LETTERS = (*"abcdug", *SORTS)


class Way(Struct, frozen=True):
    written: str
    is_local: bool

    @property
    def shape(self) -> Expr:
        return _formula(self.written.partition("->")[0])

    @property
    def instead(self) -> Expr:
        return _formula(self.written.partition("->")[2])


class Idea(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    name: Text
    """For the instructor."""
    says: Text
    """What the student's answer does. It must hold in any exercise whose key has the shape."""
    asks: Text
    right: Text
    wrong: Text
    """The two replies to the question, each as its wordings with commas between."""
    anywhere: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    """Ways whose shape must be the entire key."""
    only: Literal["count", "chance", "count-or-chance", "fractions"] | None = None
    """What the key must look like."""
    combines: bool = False
    """It is common enough to be looked for together with one more slip."""

    @property
    def ways(self) -> Iterator[Way]:
        yield from (Way(written, is_local=False) for written in self.whole)
        yield from (Way(written, is_local=True) for written in self.anywhere)

    def query(self, opening: Phrase | None = None) -> Query:
        either = Verbatim(self.right), Verbatim(self.wrong)
        return Query(together(opening, Verbatim(self.says)), Verbatim(self.asks), either=either)


@cache
def catalogue() -> dict[str, Idea]:
    folder = Path(__file__).with_name("catalogue")
    texts = ((folder / f"{topic}.toml").read_text(encoding="utf-8") for topic in _TOPICS)
    return {
        id: msgspec.convert({"id": id, **fields}, Idea)
        for text in texts
        for id, fields in tomllib.loads(text).items()
    }


@cache
def _formula(text: str) -> Expr:
    return read_formula(text.strip(), vocabulary_of(_LETTERS, strict=True))
