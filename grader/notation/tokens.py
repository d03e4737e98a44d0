"""Cuts folded text into tokens, given the variables that a question declares."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache

from flint import fmpq

from grader.maths.arithmetic import too_large
from grader.maths.functions import SPELLINGS
from grader.maths.limits import MAX_DIGITS
from grader.maths.tree import Number
from grader.notation.signatures import ARGUMENT_NAMES, called_name
from grader.notation.symbols import fold
from grader.text.patterns import regex

DECIMAL = r"(?:[0-9]++(?:\.(?!\.)[0-9]*+)?|\.[0-9]++)"
_EXPONENT = r"(?: ?(?:e|E ?)[-+]?[0-9]+)?"
_MIXED = r"[0-9]++ [0-9]++/[0-9]++(?![.^])"
_WORD = r"\\?[a-zA-Z][a-zA-Z0-9.]*"
_TOKEN = r"[-+^()]|{mixed}|(?:(?<=[0-9]),)?{number}|{word}|\*\*|//|\.\.|[가-힣]+|\S"
_WITH_EXPONENTS, _WITHOUT_EXPONENTS = (
    regex(_TOKEN.format(mixed=_MIXED, number=number, word=_WORD))
    for number in (DECIMAL + _EXPONENT, DECIMAL)
)
_PIECE = regex(rf"\.\.|{DECIMAL}|.")
_LETTER = regex("[a-zA-Z]")
_MODULE = regex(r"^(?:math|np|numpy|sympy|sp)\.|\.math$", re.IGNORECASE)
_SUBSCRIPTED = regex(r"(?<![a-zA-Z])([a-zA-Z]++) ?_(?:\{(\w+)\}|(\w))")
_SNAKE_CASE = regex(r"(?<![a-zA-Z])[a-zA-Z][a-zA-Z0-9]*+(?:_[a-zA-Z0-9]++)++")
_KEYWORDS = ("sum", "frac")
_WHOLE_WORDS = frozenset({"for", "in", "range", "over"})
_CALL_WORDS = frozenset({"true", "false", "and", "or", "inf", "oo", "∞"})
_TAKE_TWO_DIGITS = frozenset({"frac", "binom", "dbinom", "tbinom"})


class _TightComma(str):
    pass


TIGHT_COMMA = _TightComma(",")
"""One with a digit on each side. Only that may be a decimal point, or group thousands."""


class CallName(str):
    """A word that names a function here, though elsewhere it may be a variable or a product."""

    name: str


class Keyword(str):
    """A word that means something only inside such a call: `TRUE`, `and`, or `sd` in `sd = 2`."""


class Vocabulary:
    """The names that may appear. A strict one, for authors, takes them only as declared."""

    def __init__(self, variables: Iterable[str] = (), *, strict: bool = False) -> None:
        self.variables = tuple(variables)
        self.strict = strict
        written = {fold(name).lstrip("\\"): name for name in self.variables}
        declared = {_spelling(name, written): meaning for name, meaning in written.items()}
        other_case = {
            spelling: name
            for usual, name in declared.items()
            for spelling in (usual.lower(), usual.upper(), usual.capitalize())
        }
        self.names = declared if strict else other_case | declared
        """The variable that each spelling stands for."""
        # With p and i declared, `pi` is their product.
        self._words = {*_KEYWORDS, *SPELLINGS} - (
            {"pi"} if {"p", "i"} <= declared.keys() else set()
        )
        self._longest = max(map(len, (*self.names, *self._words)))
        self._split = lru_cache(maxsize=256, typed=True)(self._pieces)

    def tokens(self, text: str, *, e_is_a_number: bool = False) -> list[str]:
        """Each token is a piece of the text, in order, so an error can find its place again."""
        has_exponents = not e_is_a_number and "e" not in self.names
        tokens: list[str] = (_WITH_EXPONENTS if has_exponents else _WITHOUT_EXPONENTS).findall(text)
        if "," in text:
            tokens = [piece for token in tokens for piece in _comma_apart(token)]
        if not _LETTER.search(text):
            return tokens
        tokens = list(self._words_apart(tokens))
        return _scripts_apart(tokens) if "\\" in text or "_" in text else tokens

    def _words_apart(self, tokens: list[str]) -> Iterator[str]:
        has_called = False
        for place, token in enumerate(tokens):
            following = tokens[place + 1] if place + 1 < len(tokens) else ""
            if following in {"(", "_", "^"} and (
                called := self._called(token, tokens[place + 1 :])
            ):
                has_called = True
                yield called
            elif has_called and self._is_keyword(tokens[place - 1], token, following):
                yield Keyword(token)
            else:
                yield from self._split(token)

    def _called(self, word: str, rest: list[str]) -> CallName | None:
        """With p and t declared, `pt(1 - t)` is a product, and only `pt(2, 9)` a call."""
        name = called_name(word, by_author=self.strict)
        if not name or (rest[0] != "(" and word != "\\prod"):
            return None
        if name == "dbinom" and _commas_in(rest) < 2:
            return None
        if name != "dbinom" and self._is_product(word) and not _commas_in(rest):
            return None
        called = CallName(word.removeprefix("\\"))
        called.name = name
        return called

    def _is_product(self, word: str) -> bool:
        return all(piece in self.names or piece in self._words for piece in self._split(word))

    def _is_keyword(self, before: str, word: str, following: str) -> bool:
        names_an_argument = (
            before in {"(", ",", ";"} and following == "=" and word in ARGUMENT_NAMES
        )
        if names_an_argument:
            return before != "(" or not self._is_product(word)
        return word.lower() in _CALL_WORDS and word not in self.names

    def joined(self, text: str) -> str:
        """Write `p_2` and `p_{2}` as the variable `p2`, if there is one, and `hit_rate` as one."""

        if "_" not in text:
            return text
        return _SUBSCRIPTED.sub(self._with_subscript, _SNAKE_CASE.sub(self._as_one_name, text))

    def _as_one_name(self, match: re.Match[str]) -> str:
        name = match[0]
        return _spelling(name, self.variables) if name in self.variables else name

    def _with_subscript(self, match: re.Match[str]) -> str:
        letters, subscript = match[1], match[2] or match[3]
        stems = [letters[n:] for n in range(-min(len(letters), self._longest), 0)]
        for joint in (".", ""):
            if any(stem + joint + subscript in self.names for stem in stems):
                return letters + joint + subscript
        return match[0]

    def _pieces(self, token: str) -> list[str]:
        """Part a run of letters into names, longest first: `2pq`, `sinx`, `8C3`."""
        word = _MODULE.sub("", token.removeprefix("\\"))
        if not _LETTER.match(word):
            return [token]
        if word in self.names or word in _WHOLE_WORDS or word.lower() in self._words:
            return [word]
        if token[0] == "\\" and word.isalpha():
            return [word if word in SPELLINGS else token]
        pieces = []
        while word:
            starts = (word[:length] for length in range(min(len(word), self._longest), 0, -1))
            known = (s for s in starts if s in self.names or s.lower() in self._words)
            pieces.append(next(known, None) or next(_PIECE.finditer(word))[0])
            word = word[len(pieces[-1]) :]
        return pieces


def _spelling(name: str, names: Container[str]) -> str:
    """`x_1` may be typed as `x1`, unless that is another variable."""
    run_together = name.replace("_", "")
    return name.replace("_", ".") if run_together in names else run_together


def _commas_in(tokens: list[str]) -> int:
    """Directly in the bracket that opens these tokens, or in a list that stands there."""
    opened: list[str] = []
    commas = 0
    for token in tokens:
        if token in {"(", "[", "{"}:
            opened.append(token)
        elif token in {")", "]", "}"}:
            opened.pop()
        commas += token in {",", ";"} and "(" not in opened[1:]
        if not opened:
            break
    return commas


def _comma_apart(token: str) -> tuple[str, ...]:
    return (TIGHT_COMMA, token[1:]) if token[0] == "," and token[1:] else (token,)


def _scripts_apart(tokens: list[str]) -> list[str]:
    r"""LaTeX takes one digit for an argument: `\frac12`, and at the very end `\log_24`."""
    apart: list[str] = []
    for place, token in enumerate(tokens, 1):
        before = [word.lower() for word in apart[-2:]]
        if token.isdigit() and before[-1:] and before[-1] in _TAKE_TWO_DIGITS:
            apart += filter(None, (token[0], token[1:2], token[2:]))
        elif token.isdigit() and before == ["log", "_"] and place == len(tokens):
            apart += filter(None, (token[0], token[1:]))
        else:
            apart.append(token)
    return apart


@lru_cache(maxsize=256)
def vocabulary_of(names: tuple[str, ...], *, strict: bool) -> Vocabulary:
    return Vocabulary(names, strict=strict)


def number(text: str) -> Number:
    """The exact value of a decimal such as `0.815` or `8.15e-1`."""
    if text.isdigit():
        return Number(fmpq(int(text)), text)
    whole, _, decimals = text.partition(".")
    if decimals.isdigit():
        return Number(
            fmpq(int(whole + decimals), 10 ** len(decimals)), text if whole else "0" + text
        )
    mantissa, _, exponent = text.replace(" ", "").lower().partition("e")
    digits = number(mantissa.removesuffix("."))
    if not exponent:
        return digits
    if abs(int(exponent)) > MAX_DIGITS:
        raise too_large()
    return Number(digits.value * fmpq(10) ** int(exponent), f"{digits.text}e{int(exponent)}")
