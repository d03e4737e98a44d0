"""Explains one student's answer by one small edit of the key, where chance is unlikely."""

import contextlib
import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import structs

from grader.diagnosis import say
from grader.diagnosis.clues import Clue, numbers_with
from grader.diagnosis.edits import Edit, edits
from grader.diagnosis.query import Query
from grader.diagnosis.rules import EditRule, Names
from grader.diagnosis.small_cases import small_case
from grader.errors import Unreadable
from grader.judging.formulas import is_same_formula
from grader.judging.rubric import AnswerKey
from grader.kinds.expression import ExpressionKey
from grader.maths.calculator import Calculator
from grader.maths.columns import Columns, as_float
from grader.maths.digits import literal, lone_number
from grader.maths.printing import pretty
from grader.maths.tidying import tidied
from grader.maths.tree import (
    Apply,
    Expr,
    Name,
    Number,
    call,
    children,
    free_names,
    map_children,
    size,
    walk,
)
from grader.text.messages import Phrase, together

_GUESSES_EXPLAINED = 0.03
"""At most this share of all the numbers with the answer's digits and size is ever explained."""
_NEAR_MISSES_EXPLAINED = 0.1
"""Nor more than this share of those that are as near to the key."""
_LONGEST_SPOT = 12
_ABOUT_ONE_NUMBER = {"other-number", "power", "function"}
_AT_ONCE = 500
_OTHER_PART = EditRule("other-part", lambda *_: iter(()))


def explain_slips(
    unlisted: Iterable[tuple[Clue, Sequence[AnswerKey]]],
) -> Iterator[tuple[str | None, Query | None]]:
    """For each clue, with the keys of its neighbouring parts: the slip, and a question on it."""
    remaining = iter(unlisted)
    while batch := list(itertools.islice(remaining, _AT_ONCE)):
        # Variants with data or words of their own do not share the key's formula.
        alike: dict[Expr, list[int]] = {}
        for place, (clue, _) in enumerate(batch):
            alike.setdefault(clue.key.formula, []).append(place)
        found: dict[int, Edit | None] = {}
        for places in alike.values():
            found |= zip(places, _edits_behind([batch[place] for place in places]), strict=True)
        for place, (clue, _) in enumerate(batch):
            edit = found[place]
            yield edit.rule.kind if edit else None, _query(edit, clue)


def _edits_behind(batch: Sequence[tuple[Clue, Sequence[AnswerKey]]]) -> Iterator[Edit | None]:
    key = batch[0][0].key
    columns = Columns.at([clue.point for clue, _ in batch])
    table = [(edit, columns(edit.expr)) for edit in _single_edits(key.formula, key.rubric.params)]
    for row, (clue, others) in enumerate(batch):
        edited = ((edit, values[row]) for edit, values in table)
        yield _explaining(clue, [*_other_parts(clue, others), *edited])


@lru_cache(maxsize=128)
def _single_edits(key: Expr, names: Names) -> list[Edit]:
    """One that leaves none of the problem's numbers would explain only guesses."""
    # On the way to a count, many stop before they round.
    unrounded = key.args if isinstance(key, Apply) and key.op in {"ceil", "floor"} else ()
    found = (e for way in (key, *unrounded) for e in edits(way, names))
    is_fixed = not free_names(key)
    return [edit for edit in found if is_fixed or free_names(edit.expr)]


def _other_parts(clue: Clue, others: Sequence[AnswerKey]) -> Iterator[tuple[Edit, float]]:
    for other in () if clue.key.value is None else others:
        if other is not clue.key and isinstance(other, ExpressionKey) and other.value is not None:
            yield Edit(_OTHER_PART, *[other.formula] * 3), as_float(other.value)


def _explaining(clue: Clue, candidates: list[tuple[Edit, float]]) -> Edit | None:
    tolerance = 1e-9 * abs(clue.value) or 1e-15 * abs(clue.key_value)
    exact = [edit for edit, value in candidates if abs(value - clue.value) <= tolerance]
    if clue.key.kind.letters:
        return next((e for e in _most_alike_first(clue, exact) if _is_the_formula(clue, e)), None)
    if exact and not lone_number(clue.answer):
        edit = _most_alike_first(clue, exact)[0]
        is_long = float(f"{clue.value:.5e}") != clue.value and size(clue.answer) > 3
        typed = {_size_of(as_float(n.value)) for n in walk(clue.answer) if isinstance(n, Number)}
        if is_long or typed <= _working(edit.expr, clue).keys():
            return edit
    copied = (edit for edit in exact if isinstance(edit.expr, Name))
    return next(copied, None) or _unlikely_by_chance(clue, candidates)


