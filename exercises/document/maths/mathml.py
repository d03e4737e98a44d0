"""Typeset pieces as MathML, which browsers draw by themselves."""

from html import escape

from exercises.document.maths import Maths
from exercises.document.maths.pieces import (
    ACCENTS,
    BOX,
    LARGE_OPERATORS,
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
from exercises.document.maths.signs import OPERATORS, QUAD, SPACE, THIN, is_letter

_WIDTHS = {THIN: 0.17, SPACE: 0.25, QUAD: 1}
_RULED = {"\u0304": "overline", OVERLINE: "overline", UNDERLINE: "underline", BOX: "boxed"}
_TAGS = {"_": ("msub", "munder"), "^": ("msup", "mover"), "_^": ("msubsup", "munderover")}


def mathml(maths: Maths, *, is_display: bool = False) -> str:
    row = _MathMLWriter(is_display).row(maths.typeset)
    display = "block" if is_display else "inline"
    return f'<math display="{display}" alttext="{escape(str(maths))}">{row}</math>'


class _MathMLWriter:
    def __init__(self, is_display: bool) -> None:
        self._is_display = is_display

    def row(self, row: Row) -> str:
        return f"<mrow>{''.join(map(self._after, ('', *row), row))}</mrow>"

    def _after(self, previous: Piece, piece: Piece) -> str:
        """A browser takes only the first sign of a row for the sign of a number."""
        if piece in {"+", "−", "±"} and previous in {"(", "[", "{", "/", SPACE, *OPERATORS}:
            return f'<mo form="prefix">{piece}</mo>'
        if piece != nucleus(piece) and nucleus(piece) in OPERATORS:
            return self.row((THIN,)) + self._piece(piece) + self.row((THIN,))
        return self._piece(piece)

    def _piece(self, piece: Piece) -> str:
        match piece:
            case Fenced(opener, items, closer):
                left, right = (_fence(sign, any(map(_is_tall, items))) for sign in (opener, closer))
                return f"<mrow>{left}{self.row(items)}{right}</mrow>"
            case Scripted(Scripted(base, first, one), second, other) if first != second:
                scripts = (one, other) if first == "_" else (other, one)
                return self._scripted(base, "_^", scripts, piece.is_limit)
            case Scripted(base, mark, script, is_limit):
                return self._scripted(base, mark, (script,), is_limit)
            case NamedCall(name, argument):
                return self.row((Upright(name), argument))
            case Radical(radicand, ()):
                return f"<msqrt>{self.row(radicand)}</msqrt>"
            case Radical(radicand, degree):
                return f"<mroot>{self.row(radicand)}{self.row(degree)}</mroot>"
            case Stacked(top, bottom, has_rule):
                rule = "" if has_rule else ' linethickness="0"'
                return f"<mfrac{rule}>{self.row(top)}{self.row(bottom)}</mfrac>"
            case Accented(base, accent):
                return _accented(self.row(base), accent, is_wide=len(base) > 1)
            case Upright(text):
                return f"<mtext>{escape(text).replace(SPACE, '&#160;')}</mtext>"
            case MathsArray():
                return self._array(piece)
        assert isinstance(piece, str)
        return _sign(piece)

    def _scripted(self, base: Piece, marks: str, scripts: Row, is_limit: bool) -> str:
        tag = _TAGS[marks][is_limit and (self._is_display or not has_movable_limits(base))]
        rows = "".join(self.row(inside(script)) for script in scripts)
        return f"<{tag}>{self._piece(base)}{rows}</{tag}>"

    def _array(self, array: MathsArray) -> str:
        classes = [
            alignment + " ruled" * (place in array.rules)
            for place, alignment in enumerate(array.alignments, 1)
        ]
        rows = "".join(f"<mtr>{''.join(map(self._cell, row, classes))}</mtr>" for row in array.rows)
        style = ' class="derivation" displaystyle="true"' * array.is_derivation
        return f"<mtable{style}>{rows}</mtable>"

    def _cell(self, cell: Row, classes: str) -> str:
        return f'<mtd class="{classes}">{self.row(cell)}</mtd>'


def _is_tall(piece: Piece) -> bool:
    base = nucleus(piece)
    if isinstance(base, Fenced):
        return any(map(_is_tall, base.items))
    return isinstance(base, Stacked | MathsArray | Radical) or base in LARGE_OPERATORS


def _fence(sign: str, grows: bool) -> str:
    return sign and f'<mo stretchy="{str(grows).lower()}" lspace="0" rspace="0">{escape(sign)}</mo>'


def _accented(base: str, accent: str, *, is_wide: bool) -> str:
    """What is marked as an accent is drawn, in some fonts, into its letter and so lost."""
    if accent in _RULED:
        return f'<mrow class="{_RULED[accent]}">{base}</mrow>'
    if accent in {OVERBRACE, UNDERBRACE}:
        tag = "mover" if accent == OVERBRACE else "munder"
        return f"<{tag}>{base}<mo>{accent}</mo></{tag}>"
    sign = escape(ACCENTS.get(accent, accent)[0])
    size = "arrowed" if sign == "→" else "accented"
    return f'<mover class="{size}">{base}<mo stretchy="{str(is_wide).lower()}">{sign}</mo></mover>'


def _sign(sign: str) -> str:
    if sign in _WIDTHS:
        return f'<mspace width="{_WIDTHS[sign]}em"></mspace>'
    if sign[-1].isdecimal():
        return f"<mn>{escape(sign)}</mn>"
    if sign[0].isalpha():
        return (
            f"<mi>{escape(sign)}</mi>"
            if is_letter(sign)
            else f'<mi class="word">{escape(sign)}</mi>'
        )
    tight = ' lspace="0" rspace="0"' * (sign in ",;:|‖/'′!%°∞…⋯⊤∗$#∅△")
    return f'<mo stretchy="false"{tight}>{escape(sign.replace(chr(39), "′"))}</mo>'
