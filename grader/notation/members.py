"""Reads what stands between two equals signs: maths, maths in words, or only a name for it."""

import itertools
import string
from typing import TypeAlias

from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.digits import lone_number, written_digits
from grader.maths.steps import merely_rounds
from grader.maths.tree import Apply, Expr, Name, free_names
from grader.notation.calls import Parser
from grader.notation.grammar import Doubt
from grader.notation.tokens import Vocabulary
from grader.notation.words import is_label, objection, without_words
from grader.text.patterns import regex

Chain: TypeAlias = tuple[Expr, ...]
"""Expressions that are said to be equal."""

_ANY_LETTER = Vocabulary(string.ascii_letters.replace("e", ""))
_BRACKETED_END = regex(r"(?P<value>.*[^-+*/^ (])(?P<gap> ?)\((?P<aside>(?:[^()]|\([^()]*\))+)\)")
_ENDS_IN_A_NAME = regex(r"[a-zA-Z_]\d*$|\\")
_NAME_WITH_ARGUMENTS = regex(r"(?![CP] ?\([^,]+,)[A-Za-z] ?\([\w, .]+\)")
_RESULT_DIGITS = 3


class MemberReader:
    def __init__(self, vocabulary: Vocabulary, other_way: frozenset[Doubt]) -> None:
        self._vocabulary, self._other_way = vocabulary, other_way
        self.doubts: set[Doubt] = set()

    def bare(self, text: str) -> Chain:
        """One expression, or two where a bracket says it again: `0.815 (81.5%)`."""
        if text[-1:] == ")" and not self._vocabulary.variables:
            parts = _BRACKETED_END.fullmatch(text)
            if parts and (restated := self._restated(**parts.groupdict())):
                return restated
        return (self._expression(text),)

    def worded(self, text: str) -> Chain:
        """`about 0.815`, or `8분의 7이요`."""
        try:
            return self.bare(text)
        except Unreadable:
            shorter = without_words(text, self._vocabulary)
            if shorter == text:
                raise
            return self.worded(shorter)

    def without_labels(self, members: list[str]) -> list[str]:
        """Of `P = 1 - p^G = 1 - 0.9^16 = 0.815`, the last two."""
        if len(members) > 1 and self._is_stray_letter(members[-1]):
            members = members[:-1]
        members = [*itertools.dropwhile(self._is_label, members[:-1]), members[-1]]
        return members[1:] if len(members) > 2 and self._is_general(members[0]) else members

    def _is_stray_letter(self, text: str) -> bool:
        """The y in `2x = y`."""
        return text in _ANY_LETTER.variables and text not in self._vocabulary.names

    def _is_label(self, text: str) -> bool:
        """`G`, `답: G` and `P(16)` name the answer, but `sqrt(2)` and `p(1-p)` are part of it."""
        if _NAME_WITH_ARGUMENTS.fullmatch(text):
            return is_label(text)
        try:
            return isinstance(self.worded(text)[0], Name)
        except Unreadable:
            return is_label(text) or is_label(without_words(text, self._vocabulary))

    def _is_general(self, text: str) -> bool:
        """The formula in letters that the next member puts numbers into: `1 - p^G`."""
        formula = None if self._vocabulary.variables or objection(text) else in_any_letters(text)
        return bool(formula and free_names(formula))

    def _restated(self, value: str, gap: str, aside: str) -> Chain | None:
        """None where the bracket is a factor or an argument: `0.5(1-0.5)`, `sqrt(4)`."""
        if _ENDS_IN_A_NAME.search(value):
            return None
        bare = [without_words(text, self._vocabulary) for text in (value, aside)]
        try:
            first, second = map(self._expression, bare)
        except Unreadable:
            return None
        if bare != [value, aside]:
            # Nobody multiplies by a bracket with words in or around it: `22 (about 21.9)`.
            return first, second
        if not _one_rounds_the_other(first, second):
            return None
        if _is_a_result(first) or (_is_a_result(second) and (gap or lone_number(first))):
            return first, second
        # `1/2 (0.5)` may be either.
        self.doubts.add(Doubt.ASIDE)
        return (first, second) if Doubt.ASIDE in self._other_way else None

    def _expression(self, text: str) -> Expr:
        parser = Parser(text, self._vocabulary, self._other_way)
        expr = parser.parse()
        self.doubts |= parser.doubts
        return expr


def in_any_letters(text: str) -> Expr | None:
    try:
        return Parser(text, _ANY_LETTER).parse()
    except Unreadable:
        return None


def _is_a_result(expr: Expr) -> bool:
    """`0.815` and `50%` look worked out, and `0.5` may be a given number."""
    digits = lone_number(expr)
    is_percentage = isinstance(expr, Apply) and expr.op == "percent"
    return digits is not None and (is_percentage or written_digits(digits) >= _RESULT_DIGITS)


def _one_rounds_the_other(first: Expr, second: Expr) -> bool:
    try:
        pairs = ((first, second), (second, first))
        return first != second and any(merely_rounds(*pair, Calculator()) for pair in pairs)
    except Unreadable:
        return False
