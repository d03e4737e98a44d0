"""An author's maths as one line of text."""

from collections.abc import Sequence

from exercises.document.layout import Fenced, NamedCall, Piece, Scripted, inside, is_operand
from exercises.document.signs import OPERATORS, SPACE, TENS, is_letter
from grader.maths.printing import PrettyPrinter, pretty, superscript
from grader.notation.tokens import number

_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def in_a_line(row: Sequence[Piece]) -> str:
    text = ""
    for piece, following in zip(row, [*row[1:], SPACE], strict=False):
        if piece in OPERATORS and not _awaits_an_operand(text):
            text += f" {piece} "
        else:
            text += _text(piece, is_adjoined=is_operand(following))
    return text.strip()


def _awaits_an_operand(text: str) -> bool:
    """A minus there is the sign of what follows, as in `x = −1`, `(1, −2)` and `|−3|`."""
    last = text.rstrip()[-1:]
    return last in {"", "/", ",", ";", *OPERATORS} or (last == "|" and text.count("|") % 2 == 1)


def _text(piece: Piece, *, is_adjoined: bool = False) -> str:
    match piece:
        case Fenced(opener, items, closer):
            return opener + in_a_line(items) + closer
        case Scripted(base, mark, script):
            return _text(base) + _script(base, mark, script)
        case NamedCall("sqrt", Fenced(_, (str(radicand),))) if not is_adjoined:
            return "√" + (radicand if TENS not in radicand else _text(piece.argument))
        case NamedCall(name, argument):
            return _call(name, argument)
    return pretty(number(piece.replace(TENS, "e"))) if TENS in piece else piece


def _call(name: str, argument: Fenced) -> str:
    inner = in_a_line(argument.items)
    if name in PrettyPrinter.fences and not {"|", ","} & {*inner}:
        return inner.join(PrettyPrinter.fences[name])
    return ("√" if name == "sqrt" else name) + _text(argument)


def _script(base: Piece, mark: str, script: Piece) -> str:
    """`x_1` is x1, as it is typed in an answer. A script that Unicode lacks keeps its mark."""
    row = inside(script)
    text = in_a_line(row)
    if mark == "_" and text.isdecimal():
        is_a_name = isinstance(base, str) and is_letter(base) and script == text
        return text if is_a_name else text.translate(_LOWERED)
    if mark == "^" and (high := superscript(text.replace(" + ", "+").replace(" − ", "−"))):
        return high
    is_whole = len(row) == 1 and not isinstance(row[0], Scripted)
    return mark + (text if is_whole else f"({text})")
