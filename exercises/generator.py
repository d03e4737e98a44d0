"""Chooses variants, and drops those that would teach or mark badly."""

import itertools
import re
from collections.abc import Iterator, Mapping

from flint import fmpq

from exercises import say
from exercises.compiled import Compiled
from exercises.ordering import ORDER, given_order
from exercises.params.values import Params
from exercises.variant import PosedPart, Variant
from grader import BadInput, Status
from grader.kinds.value import ValueKey
from grader.maths.digits import rounded
from grader.maths.meter import StepMeter, while_affordable
from grader.text.messages import LANGUAGES, Message, Phrase

MAX_MISSES = 2_000
"""So many dropped variants in a row end the search."""
MAX_STEPS_PER_SEARCH = 2_500_000
"""And so does this much work, which is counted and so ends it at the same place everywhere."""
MAX_STEPS_PER_VARIANT = 40_000
"""For its keys, and as much again for its mistakes. A whole class's variants are worked out."""
_SIBLINGS_TRIED = 20


def choose(compiled: Compiled, seed: int | None, given: Mapping[str, str]) -> Variant:
    """With no seed, whatever is not given has its default, and options the author's order."""
    exercise, grid = compiled.exercise, compiled.grid
    orders = {n: given_order(exercise, n, ids) for n, ids in given.items() if n.startswith(ORDER)}
    fixed = {
        name: _given(compiled, name, text) for name, text in given.items() if name not in orders
    }
    held = grid.held(fixed, with_defaults=seed is None)
    if held.keys() == {*grid.names}:
        params = {name: held[name] for name in grid.names}
    else:
        params = next(variants(compiled, seed or 0, held)).params
    grid.require_sizes(params)
    variant = Variant(compiled, params, orders)
    if not (problem := unsound(variant)) and seed is not None:
        variant = Variant(compiled, params, {**variant.shuffled(seed).orders, **orders})
        problem = unsound(variant)
    if problem:
        raise BadInput(say("bad-params", problem=problem))
    return variant


def variants(compiled: Compiled, seed: object, fixed: Params | None = None) -> Iterator[Variant]:
    """Distinct good variants. There is at least one, or else an error that says why not."""
    grid = compiled.grid.shuffled(seed, fixed or {})
    for found in itertools.count():
        problems = []
        for variant in candidates(compiled, grid):
            if not (problem := flaw(variant)):
                yield variant
                break
            problems.append(problem)
        else:
            if found:
                return
            tried, problem = len(problems), problems[-1]
            raise BadInput(
                say("no-variant", exercise=compiled.source, tried=tried, problem=problem)
            )


def candidates(compiled: Compiled, grid: Iterator[Params]) -> Iterator[Variant]:
    """As many variants, good or not, as one search may try."""
    tried = (Variant(compiled, params) for params in itertools.islice(grid, MAX_MISSES))
    return while_affordable(tried, MAX_STEPS_PER_SEARCH)


def sibling(part: PosedPart) -> PosedPart | None:
    """The same part with other numbers, whose solution does not show this one's answer."""
    if part.key.value is None:
        return None
    variant, answer = part.variant, part.key.typed
    try:
        others = itertools.islice(variants(variant.compiled, variant.identity), _SIBLINGS_TRIED)
        for other in others:
            twin = other.part(part.id)
            worked = (*twin.hints, *twin.solution_steps, twin.prompt)
            if not any(shows(phrase, answer) for phrase in worked):
                return twin
    except BadInput:
        pass
    return None


def shows(phrase: Phrase, number: str) -> bool:
    """Whether this number stands in the phrase, in either language."""
    alone = re.compile(rf"(?<![\d.]){re.escape(number.lstrip('-'))}(?!\.?\d)")
    return any(alone.search(phrase.text(lang)) for lang in LANGUAGES)


def _given(compiled: Compiled, name: str, text: str) -> fmpq | str:
    if name not in compiled.grid.names:
        raise BadInput(say("no-such-param", name=name, params=", ".join(compiled.grid.names)))
    try:
        return compiled.grid.read(name, text)
    except BadInput as error:
        raise BadInput(say("bad-param", name=name, problem=error.message)) from None


def unsound(variant: Variant) -> Message | None:
    """Why these numbers cannot be set at all."""
    try:
        return _unmet(variant, variant.exercise.require) or _without_answer(variant)
    except BadInput as error:
        return say("no-key", problem=error.message)


def flaw(variant: Variant) -> Message | None:
    """Why the generator should pass over these numbers."""
    try:
        conditions = [*variant.exercise.require, *variant.exercise.prefer]
        if problem := _unmet(variant, conditions) or _without_answer(variant):
            return problem
        if variant.misleading_figures:
            return say("figure-misleads", figure=variant.misleading_figures[0])
        return _first_problem(map(_flaw_in_part, variant.parts))
    except BadInput as error:
        return say("no-key", problem=error.message)


def _unmet(variant: Variant, conditions: list[str]) -> Message | None:
    scope = variant.exact_scope
    unmet = next((condition for condition in conditions if not scope.holds(condition)), None)
    return say("unmet", condition=unmet) if unmet else None


def _without_answer(variant: Variant) -> Message | None:
    return _first_problem(part.key.unsound(part.id) for part in variant.parts)


def _first_problem(checks: Iterator[Message | None]) -> Message | None:
    meter = StepMeter()
    for problem in checks:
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
