"""What stands in braces, and what is printed for it.

`{p^G}` is a formula's value, `{p^G:2}` has two digits and `{p:%}` is a percentage.
`{cost:.2}` has two decimal places, and `{slope:/}` is a fraction.
`{n|once|twice|# times}` picks by the value.
"""

import re
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from flint import fmpq
from msgspec import Struct

from exercises.document import say
from exercises.document.listing import as_written, datum_in, entries_of, value_of_entry
from exercises.document.maths import Maths
from exercises.document.maths.signs import TENS
from grader import BadInput
from grader.judging.scope import Scope
from grader.maths.digits import decimal_text, short_text
from grader.maths.lists import members
from grader.maths.printing import Binding, Printer
from grader.maths.tree import Apply, Expr, free_names
from grader.text.patterns import regex

VALUE = regex(r"-?[\d.]+(e-?\d+)?")
_LIST = regex(rf"({VALUE.pattern}, )+{VALUE.pattern}")
_MATRIX = r"\begin{bmatrix}"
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


class _ByHand(Printer):
    """As an author would write it between dollars: `2x e^(-x)`."""

    def product(self, factors: tuple[Expr, ...]) -> str:
        texts = [self(factor, Binding.POWER) for factor in factors]
        return texts[0] + "".join(_joint(left, right) + right for left, right in pairwise(texts))

    def binding(self, expr: Expr) -> Binding:
        is_exp = isinstance(expr, Apply) and expr.op == "exp"
        return Binding.POWER if is_exp else super().binding(expr)

    def function(self, op: str, args: tuple[Expr, ...]) -> str:
        return self.power("e", args[0]) if op == "exp" else super().function(op, args)


_by_hand = _ByHand()


def _joint(left: str, right: str) -> str:
    """`2x`, `2*3^x`, `x^2 y` and `x sin(x)`."""
    if right[0].isdigit():
        return "*"
    return " " if "^" in left or re.match("[a-z]{2}", right) else ""


def filled(slot: str, scope: Scope) -> str:
    formula, *alternatives = slot.split("|")
    formula, _, style = formula.partition(":")
    try:
        value = scope.value(formula)
    except BadInput as error:
        if scope.is_in_letters(slot):
            return _typed(scope.spelt_out(slot))
        if entries := entries_of(formula, scope):
            return _listed(entries, style, scope)
        problem = error.message
        raise BadInput(say("bad-placeholder", placeholder=f"{{{slot}}}", problem=problem)) from None
    datum = None if style else datum_in(formula, scope)
    shown = (datum and as_written(datum)) or _styled(value, style)
    if style == "%":
        return shown
    if not alternatives:
        return shown
    is_listed = value.q == 1 and 1 <= value <= len(alternatives)
    return alternatives[int(value.p) - 1 if is_listed else -1].replace("#", shown)


def _typed(formula: Expr) -> str:
    """A formula in letters, or a matrix of them."""
    rows = [row for entry in members(formula) or () if (row := members(entry))]
    return _matrix([[*map(_by_hand, row)] for row in rows]) if rows else _by_hand(formula)


def _matrix(rows: list[list[str]]) -> str:
    body = r" \\ ".join(map(" & ".join, rows))
    return rf"{_MATRIX} {body} \end{{bmatrix}}"


@lru_cache(maxsize=4096)
def _styled(value: fmpq, style: str) -> str:
    if style == "%":
        return short_text(100 * value, _SHOWN_DIGITS) + "%"
    if style == "/":
        return str(value)
    if re.fullmatch(r"\.\d\d?", style):
        return _to_places(value, int(style[1:]))
    if not re.fullmatch("[1-9]?", style):
        raise BadInput(say("bad-style", style=style))
    return decimal_text(value, int(style)) if style else short_text(value, _SHOWN_DIGITS)


def _to_places(value: fmpq, places: int) -> str:
    units = (abs(value) * 10**places + fmpq(1, 2)).floor()
    return f"{Decimal(int(units) * (-1 if value < 0 else 1)).scaleb(-places):f}"


def _listed(entries: tuple[Expr, ...], style: str, scope: Scope) -> str:
    """`1.50, 2.25`, or a matrix in LaTeX."""

    def shown(entry: Expr) -> str:
        written = None if style else as_written(entry)
        return written or _styled(value_of_entry(entry, scope), style)

    rows = [row for entry in entries if (row := members(entry))]
    if not rows:
        return ", ".join(map(shown, entries))
    return _matrix([[*map(shown, row)] for row in rows])


def in_words(slot: str, scope: Scope) -> str | Maths:
    """With a true minus sign, and a power of ten in place of an e."""
    number = filled(slot, scope)
    may_be_in_letters = not VALUE.fullmatch(number) and "|" not in slot and ":" not in slot
    if number.startswith(_MATRIX) or (may_be_in_letters and scope.is_in_letters(slot)):
        return Maths(number)
    if _LIST.fullmatch(number):
        return number.replace("-", "−")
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
