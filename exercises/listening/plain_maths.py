"""Whether a line is all maths, with no words of the student's own."""

import re

from grader.maths.functions import SPELLINGS
from grader.maths.limits import MAX_LENGTH
from grader.notation.symbols import fold
from grader.text.patterns import regex

_FREE_WORD = regex(r"[가-힣]|(?<![\w\\)^*/+-])[a-zA-Z']{2,}(?![\w(^*/+{])")


def is_plainly_maths(text: str) -> bool:
    """`1-(0.9` and `sqr(2)` deserve a parser's complaint. `what is a signal?` does not."""
    words = (word[0].lower() for word in _FREE_WORD.finditer(fold(text[:MAX_LENGTH])))
    has_maths = re.search(r"[\d(+*/^=√]|^\W*[a-zA-Zα-ω]\W*$", text)
    return bool(has_maths) and all(word in SPELLINGS or word in {"mu", "sigma"} for word in words)


def is_one_expression(text: str) -> bool:
    """With no comparison and no lone letter, it cannot be a step either."""
    return is_plainly_maths(text) and not re.search(r"[<>≤≥=]|\b[a-zA-Z]\b", text)
