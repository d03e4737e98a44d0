"""Why a variant cannot be set, or would teach or mark badly."""

import itertools
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import cache

from exercises import say
from exercises.compiled import Compiled
from exercises.model import Part
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader import BadInput, Status
from grader.kinds.expression import ExpressionKind
from grader.kinds.structures.structure import StructureKind
from grader.kinds.value import ValueKey
from grader.maths.digits import rounded
from grader.maths.meter import StepMeter, done_once
from grader.maths.tree import free_names
from grader.text.messages import Message

MAX_STEPS_PER_VARIANT = 40_000
"""For its keys, and as much again for its mistakes. A whole class's variants are worked out."""
_MOST_PARTS_KEPT = 2_000
_OF_FORMULAS = (ExpressionKind, StructureKind)


def unsound(variant: Variant) -> Message | None:
    """Why these numbers cannot be set at all."""
    try:
        trials = map(_PartTrial, variant.parts)
        return _unmet(variant, variant.exercise.require) or _first(t.unsound() for t in trials)
    except BadInput as error:
        return say("no-key", problem=error.message)


def flaw(variant: Variant) -> Message | None:
    """Why the generator should pass over these numbers."""
    return _flaw(variant, _PartTrial)


def _flaw(variant: Variant, trial_of: Callable[[PosedPart], "_PartTrial"]) -> Message | None:
    exercise = variant.exercise
    try:
        if problem := _unmet(variant, [*exercise.require, *exercise.prefer]):
            return problem
        if problem := _first(trial_of(part).unsound() for part in variant.parts):
            return problem
        if variant.misleading_figures:
            return say("figure-misleads", figure=variant.misleading_figures[0])
        return _first(trial_of(part).flaw() for part in variant.parts)
    except BadInput as error:
        return say("no-key", problem=error.message)


class Sieve:
    """For many variants of one exercise. A part is tried once for the numbers that it uses."""

    def __init__(self, compiled: Compiled) -> None:
        self._compiled = compiled
        self._names = cache(lambda id: _names_used(compiled, compiled.exercise.part(id)))
        self._trials: dict[Hashable, _PartTrial] = {}

    def flaw(self, variant: Variant) -> Message | None:
        return _flaw(variant, self._trial)

    def typed(self, part: PosedPart) -> str:
        """The key of a part that has passed."""
        return self._trial(part).typed()

    def _trial(self, part: PosedPart) -> "_PartTrial":
        variant = part.variant
        # Words and lists bring formulas of their own, and other kinds use more than formulas.
        if variant.settled is not self._compiled or not isinstance(part.kind, _OF_FORMULAS):
            return _PartTrial(part)
        numbers = [variant.numbers[name] for name in self._names(part.id)]
        # A fraction takes far longer to hash than its two halves.
        same = part.id, *[(number.p, number.q) for number in numbers]
        trial = self._trials.get(same) or _PartTrial(part)
        if len(self._trials) < _MOST_PARTS_KEPT:
            self._trials[same] = trial
        return trial


class _PartTrial:
    def __init__(self, part: PosedPart) -> None:
        self.unsound = done_once(lambda: part.key.unsound(part.id))
        self.flaw = done_once(lambda: _flaw_in_part(part))
        self.typed = done_once(lambda: part.key.typed)


def _names_used(compiled: Compiled, part: Part) -> list[str]:
    """The parameters and figures in the keys, conditions, mistakes and range of a part."""
    rubric = compiled.rubric(part)
    definitions = rubric.definitions
    compared = (c for when in rubric.only_when.values() for c in definitions.condition(when))
    sides = [side for left, _, right in compared for side in (left, right)]
    ways = itertools.chain(*rubric.mistakes.values())
    formulas = [definitions.formula(text).expanded for text in sides]
    for text in (*rubric.keys, *ways, *map(str, part.between or ())):
        with suppress(BadInput):
            formulas += rubric.kind.formulas_in(text, definitions)
    used = {name for formula in formulas for name in free_names(formula)}
    return [name for name in compiled.definitions.names if name in used]


def _unmet(variant: Variant, conditions: list[str]) -> Message | None:
    scope = variant.exact_scope
    unmet = next((condition for condition in conditions if not scope.holds(condition)), None)
    return say("unmet", condition=unmet) if unmet else None


def _first(problems: Iterator[Message | None]) -> Message | None:
    meter = StepMeter()
    for problem in problems:
        if problem or meter.steps > MAX_STEPS_PER_VARIANT:
            return problem or say("too-laborious", most=f"{MAX_STEPS_PER_VARIANT:,}")
    return None


def _flaw_in_part(part: PosedPart) -> Message | None:
    key = part.key
    if not isinstance(key, ValueKey):
        return next(filter(None, (_confusion(part, *pair) for pair in key.coincidences())), None)
    if part.part.between:
        low, high = (key.scope.value(str(end)) for end in part.part.between)
        if not low < rounded(key.value, key.telling_digits(key.value)) < high:
            return say("key-at-edge", part=part.id)
    distinct = []
    for mistake, value in key.mistake_values:
        judged = key.statuses(value)
        if judged == {Status.INCORRECT}:
            distinct.append((value, mistake))
        elif judged != {Status.CORRECT} or "key" not in part.mistakes[mistake].may_equal:
            return say("gives-key", mistake=mistake, part=part.id)
    # In order of size, values that look alike are neighbours.
    for (value, one), (next_value, other) in itertools.pairwise(sorted(distinct)):
        if key.coincide(value, next_value) and (problem := _confusion(part, one, other)):
            return problem
    return None


def _confusion(part: PosedPart, one: str, other: str) -> Message | None:
    """Of a mistake that gives the same as another, or as `key`, unless its author allows that."""
    if other in {one, *part.mistakes[one].may_equal}:
        return None
    if other not in part.mistakes:
        return say("gives-key", mistake=one, part=part.id)
    if one in part.mistakes[other].may_equal:
        return None
    first, second = sorted((one, other))
    return say("give-each-other", one=first, other=second, part=part.id)
