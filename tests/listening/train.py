"""Trains the tutor's classifier of students' lines: python -m tests.listening.train

Run it after a change to the features, the cues or the training lines.
"""

import json
import re
from collections import Counter, defaultdict
from random import Random

import numpy as np

from exercises.listening.classifier import UNITS, WEIGHTS_FILE, Intent, Weights
from tests.listening.lines import labelled

ROUNDS = 10
RATE = 0.09
DROPPED = 0.3
"""The share of features hidden at each step, so that no single word is leant on."""
LENGTHENED = 0.25
FEWEST_USES = 3
INTENTS = list(Intent)


def with_longer_lines(rows):
    """Students work towards an answer in one line, so some steps are put before other lines."""
    random, steps = Random(0), defaultdict(list)

    def setting(row):
        return row.exercise, row.part, bool(re.search("[가-힣]", row.marked))

    for row in rows:
        if row.label == "step":
            steps[setting(row)].append(row.marked.rstrip("."))
    yield from rows
    for row in rows:
        is_about_values = row.label in {"right", "wrong", "step", "no-claim"}
        if is_about_values and steps[setting(row)] and random.random() < LENGTHENED:
            yield row._replace(marked=f"{random.choice(steps[setting(row)])}. {row.marked}")


def examples(rows):
    """The line's features, each mention's, and the places of the right outcomes among all."""
    for row in rows:
        line = row.line
        if row.label in {"right", "wrong"}:
            right = [len(INTENTS) - 1 + number for number in row.committed(line)]
        else:
            right = [INTENTS.index("question" if row.label[0] == "q" else row.label) - 1]
        if right:
            yield (
                line.line_features(),
                [*map(line.mention_features, range(len(line.mentions)))],
                right,
            )


class Table:
    """Weights by feature, learned by AdaGrad."""

    def __init__(self, uses, width):
        names = sorted(name for name, count in Counter(uses).items() if count >= FEWEST_USES)
        self._rows = {name: row for row, name in enumerate(names)}
        self.weights = np.zeros((len(names), width))
        self._squares = self.weights + 0.3

    def rows(self, names):
        return np.array(sorted({self._rows[name] for name in names if name in self._rows}), int)

    def learn(self, rows, gradient):
        self._squares[rows] += gradient**2
        self.weights[rows] -= RATE * gradient / np.sqrt(self._squares[rows])

    def rounded(self):
        whole = np.rint(self.weights * (1 - DROPPED) * UNITS).astype(int).tolist()
        return {name: row for name, row in zip(self._rows, whole, strict=True) if any(row)}


def train(rows):
    found, random = list(examples(with_longer_lines(rows))), np.random.default_rng(0)
    of_lines = Table((name for names, _, _ in found for name in names), len(INTENTS))
    of_mentions = Table((n for _, each, _ in found for n in set().union(*each)), 1)
    encoded = [(of_lines.rows(a), [*map(of_mentions.rows, b)], right) for a, b, right in found]
    for place in np.concatenate([random.permutation(len(found)) for _ in range(ROUNDS)]):
        line, mentions, right = encoded[place]
        line, *mentions = (r[random.random(len(r)) > DROPPED] for r in (line, *mentions))
        answering, *others = of_lines.weights[line].sum(axis=0)
        scores = np.array([*others, *(answering + of_mentions.weights[m].sum() for m in mentions)])
        chances = np.exp(scores - scores.max()) + 1e-12
        gradient = chances / chances.sum()
        gradient[right] -= chances[right] / chances[right].sum()
        on_others, on_mentions = np.split(gradient, [len(others)])
        of_lines.learn(line, np.array([on_mentions.sum(), *on_others]))
        for mention, slope in zip(mentions, on_mentions, strict=True):
            of_mentions.learn(mention, slope)
    return Weights(of_lines.rounded(), {name: w for name, (w,) in of_mentions.rounded().items()})


if __name__ == "__main__":
    weights = train(labelled("training/*.tsv"))
    tables = {"line": weights.line, "mention": weights.mention}
    WEIGHTS_FILE.write_text(json.dumps(tables, ensure_ascii=False, separators=",:") + "\n", "utf-8")
