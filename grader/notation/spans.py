"""The stretches of maths in a sentence."""

import re
from collections.abc import Iterator

from grader.errors import Unreadable
from grader.maths.functions import SPELLINGS
from grader.maths.tree import Expr
from grader.notation.calls import Parser
from grader.notation.symbols import fold
from grader.notation.tokens import Vocabulary

_BREAK = re.compile(r"(?P<word>\\?[a-zA-Z]+)|[.,!](?= |$)|[^\da-zA-Z\\+\-*/^()\[\]{}|!%.,_⌊⌋⌈⌉° ]")


def expressions_in(sentence: str, vocabulary: Vocabulary) -> Iterator[Expr]:
    """`Work out 2*17, please` holds one."""
    text, start = fold(sentence) + "\n", 0
    for mark in _BREAK.finditer(text):
        is_inside = text.count("(", start, mark.start()) > text.count(")", start, mark.start())
        if _is_maths(mark["word"], vocabulary) or (is_inside and mark[0] == ","):
            continue
        stretch, start = text[start : mark.start()].strip(), mark.end()
        try:
            yield Parser(stretch, vocabulary).parse()
        except Unreadable:
            continue


def _is_maths(word: str | None, vocabulary: Vocabulary) -> bool:
    known = (
        token in vocabulary.variables or token.lower() in SPELLINGS or token in {"C", "P", "sum"}
        for token in vocabulary.tokens(word or "")
    )
    return bool(word) and all(known)
