"""Which term a line asks about."""

import difflib
import re
from collections.abc import Iterator, Sequence

from exercises.listening.mentions import words_pattern
from exercises.model import Term
from grader.text.patterns import regex

_FRAME = regex(
    r"(?<!the )(?<!a )(?<!is )(?<!whats )(?<!what's )(?<!does )(?<!group )(?<!define )(?<!^)"
    r"\bmeans?\b(?! is| reward)|\b(?:an?|for|some) example\b|\bsum (?:it )?up\b"
)
_POINTS_BACK = regex(
    r"""["'”’]? ?(?:\?|$|mean|stands?|again|exactly|[,-]? ?wh?at|이?란|이?라는|이?라고"""
    r"|[이가은는의]? ?(?:뭐|뭔|무엇|무슨|머|모에|뜻|의미|정의|개념|정체|기호|설명))"
)
_POINTS_ON = regex(
    r"(?:wh?at(?:'?s| is| are| does| do)|by|define|explain|word|term|symbol|letter|(?:meaning|"
    r"definition|idea) of|did|done|learne?[dt]|taught|forgot(?:ten)?)"
    r"(?: an?| the| this| that)? ['\"“]?$"
)
_ALIKE = 0.82
_SHORTEST_MISSPELT = 5


def term_in(line: str, terms: Sequence[Term]) -> Term | None:
    """The one that the words about it point at, or else the longest. Earlier terms come first."""
    text = _FRAME.sub(lambda frame: "_" * len(frame[0]), _lowered(" ".join(line.split())))
    found = list(_named(text, terms)) or list(_misspelt(text, terms))
    outermost = [
        (start, end, term)
        for start, end, term in found
        if not any(a <= start and end <= b and b - a > end - start for a, b, _ in found)
    ]

    def weight(naming: tuple[int, int, Term]) -> tuple[int, int]:
        start, end, _ = naming
        pointers = (_POINTS_ON.search(text, 0, start), _POINTS_BACK.match(text, end))
        return sum(map(bool, pointers)), len(text[start:end].encode())

    return max(outermost, key=weight)[2] if outermost else None


def _lowered(text: str) -> str:
    """Σ is not a capital σ."""
    return "Σ".join(piece.lower() for piece in text.split("Σ"))


def _named(text: str, terms: Sequence[Term]) -> Iterator[tuple[int, int, Term]]:
    squeezed = text.replace(" ", "")
    for term in terms:
        for word in map(_lowered, term.words):
            if word.replace(" ", "") in squeezed:
                yield from ((*at.span(), term) for at in re.finditer(_pattern(word), text))


def _pattern(word: str) -> str:
    if not word[0].isalnum():
        return re.escape(word)
    if word.isascii() and len(word) > 2:
        return f"{words_pattern(word)}|{words_pattern(word + 's')}"
    return words_pattern(word if word.isascii() else " ".join(word.replace(" ", "")))


def _misspelt(text: str, terms: Sequence[Term]) -> Iterator[tuple[int, int, Term]]:
    known = {word.lower(): term for term in reversed(terms) for word in term.words}
    for word in re.finditer(f"[a-z]{{{_SHORTEST_MISSPELT},}}", text[:300]):
        for close in difflib.get_close_matches(word[0], known, n=1, cutoff=_ALIKE):
            yield *word.span(), known[close]
