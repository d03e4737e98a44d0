"""Reads LaTeX into pieces, by way of the MathML that math-core makes of it."""

import re
import string
from collections.abc import Iterable
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from exercises.document import say
from exercises.document.maths.dialect import strict_latex
from exercises.document.maths.pieces import (
    ACCENTS,
    BOX,
    OVERLINE,
    Accented,
    Alignment,
    Fenced,
    MathsArray,
    Radical,
    Row,
    Scripted,
    Stacked,
    Upright,
    grouped,
)
from exercises.document.maths.signs import QUAD, SPACE, THIN
from grader import BadInput
from grader.maths.limits import MAX_NESTING
from grader.text.patterns import regex

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_INVISIBLE = regex("&ApplyFunction;|[\u2061-\u2064\ufe00-\ufe0f]")
_COMBINING = {spacing: combining for combining, signs in ACCENTS.items() for spacing in signs}
_SCRIPTS = {
    "msub": "_",
    "msup": "^",
    "msubsup": "_^",
    "munder": "_",
    "mover": "^",
    "munderover": "_^",
}
_PRIMES = {"′": "'", "″": "''", "‴": "'''", "∘": "°"}


def read_latex(source: str) -> Row:
    try:
        mathml = _CONVERTER.convert_with_local_state(strict_latex(source), displaystyle=True)
        root = fromstring(_INVISIBLE.sub("", mathml))
    except (LatexError, ParseError) as error:
        raise BadInput(say("bad-latex", detail=re.sub(r"^\d+: ", "", str(error)))) from None
    _require_shallow([root])
    return _row(root)


def _require_shallow(level: list[Element]) -> None:
    for _ in range(MAX_NESTING):
        level = [child for element in level for child in element]
    if level:
        raise BadInput(say("too-deep-to-print", most=MAX_NESTING))


def _row(elements: Iterable[Element]) -> Row:
    return tuple(piece for element in elements for piece in _pieces(element))


def _pieces(element: Element) -> Row:
    match element.tag, [*element]:
        case "mi" | "mn" | "mo" | "mtext", _:
            return _token(element)
        case "mspace", _:
            return _space(element.get("width", "0"))
        case "mphantom", _:
            return (SPACE,)
        case "mrow", [first, *middle, last] if _grows(first) and _grows(last) and middle:
            return (Fenced(first.text or "", _row(middle), last.text or ""),)
        case "mrow" | "mstyle" | "mpadded", children:
            return _row(children)
        case "mfrac", [top, bottom]:
            return (Stacked(_pieces(top), _pieces(bottom), element.get("linethickness") != "0"),)
        case "msqrt", children:
            return (Radical(_row(children)),)
        case "mroot", [radicand, degree]:
            return (Radical(_pieces(radicand), _pieces(degree)),)
        case "menclose", children if element.get("notation") == "box":
            return (Accented(_row(children), BOX),)
        case "mover" | "munder", [base, accent] if {"accent", "accentunder"} & {*element.attrib}:
            return (Accented(_pieces(base), _accent(accent.text or "", element.tag)),)
        case tag, [base, *scripts] if tag in _SCRIPTS:
            return _scripted(tag, _pieces(base), [*map(_pieces, scripts)])
        case "mtable", _:
            return (_array(element),)
    raise BadInput(say("no-print", sign=element.get("notation", element.tag)))


def _token(element: Element) -> Row:
    text = "".join(element.itertext()).replace("\xa0", SPACE)
    if not text:
        # What math-core puts between a function's name and an argument with no brackets.
        return (THIN,) if "lspace" in element.attrib else ()
    is_name = element.tag == "mi" and (len(text) > 1 or element.get("mathvariant") == "normal")
    if element.tag == "mo" and text[0].isalpha():
        before, after = (_space(element.get(side, "0")) for side in ("lspace", "rspace"))
        return *before, Upright(text), *after
    if element.tag == "mtext" or (text[0].isalpha() and is_name):
        return (Upright(text) if text.strip() else SPACE,)
    if text in ",;" and element.get("rspace") != "0":
        return text, SPACE
    return (text,)


def _space(width: str) -> Row:
    ems = float(width.rstrip(string.ascii_letters))
    return (QUAD if ems >= 1 else SPACE if ems > 0.3 else THIN,) if ems > 0 else ()


def _grows(element: Element) -> bool:
    r"""As the bracket of `\left(` does, or the missing one of `\right.`."""
    is_bracket = element.tag == "mo" and (element.text or "") in "()[]{}|‖⟨⟩⌊⌋⌈⌉"
    return is_bracket and element.get("stretchy") != "false" and "minsize" not in element.attrib


def _accent(sign: str, place: str) -> str:
    return OVERLINE if (sign, place) == ("\u0332", "mover") else _COMBINING.get(sign, sign)


def _scripted(tag: str, base: Row, scripts: list[Row]) -> Row:
    """The spaces round a function's name go round its scripts too."""
    before, after = (end if end == (THIN,) and base[1:] else () for end in (base[:1], base[-1:]))
    bare = base[len(before) : len(base) - len(after)]
    piece = bare[0] if len(bare) == 1 else Fenced("", bare, "")
    is_limit = "under" in tag or "over" in tag
    for mark, script in zip(_SCRIPTS[tag], scripts, strict=True):
        match script:
            case (str(sign),) if sign in _PRIMES and mark == "^" and not is_limit:
                piece = Fenced("", (piece, *_PRIMES[sign]), "")
            case _:
                piece = Scripted(piece, mark, grouped(script), is_limit)
    return *before, piece, *after


def _array(table: Element) -> MathsArray:
    styles = [cell.get("style", "") for cell in max(table, key=len, default=())]
    if not "".join(table.itertext()):
        raise BadInput(say("no-print", sign="\\begin"))
    rows = [(*map(_row, row), *[()] * (len(styles) - len(row))) for row in table]
    return MathsArray(
        tuple(row for row in rows if any(row)),
        tuple(map(_alignment, styles)),
        tuple(place for place, style in enumerate(styles, 1) if "border-right" in style),
    )


def _alignment(style: str) -> Alignment:
    return "left" if "align: left" in style else "right" if "align: right" in style else "center"
