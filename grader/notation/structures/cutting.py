"""Cuts text at the signs that stand outside every bracket."""

import re

from grader.errors import PastLimit
from grader.maths.limits import MAX_STRUCTURE_DEPTH
from grader.notation.structures import say
from grader.text.patterns import regex

OPENING, CLOSING = "([{⟨", ")]}⟩"
COMMA = r",(?!(?<=\d,)0\d\d(?!\d))"
"""But not that of 1,000, since nobody writes a member as 000."""
LOOSE_COMMA = r"(?<!\d),|,(?!\d)"

_NAME = r"\\?[^\W\d_][\w']*+ ?(?:_?\{[\w, ]+\}|(?<=\d),\d)?(?:\^(?:\{ ?-?\w ?\}|\(-1\)|-?\w))?"
_NAME += r"(?:\^?\*)?"
_LABEL = regex(
    rf"(?:\\(?:vec|bar|overrightarrow) ?\{{?)?({_NAME})\}}?(?:\([\w, ]+\))? ?(?:=+|∈|≈) *"
    rf"|[(\[⟨]((?:{_NAME}, ?)+{_NAME})[)\]⟩] ?(?:=|∈|≈) *"
    r"|(?-i:(\(?[A-Z][A-Z'() ]*(?:[∪∩∖\\-][A-Z'() ]+)+))= *"
)


def _depths(text: str) -> list[int]:
    """A bracket itself counts as outside. Any bracket closes any other, as in (1, 2]."""
    depths, depth = [], 0
    for character in text:
        if character in CLOSING:
            depth -= 1
        depths.append(depth)
        if character in OPENING:
            depth += 1
    return depths


def cut(text: str, pattern: str) -> list[str]:
    """The pieces, and between each two the sign that parted them."""
    signs, pieces, start = [*re.finditer(pattern, text)], [], 0
    depths = _depths(text) if signs else []
    for sign in signs:
        if depths[sign.start()] <= 0:
            pieces += [text[start : sign.start()].strip(), sign[0]]
            start = sign.end()
    return [*pieces, text[start:].strip()]


def pieces_of(text: str, pattern: str) -> list[str]:
    return cut(text, pattern)[::2]


def inside(text: str, opening: str = OPENING) -> str | None:
    """What one bracket around the whole text holds. `(1)(2)` has none."""
    is_bracketed = len(text) > 1 and text[0] in opening and text[-1] in CLOSING
    depths = _depths(text) if is_bracketed else []
    return text[1:-1].strip() if depths and not depths[-1] and all(depths[1:-1]) else None


def last_bracket(text: str) -> int:
    """Where the bracket opens that the text ends with."""
    outside = [at for at, depth in enumerate(_depths(text)[:-1]) if depth <= 0]
    return outside[-1] if outside else 0


def labelled(text: str) -> tuple[str, str]:
    """`x_1 = 3` is `x1` and `3`, and `(x, y) = (1, 2)` is `x,y` and `(1, 2)`."""
    label = _LABEL.match(text)
    if not label or not text[label.end() :]:
        return "", text
    return re.sub(r"[\\_{}^* ]", "", label[1] or label[2] or label[3]), text[label.end() :]


def condition_of(text: str) -> str | None:
    """The `x > 2` of `{x | x > 2}`, and of `{x ∈ ℝ : x > 2}`."""
    builder = re.fullmatch(r"\\?\w+ ?(?:∈ ?[Rℜ] ?)?(?:[|:]|such that)(.+)", inside(text, "{") or "")
    return builder[1].strip() if builder and re.search("[=<>≤≥≠∈]", builder[1]) else None


def deeper(depth: int) -> int:
    if depth >= MAX_STRUCTURE_DEPTH:
        raise PastLimit(say("too-nested", levels=MAX_STRUCTURE_DEPTH))
    return depth + 1
