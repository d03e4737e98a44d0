"""Reads a whole answer, or none of it, and gives each way that it can be read."""

import itertools
import re
import string
from typing import TypeAlias

from msgspec import Struct

from grader.errors import BadInput, PastLimit, Unreadable, say
from grader.maths.calculator import Calculator
from grader.maths.digits import lone_number, written_digits
from grader.maths.limits import MAX_LENGTH, MAX_WORKING
from grader.maths.printing import pretty
from grader.maths.steps import merely_rounds
from grader.maths.tree import Apply, Expr, Name, free_names
from grader.notation.calls import Parser
from grader.notation.grammar import Doubt
from grader.notation.outline import Statement, outline
from grader.notation.symbols import fold
from grader.notation.tokens import DECIMAL, Vocabulary, number
from grader.notation.words import is_label, is_no_answer, objection, without_words

Chain: TypeAlias = tuple[Expr, ...]
"""Expressions that are said to be equal."""

_LONE_NUMBER = re.compile(DECIMAL).fullmatch
_ANY_LETTER = Vocabulary(string.ascii_letters.replace("e", ""))
_USUAL: frozenset[Doubt] = frozenset()
_BRACKETED_END = re.compile(
    r"(?P<value>.*[^-+*/^ (])(?P<gap> ?)\((?P<aside>(?:[^()]|\([^()]*\))+)\)"
)


class Reading(Struct, frozen=True, gc=False):
    chain: Chain
    """The last member is the answer."""
    reasons: tuple[Chain, ...] = ()
    """The lines of working before it."""
    other_way: frozenset[Doubt] = _USUAL

    def __str__(self) -> str:
        return " → ".join(" = ".join(map(pretty, chain)) for chain in (*self.reasons, self.chain))


def read(text: str, vocabulary: Vocabulary) -> list[Reading]:
    """The usual reading first, then any others. There are none if no answer is given."""
    require_short(text)
    if _LONE_NUMBER(text):
        return [Reading((number(text),))]
    # A spreadsheet guards text that starts with a sign by putting an apostrophe before it.
    text = fold(text).removeprefix("'")
    usual = _Reader(vocabulary, _USUAL)
    reading = usual.reading(text)
    if not reading or not usual.doubts:
        return [reading] if reading else []
    readings = [reading]
    doubts = [doubt for doubt in Doubt if doubt in usual.doubts]
    for count in (1, 2):
        for other_way in itertools.combinations(doubts, count):
            try:
                other = _Reader(vocabulary, frozenset(other_way)).reading(text)
            except Unreadable:
                continue
            if other and all(other.chain != known.chain for known in readings):
                readings.append(other)
    return readings


def read_formula(text: str, vocabulary: Vocabulary) -> Expr:
    """An author's formula: one expression, with no words around it."""
    try:
        require_short(text)
        return Parser(fold(text), vocabulary).parse()
    except Unreadable as error:
        raise BadInput(error.message) from None


