"""What a teacher has in mind during one part: its givens, and the values on the way."""

import contextlib
import itertools
import re
from collections.abc import Iterator
from functools import cached_property

from flint import fmpq
from msgspec import Struct

from exercises.posed import PosedPart
from grader import BadInput
from grader.errors import Unreadable
from grader.judging.formulas import is_same_formula
from grader.kinds.expression import ExpressionKey
from grader.maths.calculator import Calculator
from grader.maths.digits import fits_at_digits, lone_number, written_digits
from grader.maths.printing import GREEK
from grader.maths.tree import Apply, Expr, children, free_names
from grader.notation.spans import expressions_in
from grader.notation.tokens import Vocabulary, vocabulary_of
from grader.text.messages import in_language
from grader.text.patterns import regex

_MOST_PIECES = 120
_EXACT = 10
_LETTER_IN_MATHS = regex(r"(?<![a-zA-Z\\{])[b-df-zA-HJ-Z](?![a-zA-Z(}])")


class Piece(Struct, frozen=True):
    """Something that is worked out on the way to the answer."""

    formula: Expr
    """In the parameters."""
    expr: Expr
    value: fmpq | None
    used_in: str | None
    """The operation of the key that takes it, where the key is worked out through it."""


class Landmarks:
    def __init__(self, part: PosedPart) -> None:
        self.part = part

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The problem's letters. A name such as `size` is its author's, and only a word here."""
        texts = filter(None, (self.part.variant.exercise.story, self.part.part.prompt))
        maths = (m for text in texts for m in in_language(text, "en").split("$")[1::2])
        known = self.part.key.rubric.definitions.all_names
        names = [name for name in known if re.fullmatch(r"\w\d?", name) or name in GREEK]
        shown = (letter for source in maths for letter in _LETTER_IN_MATHS.findall(source))
        letters = dict.fromkeys((*self.part.kind.letters, *names, *shown))
        return vocabulary_of(tuple(letters), strict=False)

    @cached_property
    def givens(self) -> set[fmpq]:
        """The numbers that the question prints."""
        texts = filter(None, (self.part.variant.story, self.part.prompt))
        shown = (e for text in texts for e in expressions_in(text.text("en"), self.vocabulary))
        return {value for expr in shown if lone_number(expr) and (value := value_of(expr))}

    @cached_property
    def pieces(self) -> list[Piece]:
        """The key's own first, and then what the author's values and side questions work out."""
        key, definitions = self.part.key, self.part.key.rubric.definitions
        own = _inside(key.formula) if isinstance(key, ExpressionKey) else iter(())
        named = (definitions.formula(name).expanded for name in definitions.values if name != "key")
        sides = (
            q.key.formula for q in self.part.side_questions if isinstance(q.key, ExpressionKey)
        )
        others = (
            (node, None)
            for formula in itertools.chain(named, sides)
            for node in (formula, *(inner for inner, _ in _inside(formula)))
        )
        pieces: dict[Expr, Piece] = {}
        for formula, used_in in itertools.islice(itertools.chain(own, others), 4 * _MOST_PIECES):
            if children(formula) and formula not in pieces and len(pieces) < _MOST_PIECES:
                expr = key.scope.with_numbers(formula)
                pieces[formula] = Piece(formula, expr, value_of(expr), used_in)
        return [piece for piece in pieces.values() if not self._is_the_answer(piece)]

    def _is_the_answer(self, piece: Piece) -> bool:
        key = self.part.key
        return piece.expr == key.working or (piece.value is not None and piece.value == key.value)

    def piece_like(self, expr: Expr) -> Piece | None:
        key = self.part.key
        if free_names(expr) and isinstance(key, ExpressionKey) and key.kind.letters:
            domains = key.kind.domains
            alike = (p for p in self.pieces if {*domains} >= free_names(p.expr) == free_names(expr))
            return next((p for p in alike if is_same_formula(p.expr, expr, domains)), None)
        return next((p for p in self.pieces if p.value is not None and says(expr, p.value)), None)

    def letter_value(self, name: str) -> fmpq | None:
        with contextlib.suppress(BadInput):
            return self.part.scope.value(name)
        return None


def _inside(formula: Expr, used_in: str | None = None) -> Iterator[tuple[Expr, str | None]]:
    """Outermost first, each with what is done to it. A minus sign counts with its sum."""
    if isinstance(formula, Apply):
        op = used_in if formula.op == "neg" else formula.op
        for arg in formula.args:
            if not (isinstance(arg, Apply) and arg.op == "neg"):
                yield arg, op
            yield from _inside(arg, op)


def value_of(expr: Expr) -> fmpq | None:
    try:
        return None if free_names(expr) else Calculator().fraction(expr)
    except Unreadable:
        return None


def says(written: Expr, value: fmpq) -> bool:
    """Whether this is the value, to the digits written if there are two or more."""
    own, number = value_of(written), lone_number(written)
    if own is None or own == value:
        return own is not None
    digits = written_digits(number) if number else _EXACT
    return digits > 1 and fits_at_digits(own, digits, value, may_be_cut_off=digits > 2)
