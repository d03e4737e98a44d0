"""Filled sentences and their maths as data for the Typst template."""

import itertools
import re
import unicodedata
from collections.abc import Sequence
from typing import TypeAlias

from exercises.document.layout import Fenced, NamedCall, Piece, Scripted, inside, is_operand
from exercises.document.maths import Maths
from exercises.document.plain import plain_line, plain_text
from exercises.document.signs import SPACE, TENS, is_letter
from exercises.document.template import Template
from exercises.document.tree import Inline, Paragraph
from grader import Lang
from grader.maths.functions import SPELLINGS
from grader.text.messages import Joined, Phrase, printable

Run: TypeAlias = str | dict[str, str]
"""Text, which Typst never evaluates, or `{"maths": source}`, which only we write."""

_OWN_SIGNS = {("sqrt", 1), ("floor", 1), ("ceil", 1), ("abs", 1), ("binom", 2)}
"""The functions that Typst draws, each with its number of arguments."""


def runs(phrase: Phrase | None, lang: Lang) -> list[Run]:
    """Raises if a placeholder cannot be filled: that must never reach paper."""
    if isinstance(phrase, Joined):
        parts = ([phrase.separator, *runs(inner, lang)] for inner in phrase.phrases)
        return [run for part in parts for run in part][1:]
    if isinstance(phrase, Template):
        blocks = phrase.document(lang)
        lines = (b.inlines if isinstance(b, Paragraph) else [plain_text((b,))] for b in blocks)
        return [_run(piece) for line in lines for piece in ("\n\n", *line)][1:]
    return [printable(phrase.text(lang))] if phrase else []


def _run(piece: Inline) -> Run:
    return (
        {"maths": _row(piece.row)} if isinstance(piece, Maths) else printable(plain_line([piece]))
    )


def _row(row: Sequence[Piece]) -> str:
    """Bars, and commas between digits, leave it open how far a fraction reaches."""
    if "|" in row or any(map(_is_comma_in_digits, row, row[1:], row[2:])):
        return " ".join(
            f'class("normal", {_piece(p)})' if p in {",", "|"} else _piece(p) for p in row
        )
    terms = itertools.groupby(row, lambda piece: is_operand(piece) or piece in {"/", SPACE})
    return " ".join(_term([*pieces]) for _, pieces in terms)


def _is_comma_in_digits(*pieces: Piece) -> bool:
    return (
        re.search(r"\d,\d", "".join(p if isinstance(p, str) else SPACE for p in pieces)) is not None
    )


def _term(term: list[Piece]) -> str:
    """`2x/3` is stacked. `1/2x` and `sin x/x` keep their slash, or stacking would pick a sense."""
    if term[0] == SPACE:
        return f"{_piece(SPACE)} {_term(term[1:]) if term[1:] else ''}"
    top = [*itertools.takewhile(is_operand, term)]
    slashes, bottoms = term[len(top) :: 2], term[len(top) + 1 :: 2]
    if not top or not bottoms or slashes != ["/"] * len(bottoms) or "/" in bottoms:
        return " ".join(map(_piece, term))
    text = _row(inside(top[0]) if len(top) == 1 else top)
    for bottom in bottoms:
        text = f"frac({text}, {_row(inside(bottom))})"
    return text


def _piece(piece: Piece) -> str:
    match piece:
        case Fenced("", (base, "'" | "′")):
            return f"{_piece(base)}'"
        case Fenced("", items):
            return _row(items)
        case Fenced(opener, items, closer):
            return f"lr({_sign(opener)} {_row(items)} {_sign(closer)})"
        case Scripted(base, mark, script):
            return f"attach({_piece(base)}, {'t' if mark == '^' else 'b'}: {_row(inside(script))})"
        case NamedCall():
            return _call(piece)
    return _sign(piece)


def _call(call: NamedCall) -> str:
    between = itertools.groupby(call.argument.items, lambda piece: piece == ",")
    args = [
        [*itertools.dropwhile(lambda x: x == SPACE, p)] for is_comma, p in between if not is_comma
    ]
    if (call.name, len(args)) in _OWN_SIGNS and all(args):
        return f"{call.name}({', '.join(map(_row, args))})"
    match call.name, args:
        case "sum", [body, [str(index)], low, high] if is_letter(index):
            term = _piece(Fenced("(", (*body,), ")")) if {"+", "−"} & {*body} else _row(body)
            return f"attach(sum, b: {_sign(index)} = {_row(low)}, t: {_row(high)}) {term}"
    return f'op("{call.name}") {_piece(call.argument)}'


def _sign(sign: str) -> str:
    """Only letters and digits reach Typst as they are. Anything else goes by its code point."""
    if sign == SPACE:
        return "space"
    if TENS in sign:
        return "{} × 10^({})".format(*sign.split(TENS))
    if sign[-1].isdecimal():
        return f'"{sign}"'
    if not sign[0].isalpha():
        return " ".join(map(_escaped, sign))
    apart = unicodedata.normalize("NFD", sign)
    letter, accents = apart[0], apart[1:]
    if not all(map(unicodedata.combining, accents)):
        return f'op("{sign}")' if sign in SPELLINGS else f'italic("{sign}")'
    for accent in accents:
        letter = f"accent({letter}, {_escaped(accent)})"
    return letter


def _escaped(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"
