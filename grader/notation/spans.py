"""The stretches of maths in a sentence."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from grader.errors import Unreadable
from grader.maths.functions import SPELLINGS
from grader.maths.tree import Expr
from grader.notation.calls import Parser
from grader.notation.signatures import called_name
from grader.notation.symbols import fold
from grader.notation.tokens import DECIMAL, Vocabulary
from grader.text.patterns import regex

_GAP = "\0"
_WORD = regex(r"\\?[a-zA-Z]+(?:'[a-z]+)?")
_BETWEEN_NUMBERS = regex(r"(?<=[\d)])(?:e-?\d|[CP]\d| ?x ?[\d(.])|(?<=[\d)] )x [\d(.]")
_APPLIED = regex(r" ?[({]|[_^\d]")
_APPLIED_BARE = regex(r"(?:\\\w+|sqrt|ln|log) \S|(?:sin|cos|tan) [a-z]\b|\\?pi\b|e\^")
_PUNCTUATION = regex(
    r"(?<=[\d%]) (?=[\d.]|\([^a-zA-Z()]*(?:\)(?![-+*/^(])|\0))|\.(?!\d)|(?<=\.)\.|!(?![/*()\d])"
    r"|(?<!\d),|,(?!\d)|(?<=[\w)]) (?=[a-zA-Z]\d? ?=)"
)
_STRETCH = regex(r"[\da-zA-Z\\+\-*/^()\[\]{}|!%.,_⌊⌋⌈⌉° ]+")
_LOOSE_START = regex(r"(?:[ *^/)\]}%!,_]|[-+](?= [\d.]|$|[-+]))*")
_LOOSE_END = regex(r"[-+ *^/(\[{,_]*$")
_CALL = regex(r"(?<=[a-zA-Z])\((?:[^()]|\([^()]*\))*\)")


class Span(Struct, frozen=True):
    start: int
    end: int
    expr: Expr
    is_whole: bool = True
    """False for a number that was picked out of maths that cannot be read."""


@lru_cache(maxsize=4096)
def expressions_in(sentence: str, vocabulary: Vocabulary) -> tuple[Expr, ...]:
    """`Work out 2*17, please` holds one."""
    return tuple(span.expr for span in maths_spans(fold(sentence), vocabulary))


def maths_spans(text: str, vocabulary: Vocabulary) -> Iterator[Span]:
    """In folded text. An equals sign or any other relation ends a span."""
    masked = _WORD.sub(lambda word: word[0] if _is_maths(word, vocabulary) else _blank(word), text)
    in_calls = {at for call in _CALL.finditer(masked) for at in range(*call.span())}
    masked = _PUNCTUATION.sub(lambda mark: mark[0] if mark.start() in in_calls else _GAP, masked)
    for stretch in _STRETCH.finditer(masked):
        yield from _read(text, *stretch.span(), vocabulary)


def _blank(word: re.Match[str]) -> str:
    return _GAP * len(word[0])


def _is_maths(word: re.Match[str], vocabulary: Vocabulary) -> bool:
    """`sum` and `sign` are words too, so a function counts only where it is applied."""
    text, start = word.string, word.start()
    if _BETWEEN_NUMBERS.match(text, start):
        return True
    if text.startswith("(", word.end()) and called_name(word[0], by_author=False):
        return True
    is_of_variables, is_of_functions = _make_up_of(word[0], vocabulary)
    return is_of_variables or (
        is_of_functions
        and bool(_APPLIED.match(text, word.end()) or _APPLIED_BARE.match(text, start))
    )


@lru_cache(maxsize=4096)
def _make_up_of(word: str, vocabulary: Vocabulary) -> tuple[bool, bool]:
    """Whether it is all variables, as `pq` is, and whether all the rest are functions: `sinx`."""
    rest = [token for token in vocabulary.tokens(word) if token not in vocabulary.names]
    return not rest, all(t.lower() in SPELLINGS or t in {"C", "sum", "frac"} for t in rest)


def _read(text: str, start: int, end: int, vocabulary: Vocabulary) -> Iterator[Span]:
    start, end = _trimmed(text, start, end)
    if start >= end:
        return
    try:
        yield Span(start, end, Parser(text[start:end], vocabulary).parse())
    except Unreadable:
        if gap := re.search(r"(?<=[\w)%]) (?=[\w(])|,", text[start:end]):
            yield from _read(text, start, start + gap.start(), vocabulary)
            yield from _read(text, start + gap.end(), end, vocabulary)
            return
        for number in re.compile(DECIMAL).finditer(text, start, end):
            yield Span(*number.span(), Parser(number[0], vocabulary).parse(), is_whole=False)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    """Without a dash, or a bracket of the sentence's own, at either end."""
    while start < end:
        stretch = text[start:end]
        lead, tail = _LOOSE_START.match(stretch), _LOOSE_END.search(stretch)
        unclosed = stretch.count("(") - stretch.count(")")
        first = start + ((lead.end() if lead else 0) or (unclosed > 0 and stretch[0] == "("))
        last = end - ((len(tail[0]) if tail else 0) or (unclosed < 0 and stretch[-1] == ")"))
        if (first, last) == (start, end):
            break
        start, end = first, last
    return start, end
