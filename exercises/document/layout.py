"""An author's maths as it stands on the page: signs, brackets and scripts.

Nothing here knows what the maths means, so nothing can take `E[X]` or `5 km` for a product.
"""

from typing import TypeAlias

from msgspec import Struct

from exercises.document import say
from exercises.document.signs import OPERATORS, SPACE, is_letter, signs_of
from grader import BadInput
from grader.maths.limits import MAX_NESTING


class Fenced(Struct, frozen=True):
    """What stands in brackets. With none, it only holds together, as `n!` does."""

    opener: str
    items: tuple["Piece", ...]
    closer: str


class Scripted(Struct, frozen=True):
    base: "Piece"
    mark: str
    """`^` or `_`."""
    script: "Piece"


class NamedCall(Struct, frozen=True):
    name: str
    argument: Fenced


Piece: TypeAlias = str | Fenced | Scripted | NamedCall

_END = ""
# An interval such as [0, 1) may close with the other bracket.
_CLOSERS = {"(": ")]", "[": "])", "{": "}", "⌊": "⌋", "⌈": "⌉", "⟨": "⟩"}
_ENDINGS = {_END, *"".join(_CLOSERS.values())}
_SUFFIXES = frozenset("!%°'′")


def laid_out(source: str) -> tuple[Piece, ...]:
    reader = _LayoutReader(signs_of(source))
    row = reader.row()
    if stray := reader.take():
        raise BadInput(say("lone-bracket", bracket=stray))
    return row


def is_operand(piece: Piece) -> bool:
    return not isinstance(piece, str) or piece[-1:].isdigit() or piece[:1].isalpha() or piece == "∞"


def inside(piece: Piece) -> tuple[Piece, ...]:
    """Without brackets that only group, where a raised or stacked place does that instead."""
    is_grouping = isinstance(piece, Fenced) and piece.opener + piece.closer in {"()", "{}"}
    return piece.items if isinstance(piece, Fenced) and is_grouping else (piece,)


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

    def row(self) -> tuple[Piece, ...]:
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
                piece = Scripted(piece, "_", self.take())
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
            script = Fenced("{", (*sign, script), "}")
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
        if sign == "\\frac":
            return Fenced("(", (self._argument(sign), "/", self._argument(sign)), ")")
        if sign in {"^", "_"}:
            raise BadInput(say("lone-sign", sign=sign))
        if sign.isalpha() and not is_letter(sign) and self._next == "(":
            return NamedCall(sign, self._fenced(self.take()))
        return sign

    def _fenced(self, opener: str) -> Fenced:
        items, closer = self.row(), self.take()
        if not closer or closer not in _CLOSERS[opener]:
            raise BadInput(say("lone-bracket", bracket=opener))
        return Fenced(opener, items, closer)

    def _root(self) -> NamedCall:
        self._require_operand("sqrt")
        if self._next == "[":
            raise BadInput(say("no-print", sign="sqrt["))
        radicand = self._atom() if self._next in _CLOSERS else self._factor()
        return NamedCall("sqrt", Fenced("(", inside(radicand), ")"))

    def _argument(self, command: str) -> Piece:
        if self._next != "{":
            raise BadInput(say("no-print", sign=command))
        items = self._fenced(self.take()).items
        return items[0] if len(items) == 1 else Fenced("(", items, ")")


def _settles_spacing(before: Piece, after: str) -> bool:
    return bool({before, after} & {*OPERATORS, "/", SPACE, *_ENDINGS})


def _closed(piece: Piece) -> Piece:
    """A root and a sum are open to the right, where a power would seem to belong inside them."""
    is_open = isinstance(piece, NamedCall) and piece.name in {"sqrt", "sum"}
    return Fenced("(", (piece,), ")") if is_open else piece


def _is_an_order(base: Piece, script: Piece) -> bool:
    """The brackets of `f^(4)` or `x^(i)` group nothing, so they are there to be seen."""
    if not isinstance(base, str) or not is_letter(base) or base == "e":
        return False
    return isinstance(script, Fenced) and script.opener == "(" and len(script.items) == 1


def _with_times_tidied(pieces: list[Piece]) -> tuple[Piece, ...]:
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
