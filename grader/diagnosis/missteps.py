"""What each wrong idea in the catalogue would make of one key."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import TypeAlias

from msgspec import Struct, structs

from grader.diagnosis.edits import Edit, PutBack, edits, is_editable, spots
from grader.diagnosis.ideas import SORTS, Idea, Way, catalogue
from grader.diagnosis.matching import Bound, Matcher
from grader.diagnosis.meaning import by_meaning, neat
from grader.diagnosis.probe import Probe
from grader.diagnosis.rules import Names
from grader.diagnosis.slopes import slope
from grader.kinds.expression import ExpressionKey
from grader.maths.columns import Column, Columns
from grader.maths.tree import Apply, Expr, free_names, map_children, substitute, walk

_MOST_OF_ONE_WAY = 6
_ARITHMETIC = {"add", "neg", "mul", "div", "pow"}
_COUNTING = {*_ARITHMETIC, "binom", "perm", "factorial"}
_KEY_SORTS = {"count": "k", "chance": "p", "count-or-chance": "kp"}

Need: TypeAlias = tuple[str, Expr]
"""A piece, after the letters in `SORTS` of which it must fit one."""


class Misstep(Struct, frozen=True):
    idea: Idea
    expr: Expr
    spot: Expr
    """What the student has at the place that changed."""
    needs: tuple[Need, ...]
    then: Edit | None = None
    """One more slip, made on top of it."""

    @property
    def kind(self) -> str:
        return self.idea.id


def with_values(known: Iterable[Misstep], columns: Columns) -> Iterator[tuple[Misstep, Column]]:
    """Those that suit the numbers of some variant. NaN for the others, and where 0 is left."""

    @cache
    def rows_meeting(need: Need) -> frozenset[int]:
        letters, numbers = need[0], columns(need[1])
        fitting = {number for number in set(numbers) if _fits(letters, number)}
        return frozenset(row for row, number in enumerate(numbers) if number in fitting)

    for misstep in known:
        suited = (
            frozenset.intersection(*map(rows_meeting, misstep.needs)) if misstep.needs else None
        )
        if suited is None or suited:
            values = enumerate(columns(misstep.expr))
            yield (
                misstep,
                [v if v and (not suited or row in suited) else math.nan for row, v in values],
            )


def _fits(letters: str, number: float) -> bool:
    return any(SORTS[letter](number) for letter in letters)


def missteps(key: ExpressionKey, formula: Expr | None = None) -> list[Misstep]:
    """`formula` is the key's own, in other terms."""
    return _missteps(formula or key.formula, tuple(key.kind.letters))


@lru_cache(maxsize=128)
def _missteps(key: Expr, variables: Names) -> list[Misstep]:
    return list(_Finder(key, variables).all()) if is_editable(key) else []


def with_one_more(misstep: Misstep, names: Names) -> Iterator[Misstep]:
    for edit in edits(misstep.expr, names) if misstep.idea.combines else ():
        if edit.rule.is_local:
            yield structs.replace(misstep, expr=edit.expr, then=edit)


class _Finder:
    def __init__(self, key: Expr, variables: Names) -> None:
        self._key, self._variables, self._probe = key, variables, Probe(key)
        self._matcher = Matcher(self._probe)
        self._meaning = by_meaning(key, self._probe)
        spellings = dict.fromkeys((self._meaning, key))
        self._spellings = [(spelling, list(spots(spelling))) for spelling in spellings]
        self._ops = {node.op for node in walk(key) if isinstance(node, Apply)}

    def all(self) -> Iterator[Misstep]:
        for idea in catalogue().values():
            if idea.only and self._ops - (_COUNTING if idea.only in _KEY_SORTS else _ARITHMETIC):
                continue
            seen: list[tuple[Expr, set[Need]]] = [(self._key, set())]
            for way in idea.ways:
                for misstep in itertools.islice(self._by(idea, way), _MOST_OF_ONE_WAY):
                    expr, needs = misstep.expr, set(misstep.needs)
                    if not any(old <= needs and self._probe.same(e, expr) for e, old in seen):
                        seen.append((expr, needs))
                        yield misstep

    def _by(self, idea: Idea, way: Way) -> Iterator[Misstep]:
        shape = way.shape
        of_key = [(_KEY_SORTS[idea.only], self._meaning)] if idea.only in _KEY_SORTS else []
        for spelling, places in self._spellings:
            for expr, spot, needs in self._changes(way, shape, spelling, places):
                if (open_needs := self._unsettled([*of_key, *needs])) is not None:
                    yield Misstep(idea, neat(expr) if self._variables else expr, spot, open_needs)

    def _changes(
        self, way: Way, shape: Expr, key: Expr, places: list[tuple[Expr, PutBack]]
    ) -> Iterator[tuple[Expr, Expr, list[Need]]]:
        if not way.is_local:
            for bound in self._matcher.whole(shape, key, {}):
                if new := self._instead(way, bound):
                    yield new, new, _needs(bound)
            return
        found = [
            (put_back(put_beside(new)), new, _needs(bound))
            for node, put_back in places
            for bound, put_beside in self._matcher.within(shape, node)
            if (new := self._instead(way, bound))
        ]
        if len(found) > 1 and "g" not in free_names(way.instead):
            needs: list[Need] = []
            yield self._everywhere(way, key, needs), found[0][1], needs
        yield from found

    def _everywhere(self, way: Way, node: Expr, needs: list[Need]) -> Expr:
        """Someone who holds an idea applies it wherever it fits. It adds to `needs`."""
        for bound in self._matcher.whole(way.shape, node, {}):
            if self._unsettled(_needs(bound)) is not None and (new := self._instead(way, bound)):
                needs += _needs(bound)
                return new
        return map_children(node, lambda child: self._everywhere(way, child, needs))

    def _instead(self, way: Way, bound: Bound) -> Expr | None:
        if "u" not in bound:
            return substitute(way.instead, bound)
        rate = slope(bound["u"], self._variables)
        if not rate or not self._probe.same(rate, bound.get("g", rate)):
            return None
        return substitute(way.instead, bound | {"g": rate})

    def _unsettled(self, needs: list[Need]) -> tuple[Need, ...] | None:
        """Those that depend on the variant. None if one can never be met."""
        for letters, piece in needs:
            value = None if free_names(piece) else self._probe.values(piece)[0]
            if value is not None and not _fits(letters, value):
                return None
        return tuple(need for need in needs if free_names(need[1]))


def _needs(bound: Bound) -> list[Need]:
    return [(letter, piece) for letter, piece in bound.items() if letter in SORTS]
