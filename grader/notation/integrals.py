"""What people write around an antiderivative: the integral before it, and its constant."""

import re
from collections.abc import Collection

from grader.notation.symbols import fold

USUAL_CONSTANT = "C"

_INTEGRAL = re.compile(r"(?:∫|\\int|\bint(?:egral)? ?\()[^=]*=")
_NOTE = re.compile(
    r"[,.;]? ?\(? ?(?:(?:where|with|for)(?: some| any| an?)? |단,? ?|여기서 )?(?:"
    r"(?<![a-z])[a-z](?:_?\{?\d\}?)? ?(?:"
    r"(?:[은는:] ?)(?:임의의 ?)?(?:적분 ?)?(?:상수|실수)[가-힣]{0,3}"
    r"|(?:is |being |[:=] ?| )(?:an? |the |any |some )?(?:arbitrary |real |integration )*"
    r"const(?:ant)?(?: of integration)?"
    r"|(?:∈|\\in|in) ?R)"
    r"|(?<=[a-z] )(?:arbitrary )?constant [a-z])"
    r"\.? ?\)?\.?$",
    re.IGNORECASE,
)
_IN_WORDS = re.compile(
    r"(?<=\+) ?\(?(?:(?:an? )?(?:arbitrary )?const(?:ant)?(?: of integration)?\b|(?:적분 ?)?상수)"
    r"(?: ?C\b)?\)?",
    re.IGNORECASE,
)
_LONE_LETTER = re.compile(r"(?<![a-zA-Z\\'])([a-zA-Z])(?: ?_?\{?(\d)\}?)?(?![a-zA-Z'])")
_ADDED_LETTER = re.compile(r"\+\s*([a-zA-Z])\s*$")


def bare_antiderivative(text: str) -> str:
    """Of `∫ x dx = x²/2 + C (C는 적분상수)`, `x^{2}/2 + C`."""
    return _IN_WORDS.sub(USUAL_CONSTANT, _NOTE.sub("", _INTEGRAL.sub("", fold(text))))


def constants_for(text: str, variables: Collection[str]) -> tuple[str, ...]:
    """The names that may stand for a constant: C, and each free letter in the last member."""
    found = (letter + digit for letter, digit in _LONE_LETTER.findall(text.rpartition("=")[2]))
    taken = {"e", *(name.replace("_", "") for name in variables), next(iter(variables)).swapcase()}
    return tuple(dict.fromkeys(name for name in (*found, USUAL_CONSTANT) if name not in taken))


def without_constant(key: str, names: Collection[str]) -> str:
    """An author may end a key with `+ C`."""
    added = _ADDED_LETTER.search(key)
    return key[: added.start()] if added and added[1] not in {"e", *names} else key
