"""Cuts an author's maths into the signs that are printed. One that has no print is refused."""

import re
import unicodedata

from exercises.document import say
from grader import BadInput
from grader.maths.functions import SPELLINGS
from grader.maths.printing import GREEK

SPACE = " "
TENS = "⏨"
"""Stands for the e of a placeholder's 6e24. An e that the author wrote may be Euler's."""
OPERATORS = frozenset("+−±∓×÷·=≈≠<>≤≥→⇒∈∪∩∼")

_LETTERS = GREEK | {name.capitalize(): letter.upper() for name, letter in GREEK.items()}
_SHORTHANDS = {"-": "−", "*": "×", "**": "^", "<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
_SHORTHANDS |= {"->": "→", "=>": "⇒", "+/-": "±", "+-": "±", "...": "…", "√": "sqrt", "’": "'"}
_COMMANDS = {
    name: sign
    for sign, *names in map(
        str.split,
        "× times,· cdot,÷ div,± pm,≈ approx,∼ sim,≠ ne neq,≤ le leq,≥ ge geq,→ to rightarrow,"
        "⇒ Rightarrow implies,∈ in,∪ cup,∩ cap,∞ infty,∑ sum,∫ int,∂ partial,… dots ldots cdots,"
        "| mid vert lvert rvert,⌊ lfloor,⌋ rfloor,⌈ lceil,⌉ rceil,% %,lim lim,"
        "\\frac frac dfrac tfrac".split(","),
    )
    for name in names
}
_ACCENTS = {"hat": "\u0302", "tilde": "\u0303", "bar": "\u0304", "dot": "\u0307", "vec": "\u20d7"}
_ACCENTED = re.compile(rf"\\({'|'.join(_ACCENTS)})(?: +|(\{{)|(?=\\))\\?([^\W\d_]+)(?(2)\}})")
_LAYOUT = re.compile(r"\\(?:left|right)(?![a-zA-Z])|(\\[,; ])")
_SCRIPT = re.compile("(?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿ]+)|[₀-₉]+")
_SIGN = re.compile(
    rf"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[e{TENS}]-?[0-9]+)?|\\[a-zA-Z]+|\\.| +"
    r"|[^\W\d_][\u0300-\u036f\u20d7]|[a-zA-Z]+(?![\u0300-\u036f\u20d7])|[가-힣]+"
    r"|\*\*|[<>=]=|(?<= )!=|[-=]>|\+/-|\+-(?= )|\.\.\.|."
)
_PRINTABLE = ("L", "Nd", "No", "P", "Sm", "Sc", "Zs")
"""Unicode's categories of letters, digits, punctuation, maths and money."""


def with_accents(source: str) -> str:
    r"""`\hat y` and `\hat{y}` become ŷ, before anything takes those braces for a placeholder."""

    def accented(found: re.Match[str]) -> str:
        letter = _LETTERS.get(found[3], found[3])
        return letter + _ACCENTS[found[1]] if len(letter) == 1 else found[0]

    return _ACCENTED.sub(accented, source)


def signs_of(source: str) -> list[str]:
    text = _LAYOUT.sub(lambda found: SPACE if found[1] else "", source)
    text = unicodedata.normalize("NFC", _SCRIPT.sub(_with_its_mark, text))
    return [*map(_printed, _SIGN.findall(text))]


def _with_its_mark(script: re.Match[str]) -> str:
    return f"{'^' if script['raised'] else '_'}{{{unicodedata.normalize('NFKC', script[0])}}}"


def _printed(sign: str) -> str:
    name = sign.removeprefix("\\")
    if name != sign and name in _COMMANDS:
        return _COMMANDS[name]
    if name in _LETTERS or name in SPELLINGS:
        return _LETTERS.get(name, name)
    is_printable = sign in {"^", "°"} or unicodedata.category(sign[0]).startswith(_PRINTABLE)
    if name != sign or not is_printable:
        raise BadInput(say("no-print", sign=sign))
    return SPACE if sign.isspace() else _SHORTHANDS.get(sign, sign)


def is_letter(sign: str) -> bool:
    """With its accent, if it has one."""
    return sign[:1].isalpha() and all(map(unicodedata.combining, sign[1:]))
