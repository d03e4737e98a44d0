"""The formulas that a class's answers are tried against, in blocks that are scored at once."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from grader.diagnosis.edits import edits
from grader.diagnosis.rules import ADJUSTED, RULES, Names
from grader.diagnosis.samples import Sample
from grader.maths.columns import Columns
from grader.maths.tree import (
    Expr,
    call,
    minus,
    whole,
)

Values: TypeAlias = NDArray[np.float32]
"""A row for each formula, and a column for each clue."""

_MOST_PIECES = 22
_MOST_EDITED = 12_000
_MOST_WORK = 3_000_000
_RULES = [rule for rule in RULES if rule.kind != "rounded"] + [ADJUSTED]
_ONE = whole(1)

# Each makes a formula or, from their values, its values.
_OPERATIONS: list[tuple[Callable[[Expr, Expr], Expr], np.ufunc, bool]] = [
    (partial(call, "add"), np.add, True),
    (partial(call, "mul"), np.multiply, True),
    (minus, np.subtract, False),
    (partial(call, "div"), np.divide, False),
    (partial(call, "pow"), np.power, False),
]


class Block(Struct):
    values: Values
    formula: Callable[[int], Expr]
    """Of a row. Few are ever wanted, so they are made on demand."""


def candidates(sample: Sample, effort: float) -> Iterator[Block]:
    """The simplest first. `effort`, at most 1, is the share of the double edits to try."""
    columns = Columns.at(sample.points)
    most_work = _MOST_WORK * max(effort, 1 / 3)

    def affordable(formulas: list[Expr]) -> Block:
        return _block(itertools.takewhile(lambda _: columns.work < most_work, formulas), columns)

    pieces = _distinct(_block(sample.pieces, columns), _MOST_PIECES)
    pairs = _distinct(_stacked([pieces, *_of_one(pieces), *_combined(pieces, pieces)]))
    simple, double = _edited(sample.key, sample.listed, sample.names, int(effort * _MOST_EDITED))
    yield affordable([*simple, *sample.workings])
    yield pairs
    yield affordable(double)
    yield from _of_one(pairs)
    yield from _combined(pieces, pairs)


def _block(formulas: Iterable[Expr], columns: Columns) -> Block:
    rows = [(formula, columns(formula)) for formula in formulas]
    values = np.array([column for _, column in rows] or [columns(_ONE)], np.float32)
    return Block(values, lambda row: rows[row][0] if rows else _ONE)


@lru_cache(maxsize=16)
def _edited(
    key: Expr, listed: tuple[Expr, ...], names: Names, most: int
) -> tuple[list[Expr], list[Expr]]:
    """The key after one edit. And then the key after two, and each listed mistake after one."""
    firsts = edits(key, names, _RULES)
    mistaken = itertools.islice((e for way in listed for e in edits(way, names, _RULES)), most // 5)
    # Most pairs of edits give the same in either order, so the likelier is made second.
    twice = (
        second
        for first in firsts
        for second in edits(first.expr, names, _RULES[: _RULES.index(first.rule) + 1])
    )
    seconds = itertools.islice(itertools.chain(mistaken, twice), most)
    return [edit.expr for edit in firsts], [edit.expr for edit in seconds]


def _of_one(block: Block) -> Iterator[Block]:
    for name, function in (("sqrt", np.sqrt), ("ln", np.log)):
        yield Block(function(block.values), partial(_wrapped, name, block))


def _wrapped(name: str, block: Block, row: int) -> Expr:
    return call(name, block.formula(row))


def _combined(few: Block, many: Block) -> Iterator[Block]:
    for (row, values), (make, function, commutes) in itertools.product(
        enumerate(few.values), _OPERATIONS
    ):
        one = few.formula(row)
        yield Block(function(values, many.values), partial(_paired, make, one, many, 1))
        if not commutes and few is not many:
            yield Block(function(many.values, values), partial(_paired, make, one, many, -1))


def _paired(
    make: Callable[[Expr, Expr], Expr], one: Expr, many: Block, order: int, row: int
) -> Expr:
    return make(*(one, many.formula(row))[::order])


def _stacked(blocks: list[Block]) -> Block:
    """All have the same number of rows."""
    rows = len(blocks[0].values)
    values = np.concatenate([block.values for block in blocks])
    return Block(values, lambda row: blocks[row // rows].formula(row % rows))


def _distinct(block: Block, most: int | None = None) -> Block:
    """Of the formulas that give the same values, the first. None that often has no value."""
    first: dict[bytes, int] = {}
    is_usable = np.isfinite(block.values).mean(axis=1) > 0.8
    for row in np.flatnonzero(is_usable).tolist():
        first.setdefault(block.values[row].tobytes(), row)
    rows = list(first.values())[:most]
    return Block(block.values[rows], lambda row: block.formula(rows[row]))
