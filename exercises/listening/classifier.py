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

from exercises.listening.features import StudentLine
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
    by_meaning: defaultdict[object, list[tuple[float, Mention]]] = defaultdict(list)
    for chance, mention in zip(of_mentions, line.mentions, strict=True):
        by_meaning[line.meaning(mention)].append((chance, mention))
    best = max(by_meaning.values(), key=lambda same: sum(c for c, _ in same), default=[])
    return Odds(
        dict(zip(Intent, [sum(of_mentions), *of_others], strict=True)),
        max(best, key=lambda pair: pair[0])[1] if best else None,
        sum(chance for chance, _ in best),
    )


def _softmax(scores: list[int]) -> list[float]:
    top = max(scores)
    powers = [math.exp((score - top) / UNITS) for score in scores]
    return [power / sum(powers) for power in powers]
