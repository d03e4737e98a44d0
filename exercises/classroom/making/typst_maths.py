"""Typeset pieces as Typst's maths. No sign of an author's reaches it but by its code point."""

import unicodedata
from functools import lru_cache

from exercises.document.maths import Maths
from exercises.document.maths.pieces import (
    BOX,
    OVERBRACE,
    OVERLINE,
    UNDERBRACE,
    UNDERLINE,
    Accented,
    Fenced,
    MathsArray,
    NamedCall,
    Piece,
    Radical,
    Row,
    Scripted,
    Stacked,
    Upright,
    has_movable_limits,
    inside,
    nucleus,
)
from exercises.document.maths.signs import QUAD, SPACE, THIN

_SPACES = {THIN: "thin", SPACE: "space", QUAD: "quad"}
_SPANNING = {
    OVERLINE: "overline({})",
    UNDERLINE: "underline({})",
    OVERBRACE: "overbrace({})",
    UNDERBRACE: "underbrace({})",
    BOX: "#box(stroke: 0.4pt, inset: (x: 0.3em), outset: (y: 0.4em), ${}$)",
}


@lru_cache(maxsize=4096)
def typst_maths(maths: Maths) -> str:
    return _row(maths.typeset)


def _row(row: Row) -> str:
    return " ".join(map(_piece, row)) or '""'


def _piece(piece: Piece) -> str:
    match piece:
        case Fenced("", (base, *primes), "") if primes and {*primes} <= {"'", "′"}:
            return _piece(base) + "'" * len(primes)
        case Fenced("", items, ""):
            return _row(items)
        case Fenced("(", (Stacked(top, bottom, False),), ")"):
            return f"binom({_row(top)}, {_row(bottom)})"
        case Fenced(opener, (MathsArray() as array,), closer):
            return _array(array, opener, closer)
        case Fenced(opener, items, closer):
            return f"lr({_escaped(opener)} {_row(items)} {_escaped(closer)})"
        case Scripted(base, mark, script):
            place = "t" if mark == "^" else "b"
            return f"attach({_base(base, piece.is_limit)}, {place}: {_row(inside(script))})"
        case NamedCall(name, argument):
            return f"op({_quoted(name)}) {_piece(argument)}"
        case Radical(radicand, degree):
            return (
                f"root({_row(degree)}, {_row(radicand)})" if degree else f"sqrt({_row(radicand)})"
            )
        case Stacked(top, bottom, has_rule):
            both = f"{_row(top)}, {_row(bottom)}"
            return f"frac({both})" if has_rule else f"vec(delim: #none, {both})"
        case Accented(base, accent) if accent in _SPANNING:
            return _SPANNING[accent].format(_row(base))
        case Accented(base, accent):
            return f"accent({_row(base)}, {_quoted(accent)})"
        case Upright(text):
            return f"upright({_spelt(text)})"
        case MathsArray():
            return _array(piece, "", "")
    assert isinstance(piece, str)
    return _sign(piece)


def _base(base: Piece, is_limit: bool) -> str:
    if not is_limit or nucleus(base) is not base:
        return _piece(base)
    return f"limits({_piece(base)}, inline: #{str(not has_movable_limits(base)).lower()})"


def _array(array: MathsArray, opener: str, closer: str) -> str:
    if array.is_derivation and not opener + closer:
        return " \\ ".join(" & ".join(map(_row, row)) for row in array.rows)
    left, right = (_quoted(sign) if sign else "none" for sign in (opener, closer))
    rules = "".join(f"{place}," for place in array.rules if place < len(array.alignments))
    cells = "; ".join(", ".join(map(_row, row)) for row in array.rows)
    return (
        f"mat(delim: #({left}, {right}), align: #{array.alignments[0]}, column-gap: #1em, "
        f"row-gap: #0.4em, augment: #(vline: ({rules})), {cells})"
    )


def _sign(sign: str) -> str:
    if sign in _SPACES:
        return _SPACES[sign]
    if sign[-1].isdecimal():
        return _quoted(sign)
    if not sign[0].isalpha():
        # The pieces say where a space stands beside these.
        return _tight(_escaped(sign)) if sign in ",;:|‖/⊤%" else _escaped(sign)
    apart = unicodedata.normalize("NFD", sign)
    letter, accents = apart[0], apart[1:]
    if not all(map(unicodedata.combining, accents)):
        return f"italic({_spelt(sign)})"
    text = _escaped(letter)
    for accent in accents:
        text = f"accent({text}, {_quoted(accent)})"
    return text


def _spelt(words: str) -> str:
    """Sign by sign, since Typst puts spaces of its own round a string."""
    return " ".join(_SPACES.get(sign) or _tight(_escaped(sign)) for sign in words)


def _tight(text: str) -> str:
    return f'class("normal", {text})'


def _quoted(text: str) -> str:
    return '"' + "".join(sign if sign.isalnum() else _escaped(sign) for sign in text) + '"'


def _escaped(signs: str) -> str:
    return " ".join(sign if sign.isalpha() else f"\\u{{{ord(sign):x}}}" for sign in signs)
