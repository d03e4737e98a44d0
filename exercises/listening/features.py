"""A line as the classifier sees it: its words, and each possible answer with the words about it.

Nothing here tells the right answer from a listed mistake, so the classifier cannot favour it.
"""

import itertools
import tomllib
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path

from exercises.listening.landmarks import Landmarks, value_of
from exercises.listening.mentions import (
    Mention,
    as_lists,
    maths_mentions,
    member_mentions,
    option_mentions,
    prepared,
)
from grader import Status
from grader.kinds.choice import ChoiceKind, ChoicesKind
from grader.maths.digits import lone_number, written_digits
from grader.maths.limits import MAX_LENGTH
from grader.maths.tree import Name, free_names
from grader.text.messages import LANGUAGES
from grader.text.patterns import regex

MOST_MENTIONS = 24

_TOKEN = regex(r"[a-z]+|[가-힣]|[ㄱ-ㅣ]+|[<>]=?|\.\.+|\S")
_PUNCTUATION = {",", ".", "...", "..", ";", "?", "!", "=", "≈", "<", ">", "<=", ">=", "~", "but"}
_CLAUSE_END = {",", ".", "...", "..", ";", "?", "!", "so", "but", "because", "bc", "cuz", "since"}
_LONGEST_CUE = 4
_NEAR = 8


class Standing(StrEnum):
    """What a mention is to this part."""

    ANSWER_LIKE = "answer-like"
    """The answer, or what a listed mistake gives."""
    GIVEN = "given"
    PIECE = "piece"
    OTHER = "other"


