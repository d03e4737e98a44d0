"""Expressions and filled sentences as data for the Typst template."""

import re
from typing import ClassVar, TypeAlias

from exercises.document.template import Maths, Template
from grader import Lang
from grader.maths.printing import GREEK, Binding, PrettyPrinter
from grader.maths.tree import Apply, Expr, Number, Sum
from grader.text.messages import Joined, Phrase, printable

Run: TypeAlias = str | dict[str, str]
"""Text, which Typst never evaluates, or `{"maths": source}`, which only we write."""


class _TypstMaths(PrettyPrinter):
    fences: ClassVar[dict[str, str]] = {}

    def binding(self, expr: Expr) -> Binding:
        is_stacked = isinstance(expr, Apply) and expr.op == "div"
        return Binding.POWER if is_stacked else super().binding(expr)

    def number(self, number: Number) -> str:
        mantissa, _, exponent = number.text.partition("e")
        return f"{mantissa} × 10^({exponent})" if exponent else mantissa

    def name(self, name: str) -> str:
        if call := re.fullmatch(r"([a-zA-Z]+)('*)(?:\((.*)\))?(?<=[')])", name):
            arguments = f'(italic("{call[3]}"))' if call[3] else ""
            return f'italic("{call[1]}"){call[2]} {arguments}'
        letters = name.rstrip("0123456789")
        stem = GREEK.get(letters) or (letters if len(letters) == 1 else f'italic("{letters}")')
        return stem if letters == name else f"attach({stem}, b: {name[len(letters) :]})"

    def product(self, factors: tuple[Expr, ...]) -> str:
        texts = [self(factor, Binding.POWER) for factor in factors]
        needs_sign = (text[0].isdigit() or text.startswith("frac") for text in texts[1:])
        return texts[0] + "".join(
            (self.times if sign else " ") + text
            for sign, text in zip(needs_sign, texts[1:], strict=True)
        )

    def quotient(self, top: Expr, bottom: Expr) -> str:
        return f"frac({self(top)}, {self(bottom)})"

    def power(self, base: str, exponent: Expr) -> str:
        return f"{base}^({self(exponent)})"

    def function(self, op: str, args: tuple[Expr, ...]) -> str:
        if not args:
            return self.name(op)
        name = op if op in {"sqrt", "floor", "ceil", "abs", "binom"} else f'op("{op}")'
        return f"{name}({', '.join(map(self, args))})"

    def sum(self, total: Sum) -> str:
        limits = f"_({self.name(total.index)} = {self(total.low)})^({self(total.high)})"
        return f"sum{limits} {self(total.body, Binding.PRODUCT)}"


_typst = _TypstMaths()


def runs(phrase: Phrase | None, lang: Lang) -> list[Run]:
    """Raises if a placeholder cannot be filled: that must never reach paper."""
    if isinstance(phrase, Joined):
        parts = ([phrase.separator, *runs(inner, lang)] for inner in phrase.phrases)
        return [run for part in parts for run in part][1:]
    if isinstance(phrase, Template):
        return [_run(piece) for piece in phrase.pieces(lang)]
    return [printable(phrase.text(lang))] if phrase else []


def _run(piece: str | Maths) -> Run:
    if isinstance(piece, str):
        return printable(piece)
    return {"maths": " ".join(i if isinstance(i, str) else _typst(i) for i in piece.items)}