def require_short(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise PastLimit(say("too-long", length=f"{MAX_LENGTH:,}"))


class _Reader:
    def __init__(self, vocabulary: Vocabulary, other_way: frozenset[Doubt]) -> None:
        self._vocabulary = vocabulary
        self._other_way = other_way
        self.doubts: set[Doubt] = set()

    def reading(self, text: str) -> Reading | None:
        try:
            return Reading(self._members(text), (), self._other_way)
        except PastLimit:
            raise
        except Unreadable:
            if is_no_answer(text):
                return None
        try:
            *reasons, chain = self._chains(outline(text))
        except Unreadable as error:
            if not isinstance(error, PastLimit) and (reason := objection(text)):
                raise Unreadable(say(reason)) from None
            raise
        return Reading(chain, tuple(reasons), self._other_way)

    def _chains(self, statements: list[Statement]) -> list[Chain]:
        if sum(len(statement.members) for statement in statements) > MAX_WORKING:
            raise PastLimit(say("too-many-steps", steps=MAX_WORKING))
        chains: list[Chain] = []
        last_label: list[str] = []
        runs_on = False
        for statement in statements:
            members = self._without_labels(statement.members)
            if statement.has_bound and (len(members) > 1 or self._vocabulary.variables):
                raise Unreadable(say("bound"))
            chain = tuple(expr for member in members for expr in self._worded(member))
            label = statement.members[: -len(members)]
            is_apart = statement.is_deduced or (last_label and label != last_label and label)
            if chains and not is_apart and _are_rivals(chains[-1], chain):
                raise Unreadable(say("two-answers-in-words"))
            last_label = label
            chains.append(chains.pop() + chain if runs_on else chain)
            runs_on = len(statement.members) == 1
        if not chains:
            raise Unreadable(say("no-value-given"))
        return chains

    def _without_labels(self, members: list[str]) -> list[str]:
        if len(members) > 1 and re.fullmatch("[a-df-zA-Z]", members[-1]):
            members = members if members[-1] in self._vocabulary.names else members[:-1]
        members = [*itertools.dropwhile(self._is_label, members[:-1]), members[-1]]
        return members[1:] if len(members) > 2 and self._is_general(members[0]) else members

    def _is_general(self, text: str) -> bool:
        """The formula in letters that the next member puts numbers into."""
        if self._vocabulary.variables or objection(text) or not re.search("[a-zA-Z]", text):
            return False
        try:
            return bool(free_names(Parser(text, _ANY_LETTER).parse()))
        except Unreadable:
            return False

    def _is_label(self, text: str) -> bool:
        """`G`, `답: G` and `P(16)` name the answer, but `sqrt(2)` and `p(1-p)` are part of it."""
        if re.fullmatch(r"(?![CP] ?\([^,]+,)[A-Za-z] ?\([\w, .]+\)", text):
            return True
        try:
            return isinstance(self._worded(text)[0], Name)
        except Unreadable:
            return is_label(text) or is_label(without_words(text, self._vocabulary))

    def _worded(self, text: str) -> Chain:
        try:
            return self._members(text)
        except Unreadable:
            bare = without_words(text, self._vocabulary)
            if bare == text:
                raise
            return self._worded(bare)

    def _members(self, text: str) -> Chain:
        """One expression, or two where a bracket says it again: `0.815 (81.5%)`."""
        if text[-1:] == ")" and not self._vocabulary.variables:
            parts = _BRACKETED_END.fullmatch(text)
            if parts and (restated := self._restated(**parts.groupdict())):
                return restated
        return (self._expression(text),)

    def _restated(self, value: str, gap: str, aside: str) -> Chain | None:
        if re.search(r"[a-zA-Z_]\d*$|\\", value):
            return None
        bare_value, bare_aside = (without_words(part, self._vocabulary) for part in (value, aside))
        try:
            first, second = self._expression(bare_value), self._expression(bare_aside)
        except Unreadable:
            return None
        is_worded = bare_value != value or bare_aside != aside
        is_result = _looks_like_a_result(first) or (
            _looks_like_a_result(second) and (gap or lone_number(first))
        )
        if is_worded:
            return first, second
        if not (lone_number(first) or lone_number(second)) or not _agree(first, second):
            return None
        self.doubts |= set() if is_result else {Doubt.ASIDE}
        return (first, second) if is_result or Doubt.ASIDE in self._other_way else None

    def _expression(self, text: str) -> Expr:
        parser = Parser(text, self._vocabulary, self._other_way)
        expr = parser.parse()
        self.doubts |= parser.doubts
        return expr


def _are_rivals(earlier: Chain, later: Chain) -> bool:
    """Two bare numbers on lines of their own."""
    members = {*earlier, *later}
    return len(earlier) == len(later) == 1 and len(members) == 2 and all(map(lone_number, members))


def _looks_like_a_result(expr: Expr) -> bool:
    digits = lone_number(expr)
    is_percentage = isinstance(expr, Apply) and expr.op == "percent"
    return digits is not None and (is_percentage or written_digits(digits) >= 3)


def _agree(first: Expr, second: Expr) -> bool:
    try:
        pairs = ((first, second), (second, first))
        return first != second and any(merely_rounds(*pair, Calculator()) for pair in pairs)
    except Unreadable:
        return False
