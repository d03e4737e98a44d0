"""Whether a mention is all of a value that is meant, or only a part of something else."""

from itertools import pairwise

from exercises.listening.features import StudentLine
from exercises.listening.mentions import Mention
from grader.text.patterns import regex

# What stands next to these is only part of the value that is meant.
_OPERATES_BEFORE = regex(
    r"(?i)(?:\b(?:half|square|root|log|inverse|reciprocal|opposite|complement) of|twice|double"
    r"|divide|multiply)"
    r"(?: the)? $"
)
_OPERATES_AFTER = regex(
    r"(?i) ?(?:의 ?(?:절반|역수|반대|[두세\d] ?배)|cubed|to the|factorial"
    r"|(?:over|minus|plus|times|divided by) (?:that|it|this|the)\b"
    r"|[을를] ?[\d./]+으?로 ?나[누눠]|[+*/^] ?[a-z]\b|- [b-hj-z]\b)"
)
_NAMES_SOMETHING_ELSE = regex(
    r"(?i) ?(?:학년|학기|교시|주차|단원|페이지|번 문제|[ap]m\b|o'clock|-?years?[- ]old)"
)
_OR = r"or|vs\.?|~|또는|혹은|아니면|이?나|인가요?|일까요?"
_IN_A_LIST = regex(rf"(?i)(?:[개명번배])?(?:[\s,;?]|maybe|perhaps|is it|even|(?P<or>{_OR}))*")


def stands_alone(line: StudentLine, mention: Mention) -> bool:
    """Not the 0.43 in `half of 0.43`, the 1 in `1학년`, or a bare `half`, which is seldom of 1."""
    is_operand = _OPERATES_BEFORE.search(line.text, 0, mention.start) or _OPERATES_AFTER.match(
        line.text, mention.end
    )
    is_a_relation = line.text[mention.start : mention.end].lower() in {"half", "절반"}
    is_a_label = _NAMES_SOMETHING_ELSE.match(line.text, mention.end)
    is_something_else = is_operand or is_a_relation or is_a_label
    return mention.is_whole and not is_something_else and not _is_listed(line, mention)


def _is_listed(line: StudentLine, mention: Mention) -> bool:
    """`0.785 or 0.815`, and `20, 21, 22`. In `22, 21 is too few` there is no list."""
    mentions = line.mentions
    gaps = [_IN_A_LIST.fullmatch(line.text, a.end, b.start) for a, b in pairwise(mentions)]
    first = last = mentions.index(mention)
    while first > 0 and gaps[first - 1]:
        first -= 1
    while last < len(gaps) and gaps[last]:
        last += 1
    has_an_or = any(gap and gap["or"] for gap in gaps[first:last])
    return len({*line.meanings[first : last + 1]}) > (1 if has_an_or else 2)
