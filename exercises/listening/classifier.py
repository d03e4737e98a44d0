"""Weighs what a line does, by one linear model over all that it might do.

Committing to each of its mentions competes with every other act. `python -m tests.listening.train`
makes `weights.json` from model-written lines.
"""

import math
from collections import defaultdict
from enum import StrEnum
from functools import cache
from pathlib import Path

import msgspec

from exercises.listening.features import Standing, StudentLine
from exercises.listening.mentions import Mention

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
UNITS = 20
"""Weights are stored as whole numbers of so many to one."""


class Intent(StrEnum):
    ANSWER = "answer"
    STEP = "step"
    NO_CLAIM = "no-claim"
    QUESTION = "question"
    WHY = "lost:why"
    SIMPLER = "lost:simpler"
    NEVER_LEARNED = "lost:never"
    STUCK = "lost:stuck"
    CHAT = "chat"


class Weights(msgspec.Struct):
    line: dict[str, tuple[int, ...]]
    """For each feature, a weight for each intent."""
    mention: dict[str, int]


class Odds(msgspec.Struct):
    intents: dict[Intent, float]
    likeliest: Mention | None
    """Of those that the student may have committed to."""
    commitment: float
    """The chance that they did."""


@cache
def trained_weights() -> Weights:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=Weights)


def weigh(line: StudentLine, weights: Weights) -> Odds:
    rows = filter(None, map(weights.line.get, line.line_features()))
    answering, *others = map(sum, zip(*rows, strict=True))
    for_mentions = [
        answering + sum(weights.mention.get(name, 0) for name in line.mention_features(number))
        for number in range(len(line.mentions))
    ]
    chances = _softmax([*others, *for_mentions])
    of_others, of_mentions = chances[: len(others)], chances[len(others) :]
    intents = dict(zip(Intent, [sum(of_mentions), *of_others], strict=True))
    if not line.mentions:
        return Odds(intents, None, 0)
    by_meaning: defaultdict[object, float] = defaultdict(float)
    for meaning, chance in zip(line.meanings, of_mentions, strict=True):
        by_meaning[meaning] += chance
    best = max(
        range(len(of_mentions)), key=lambda n: (by_meaning[line.meanings[n]], of_mentions[n])
    )
    is_by_nearness = _only_its_value_speaks_for(best, line, weights)
    return Odds(
        intents, None if is_by_nearness else line.mentions[best], by_meaning[line.meanings[best]]
    )


def _only_its_value_speaks_for(number: int, line: StudentLine, weights: Weights) -> bool:
    """The words point to another guess. To pass that over would be to answer for the student."""

    def score(number: int) -> int:
        return sum(weights.mention.get(name, 0) for name in line.wording_features(number))

    guesses = (n for n in line.rivals(number) if line.standings[n] == Standing.OTHER)
    return any(score(guess) > score(number) for guess in guesses)


def _softmax(scores: list[int]) -> list[float]:
    top = max(scores)
    powers = [math.exp((score - top) / UNITS) for score in scores]
    return [power / sum(powers) for power in powers]
