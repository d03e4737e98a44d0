"""What stands in braces, and what is printed for it.

`{p^G}` is a formula's value, `{p^G:2}` has two digits and `{p:%}` is a percentage.
`{n|once|twice|# times}` picks by the value.
"""

import re

from flint import fmpq
from msgspec import Struct

from exercises.document import say
from exercises.document.maths import Maths
from exercises.document.signs import TENS, with_accents
from grader import BadInput
from grader.judging.scope import Scope
from grader.maths.digits import decimal_text, short_text
from grader.maths.tree import Expr

_SLOT = re.compile(r"\{([^{}]+)\}")
_VALUE = re.compile(r"-?[\d.]+(e-?\d+)?")
_OPENS_A_TERM = re.compile(r"(?:^|[=≈<>≤≥≠(\[,]|(?<![\w)}])\|)\s*$")
_IN_A_FRACTION = re.compile(r"\\[dt]?frac(?:\{[^{}]*\})?$")
_SHOWN_DIGITS = 3


class Placeholder(Struct, frozen=True):
    text: str
    scope: Scope
    printed: fmpq

    @property
    def source(self) -> str:
        return self.text.partition(":")[0]

    @property
    def has_style(self) -> bool:
        return self.source != self.text

    @property
    def formula(self) -> Expr:
        return self.scope.definitions.formula(self.source).expanded

    @property
    def value(self) -> fmpq:
        return self.scope.value(self.source)

    @property
    def is_exact(self) -> bool:
        return self.printed == self.value


def filled(slot: str, scope: Scope) -> str:
    formula, *alternatives = slot.split("|")
    formula, _, style = formula.partition(":")
    try:
        value = scope.value(formula)
    except BadInput as error:
        problem = error.message
        raise BadInput(say("bad-placeholder", placeholder=f"{{{slot}}}", problem=problem)) from None
    if style == "%":
        return short_text(100 * value, _SHOWN_DIGITS) + "%"
    if not re.fullmatch("[1-9]?", style):
        raise BadInput(say("bad-style", style=style))
    shown = decimal_text(value, int(style)) if style else short_text(value, _SHOWN_DIGITS)
    if not alternatives:
        return shown
    is_listed = value.q == 1 and 1 <= value <= len(alternatives)
    return alternatives[int(value.p) - 1 if is_listed else -1].replace("#", shown)


def in_words(slot: str, scope: Scope) -> str:
    """With a true minus sign, and a power of ten in place of an e."""
    number = filled(slot, scope)
    if _VALUE.fullmatch(number) and ("-" in number or "e" in number):
        return str(Maths(number.replace("e", TENS)))
    return number


def slots_in_maths(source: str, scope: Scope) -> list[str]:
    return _SLOT.findall(with_accents(source))


def filled_maths(source: str, scope: Scope) -> Maths:
    def fill(slot: re.Match[str]) -> str:
        before, after = slot.string[: slot.start()], slot.string[slot.end() :]
        return _in_place(filled(slot[1], scope), before, after)

    try:
        # Such as the words between two prices, or a LaTeX command that TOML took for a tab.
        if source != source.strip() or not source.isprintable():
            raise BadInput(say("not-maths"))
        maths = Maths(_SLOT.sub(fill, with_accents(source)))
        _ = maths.row
    except BadInput as error:
        raise BadInput(say("bad-maths", maths=source, problem=error.message)) from None
    return maths


def _in_place(filled: str, before: str, after: str) -> str:
    """A value stays one value: −3 in `x - {a}` or `{a}^2`, and 15 in `2{a}`."""
    if _VALUE.fullmatch(filled):
        filled = filled.replace("e", TENS)
    if _IN_A_FRACTION.search(before):
        return f"{{{filled}}}"
    is_compound = filled.startswith("-") or TENS in filled
    stands_first = _OPENS_A_TERM.search(before) and not re.match(r" *(?:[!^²³]|\*\*)", after)
    if is_compound and not stands_first:
        filled = f"({filled})"
    return "*" * bool(re.search(r"[\d}]$", before)) + filled + "*" * after[:1].isdecimal()