class StudentLine:
    """One line, said during one part."""

    def __init__(self, line: str, landmarks: Landmarks) -> None:
        self.landmarks, kind = landmarks, landmarks.part.kind
        self.typed, self.text = line, prepared(line[:MAX_LENGTH])
        self.maths = maths_mentions(self.text, landmarks.vocabulary)[:MOST_MENTIONS]
        if isinstance(kind, ChoiceKind):
            named = option_mentions(self.text, kind.options)[:MOST_MENTIONS]
            is_several = isinstance(kind, ChoicesKind)
            self.mentions = as_lists(self.text, named, len(kind.options)) if is_several else named
        elif kind.has_members:
            self.mentions = member_mentions(self.text, kind)[:MOST_MENTIONS]
        else:
            letters = kind.letters.keys()
            self.mentions = [m for m in self.maths if m.expr and free_names(m.expr) <= letters]
        self.meanings = [*map(_meaning, self.mentions)]
        self.standings = [*map(self._standing, self.mentions)]
        self._tokens, self._places = self._tokenised(_words)
        self.cues, self._cue_places = self._tokenised(_cues)

    @property
    def whole_maths(self) -> list[Mention]:
        """Not the −3 of `[2 -1; -3 4]`, or a number in maths that cannot be read."""
        has_members = self.landmarks.part.kind.has_members
        wholes = [m for m in self.mentions if has_members and m.typed[0] in "([{"]
        return [m for m in self.maths if m.is_whole and not any(_overlap(m, w) for w in wholes)]

    def _standing(self, mention: Mention) -> str:
        part, expr = self.landmarks.part, mention.expr
        if not expr:
            return Standing.ANSWER_LIKE
        verdict = part.judge(mention.typed)
        is_near = verdict.status in {Status.CORRECT, Status.IMPRECISE}
        found = {
            Standing.ANSWER_LIKE: is_near or part.key.mistakes_in(verdict),
            Standing.GIVEN: lone_number(expr) and value_of(expr) in self.landmarks.givens,
            Standing.PIECE: self.landmarks.piece_like(expr),
        }
        return "+".join(name for name, holds in found.items() if holds) or Standing.OTHER

    def _tokenised(self, cut: Callable[[str], list[str]]) -> tuple[list[str], list[int]]:
        """Each mention is one token, that names only its sort. Also where those tokens are."""
        own = {mention.start for mention in self.mentions}
        others = (m for m in self.maths if not any(_overlap(m, other) for other in self.mentions))
        tokens: list[str] = []
        places, at = [], 0
        for mention in sorted((*self.mentions, *others), key=lambda mention: mention.start):
            tokens += cut(self.text[at : mention.start])
            places += [len(tokens)] * (mention.start in own)
            tokens.append(_sort(mention))
            at = mention.end
        return [*tokens, *cut(self.text[at:])], places

    def line_features(self) -> list[str]:
        tokens = ["^", *self._tokens, "$"]
        pairs = zip(self.meanings, self.standings, strict=True)
        distinct = {meaning for meaning, standing in pairs if standing == Standing.ANSWER_LIKE}
        return [
            "",
            f"kind {self._kind}",
            f"mentions {min(len(self.mentions), 4)} {self._kind}",
            f"answer-like {min(len(distinct), 3)}",
            f"length {len(tokens).bit_length()} {bool(self.mentions)}",
            *{f"holds {standing}" for standing in self.standings},
            *(f"ends with {standing}" for standing in self.standings[-1:]),
            *_grams(tokens),
            *(f"cues {gram}" for gram in _grams(["^", *self.cues, "$"])),
            *{
                f"stem {word[n : n + 4]}"
                for word in tokens
                if word.islower()
                for n in range(len(word) - 3)
            },
        ]

    def mention_features(self, number: int) -> list[str]:
        return [*self.wording_features(number), *self._standing_features(number)]

    def wording_features(self, number: int) -> list[str]:
        """Those that would be the same whatever the key is."""
        mention, asked = self.mentions[number], self.landmarks.part.key.digits or 0
        digits = lone_number(mention.expr) if mention.expr else None
        lacking = max(min(asked - written_digits(digits), 2), -2) if digits else None
        return [
            f"at {self._position(number)} {_sort(mention)}",
            f"digits {lacking} {self._kind}",
            f"said {self.text[mention.start : mention.end].lower() * mention.is_in_words}",
            f"echoes {self._echoes(number)}",
            *_around(self._tokens, self._places[number]),
            *(f"cues {feature}" for feature in _around(self.cues, self._cue_places[number])),
        ]

    def _standing_features(self, number: int) -> list[str]:
        standing, cued = self.standings[number], _around(self.cues, self._cue_places[number])
        return [
            f"is {standing}",
            f"is {standing} {self._position(number)}",
            f"is {standing} {_sort(self.mentions[number])} {self._kind}",
            *{f"beside {n < number} {self.standings[n]} {standing}" for n in self.rivals(number)},
            *(f"cues {standing} {feature}" for feature in cued if " near " in feature),
        ]

    def _echoes(self, number: int) -> int:
        """How much of the question is said again beside it: `so a split has chance 0.185`."""
        place = self._places[number]
        near = _telling(self._tokens[max(place - _NEAR, 0) : place + _NEAR // 2])
        prompts = (_words(self.landmarks.part.prompt.text(lang)) for lang in LANGUAGES)
        return min(max(len(near & _telling(prompt)) for prompt in prompts), 3)

    def rivals(self, number: int) -> list[int]:
        """The mentions of something else."""
        return [n for n, meaning in enumerate(self.meanings) if meaning != self.meanings[number]]

    def _position(self, number: int) -> list[bool]:
        return sorted({rival < number for rival in self.rivals(number)})

    @property
    def _kind(self) -> object:
        return self.landmarks.part.kind.__struct_config__.tag


def _meaning(mention: Mention) -> object:
    """The same for two mentions of one answer, such as 7/8 and 0.875."""
    value = mention.expr and value_of(mention.expr)
    return mention.typed.replace(" ", "") if value is None else value


def _overlap(one: Mention, other: Mention) -> bool:
    return one.start < other.end and other.start < one.end


def _words(text: str) -> list[str]:
    """Korean goes by syllables, since its spaces are often left out."""
    return _TOKEN.findall(text.lower().replace("'", ""))


def _cues(text: str) -> list[str]:
    """Only the punctuation, and for each word of `cues.toml` the name of its group."""
    tokens, cues, found, at = _words(text), _known_cues(), [], 0
    while at < len(tokens):
        word = tokens[at]
        spellings = [
            (" ".join(tokens[at : at + size]), size) for size in range(_LONGEST_CUE, 0, -1)
        ]
        spellings += ((word[:length] + "*", 1) for length in range(len(word), 2, -1))
        name, size = next(((cues[s], size) for s, size in spellings if s in cues), ("", 1))
        found += [name] if name else [word] * (word in _PUNCTUATION)
        at += size
    return found


@cache
def _known_cues() -> dict[str, str]:
    groups = tomllib.loads(Path(__file__).with_name("cues.toml").read_text(encoding="utf-8"))
    return {
        " ".join(_words(word.replace("_", " "))).replace(" *", "*"): name
        for name, words in groups.items()
        for word in words.split()
    }


def _sort(mention: Mention) -> str:
    if not mention.expr:
        return "OPTION"
    if free_names(mention.expr):
        return "LETTER" if isinstance(mention.expr, Name) else "FORMULA"
    return "SPOKEN" if mention.is_in_words else "NUMBER" if lone_number(mention.expr) else "SUM"


def _telling(tokens: list[str]) -> set[str]:
    """Longer English words, and pairs of Korean syllables."""
    pairs = (one + other for one, other in itertools.pairwise(tokens) if min(one, other) >= "가")
    return {*pairs, *(token for token in tokens if len(token) > 3 and token.islower())}


def _grams(tokens: Sequence[str]) -> set[str]:
    return {
        " ".join(tokens[n : n + size]) for size in (1, 2, 3) for n in range(len(tokens) - size + 1)
    }


def _around(tokens: list[str], place: int) -> set[str]:
    before, after = ["^", *tokens[:place]][::-1], [*tokens[place + 1 :], "$"]
    return {
        f"between {before[0]} {after[0]}",
        *_context("before", before),
        *_context("after", after),
    }


def _context(side: str, tokens: list[str]) -> Iterator[str]:
    """`tokens` lead away from the mention."""
    yield from (f"{side} {' '.join(tokens[:size])}" for size in range(1, min(len(tokens), 4) + 1))
    ends = (n for n, token in enumerate(tokens) if token in _CLAUSE_END or token.isupper())
    clause = next(ends, len(tokens))
    yield f"{side} clause ends {tokens[clause : clause + 1]} {min(clause, _NEAR)}"
    yield from (f"{side} near {gram}" for gram in _grams(tokens[: min(clause, _NEAR)]))
    yield from (f"{side} far {gram}" for gram in _grams(tokens[clause:]) if gram.count(" ") < 2)
