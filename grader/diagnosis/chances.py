"""Knows a question for a chance, so that 1.14 can be called impossible with no range declared."""

import re

from grader.judging.rubric import AnswerKey
from grader.text.messages import LANGUAGES, Phrase

_ASKS_FOR_A_CHANCE = re.compile(
    r"\b(?:what is|what's|find|compute|calculate) the (?:probability|chance) (?:that|of)\b"
    r"|\bhow likely\b|확률(?:은\s*(?:\?|얼마|몇)|을\s*(?:구|계산)|이\s*얼마)",
    re.IGNORECASE,
)


def chance_range(prompt: Phrase, key: AnswerKey) -> tuple[int, int] | None:
    """None unless the key is a share, and has no unit such as %."""
    texts = [prompt.text(lang) for lang in LANGUAGES]
    is_a_share = key.value is not None and 0 < key.value < 1 and not getattr(key.kind, "unit", None)
    return (0, 1) if is_a_share and any(map(_ASKS_FOR_A_CHANCE.search, texts)) else None
