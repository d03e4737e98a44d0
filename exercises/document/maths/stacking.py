"""What a page makes of the typed notation: fractions are stacked, and functions get their signs."""

import itertools
import re

from exercises.document.maths.pieces import (
    Fenced,
    MathsArray,
    NamedCall,
    Piece,
    Radical,
    Row,
    Scripted,
    Stacked,
    Upright,
    between_commas,
    grouped,
    inside,
    is_operand,
)
from exercises.document.maths.signs import SPACE, TENS, is_letter
from grader.maths.functions import SPELLINGS
from grader.maths.printing import PrettyPrinter


def stacked(row: Row) -> Row:
    """Bars, and commas between digits, leave it open how far a fraction reaches."""
    signs = "".join(piece if isinstance(piece, str) else SPACE for piece in row)
    if re.search(r"\||\d,\d", signs):
        return tuple(map(_piece, row))
    terms = itertools.groupby(row, lambda piece: is_operand(piece) or piece in {"/", SPACE})
    return tuple(piece for _, term in terms for piece in _term(tuple(term)))


def _term(term: Row) -> Row:
    """`2x/3` is stacked. `1/2x` and `sin x/x` keep their slash, or stacking would pick a sense."""
    if term[:1] == (SPACE,):
        return SPACE, *_term(term[1:])
    top = tuple(itertools.takewhile(is_operand, term))
    slashes, bottoms = term[len(top) :: 2], term[len(top) + 1 :: 2]
    if not top or not bottoms or slashes != ("/",) * len(bottoms) or "/" in bottoms:
        return tuple(map(_piece, term))
    fraction = stacked(inside(top[0]) if len(top) == 1 else top)
    for bottom in bottoms:
        fraction = (Stacked(fraction, stacked(inside(bottom))),)
    return fraction


def _piece(piece: Piece) -> Piece:
    match piece:
        case Fenced(opener, items, closer):
            return Fenced(opener, stacked(items), closer)
        case Scripted(base, mark, script):
            return Scripted(_piece(base), mark or "_", grouped(stacked(inside(script))))
        case Radical(radicand):
            return Radical(stacked(radicand))
        case MathsArray(rows, alignments):
            return MathsArray(tuple(tuple(map(stacked, row)) for row in rows), alignments)
        case NamedCall():
            return _call(piece)
        case str() if TENS in piece:
            digits, tens = piece.replace("-", "−").split(TENS)
            return Fenced("", (digits, "×", Scripted("10", "^", grouped([tens]))), "")
        case str() if piece in SPELLINGS and not is_letter(piece):
            return Upright(piece)
    return piece


def _call(call: NamedCall) -> Piece:
    match call.name, between_commas(call.argument.items):
        case name, [(_, *_) as argument] if name in PrettyPrinter.fences:
            signs = PrettyPrinter.fences[name]
            return Fenced(signs[0], stacked(argument), signs[1])
        case "binom", [(_, *_) as top, (_, *_) as bottom]:
            return Fenced("(", (Stacked(stacked(top), stacked(bottom), has_rule=False),), ")")
        case "sum", [body, [str(index)], low, high] if is_letter(index):
            sign = Scripted("∑", "_", grouped((index, "=", *stacked(low))), is_limit=True)
            term = (Fenced("(", body, ")"),) if {"+", "−"} & {*body} else body
            limits = Scripted(sign, "^", grouped(stacked(high)), is_limit=True)
            return Fenced("", (limits, *stacked(term)), "")
    return NamedCall(call.name, Fenced("(", stacked(call.argument.items), call.argument.closer))
