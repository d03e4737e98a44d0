"""Displayed maths as lines of text, where a matrix has rows and tall brackets."""

import itertools

from exercises.document.maths.line import in_a_line
from exercises.document.maths.pieces import Fenced, MathsArray, Piece, Row, Scripted, nucleus
from exercises.document.maths.signs import OPERATORS
from exercises.document.widths import padded, width_of

# The top, the rest, the middle and the bottom.
_TALL = {"(": "⎛⎜⎜⎝", ")": "⎞⎟⎟⎠", "[": "⎡⎢⎢⎣", "]": "⎤⎥⎥⎦", "{": "⎧⎪⎨⎩", "}": "⎫⎪⎬⎭", "|": "││││"}


def in_lines(row: Row) -> list[str]:
    boxes: list[list[str]] = []
    for is_tall, run in itertools.groupby(row, _is_tall):
        pieces = [*run]
        boxes += map(_box, pieces) if is_tall else [[_between(pieces, is_first=not boxes)]]
    return [line.rstrip() for line in _side_by_side(boxes, " ")]


def _is_tall(piece: Piece) -> bool:
    match nucleus(piece):
        case MathsArray(rows) | Fenced(_, (MathsArray(rows),), _):
            return len(rows) > 1
    return False


def _between(pieces: list[Piece], *, is_first: bool) -> str:
    """The minus of `A − 2I` is spaced, though nothing stands before it in its own box."""
    if is_first or pieces[0] not in OPERATORS:
        return in_a_line(pieces)
    return f"{pieces[0]} {in_a_line(pieces[1:])}".rstrip()


def _box(piece: Piece) -> list[str]:
    match piece:
        case Scripted(base, mark, script):
            lines = _box(base)
            lines[0 if mark == "^" else -1] += in_a_line([Scripted("", mark, script)])
            return lines
        case Fenced(opener, (array,), closer):
            lines = _box(array)
            left, right = (_bracket(sign, len(lines)) for sign in (opener, closer))
            return _side_by_side([left, lines, right], " ")
    assert isinstance(piece, MathsArray)
    gap = " " if piece.is_derivation else "  "
    columns: list[list[str]] = []
    for place, cells in enumerate(zip(*piece.rows, strict=True)):
        texts = [*map(in_a_line, cells)]
        width = max(map(width_of, texts))
        # Whole cells cannot centre 3 under −1.
        alignment = "left" if piece.alignments[place] == "left" else "right"
        columns.append([padded(text, width, alignment) for text in texts])
        columns += [["│"] * len(texts)] * (place + 1 in piece.rules)
    return _side_by_side(columns, gap)


def _bracket(sign: str, height: int) -> list[str]:
    top, rest, middle, bottom = tuple(_TALL.get(sign, sign * 4) or "    ")
    return [
        top,
        *(middle if n == (height - 1) // 2 else rest for n in range(1, height - 1)),
        bottom,
    ]


def _side_by_side(boxes: list[list[str]], gap: str) -> list[str]:
    """Centred on one another."""
    height, columns = max(map(len, boxes), default=1), []
    for box in (box for box in boxes if "".join(box).strip()):
        above, width = (height - len(box)) // 2, max(map(width_of, box))
        lines = [*[""] * above, *box, *[""] * (height - len(box) - above)]
        columns.append([padded(line, width, "left") for line in lines])
    return [*map(gap.join, zip(*columns, strict=True))]
