"""Applies the rules to a formula, at each spot in turn."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from msgspec import Struct

from grader.deriving.calls import holds_a_derivation
from grader.diagnosis.rules import RULES, EditRule, Names
from grader.maths.lists import is_list
from grader.maths.tree import Apply, Expr, children, map_children, size, with_child

LARGEST_FORMULA = 150
MOST_EDITS = 800

PutBack: TypeAlias = Callable[[Expr], Expr]
"""Makes the whole formula, with something else at one spot."""


class Edit(Struct, frozen=True, gc=False):
    rule: EditRule
    expr: Expr
    before: Expr
    after: Expr

    @property
    def kind(self) -> str:
        return self.rule.kind

    @property
    def spot(self) -> Expr:
        """What the student has at the place that changed: of a long sum, just the one term.

        Of a number that was left out, it is that number.
        """
        if self.kind == "left-out":
            return self.before
        if self.kind != "sign":
            return self.after
        pairs = zip(children(self.before), children(self.after), strict=True)
        return min(next(pair for pair in pairs if pair[0] != pair[1]), key=size)


def is_editable(formula: Expr) -> bool:
    return size(formula) <= LARGEST_FORMULA and not holds_a_derivation(formula)


def edits(formula: Expr, names: Names, rules: Sequence[EditRule] = RULES) -> list[Edit]:
    """The likeliest first. `names` are those that a student could have used."""
    places = list(spots(formula)) if is_editable(formula) else []

    def by(rule: EditRule) -> Iterator[Edit]:
        if rule.is_habit:
            yield from _habits(formula, names, rule, [node for node, _ in places])
        for node, put_back in places if rule.is_local else places[:1]:
            yield from (Edit(rule, put_back(new), node, new) for new in rule.change(node, names))

    return list(itertools.islice(itertools.chain.from_iterable(map(by, rules)), MOST_EDITS))


def spots(node: Expr, put_back: PutBack = lambda whole: whole) -> Iterator[tuple[Expr, PutBack]]:
    def with_new_child(place: int, child: Expr) -> Expr:
        return put_back(with_child(node, place, child))

    yield node, put_back
    # Any one of many data, miscopied, would explain almost any answer.
    for place, child in enumerate(() if is_list(node) else children(node)):
        yield from spots(child, partial(with_new_child, place))


def _habits(formula: Expr, names: Names, rule: EditRule, nodes: list[Expr]) -> Iterator[Edit]:
    """The same change at every spot that has the same name, or the same operation."""

    def everywhere(sort: object, way: int, node: Expr) -> Expr:
        node = map_children(node, partial(everywhere, sort, way))
        changes = rule.change(node, names) if _sort_of(node) == sort else ()
        return next(itertools.islice(changes, way, None), node)

    alike: dict[object, list[Expr]] = {}
    for node in nodes:
        alike.setdefault(_sort_of(node), []).append(node)
    for sort, (first, *others) in alike.items():
        for way, new in enumerate(rule.change(first, names) if others else ()):
            yield Edit(rule, everywhere(sort, way, formula), first, new)


def _sort_of(node: Expr) -> object:
    return node.op if isinstance(node, Apply) else node
