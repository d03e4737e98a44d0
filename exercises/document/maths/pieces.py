"""Maths as it stands on the page: signs, brackets and scripts.

Nothing here knows what the maths means, so nothing can take `E[X]` or `5 km` for a product.
"""

import itertools
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from exercises.document.maths.signs import SPACES

Alignment: TypeAlias = Literal["left", "center", "right"]
CENTRED: tuple[Alignment, ...] = ("center",)


class Fenced(Struct, frozen=True):
    """What stands in brackets that grow with it. With none, it only holds together, as `n!`."""

    opener: str
    items: "Row"
    closer: str


class Scripted(Struct, frozen=True):
    base: "Piece"
    mark: str
    """`^` or `_`, or nothing for the digit of a name such as `x1`."""
    script: "Piece"
    is_limit: bool = False
    """Over or under its base, and not beside it."""


class NamedCall(Struct, frozen=True):
    name: str
    argument: Fenced


class Radical(Struct, frozen=True):
    radicand: "Row"
    degree: "Row" = ()


class Stacked(Struct, frozen=True):
    top: "Row"
    bottom: "Row"
    has_rule: bool = True
    """A binomial coefficient has none."""


class Accented(Struct, frozen=True):
    base: "Row"
    accent: str
    """A combining character, or a brace."""


class Upright(Struct, frozen=True):
    """Words, or a function's name."""

    text: str


class MathsArray(Struct, frozen=True):
    """A matrix, cases, or the lines of a derivation."""

    rows: tuple[tuple["Row", ...], ...]
    alignments: tuple[Alignment, ...]
    rules: tuple[int, ...] = ()
    """After how many columns each vertical line stands."""

    @property
    def is_derivation(self) -> bool:
        """Its columns meet at a relation."""
        return self.alignments[:2] == ("right", "left")


Piece: TypeAlias = (
    str | Fenced | Scripted | NamedCall | Radical | Stacked | Accented | Upright | MathsArray
)
Row: TypeAlias = tuple[Piece, ...]

OVERLINE, UNDERLINE, BOX, OVERBRACE, UNDERBRACE = "\u0305", "\u0332", "\u20de", "⏞", "⏟"
ACCENTS = {"\u0300": "`", "\u0301": "´", "\u0302": "ˆ^", "\u0303": "˜~", "\u0304": "¯"}
ACCENTS |= {"\u0306": "˘", "\u0307": "˙", "\u0308": "¨", "\u030c": "ˇ", "\u20d7": "→"}
"""Each combining accent, and how it is written where it stands alone."""
LARGE_OPERATORS = frozenset("∑∏∐⋃⋂∫∬∭∮")


def is_operand(piece: Piece) -> bool:
    return not isinstance(piece, str) or piece[-1:].isdigit() or piece[:1].isalpha() or piece == "∞"


def grouped(row: Sequence[Piece]) -> Fenced:
    """For a script, whose place shows how far it reaches."""
    return Fenced("{", tuple(row), "}")


def inside(piece: Piece) -> Row:
    """Without brackets that only group, where a raised or stacked place does that instead."""
    is_grouping = isinstance(piece, Fenced) and piece.opener + piece.closer in {"()", "{}"}
    return piece.items if isinstance(piece, Fenced) and is_grouping else (piece,)


def nucleus(piece: Piece) -> Piece:
    """Without its scripts."""
    return nucleus(piece.base) if isinstance(piece, Scripted) else piece


def has_movable_limits(piece: Piece) -> bool:
    """Those of ∑ and lim stand beside it in a line of text."""
    return nucleus(piece) in LARGE_OPERATORS or isinstance(nucleus(piece), Upright)


def between_commas(row: Row) -> list[Row]:
    runs = itertools.groupby(row, lambda piece: piece == ",")
    return [
        tuple(itertools.dropwhile(SPACES.__contains__, run)) for comma, run in runs if not comma
    ]
