"""Explains one student's answer: by a wrong idea, a small edit of the key, or a wrong piece."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import TypeAlias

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

Explained: TypeAlias = tuple[str | None, Callable[[], Query | None]]
"""The slip, and the way to a question on it."""

_AT_ONCE = 500
_OTHER_PART = EditRule("other-part", lambda *_: iter(()))


def name_of(slip: str) -> Phrase:
    """For the instructor."""
    idea = catalogue().get(slip)
    return Verbatim(idea.name) if idea else say(f"name-{slip}")


def explain_slips(unlisted: Sequence[tuple[Clue, Sequence[AnswerKey]]]) -> list[Explained]:
    """For each clue, with the keys of its neighbouring parts."""
    found: dict[int, Explained] = {}
    for place, candidates in _with_candidates([clue for clue, _ in unlisted]):
        clue, others = unlisted[place]
        cause, alignment = _explaining(clue, _other_parts(clue, others) + candidates)
        kind = cause.kind if cause else PIECE if alignment else None
        found[place] = kind, partial(query_about, clue, cause, alignment)
    return [found[place] for place in range(len(unlisted))]


def _with_candidates(clues: Sequence[Clue]) -> Iterator[tuple[int, Candidates]]:
    """Each clue's place, in any order. Those that share a variant share its candidates."""
    # Variants with data or words of their own do not share the key's formula.
    alike: defaultdict[Expr, list[list[int]]] = defaultdict(list)
    by_variant: defaultdict[ExpressionKey, list[int]] = defaultdict(list)
    for place, clue in enumerate(clues):
        by_variant[clue.key].append(place)
    for key, places in by_variant.items():
        alike[key.formula].append(places)
    for variants in alike.values():
        for start in range(0, len(variants), _AT_ONCE):
            batch = variants[start : start + _AT_ONCE]
            rows = _candidates_at([clues[places[0]] for places in batch])
            for places, candidates in zip(batch, rows, strict=True):
                yield from ((place, candidates) for place in places)


def _candidates_at(clues: Sequence[Clue]) -> list[Candidates]:
    """They are all at one formula."""
    table = _causes(clues[0].key, Columns.at([clue.point for clue in clues]))
    causes = tuple(cause for cause, _ in table)
    rows = zip(*(column for _, column in table), strict=True) if table else [()] * len(clues)
    return [Candidates(causes, values) for values in rows]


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


def _other_parts(clue: Clue, others: Sequence[AnswerKey]) -> Candidates:
    found = Candidates()
    for other in () if clue.key.value is None else others:
        if other is not clue.key and isinstance(other, ExpressionKey) and other.value is not None:
            found += Candidates(
                (Edit(_OTHER_PART, *[other.formula] * 3),), (as_float(other.value),)
            )
    return found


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
