"""The stretches of a sentence that may be a whole set, tuple, matrix or interval."""

import re
from collections.abc import Iterator

from grader.text.patterns import regex

_MATHS = (
    r"(?:\\[a-zA-Z]+|sqrt|pi\b|inf(?:inity)?\b|ln\b|(?<![a-zA-Z'])[b-zA-HJ-Z](?![a-zA-Z'])"
    r"|\.(?=\d)|[-+*/^=<>≤≥≠±∓∞∅∪∩∈√π−()\[\]{}⟨⟩|_\d])"
)
_JOINT = r"(?: ?[,;] ?|,? (?:or|and) | ?(?:또는|그리고|이?랑|[과와]|하고) ?| )"
_LONE = regex(r"-?[\d./]+").fullmatch
_STRETCH = regex(rf"{_MATHS}(?:{_JOINT}?{_MATHS})*")


def stretches_in(sentence: str) -> Iterator[tuple[int, int]]:
    """`I wonder if x = 1 or x = 2, but` holds one."""
    found = _STRETCH.finditer(sentence)
    # A lone number in a sentence is more likely about the answer than all of it.
    return (
        stretch.span()
        for stretch in found
        if re.search(r"\d", stretch[0]) and not _LONE(stretch[0])
    )
