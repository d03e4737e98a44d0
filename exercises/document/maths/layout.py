"""Reads maths that is written as students type it."""

from exercises.document import say
from exercises.document.maths.pieces import (
    CENTRED,
    Fenced,
    MathsArray,
    NamedCall,
    Piece,
    Radical,
    Row,
    Scripted,
    between_commas,
    grouped,
    inside,
    is_operand,
)
from exercises.document.maths.signs import OPERATORS, SPACE, is_letter, signs_of
from grader import BadInput
from grader.maths.limits import MAX_NESTING

_END = ""
# An interval such as [0, 1) may close with the other bracket.
_CLOSERS = {"(": ")]", "[": "])", "{": "}", "⌊": "⌋", "⌈": "⌉", "⟨": "⟩"}
_ENDINGS = {_END, *"".join(_CLOSERS.values())}
_SUFFIXES = frozenset("!%°'′")


def laid_out(source: str) -> Row:
    reader = _LayoutReader(signs_of(source))
    row = reader.row()
    if stray := reader.take():
        raise BadInput(say("lone-bracket", bracket=stray))
    return row


class _LayoutReader:
    def __init__(self, signs: list[str]) -> None:
        self._ahead = signs[::-1]
        self._depth = 0

    @property
    def _next(self) -> str:
        return self._ahead[-1] if self._ahead else _END

    def take(self) -> str:
        return self._ahead.pop() if self._ahead else _END

    def _skip_space(self) -> None:
        while self._next == SPACE:
            self.take()

    def row(self) -> Row:
        """A space is kept only where no operator settles the spacing."""
        pieces: list[Piece] = []
        while self._next not in _ENDINGS:
            piece = self.take() if self._next == SPACE else self._factor()
            if piece != SPACE or not _settles_spacing(pieces[-1] if pieces else "/", self._next):
                pieces.append(piece)
        return _with_times_tidied(pieces)

    def _factor(self, marks: str = "^_") -> Piece:
        outside, piece = self._depth, self._atom()
        while piece not in OPERATORS:
            if self._ahead[-2:] == ["^", SPACE]:
                self.take()
            if self._next in _SUFFIXES and marks == "^_":
                piece = Fenced("", (_closed(piece), self.take()), "")
            elif self._next and self._next in marks:
                piece = self._with_script(piece, self.take())
            elif self._next.isdecimal() and isinstance(piece, str) and is_letter(piece):
                piece = Scripted(piece, "", self.take())
            else:
                break
            self._descend()
        self._depth = outside
        return piece

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise BadInput(say("too-deep-to-print", most=MAX_NESTING))

    def _with_script(self, base: Piece, mark: str) -> Scripted:
        self._skip_space()
        sign = [self.take()] if self._next in {"+", "−"} else []
        self._require_operand(mark)
        if mark == "^":
            script = self._factor("^")
        else:
            script = self._atom() if self._next in _CLOSERS else self.take()
        if sign or (mark == "^" and _is_an_order(base, script)):
            script = grouped((*sign, script))
        return Scripted(_closed(base), mark, script)

    def _require_operand(self, sign: str) -> None:
        self._skip_space()
        if not (is_operand(self._next) or self._next in _CLOSERS):
            raise BadInput(say("lone-sign", sign=sign))

    def _atom(self) -> Piece:
        self._descend()
        sign = self.take()
        if sign in _CLOSERS:
            return self._fenced(sign)
        if sign == "sqrt":
            return self._root()
        if sign in {"^", "_"}:
            raise BadInput(say("lone-sign", sign=sign))
        if sign.isalpha() and not is_letter(sign) and self._next == "(":
            return NamedCall(sign, self._fenced(self.take()))
        return sign

    def _fenced(self, opener: str) -> Fenced:
        items, closer = self.row(), self.take()
        if not closer or closer not in _CLOSERS[opener]:
            raise BadInput(say("lone-bracket", bracket=opener))
        return Fenced(opener, _as_a_matrix(items) if opener == "[" else items, closer)

    def _root(self) -> Radical:
        self._require_operand("sqrt")
        if self._next == "[":
            raise BadInput(say("no-print", sign="sqrt["))
        radicand = self._atom() if self._next in _CLOSERS else self._factor()
        return Radical(inside(radicand))


def _as_a_matrix(items: Row) -> Row:
    """What stands in the outer brackets of `[[1, 2], [3, 4]]`."""
    rows = []
    for row in between_commas(items):
        match row:
            case (Fenced("[", cells, "]"),) if cells:
                rows.append(tuple(between_commas(cells)))
            case _:
                return items
    if len(rows) < 2 or len({*map(len, rows)}) > 1:
        return items
    return (MathsArray(tuple(rows), CENTRED * len(rows[0])),)


def _settles_spacing(before: Piece, after: str) -> bool:
    return bool({before, after} & {*OPERATORS, "/", SPACE, *_ENDINGS})


def _closed(piece: Piece) -> Piece:
    """A root and a sum are open to the right, where a power would seem to belong inside them."""
    is_open = isinstance(piece, Radical) or (isinstance(piece, NamedCall) and piece.name == "sum")
    return Fenced("(", (piece,), ")") if is_open else piece


def _is_an_order(base: Piece, script: Piece) -> bool:
    """The brackets of `f^(4)` or `x^(i)` group nothing, so they are there to be seen."""
    if not isinstance(base, str) or not is_letter(base) or base == "e":
        return False
    return isinstance(script, Fenced) and script.opener == "(" and len(script.items) == 1


def _with_times_tidied(pieces: list[Piece]) -> Row:
    """`2*x` is set as 2x. The star of `z*` multiplies nothing, and is refused."""
    padded, tidied = ["+", "+", *pieces, _END], []
    for lead, left, piece, right in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
        if piece == "×" and (left in OPERATORS or right in {_END, *OPERATORS} - {"−"}):
            raise BadInput(say("lone-sign", sign="*"))
        if piece != "×" or not _is_coefficient(lead, left, right):
            tidied.append(piece)
    return tuple(tidied)


def _is_coefficient(lead: Piece, number: Piece, factor: Piece) -> bool:
    """The 2 of `1 + 2*x^3`, but not of `1/2*x`."""
    letter = factor.base if isinstance(factor, Scripted) else factor
    if not isinstance(number, str) or not isinstance(letter, str) or lead not in OPERATORS - {"÷"}:
        return False
    return number.replace(".", "").isdecimal() and is_letter(letter) and letter != "e"
