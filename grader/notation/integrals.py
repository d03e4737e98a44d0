"""What people write around an antiderivative: the integral before it, and its constant."""

import re
from collections.abc import Collection

from grader.maths.printing import GREEK
from grader.notation.symbols import fold
from grader.text.patterns import regex

USUAL_CONSTANT = "C"

_INTEGRAL = regex(r"(?:∫|\\int|\bint(?:egral)? ?\()[^=]*=")
# The long patterns stay text until they are needed.
_NOTE = (
    r"(?i)[,.;]? ?\(? ?(?:(?:where|with|for)(?: some| any| an?)? |단,? ?|여기서 )?(?:"
    r"(?<![a-z])[a-z](?:_?\{?\d\}?)? ?(?:"
    r"(?:[은는:] ?)(?:임의의 ?)?(?:적분 ?)?(?:상수|실수)[가-힣]{0,3}"
    r"|(?:is |being |[:=] ?| )(?:an? |the |any |some )?(?:arbitrary |real |integration )*"
    r"(?:const(?:ant)?(?: of integration)?|number)"
    r"|(?:∈|\\in|in) ?R)"
    r"|(?<=[a-z] )(?:arbitrary )?constant [a-z])"
    r"\.? ?\)?\.?$"
)
_IN_WORDS = (
    r"(?i)(?<=\+) ?\(?(?:(?:an? )?(?:arbitrary )?const(?:ant)?(?: of integration)?\b"
    r"|(?:적분 ?)?상수)"
    r"(?: ?C\b)?\)?"
)
_EITHER_SIGN = regex(r"±(?= ?[CcKk]$)")
_LONE_LETTER = regex(r"(?<![a-zA-Z\\'])([a-zA-Z])(?: ?_?\{?(\d)\}?)?(?![a-zA-Z'])")
_ADDED_LETTER = regex(r"\+\s*([a-zA-Z])\s*$")


def bare_antiderivative(text: str) -> str:
    """Of `∫ x dx = x²/2 + C (C는 적분상수)`, `x^{2}/2 + C`."""
    bare = re.sub(_NOTE, "", _INTEGRAL.sub("", fold(text)))
    return _EITHER_SIGN.sub("+", re.sub(_IN_WORDS, USUAL_CONSTANT, bare))


def constants_for(text: str, variables: Collection[str]) -> tuple[str, ...]:
    """The names that may stand for a constant: C, and each free letter in the last member."""
    last = text.rpartition("=")[2]
    found = [letter + digit for letter, digit in _LONE_LETTER.findall(last)]
    found += [name for name in re.findall(r"\\([a-zA-Z]+)", last) if name in GREEK]
    taken = {
        "e",
        "pi",
        "Pi",
        *(name.replace("_", "") for name in variables),
        next(iter(variables)).swapcase(),
    }
    return tuple(dict.fromkeys(name for name in (*found, USUAL_CONSTANT) if name not in taken))


def without_constant(key: str, names: Collection[str]) -> str:
    """An author may end a key with `+ C`."""
    added = _ADDED_LETTER.search(key)
    return key[: added.start()] if added and added[1] not in {"e", *names} else key
