"""An author's maths as one line of text."""

import re
import unicodedata
from collections.abc import Sequence

from exercises.document.maths.pieces import (
    BOX,
    LARGE_OPERATORS,
    OVERBRACE,
    UNDERBRACE,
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
    inside,
    is_operand,
    nucleus,
)
from exercises.document.maths.signs import OPERATORS, SPACE, SPACES, TENS, THIN
from grader.maths.printing import PrettyPrinter, pretty, superscript
from grader.notation.tokens import number
from grader.text.patterns import regex

_LOWERED = dict(
    zip("0123456789+−=aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₌ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
_RAISED_ALREADY = {"∗": "*", "*": "*", "⊤": "ᵀ", "†": "†"}
# Such as dx, P(B), (a + b)² and n!, but not x(1 − x), which may be a product.
_ONE_FACTOR = regex(r"[d∂][^\W\d][²³]?|(?:[^\W\d]\([^()+−]*|\([^()]*)\)[²³!]?|\w!")
_OPENERS = frozenset("([{⟨⌊⌈")


def in_a_line(row: Sequence[Piece]) -> str:
    text = ""
    for place, piece in enumerate(row):
        if piece in SPACES:
            text += SPACE * (piece != THIN or not text.endswith("−"))
        elif piece == "−" and _ends_in_words(row[:place]):
            text += "−"
        elif piece == "−" and text.endswith(","):
            text += " −"
        elif nucleus(piece) in OPERATORS and not _awaits_an_operand(text, piece):
            text += f" {_text(piece)} "
        elif nucleus(piece) in LARGE_OPERATORS and piece not in LARGE_OPERATORS:
            text += f"{_text(piece)} "
        else:
            text += _among(piece, text, [*row[place + 1 : place + 3], SPACE])
    return re.sub(" +", SPACE, text).strip()


def _ends_in_words(row: Sequence[Piece]) -> bool:
    """As before the −3 of "if −3 < x"."""
    return bool(row) and isinstance(row[-1], Upright) and row[-1].text.endswith(SPACE)


def _awaits_an_operand(text: str, operator: Piece) -> bool:
    """A minus there is the sign of what follows, as in `x = −1`, `(1, −2)` and `|−3|`."""
    last = text.rstrip()[-1:]
    if not last:
        return operator in {"+", "−", "±", "∓"}
    is_in_bars = last == "|" and text.count("|") % 2 == 1 and operator in {"+", "−"}
    return is_in_bars or last in {"/", ",", ";", *_OPENERS, *OPERATORS}


def _among(piece: Piece, before: str, after: list[Piece]) -> str:
    """Closed, or spaced, where a neighbour would seem to belong to it."""
    text, following = _text(piece), next(p for p in [*after, ""] if p not in SPACES)
    match piece:
        case Stacked(has_rule=True) if _runs_into(before, text, following):
            return f"({text})"
        case Radical() if is_operand(after[0]) or after[0] in _OPENERS:
            return _root(piece, is_closed=True)
        case Scripted() if re.search(r"[_^]\w+$", text) and is_operand(after[0]):
            return text + SPACE
    return text


def _runs_into(before: str, fraction: str, following: Piece) -> bool:
    """As ½ would in `3 1/2`, `1/2x` and `x + −1/2`."""
    is_led = re.search(r"[\w/)]$", before) or (fraction[0] == "−" and before[-2:] in {"+ ", "− "})
    is_factor = is_operand(following) and not isinstance(following, Upright)
    return bool(is_led) or is_factor or following in {*_OPENERS, "/", "!"}


def _text(piece: Piece) -> str:
    match piece:
        case Fenced("(", (Stacked(top, bottom, False),), ")"):
            return f"C({in_a_line(top)}, {in_a_line(bottom)})"
        case Fenced("{", (MathsArray() as cases,), ""):
            return f"{{{_array(cases)}}}"
        case Fenced(opener, items, closer):
            return opener + in_a_line(items) + closer
        case Scripted(Scripted(base, "_", low), "^", high) if _is_crowded(low, high):
            # Or the square of χ²_0.05 would seem to be that of 0.05.
            return _text(base) + _script("^", high) + _script("_", low)
        case Scripted(base, mark, script):
            shown = f"({_text(base)})" if isinstance(base, Stacked | Radical) else _text(base)
            return shown + _script(mark, script)
        case NamedCall(name, argument):
            return _call(name, argument)
        case Radical():
            return _root(piece, is_closed=False)
        case Stacked():
            return _fraction(piece)
        case Accented(base, accent):
            return _accented(in_a_line(base), accent)
        case Upright(text):
            return text
        case MathsArray():
            return _array(piece)
    return pretty(number(piece.replace(TENS, "e"))) if TENS in piece else piece.replace("∣", "|")


def _is_crowded(low: Piece, high: Piece) -> bool:
    return re.fullmatch(r"_[^(].*", _script("_", low)) is not None and "^" not in _script("^", high)


def _call(name: str, argument: Fenced) -> str:
    inner = in_a_line(argument.items)
    if name in PrettyPrinter.fences and not {"|", ","} & {*inner}:
        return inner.join(PrettyPrinter.fences[name])
    return name + _text(argument)


def _root(root: Radical, *, is_closed: bool) -> str:
    match root.radicand:
        case (str(sign),) if not is_closed and TENS not in sign:
            radicand = sign
        case _:
            radicand = f"({in_a_line(root.radicand)})"
    degree = in_a_line(root.degree)
    return f"{superscript(degree) or f'[{degree}]' * bool(degree)}√{radicand}"


def _fraction(fraction: Stacked) -> str:
    """`2x/3` and `dy/dx`, but `(a + b)/(2c)`."""
    top, bottom = in_a_line(fraction.top), in_a_line(fraction.bottom)
    if not fraction.has_rule:
        return f"{top}; {bottom}"
    is_product = not re.search("[ /]|^−.*[^\\d.]", _outside_brackets(top))
    is_whole = _is_whole(fraction.bottom) or _ONE_FACTOR.fullmatch(bottom)
    return f"{top if is_product else f'({top})'}/{bottom if is_whole else f'({bottom})'}"


def _outside_brackets(text: str) -> str:
    shorter = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", "", text)
    return text if shorter == text else _outside_brackets(shorter)


def _is_whole(row: Row) -> bool:
    return len(row) == 1 and not isinstance(row[0], Stacked)


def _accented(text: str, accent: str) -> str:
    if accent in {BOX, OVERBRACE, UNDERBRACE}:
        return f"[{text}]"
    signs = (sign + accent * (not unicodedata.combining(sign)) for sign in text)
    return unicodedata.normalize("NFC", "".join(signs))


def _array(array: MathsArray) -> str:
    """Rows are parted by semicolons, as in an answer."""
    between = SPACE if array.is_derivation else ", "
    rows = ([in_a_line(cell).rstrip(",") for cell in row if cell] for row in array.rows)
    return "; ".join(map(between.join, rows))


def _script(mark: str, script: Piece) -> str:
    """One that Unicode lacks keeps its mark, as does a name that is typed, such as `v_a`."""
    row = inside(script)
    text = in_a_line(row)
    tight = re.sub(" ([+−=]) ", r"\1", text)
    if not mark:
        return text
    if mark == "_" and _LOWERED.keys() >= {*tight} and (script != text or text.isdecimal()):
        return "".join(map(_LOWERED.__getitem__, tight))
    if mark == "^" and (high := superscript(tight) or _RAISED_ALREADY.get(text)):
        return high
    return mark + (text if _is_whole(row) and not isinstance(row[0], Scripted) else f"({text})")
