"""Finds a prompt that asks for a percentage, an angle or money, and names no `unit`."""

import re
from collections.abc import Iterator

from flint import fmpq

from exercises.faults import Fault
from exercises.lint import say
from exercises.posed import PosedPart
from grader.kinds.value import ValueKind
from grader.maths.tree import Apply, walk, whole
from grader.text.messages import LANGUAGES

_FIND = r"\b(?:what(?:'s| is| was| will)|find|give|calculate|work out) (?:\w+ ){1,3}"
_ASKS_FOR_PERCENT = (
    rf"(?:\b(?:what|how many|as a|in) |{_FIND})(?:per ?cent(?:age)?\b|%)"
    r"|몇 ?(?:%|퍼센트|프로)|(?:백분율|퍼센트|%)(?:로|은|는|을|를) ?(?:얼마|구|나타|답|적|쓰)"
)
_ASKS_FOR_DEGREES = (
    r"\b(?:how many|in) degrees\b(?! of freedom)|몇 ?(?:도(?![가-힣])|도[일인예입]|°)"
)
_ASKS_FOR_ANGLE = rf"(?:\bwhat |{_FIND})angle\b|(?:각의 크기|각도)[은는을를]"
_SHOWS_DEGREES = r"°(?![CF])|\d ?(?:degrees|도)"
_ASKS_FOR_MONEY = (
    rf"{_FIND}(?:price|cost|balance|amount|profit|fee|fare|bill|payment|interest(?! rate))\b"
    r"|\bhow much (?:money|interest|is|are|do|does|did|will|would|must)\b|\bwhat [\w ]+ cost\b"
    r"|(?:금액|가격|요금|비용|합계|이자|잔액|이익|돈)[은는을를] ?(?:모두 )?(?:얼마|구)"
)
_CURRENCIES = {
    "€": "euros?|EUR|유로",
    "$": "dollars?|USD|달러",
    "£": "GBP",
    "¥": "yen|JPY|엔",
    "원": "won|KRW|원",
}
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")


def missing_unit(field: str, parts: list[PosedPart]) -> Iterator[Fault]:
    first = parts[0]
    if not isinstance(first.kind, ValueKind) or first.kind.unit:
        return
    for lang in LANGUAGES:
        prompt, story = first.prompt.text(lang), first.variant.story
        unit = _unit_asked(_question_in(prompt), f"{story.text(lang) if story else ''} {prompt}")
        if unit and (unit != "%" or any(map(_is_in_percent, parts))):
            yield Fault(f"{field}.unit", say("no-unit", unit=unit))


def _question_in(prompt: str) -> str:
    """From the first sentence that asks, or else the last two: a task, and perhaps its form."""
    sentences = _SENTENCE_END.split(prompt)
    start = next((n for n, sentence in enumerate(sentences) if sentence.endswith("?")), -2)
    return " ".join(sentences[start:])


def _unit_asked(question: str, context: str) -> str | None:
    """It is named, as in "How many degrees?", or shown, as in "It was €8. What is the price?"."""
    if _has(_ASKS_FOR_PERCENT, question):
        return "%"
    if _has(_ASKS_FOR_DEGREES, question):
        return "°"
    if _has(_ASKS_FOR_ANGLE, question) and not _has("radian|라디안", question):
        return "°" if _has(_SHOWS_DEGREES, context) else None
    for sign, names in _CURRENCIES.items():
        is_named = _has(rf"\b(?:how many|in) (?:{names})\b|몇 ?(?:{names})", question)
        is_shown = _has(
            rf"{re.escape(sign)} ?\d|\d ?[천만]? ?(?:{re.escape(sign)}|{names})", context
        )
        if is_named or (is_shown and _has(_ASKS_FOR_MONEY, question)):
            return sign
    return None


def _has(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.IGNORECASE) is not None


def _is_in_percent(part: PosedPart) -> bool:
    """The key 0.3 needs no unit, since `30%` is that already. The keys 30 and `100*x` do."""
    nodes = walk(part.key.working) if part.key.working else ()
    is_scaled = any(isinstance(n, Apply) and n.op == "mul" and whole(100) in n.args for n in nodes)
    return is_scaled or abs(part.key.value or fmpq(0)) > 1
