"""Expressions as text: ASCII for files and programs, and Unicode for people."""

import re
import unicodedata
from enum import IntEnum
from itertools import pairwise
from typing import ClassVar

from grader.maths.tree import COMPARISONS, LIST, SET, Apply, Expr, Name, Number, Sum

RAISED = dict(
    zip(
        "0123456789+−()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUW",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁᵂ",
        strict=True,
    )
)
GREEK = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
GREEK |= {name.title(): small.upper() for name, small in GREEK.items() if small in "γδθλξπσφψω"}
"""By name. The other capitals look like Latin ones."""


class Binding(IntEnum):
    """How tightly an expression holds together."""

    SUM = 0
    PRODUCT = 1
    POWER = 2
    ATOM = 3


_BINDINGS = {
    "add": Binding.SUM,
    "neg": Binding.SUM,
    "mul": Binding.PRODUCT,
    "div": Binding.PRODUCT,
    "pow": Binding.POWER,
    "factorial": Binding.POWER,
    "percent": Binding.POWER,
    "degrees": Binding.POWER,
}


_INFIXES = COMPARISONS | {"and": "and", "or": "or"}
_COLLECTIONS = {LIST: "[]", SET: "{}"}


class Printer:
    """The notation as typed in ASCII. Reading the text back gives the same value."""

    plus, minus, negative = " + ", " - ", "-"
    suffixes: ClassVar[dict[str, str]] = {"factorial": "!", "percent": "%"}
    signs: ClassVar[dict[str, str]] = {}

    def __call__(self, expr: Expr, at_least: Binding = Binding.SUM) -> str:
        return self._bracketed(self._bare(expr), expr, at_least)

    def _bracketed(self, text: str, expr: Expr, at_least: Binding) -> str:
        return text if self.binding(expr) >= at_least else f"({text})"

    def _bare(self, expr: Expr) -> str:
        match expr:
            case Number():
                return self.number(expr)
            case Name(name):
                return self.name(name)
            case Sum():
                return self.sum(expr)
            case Apply("add", (first, *rest)):
                opening = self._bare(first) if _is(first, "neg") else self(first, Binding.PRODUCT)
                return opening + "".join(map(self._term, rest))
            case Apply("neg", (inner,)):
                return self.negative + self(inner, Binding.PRODUCT)
            case Apply("mul", factors):
                return self.product(factors)
            case Apply("div", (top, bottom)):
                return self.quotient(top, bottom)
            case Apply("pow", (base, exponent)):
                return self.power(self(base, Binding.ATOM), exponent)
            case Apply(op, (inner,)) if op in self.suffixes:
                return self(inner, Binding.ATOM) + self.suffixes[op]
            case Apply(op, args) if op in _INFIXES:
                return f" {self.signs.get(op, _INFIXES[op])} ".join(map(self, args))
            case Apply(op, args) if op in _COLLECTIONS:
                return ", ".join(map(self, args)).join(_COLLECTIONS[op])
        return self.function(expr.op, expr.args)

    def _term(self, term: Expr) -> str:
        if isinstance(term, Apply) and term.op == "neg":
            return self.minus + self(term.args[0], Binding.PRODUCT)
        return self.plus + self(term, Binding.PRODUCT)

    def binding(self, expr: Expr) -> Binding:
        return _BINDINGS.get(expr.op, Binding.ATOM) if isinstance(expr, Apply) else Binding.ATOM

    def number(self, number: Number) -> str:
        return number.text

    def name(self, name: str) -> str:
        return name

    def product(self, factors: tuple[Expr, ...]) -> str:
        return "*".join(self(factor, Binding.POWER) for factor in factors)

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return f"{self(top, Binding.PRODUCT)}/{self(bottom, Binding.POWER)}"

    def power(self, base: str, exponent: Expr) -> str:
        return f"{base}^{self(exponent, Binding.ATOM)}"

    def function(self, op: str, args: tuple[Expr, ...]) -> str:
        name = "radians" if op == "degrees" else op
        return f"{name}({', '.join(map(self, args))})" if args else self.name(name)

    def sum(self, total: Sum) -> str:
        name, limits = (
            "sum" if total.op == "add" else "prod",
            f"{self(total.low)}, {self(total.high)}",
        )
        return f"{name}({self(total.body)}, {total.index}, {limits})"


class PrettyPrinter(Printer):
    """As in a textbook, so far as one line of text allows."""

    minus, negative = " − ", "−"
    times = " × "
    suffixes: ClassVar[dict[str, str]] = Printer.suffixes | {"degrees": "°"}
    signs: ClassVar[dict[str, str]] = {"le": "≤", "ge": "≥", "ne": "≠"}
    fences: ClassVar[dict[str, str]] = {"floor": "⌊⌋", "ceil": "⌈⌉", "abs": "||"}

    def binding(self, expr: Expr) -> Binding:
        if isinstance(expr, Number) and "e" in expr.text:
            return Binding.PRODUCT
        return Binding.POWER if _is(expr, "sqrt") else super().binding(expr)

    def number(self, number: Number) -> str:
        mantissa, _, exponent = number.text.partition("e")
        if not exponent:
            return mantissa
        return f"{mantissa}×10{superscript(str(int(exponent)).replace('-', '−'))}"

    def name(self, name: str) -> str:
        return GREEK.get(name, name)

    def product(self, factors: tuple[Expr, ...]) -> str:
        texts = [self(factor, Binding.POWER) for factor in factors]
        signs = ("" if _are_clear_side_by_side(*pair) else self.times for pair in pairwise(texts))
        return texts[0] + "".join(sign + text for sign, text in zip(signs, texts[1:], strict=True))

    def power(self, base: str, exponent: Expr) -> str:
        text = self(exponent)
        raised = superscript(text.replace(" ", ""))
        return base + (raised or "^" + self._bracketed(text, exponent, Binding.ATOM))

    def function(self, op: str, args: tuple[Expr, ...]) -> str:
        if op == "sqrt":
            return "√" + self(args[0], Binding.ATOM)
        if op in self.fences:
            inner = self(args[0])
            return f"{op}({inner})" if "|" in inner else inner.join(self.fences[op])
        return super().function({"binom": "C", "perm": "P", "lg": "log₁₀"}.get(op, op), args)


def _are_clear_side_by_side(left: str, right: str) -> bool:
    """2p, 2√x, p(1 − p) and (a + b)(a − b) need no sign."""
    if left.replace(".", "").isdecimal():
        return re.match(r"[(√]|(?!e)[a-zA-ZΓ-Ωα-ω](?![a-zA-Z\d(])", right) is not None
    return right[0] == "(" and (len(left) == 1 or left[0] + left[-1] == "()")


def _is(expr: Expr, op: str) -> bool:
    return isinstance(expr, Apply) and expr.op == op


def superscript(text: str) -> str:
    """The text in superscripts, or nothing if Unicode lacks one of them."""
    can_raise = RAISED.keys() >= set(text) and not re.search("[a-zA-Z]{2}", text)
    return "".join(RAISED[symbol] for symbol in text) if can_raise else ""


plain = Printer()
pretty = PrettyPrinter()
