"""An author's sentences, filled with one variant's numbers.

`{p^G}` is a formula's value, `{p^G:2}` has two digits and `{p:%}` is a percentage.
`{n|once|twice|# times}` picks by the value. `$1 - {p}^G$` is set as maths.
"""

import re
from functools import lru_cache

from msgspec import Struct

from exercises.document import say
from exercises.document.display import read_for_display
from grader import BadInput
from grader.judging.scope import Scope, read_number
from grader.maths.digits import decimal_text, short_text
from grader.maths.printing import pretty
from grader.maths.tree import Expr
from grader.text.messages import Lang, Text, in_language
from grader.text.particles import fit_particles

_MARKUP = re.compile(
    r"(?P<doubled>\{\{|\}\}|\$\$)|\$(?P<maths>[^$]+)\$|\{(?P<slot>[^{}]+)\}|(?P<lone>[{}$])"
)
_SLOT = re.compile(r"\{([^{}]+)\}")
_RELATION = re.compile(r"\s*(<=|>=|[=≈<>≤≥≠])\s*")
_SIGNS = {"<=": "≤", ">=": "≥"}
_SHOWN_DIGITS = 3


class Maths(Struct, frozen=True):
    """Expressions, with the relations between them."""

    items: tuple[Expr | str, ...]

    def __str__(self) -> str:
        return " ".join(item if isinstance(item, str) else pretty(item) for item in self.items)


class Template(Struct, frozen=True):
    source: Text
    scope: Scope

    def text(self, lang: Lang) -> str:
        """Plain text. Lint finds what cannot be filled, so here it is shown as written."""
        try:
            return "".join(map(str, self.pieces(lang)))
        except BadInput:
            return in_language(self.source, lang)

    def pieces(self, lang: Lang) -> list[str | Maths]:
        source = in_language(self.source, lang).strip()
        pieces: list[str | Maths] = []
        words, start = "", 0
        for mark in _MARKUP.finditer(source):
            words += source[start : mark.start()]
            start = mark.end()
            if mark["maths"]:
                pieces += [_fitted(words, pieces), self._maths(mark["maths"])]
                words = ""
            elif mark["slot"]:
                words += _legible(self._fill(mark["slot"]))
            elif mark["doubled"]:
                words += mark[0][0]
            else:
                raise BadInput(say("lone-mark", mark=mark[0]))
        return [*pieces, _fitted(words + source[start:], pieces)]

    def rounded_placeholders(self) -> list[str]:
        """Those that print fewer digits than their value has, though none were asked for."""
        slots = _SLOT.findall(re.sub(r"\{\{|\}\}", "", in_language(self.source, "en")))
        values = {slot: self.scope.value(slot) for slot in slots if not re.search("[:|]", slot)}
        return [slot for slot, value in values.items() if read_number(self._fill(slot)) != value]

    def _fill(self, slot: str) -> str:
        formula, *alternatives = slot.split("|")
        formula, _, style = formula.partition(":")
        try:
            value = self.scope.value(formula)
        except BadInput as error:
            problem = error.message
            raise BadInput(
                say("bad-placeholder", placeholder=f"{{{slot}}}", problem=problem)
            ) from None
        if style == "%":
            return short_text(100 * value, _SHOWN_DIGITS) + "%"
        if not re.fullmatch("[1-9]?", style):
            raise BadInput(say("bad-style", style=style))
        shown = decimal_text(value, int(style)) if style else short_text(value, _SHOWN_DIGITS)
        if not alternatives:
            return shown
        is_listed = value.q == 1 and 1 <= value <= len(alternatives)
        return alternatives[int(value.p) - 1 if is_listed else -1].replace("#", shown)

    def _maths(self, source: str) -> Maths:
        def fill(slot: re.Match[str]) -> str:
            filled = self._fill(slot[1])
            # The digits of 2{a} or {a}{b} must not run together.
            sign = "*" if re.fullmatch(r"[\d}]", source[slot.start() - 1 : slot.start()]) else ""
            return sign + (f"({filled})" if filled.startswith("-") else filled)

        try:
            return _read_maths(_SLOT.sub(fill, source), self.scope.definitions.all_names)
        except BadInput as error:
            raise BadInput(say("bad-maths", maths=source, problem=error.message)) from None


@lru_cache(maxsize=4096)
def _read_maths(source: str, names: tuple[str, ...]) -> Maths:
    # Such as the words between two prices, or a LaTeX command that TOML took for a tab.
    if source != source.strip() or not source.isprintable():
        raise BadInput(say("not-maths"))
    return Maths(
        tuple(
            _SIGNS.get(piece, piece) if place % 2 else read_for_display(piece, names)
            for place, piece in enumerate(_RELATION.split(source))
        )
    )


def _legible(number: str) -> str:
    """A true minus sign, and a power of ten in place of an e."""
    if re.fullmatch(r"-?[\d.]+(e-?\d+)?", number) and ("-" in number or "e" in number):
        return str(_read_maths(number, ()))
    return number


def _fitted(words: str, before: list[str | Maths]) -> str:
    """A particle may open these words and belong to the maths before them."""
    if "(" not in words:
        return words
    lead = str(before[-1]) if before else ""
    return fit_particles(lead + words)[len(lead) :]