def _unlikely_by_chance(clue: Clue, candidates: list[tuple[Edit, float]]) -> Edit | None:
    """Each likelier edit of the answer's size would have explained some other guess."""
    value, key, unit, margin = clue.value, clue.key_value, clue.unit, clue.margin
    smallest, distance = clue.unit_at(1), abs(value - key)
    of_its_size, as_near = set(), set()
    for edit, other in candidates:
        if smallest - margin <= other * math.copysign(1, value) < 10 * smallest:
            if abs(other - key) < unit:
                continue
            of_its_size.add(round(other / unit))
            if abs(other - key) <= distance + margin:
                as_near.add(round(other / unit))
            if len(of_its_size) > _GUESSES_EXPLAINED * numbers_with(clue.digits):
                return None
            if abs(other - value) <= margin:
                return (
                    edit if len(as_near) <= _NEAR_MISSES_EXPLAINED * 2 * distance / unit else None
                )
    return None


def _most_alike_first(clue: Clue, edits: list[Edit]) -> list[Edit]:
    """Where edits coincide, the student's own working tells them apart."""
    own = _working(clue.answer, clue)

    def unlikeness(edit: Edit) -> int:
        met = _working(tidied(edit.expr), clue)
        return (own - met).total() + (met - own).total()

    return sorted(edits, key=unlikeness)


def _working(expr: Expr, clue: Clue) -> Counter[str]:
    """The size of every value met on the way."""
    columns = Columns.at([clue.point])
    return Counter(_size_of(columns(node)[0]) for node in walk(expr))


def _size_of(value: float) -> str:
    return f"{abs(value):.8e}"


def _is_the_formula(clue: Clue, edit: Edit) -> bool:
    edited = clue.key.scope.with_numbers(edit.expr)
    return is_same_formula(edited, clue.answer, clue.key.kind.domains)


def _query(edit: Edit | None, clue: Clue) -> Query | None:
    """A small case makes the best question, and next to it one about the very spot."""
    case = small_case(clue.key, clue.answer)
    if not edit:
        return case
    observation, kind = _observation(edit, clue), edit.rule.kind
    if case:
        return structs.replace(case, observation=observation)
    if kind in {"exponent", "power"} and clue.key.value is not None:
        exponent = clue.key.scope.with_numbers(children(edit.before)[1])
        return Query(observation, say("ask-factors"), exponent)
    if f"ask-{kind}" not in say.entries:
        return Query(observation, say("ask-own-working"))
    first, second = say(f"first-{kind}"), say(f"second-{kind}")
    either = (first, second) if _is_first_right(edit, clue) else (second, first)
    return Query(observation, say(f"ask-{kind}"), either=either)


def _is_first_right(edit: Edit, clue: Clue) -> bool:
    if edit.rule.kind == "sign":
        # The term should be added if the student's is the one taken away.
        return call("neg", edit.spot) in children(edit.after)
    return edit.rule.kind == "overall-sign" and clue.key_value > 0


def _observation(edit: Edit, clue: Clue) -> Phrase:
    """It quotes what the student has at the spot, unless that is long or holds the answer."""
    kind = edit.rule.kind
    if f"spot-{kind}" not in say.entries:
        return say(f"slip-{kind}")
    spot = map_children(clue.key.scope.with_numbers(edit.spot), _as_written)
    met = _working(spot, clue)
    is_news = children(spot) or (kind in _ABOUT_ONE_NUMBER and _size_of(clue.value) not in met)
    can_quote = is_news and size(spot) <= _LONGEST_SPOT and _size_of(clue.key_value) not in met
    quoted = say(f"spot-{kind}", spot=pretty(spot)) if can_quote else None
    return together(quoted, say(f"slip-{kind}"))


def _as_written(expr: Expr) -> Expr:
    """A student writes a count, and not the formula that it came from."""
    if isinstance(expr, Apply) and expr.op in {"ceil", "floor"} and not free_names(expr):
        with contextlib.suppress(Unreadable):
            return literal(Calculator().fraction(expr))
    return tidied(map_children(expr, _as_written))
