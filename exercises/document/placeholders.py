"""What stands in braces, and what is printed for it.

`{p^G}` is a formula's value, `{p^G:2}` has two digits and `{p:%}` is a percentage.
`{n|once|twice|# times}` picks by the value.
"""

import re

from flint import fmpq
from msgspec import Struct

from exercises.document import say
from exercises.document.maths import Maths
from exercises.document.maths.signs import TENS
from grader import BadInput
from grader.judging.scope import Scope
from grader.maths.digits import decimal_text, short_text
from grader.maths.tree import Expr, free_names

VALUE = re.compile(r"-?[\d.]+(e-?\d+)?")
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
    if VALUE.fullmatch(number) and ("-" in number or "e" in number):
        return str(Maths(number.replace("e", TENS)))
    return number


def is_in_parameters(slot: str, scope: Scope) -> bool:
    """Whether it is a formula that names a parameter or a value, and no other letter."""
    try:
        names = free_names(scope.definitions.formula(re.split("[:|]", slot)[0]).written)
    except BadInput:
        return False
    return bool(names) and names <= {*scope.params, *scope.definitions.values}
