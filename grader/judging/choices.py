"""Reads a choice, given by its number or in the student's own words."""

import re
from collections.abc import Sequence

from grader.errors import Unreadable, say
from grader.judging.question import Option, Question
from grader.notation.reader import require_short
from grader.notation.symbols import fold
from grader.notation.words import is_no_answer

_NUMBERED = re.compile(r"\(?(\d{1,2})\)?(?: ?번)?(?:이요|요|이에요|입니다)?[.!]?")
_LISTING = re.compile(r"[\d\s,;()]|and|[번과와]|이?랑|하고|그리고|이?요|입니다|이에요")
_CIRCLED = {ord(circled): f" {n}" for n, circled in enumerate("①②③④⑤⑥⑦⑧⑨", 1)}
_DENIED_BEFORE = re.compile(
    r"(?:\bnot|n't|\bnever|rather than|instead of|(?:^| )[안못])(?: \w{1,4})? ?$"
)
_DENIED_AFTER = re.compile(r"[이가은는]? ?(?:아니|아닌|아닙|아님|말고|보다)|\w{0,2}지 ?(?:않|못)")


def read_choice(text: str, question: Question) -> list[Option]:
    """The options that the text picks. There are none if it gives no answer."""
    require_short(text)
    return (_several if question.several else _one)(_plain(text), question.options)


def numbers_of(picked: Sequence[Option], question: Question) -> str:
    return ", ".join(str(question.options.index(option) + 1) for option in picked)


def _one(text: str, options: Sequence[Option]) -> list[Option]:
    if (numbered := _NUMBERED.fullmatch(text)) and 1 <= int(numbered[1]) <= len(options):
        return [options[int(numbered[1]) - 1]]
    labelled = [option for option in options if text in map(_plain, option.words)]
    if len(labelled) == 1:
        return labelled
    if is_no_answer(text):
        return []
    named = _named(text, options)
    if len(named) != 1:
        raise Unreadable(say("pick-one", count=len(options)))
    return named


def _several(text: str, options: Sequence[Option]) -> list[Option]:
    if is_no_answer(text):
        return []
    numbers = re.findall(r"\d+", text)
    # 135 lists three options, unless the options are themselves numbers.
    is_worded = all(re.search(r"[^\W\d]{2}", "".join(option.words)) for option in options)
    if len(numbers) == 1 and len(options) < 10 and is_worded:
        numbers = list(numbers[0])
    places = sorted({int(number) - 1 for number in numbers})
    if not places or places[0] < 0 or places[-1] >= len(options) or _LISTING.sub("", text):
        raise Unreadable(say("pick-several", count=len(options)))
    return [options[place] for place in places]


def _plain(text: str) -> str:
    return fold(text.translate(_CIRCLED)).casefold().strip(" .!")


def _named(text: str, options: Sequence[Option]) -> list[Option]:
    """The options that the text names and does not deny: 절반이 아니라 제곱이에요."""
    meanings = {_plain(word): option for option in options for word in option.words}
    longest_first = sorted(filter(None, meanings), key=len, reverse=True)
    if not longest_first:
        return []
    words = "|".join(
        rf"(?<![\w.^]){re.escape(word)}" + (r"(?![a-z\d']|\.\d)" if len(word) > 1 else r"(?!\w)")
        for word in longest_first
    )
    named = {
        meanings[found[0]]
        for found in re.finditer(words, text)
        if not _DENIED_BEFORE.search(text, 0, found.start())
        and not _DENIED_AFTER.match(text, found.end())
    }
    return list(named)
