"""The things in a line that could be its answer: numbers, formulas, or options."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from exercises.listening.spoken import numbers_in_words, with_operators
from grader import Kind
from grader.kinds.choice import Candidate
from grader.kinds.structures.interval import IntervalKind
from grader.maths.tree import Expr
from grader.notation.calls import Parser
from grader.notation.spans import maths_spans
from grader.notation.symbols import fold
from grader.notation.tokens import DECIMAL, Vocabulary
from grader.text.patterns import regex

_ORDINALS = [
    r"first|1st|첫 ?번?째?|처음",
    r"second|2nd|두 ?번째|둘째",
    r"third|3rd|세 ?번째|셋째",
    r"fourth|4th|네 ?번째|넷째",
    r"fifth|5th|다섯 ?번?째",
]
_EVERYDAY = frozenset(
    "that this these those they them their there with from have been were every only very once"
    " while when what which most more some than then ones 문제 때문 것은 것이 있어 아주".split()
)
_CIRCLED = {ord(circled): f" {n}번 " for n, circled in enumerate("①②③④⑤⑥⑦⑧⑨", 1)}
_LISTED = regex(r"(?i)(?:[\s,&+/]|and|plus|the|번|이?랑|[과와]|하고|그리고)*")
_ALL_BUT = regex(
    r"(?i)\b(?:all|every\w*)(?: \w+){0,2},? (?:but|except(?: for)?|apart from|other than|besides)"
    r"(?: the| options?| numbers?)? $"
)
_BUT_ALL = regex(
    r"번?[만을를은는]? ?(?:빼고|제외하고|제외한|말고|외에)는? ?(?:나머지|전부|모두|다(?![른시]))"
)
_END = rf"(-?{DECIMAL}(?:/\d+)?)(?: ?(?!to|and)[a-z]{{1,3}}\b|[a-z]{{1,3}})?"
_RANGE = regex(
    rf"(?i)(?<![\w.])(?:between {_END} and|(?:from )?{_END} ?(?:to|부터|에서|이상|(초과)),?) ?"
    rf"{_END}(?: ?(?:까지|사이|이하|(미만)))?"
)


class Mention(Struct, frozen=True):
    start: int
    end: int
    typed: str
    """As it would be typed on its own."""
    expr: Expr | None = None
    is_in_words: bool = False
    is_whole: bool = True


def prepared(line: str) -> str:
    """The text that mentions have their places in."""
    return with_operators(fold(line.translate(_CIRCLED)))


def maths_mentions(text: str, vocabulary: Vocabulary) -> list[Mention]:
    found = [
        Mention(start, end, digits, Parser(digits, vocabulary).parse(), is_in_words=True)
        for start, end, digits in numbers_in_words(text)
    ]
    found += (
        Mention(span.start, span.end, text[span.start : span.end], span.expr, False, span.is_whole)
        for span in maths_spans(text, vocabulary)
    )
    return _longest_first(found)


def member_mentions(text: str, kind: Kind) -> list[Mention]:
    """Each is a whole set, tuple, matrix, interval or equation."""
    found = [Mention(start, end, text[start:end]) for start, end in kind.answers_in(text)]
    if isinstance(kind, IntervalKind):
        found += map(_as_an_interval, _RANGE.finditer(text))
    return _longest_first(found)


def _as_an_interval(said: re.Match[str]) -> Mention:
    """`from 3 to 7` is `[3, 7]`, and `3 초과 7 이하` is `(3, 7]`."""
    between, start, is_above, end, is_below = said.groups()
    typed = f"{'(' if is_above else '['}{between or start}, {end}{')' if is_below else ']'}"
    return Mention(*said.span(), typed, is_in_words=True)


def option_mentions(text: str, options: Sequence[Candidate]) -> list[Mention]:
    return _longest_first(every_option_mention(text, options))


def every_option_mention(text: str, options: Sequence[Candidate]) -> list[Mention]:
    """By a label, a telling word of it, its number or its place. They may overlap."""
    return [
        Mention(*match.span(), str(place), is_in_words=not match[0].isdecimal())
        for place, option in enumerate(options, 1)
        for pattern in _ways_to_name(option, place, options)
        for match in re.finditer(pattern, text, re.IGNORECASE)
    ]


def as_lists(text: str, mentions: Sequence[Mention], count: int) -> list[Mention]:
    """Where several of so many options are wanted, `1, 3 and 5` is one answer."""
    lists: list[Mention] = []
    for mention in mentions:
        if lists and _LISTED.fullmatch(text, lists[-1].end, mention.start):
            places = ", ".join(sorted({*lists[-1].typed.split(", "), mention.typed}))
            lists[-1] = structs.replace(lists[-1], end=mention.end, typed=places)
        else:
            lists.append(mention)
    return [_or_the_rest(text, listed, count) for listed in lists]


def _or_the_rest(text: str, listed: Mention, count: int) -> Mention:
    """`all but 2 and 4` names the others."""
    before, after = _ALL_BUT.search(text, 0, listed.start), _BUT_ALL.match(text, listed.end)
    if not (before or after):
        return listed
    rest = (str(n) for n in range(1, count + 1) if str(n) not in listed.typed.split(", "))
    start, end = before.start() if before else listed.start, after.end() if after else listed.end
    return Mention(start, end, ", ".join(rest), is_in_words=True)


def words_pattern(words: str) -> str:
    """Korean may go on with any ending, and is typed with or without its spaces."""
    body = " ?".join(map(re.escape, words.split()))
    if words[-1].isascii() or words[0].isascii():
        return rf"(?<![a-z\d.^]){body}(?![a-z\d']|\.\d)"
    return body if len(words) > 1 else rf"(?<![가-힣]){body}"


def _ways_to_name(option: Candidate, place: int, options: Sequence[Candidate]) -> Iterator[str]:
    others = " ".join(word for other in options if other is not option for word in other.words)
    for label in filter(None, (fold(words).strip(" .") for words in option.words)):
        yield words_pattern(label)
        stems = (
            word if word.isascii() else word[:2]
            for word in re.findall(r"[a-zA-Z]{4,}|[가-힣]{2,}", label)
        )
        telling = (
            s for s in stems if s.lower() not in _EVERYDAY and s.lower() not in others.lower()
        )
        # "spreads" is also "spreading".
        yield from (rf"\b{s[: max(len(s) - 2, 4)]}[a-z]*" if s.isascii() else s for s in telling)
        figures = (n for n in re.findall(DECIMAL, label) if float(n) > len(options) or "." in n)
        yield from (
            words_pattern(n) + "%?" for n in figures if not re.search(words_pattern(n), others)
        )
    yield rf"(?<![\d.^/]){place}(?![\d%^/]|\.\d)"
    yield from (rf"(?<![a-z])(?:{ordinal})" for ordinal in _ORDINALS[place - 1 : place])
    if place == len(options):
        yield r"\blast\b|마지막"
    if len(options) == 3 and place == 2:
        yield r"\bmiddle\b|가운데|중간"


def _longest_first(found: list[Mention]) -> list[Mention]:
    """In the order of the text. Of two that overlap, the longer stands."""
    kept: list[Mention] = []
    taken: set[int] = set()
    for mention in sorted(found, key=lambda mention: mention.start - mention.end):
        if taken.isdisjoint(places := range(mention.start, mention.end)):
            kept.append(mention)
            taken.update(places)
    return sorted(kept, key=lambda mention: mention.start)
