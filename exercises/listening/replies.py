"""Replies to the teacher's own questions. No mark hangs on them, so they are read generously."""

import re

from exercises.listening.features import StudentLine
from exercises.listening.mentions import every_option_mention, option_mentions
from grader.kinds.choice import ChoiceKind
from grader.text.patterns import regex

_YES = regex(
    r"(?:y|ye+s+|ye[ap]h?|yup|ya|sure|right|correct|true|exactly|of course|definitely|indeed"
    r"|ok(?:ay)?|i think so|i guess|probably|that'?s (?:it|right)|it (?:is|does|has|can)"
    r"|they (?:are|do))\b"
    r"|(?:네+|넵|넹|예|응+|어|ㅇㅇ|ㅇ|ㅇㅋ)(?![가-힣]| ?[명개번])"
    r"|맞(?!히|힌|힐|혔)|그래(?!서|도)|그렇|그럼요|당연|물론|그런 ?[것거]"
)
_NO = regex(
    r"(?:n|no+|nope|nah|not|false|never)\b(?! idea| clue| sure)"
    r"|(?:it|they|i) \w+(?:n'?t| not)\b(?! know| under| get)"
    r"|아니|아뇨|아닙|아냐|아닌 ?[것거]|ㄴㄴ|노노"
)
_NEGATED = regex(
    r"\b(?:not|no|never|cannot|cant|dont|doesnt|isnt|nobody)\b|n't\b"
    r"|않|없|못|(?:^| )안 ?[가-힣]"
)
_FILLER = regex(r"(?:\W|(?:um+|uh+|hm+|oh|ah|well|i mean)\b|[음아흠엇](?![가-힣]))*")
_DENIED_BEFORE = regex(
    r"(?:\bnot|n't|\bnever|\bno|rather than|instead of|(?:^| )[안못])(?: \w{1,4})? ?$"
)
_DENIED_AFTER = regex(
    r"[이가은는]? ?(?:아니(?!에요\?|야\?|었)|아닌(?!가|지)|아닙|아님(?!\?)|말고|보다)"
    r"|\w{0,2}지 ?(?:않(?!나|을까)|못)"
)
_SEVERAL = regex(
    r"(?i)(?:(?:i think|maybe|is it|it'?s|they(?: a|')re|답은|그럼|그냥|아마) )*"
    r"(?:(?P<two>both|둘 ?다|두 ?[개가]지? ?(?:다|모두))"
    r"|(?P<three>all three|(?:셋|세 ?개) ?다)|(?P<four>all four|(?:넷|네 ?개) ?다)"
    r"|(?P<all>all|every(?:thing| one)|(?:전부|모두)(?: ?다)?|다)"
    r"|neither|none|둘 ?다 ?아[니닌님][가-힣]*)"
    r"(?: of (?:them|these|those|the above))?(?: are (?:true|right|correct)|,? i think)?"
    r"(?: ?(?:맞[아죠]|맞습니다|[맞인]는? ?[것거] ?같아|아닌가|입니다|[이예]))?요?[.!?~ ]*"
)
_HOW_MANY = {"two": 2, "three": 3, "four": 4}


def says_yes(text: str) -> bool | None:
    """By how the line opens. None if it opens with neither."""
    opening = _FILLER.sub("", text.lower().replace("’", "'"), count=1)
    if _NO.match(opening):
        return False
    return True if _YES.match(opening) else None


def says_none(text: str) -> bool:
    return (
        re.match(r"(?i)\W*(?:none|nothing|nobody|no one|never|(?:하나도 |아무도 )?없)", text)
        is not None
    )


def speaks_of_several(text: str) -> bool:
    """The whole line is `both`, `all of them` or `neither`."""
    return bool(_SEVERAL.fullmatch(text.strip()))


def names_every_option(text: str, kind: ChoiceKind) -> list[int]:
    """Their places, where all may be chosen. Among three options, `both` does not say which."""
    said, count = _SEVERAL.fullmatch(text.strip()), len(kind.options)
    is_all = said and (said["all"] or _HOW_MANY.get(said.lastgroup or "") == count)
    return [*range(1, count + 1)] if is_all and kind.picks_several else []


def options_named(line: StudentLine, kind: ChoiceKind) -> list[int]:
    """Those that the line names and does not deny: 절반이 아니라 제곱이에요."""
    text, is_yes_no = line.text.lower(), [option.id for option in kind.options] == ["yes", "no"]
    if is_yes_no and (is_yes := says_yes(text)) is not None:
        return [1 if is_yes else 2]
    # "All the same" may name both "all right" and "all wrong".
    spans = {(m.start, m.end) for m in option_mentions(text, kind.options) if m.is_in_words}
    named = {
        int(mention.typed)
        for mention in every_option_mention(text, kind.options)
        if (mention.start, mention.end) in spans
        and not _DENIED_BEFORE.search(text, 0, mention.start)
        and not _DENIED_AFTER.match(text, mention.end)
    }
    if not named and is_yes_no and _NEGATED.search(text):
        return [2]
    return sorted(named) or names_every_option(text, kind)
