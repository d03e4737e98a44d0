"""All that the search for a class's formula needs, as plain data."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from grader.diagnosis.clues import Clue
from grader.diagnosis.edits import LARGEST_FORMULA
from grader.diagnosis.rules import Names
from grader.diagnosis.summaries import in_summaries, summaries
from grader.judging.rubric import Rubric
from grader.maths.digits import lone_number
from grader.maths.tree import (
    Apply,
    Expr,
    Name,
    Number,
    call,
    free_names,
    map_children,
    minus,
    size,
    walk,
    whole,
)

_MOST_CLUES = 128
_SMALLEST = 1e-36
"""The search runs in single precision, which is twice as fast."""
_ONE = whole(1)


class Sample(Struct):
    """Of the wrong answers to one question. The last four lists have an item for each."""

    key: Expr
    names: Names
    listed: tuple[Expr, ...]
    """The ways to the listed mistakes."""
    pieces: list[Expr]
    workings: list[Expr]
    is_a_count: bool
    points: list[dict[str, float]]
    values: list[float]
    margins: list[float]
    chances: list[float]


def sample_of(all_clues: Sequence[Clue]) -> Sample | None:
    in_reach = (clue for clue in all_clues if _SMALLEST < abs(clue.value) < 1 / _SMALLEST)
    if not (distinct := list({clue.identity: clue for clue in in_reach}.values())):
        return None
    clues = distinct[:: math.ceil(len(distinct) / _MOST_CLUES)]
    rubric = clues[0].key.rubric
    named = summaries(rubric.definitions)
    key = in_summaries(clues[0].key.formula, named)
    ways = itertools.chain(*rubric.mistakes.values())
    # A number that classmates with other variants also gave is that much easier to meet.
    copies = Counter(clue.value for clue in clues)
    return Sample(
        key=key,
        names=(*rubric.params, *named),
        listed=tuple(in_summaries(rubric.definitions.formula(w).expanded, named) for w in ways),
        pieces=[*_pieces(key, rubric, clues)],
        workings=[*filter(None, map(_generalised, clues))],
        is_a_count=clues[0].is_a_count,
        points=[clue.point for clue in clues],
        values=[clue.value for clue in clues],
        margins=[clue.margin for clue in clues],
        chances=[max(clue.chance, (copies[clue.value] - 1) / len(clues)) for clue in clues],
    )


def _generalised(clue: Clue) -> Expr | None:
    """A student's own working, with the variant's numbers made letters again."""
    meanings: dict[object, Expr] = {}
    for name, value in clue.key.scope.params.items():
        meanings.setdefault(value, Name(name))
        meanings.setdefault(1 - value, minus(_ONE, Name(name)))

    def lettered(node: Expr) -> Expr:
        if isinstance(node, Number) and node.value != 1:
            return meanings.get(node.value, node)
        return map_children(node, lettered)

    is_working = not lone_number(clue.answer) and size(clue.answer) <= LARGEST_FORMULA
    return lettered(clue.answer) if is_working else None


def _pieces(key: Expr, rubric: Rubric, clues: Sequence[Clue]) -> Iterator[Expr]:
    """What a student has in hand, the most obvious first."""
    nodes = itertools.islice(walk(key), LARGEST_FORMULA)
    own = [node for node in nodes if not (isinstance(node, Apply) and node.op == "neg")]
    names = [Name(name) for name in rubric.params]
    shares = [n for n in names if all(0 < clue.point[n.name] < 1 for clue in clues)]
    yield from (_ONE, whole(2), *names, *own, *(minus(_ONE, share) for share in shares))
    for share, count in itertools.product(shares, names):
        if count not in shares and {share.name, count.name} <= free_names(key):
            yield call("pow", share, count)
    yield from (minus(_ONE, node) for node in own if isinstance(node, Apply) and node.op == "pow")
    named = summaries(rubric.definitions)
    yield from map(Name, named)
    yield from (in_summaries(rubric.definitions.formula(n).expanded, named) for n in rubric.values)
