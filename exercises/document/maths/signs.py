"""Cuts an author's maths into the signs that are printed. One that has no print is refused."""

import re
import unicodedata

from exercises.document import say
from grader import BadInput
from grader.maths.printing import GREEK
from grader.text.patterns import regex

SPACE, THIN, QUAD = " ", "\u2009", "\u2003"
SPACES = frozenset((SPACE, THIN, QUAD))
TENS = "⏨"
"""Stands for the e of a placeholder's 6e24. An e that the author wrote may be Euler's."""
OPERATORS = frozenset("+−±∓×÷·=≈≠<>≤≥→⇒∈∪∩∼⋅∉∋⊂⊆⊃⊇∖∣∝≡≃≅≪≫⩽⩾≔←↔↦⇐⇔⟶⟹⟸⟺∧∨⊕⊗⊙∘⊥⟂∥")

LETTERS = GREEK | {name.capitalize(): letter.upper() for name, letter in GREEK.items()}
_SHORTHANDS = {"-": "−", "*": "×", "**": "^", "<=": "≤", ">=": "≥", "!=": "≠", "==": "="}
_SHORTHANDS |= {"->": "→", "=>": "⇒", "+/-": "±", "+-": "±", "...": "…", "√": "sqrt", "’": "'"}
_SCRIPT = regex("(?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿ]+)|[₀-₉]+")
_SIGN = regex(
    rf"(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)(?:[e{TENS}]-?[0-9]+)?| +"
    r"|[^\W\d_][\u0300-\u036f\u20d7]|[a-zA-Z]+(?![\u0300-\u036f\u20d7])|[가-힣]+"
    r"|\*\*|[<>=]=|(?<= )!=|[-=]>|\+/-|\+-(?= )|\.\.\.|."
)
_PRINTABLE = ("L", "Nd", "No", "P", "Sm", "Sc", "Zs")
"""Unicode's categories of letters, digits, punctuation, maths and money."""


def signs_of(source: str) -> list[str]:
    return [
        *map(_printed, _SIGN.findall(unicodedata.normalize("NFC", with_marked_scripts(source))))
    ]


def with_marked_scripts(source: str) -> str:
    """`x²` becomes `x^{2}`."""
    return _SCRIPT.sub(_with_its_mark, source)


def _with_its_mark(script: re.Match[str]) -> str:
    return f"{'^' if script['raised'] else '_'}{{{unicodedata.normalize('NFKC', script[0])}}}"


def _printed(sign: str) -> str:
    if sign in LETTERS:
        return LETTERS[sign]
    if sign not in {"^", "°"} and not unicodedata.category(sign[0]).startswith(_PRINTABLE):
        raise BadInput(say("no-print", sign=sign))
    return SPACE if sign.isspace() else _SHORTHANDS.get(sign, sign)


def is_letter(sign: str) -> bool:
    """With its accent, if it has one."""
    return sign[:1].isalpha() and all(map(unicodedata.combining, sign[1:]))
