"""Explains one student's answer: by a wrong idea, a small edit of the key, or a wrong piece."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from grader.diagnosis import say
from grader.diagnosis.alignment import Alignment, Mismatch
from grader.diagnosis.asking import query_about
from grader.diagnosis.clues import Clue, is_round
from grader.diagnosis.edits import Edit, edits
from grader.diagnosis.evidence import (
    Candidates,
    behind_a_formula,
    behind_a_fraction,
    behind_a_number,
    behind_working,
    is_a_common_fraction,
    with_its_value,
)
from grader.diagnosis.ideas import catalogue
from grader.diagnosis.likeness import Cause, most_alike_first
from grader.diagnosis.lining_up import line_up
from grader.diagnosis.missteps import Misstep, missteps, with_one_more, with_values
from grader.diagnosis.operands import has_op
from grader.diagnosis.query import Query
from grader.diagnosis.rules import EditRule, Names
from grader.judging.rubric import AnswerKey
from grader.kinds.expression import ExpressionKey
from grader.maths.columns import Column, Columns, as_float
from grader.maths.digits import written_digits
from grader.maths.tree import Apply, Expr, Number, free_names, walk
from grader.text.messages import Phrase, Verbatim

PIECE = "piece"
"""The kind of slip that is known only by its place in a frame that is right."""

_AT_ONCE = 500
_OTHER_PART = EditRule("other-part", lambda *_: iter(()))


def name_of(slip: str) -> Phrase:
    """For the instructor."""
    idea = catalogue().get(slip)
    return Verbatim(idea.name) if idea else say(f"name-{slip}")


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
        found: dict[int, tuple[str | None, Query | None]] = {}
        for places in alike.values():
            found |= zip(places, _at_one_formula([batch[place] for place in places]), strict=True)
        yield from (found[place] for place in range(len(batch)))


def _at_one_formula(
    batch: Sequence[tuple[Clue, Sequence[AnswerKey]]],
) -> Iterator[tuple[str | None, Query | None]]:
    table = _causes(batch[0][0].key, Columns.at([clue.point for clue, _ in batch]))
    for row, (clue, others) in enumerate(batch):
        candidates = [*_other_parts(clue, others), *[(c, column[row]) for c, column in table]]
        cause, alignment = _explaining(clue, candidates)
        kind = cause.kind if cause else PIECE if alignment else None
        yield kind, query_about(clue, cause, alignment)


def _causes(key: ExpressionKey, columns: Columns) -> list[tuple[Cause, Column]]:
    """The likeliest first, each with its values."""
    known, names = list(with_values(missteps(key), columns)), key.rubric.params
    slips = ((edit, columns(edit.expr)) for edit in _single_edits(key.formula, names))
    doubled = (double for misstep, _ in known for double in with_one_more(misstep, names))
    return [*known, *slips, *with_values(doubled, columns)]


@lru_cache(maxsize=128)
def _single_edits(key: Expr, names: Names) -> list[Edit]:
    """One that leaves none of the problem's numbers would explain only guesses."""
    # On the way to a count, many stop before they round.
    unrounded = key.args if isinstance(key, Apply) and key.op in {"ceil", "floor"} else ()
    found = (e for way in (key, *unrounded) for e in edits(way, names))
    is_fixed = not free_names(key)
    return [edit for edit in found if is_fixed or free_names(edit.expr)]


def _other_parts(clue: Clue, others: Sequence[AnswerKey]) -> Iterator[tuple[Cause, float]]:
    for other in () if clue.key.value is None else others:
        if other is not clue.key and isinstance(other, ExpressionKey) and other.value is not None:
            yield Edit(_OTHER_PART, *[other.formula] * 3), as_float(other.value)


def _explaining(clue: Clue, candidates: Candidates) -> tuple[Cause | None, Alignment | None]:
    """The shape of what was typed outranks a value that merely coincides."""
    if clue.key.kind.letters:
        cause = behind_a_formula(clue, with_its_value(clue, candidates))
        return cause, line_up(clue.key.working, clue.answer)
    if clue.fraction:
        return _of_a_fraction(clue, candidates)
    if not clue.is_working:
        return _of_a_power_of_ten(clue, candidates) or behind_a_number(clue, candidates), None
    cause, is_sure = behind_working(clue, with_its_value(clue, candidates))
    if not cause and _may_be_rounded(clue):
        cause = behind_a_number(clue, candidates)
    if cause and cause.kind == "rounded":
        is_sure = _may_be_rounded(clue)
    alignment = line_up(clue.key.working, clue.answer)
    # With small whole numbers, most wrong ideas leave some number out by one.
    is_by_chance = cause and clue.is_a_count and cause.kind in {"off-by-one", "complement"}
    return None if is_by_chance or (alignment and not is_sure) else cause, alignment


def _of_a_fraction(clue: Clue, candidates: Candidates) -> tuple[Cause | None, Alignment | None]:
    """It has no pieces but a top and a bottom."""
    if is_a_common_fraction(clue):
        return None, None
    alignment = None if is_round(clue.value) else line_up(clue.key.working, clue.answer)
    faults = {difference.fault for difference in alignment.differences} if alignment else set()
    is_one_side = faults in ({Mismatch.TOP}, {Mismatch.BOTTOM}) and has_op(
        clue.key.formula, "mul", "div"
    )
    return behind_a_fraction(clue, candidates), alignment if is_one_side else None


def _of_a_power_of_ten(clue: Clue, candidates: Candidates) -> Cause | None:
    """`5*10^4` is a number, unless a wrong idea leads to just that calculation."""
    exact = with_its_value(clue, candidates) if has_op(clue.answer, "mul") else []
    ranked = most_alike_first(clue, [cause for cause in exact if isinstance(cause, Misstep)])
    return next((cause for unlikeness, cause in ranked if not unlikeness), None)


def _may_be_rounded(clue: Clue) -> bool:
    """Working with a decimal of its own in it need not meet a cause's value exactly."""
    numbers = {node for node in walk(clue.answer) if isinstance(node, Number)}
    own = numbers - {*walk(clue.key.working)}
    return any(number.value.q != 1 and written_digits(number) > 1 for number in own)
