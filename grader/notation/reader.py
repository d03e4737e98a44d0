"""Reads a whole answer, or none of it, and gives each way that it can be read."""

import itertools
import re

from msgspec import Struct

from grader.errors import BadInput, PastLimit, Unreadable, say
from grader.maths.digits import lone_number
from grader.maths.limits import MAX_LENGTH, MAX_WORKING
from grader.maths.printing import pretty
from grader.maths.tree import Expr
from grader.notation.calls import Parser
from grader.notation.cursor import as_typed
from grader.notation.grammar import Doubt
from grader.notation.members import Chain, MemberReader, in_any_letters
from grader.notation.outline import Statement, outline
from grader.notation.symbols import fold
from grader.notation.tokens import DECIMAL, Vocabulary, number
from grader.notation.words import is_lower_bound, is_no_answer, objection
from grader.text.patterns import regex

_LONE_NUMBER = regex(DECIMAL).fullmatch
_USUAL: frozenset[Doubt] = frozenset()


class Reading(Struct, frozen=True, gc=False):
    chain: Chain
    """The last member is the answer."""
    reasons: tuple[Chain, ...] = ()
    """The lines of working before it."""
    other_way: frozenset[Doubt] = _USUAL
    is_lower_bound: bool = False
    """It says "at least" so much."""

    def __str__(self) -> str:
        return " → ".join(" = ".join(map(pretty, chain)) for chain in (*self.reasons, self.chain))


def read(text: str, vocabulary: Vocabulary) -> list[Reading]:
    """The usual reading first, then any others. There are none if no answer is given."""
    require_short(text)
    if _LONE_NUMBER(text):
        return [Reading((number(text),))]
    # A spreadsheet guards text that starts with a sign by putting an apostrophe before it.
    typed, text = text, fold(text).removeprefix("'")
    usual = _Reader(vocabulary, _USUAL)
    try:
        reading = usual.reading(text)
    except Unreadable as error:
        raise as_typed(error, typed) from None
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
    """Reads one text in one way, and notes where there was another."""

    def __init__(self, vocabulary: Vocabulary, other_way: frozenset[Doubt]) -> None:
        self._vocabulary, self._other_way = vocabulary, other_way
        self._member = MemberReader(vocabulary, other_way)
        self.doubts = self._member.doubts

    def reading(self, text: str) -> Reading | None:
        """As bare maths if it is that, and otherwise as working with words around it."""
        try:
            return Reading(self._member.bare(text), (), self._other_way)
        except PastLimit:
            raise
        except Unreadable:
            if is_no_answer(text):
                return None
        try:
            return self._working(outline(text))
        except Unreadable as error:
            if not isinstance(error, PastLimit) and (reason := objection(text)):
                raise Unreadable(say(reason)) from None
            raise

    def _working(self, statements: list[Statement]) -> Reading:
        if not statements:
            raise Unreadable(say("no-value-given"))
        if sum(len(statement.members) for statement in statements) > MAX_WORKING:
            raise PastLimit(say("too-many-steps", steps=MAX_WORKING))
        *lead_up, last = statements
        stated = [*(s for s in lead_up if not _only_compares(s)), last]
        *reasons, chain = _joined([*map(self._line, stated)])
        return Reading(chain, tuple(reasons), self._other_way, is_lower_bound(last.text))

    def _line(self, statement: Statement) -> "_Line":
        members = self._member.without_labels(statement.members)
        if statement.has_bound and len(members) > 1:
            raise Unreadable(say("bound"))
        chain = tuple(expr for member in members for expr in self._member.worded(member))
        return _Line(statement, statement.members[: -len(members)], chain)


class _Line(Struct):
    statement: Statement
    label: list[str]
    chain: Chain


def _only_compares(statement: Statement) -> bool:
    """The first statement of `G > 21.85, so G = 22` gives a reason, and no value."""
    sides = re.split("[<>]=?|[≤≥]", statement.text)
    return len(sides) > 1 and all(in_any_letters(m) for side in sides for m in side.split("="))


def _joined(lines: list[_Line]) -> list[Chain]:
    """A line with no equals sign runs on into the next: `1 - 0.9^16 ⏎ 0.815`."""
    chains = [lines[0].chain]
    for before, line in itertools.pairwise(lines):
        if _are_rivals(chains[-1], line.chain) and not _are_about_different_things(before, line):
            raise Unreadable(say("two-answers-in-words"))
        runs_on = len(before.statement.members) == 1
        chains.append(chains.pop() + line.chain if runs_on else line.chain)
    return chains


def _are_rivals(earlier: Chain, later: Chain) -> bool:
    """Two bare numbers on lines of their own: `0.785 ⏎ 0.815`."""
    members = {*earlier, *later}
    return len(earlier) == len(later) == 1 and len(members) == 2 and all(map(lone_number, members))


def _are_about_different_things(before: _Line, line: _Line) -> bool:
    """`21.85, so 22`, or `p = 0.9; G = 16`."""
    return line.statement.is_deduced or bool(before.label and line.label not in ([], before.label))
