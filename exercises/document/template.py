"""An author's sentences, filled with one variant's numbers.

`{p^G}` is a formula's value, `{p^G:2}` has two digits and `{p:%}` is a percentage.
`{n|once|twice|# times}` picks by the value. `$1 - {p}^G$` is set as maths.
"""

import re
from functools import lru_cache

from flint import fmpq
from msgspec import Struct

from exercises.document import say
from exercises.document.layout import Piece, laid_out
from exercises.document.line import in_a_line
from exercises.document.signs import TENS, with_accents
from grader import BadInput
from grader.judging.scope import Scope, read_number
from grader.maths.digits import decimal_text, short_text
from grader.maths.tree import Expr
from grader.text.messages import LANGUAGES, Lang, Text, in_language
from grader.text.particles import fit_particles

_MARKUP = re.compile(
    r"(?P<doubled>\{\{|\}\}|\$\$)|\$(?P<maths>[^$]+)\$|\{(?P<slot>[^{}]+)\}|(?P<lone>[{}$])"
)
_SLOT = re.compile(r"\{([^{}]+)\}")
_RELATION = re.compile(r"[<>]=|[=≈<>≤≥≠]")
_VALUE = re.compile(r"-?[\d.]+(e-?\d+)?")
_OPENS_A_TERM = re.compile(r"(?:^|[=≈<>≤≥≠(\[,]|(?<![\w)}])\|)\s*$")
_IN_A_FRACTION = re.compile(r"\\[dt]?frac(?:\{[^{}]*\})?$")
_SHOWN_DIGITS = 3


class Maths(Struct, frozen=True):
    source: str
    """With its placeholders filled."""
    row: tuple[Piece, ...]

    @property
    def sides(self) -> list[str]:
        """What stands between its relations, as it might be typed."""
        return _RELATION.split(self.source.replace(TENS, "e"))

    def __str__(self) -> str:
        return in_a_line(self.row)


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

    def placeholders(self) -> list[Placeholder]:
        """Those that print a number, in any language."""
        texts = (re.sub(r"\{\{|\}\}", "", in_language(self.source, lang)) for lang in LANGUAGES)
        slots = dict.fromkeys(slot for text in texts for slot in _SLOT.findall(with_accents(text)))
        numbers = (slot.partition("|")[0] for slot in slots if "#" in slot or "|" not in slot)
        return [Placeholder(slot, self.scope, read_number(self._fill(slot))) for slot in numbers]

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
            return _in_place(
                self._fill(slot[1]), slot.string[: slot.start()], slot.string[slot.end() :]
            )

        try:
            return _read_maths(_SLOT.sub(fill, with_accents(source)))
        except BadInput as error:
            raise BadInput(say("bad-maths", maths=source, problem=error.message)) from None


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


@lru_cache(maxsize=4096)
def _read_maths(source: str) -> Maths:
    # Such as the words between two prices, or a LaTeX command that TOML took for a tab.
    if source != source.strip() or not source.isprintable():
        raise BadInput(say("not-maths"))
    return Maths(source, laid_out(source))


def _legible(number: str) -> str:
    """A true minus sign, and a power of ten in place of an e."""
    if _VALUE.fullmatch(number) and ("-" in number or "e" in number):
        return str(_read_maths(number.replace("e", TENS)))
    return number


def _fitted(words: str, before: list[str | Maths]) -> str:
    """A particle may open these words and belong to the maths before them."""
    if "(" not in words:
        return words
    lead = str(before[-1]) if before else ""
    return fit_particles(lead + words)[len(lead) :]
