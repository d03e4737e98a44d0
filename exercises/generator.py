"""Chooses variants, and drops those that would teach or mark badly."""

import itertools
import re
from collections.abc import Iterator, Mapping

from flint import fmpq

from exercises import say
from exercises.compiled import Compiled
from exercises.variant import PosedPart, Variant
from grader import BadInput, Status
from grader.judging.diagnosis import coincide, statuses, telling_digits
from grader.judging.scope import read_number
from grader.maths.digits import rounded
from grader.text.messages import LANGUAGES, Message, Phrase
from grader.wording import typed_answer

MAX_MISSES = 2_000
"""So many dropped variants in a row end the search."""
_SIBLINGS_TRIED = 20


def choose(compiled: Compiled, seed: int | None, given: Mapping[str, str]) -> Variant:
    """With no seed, whatever is not given has its default, if it has one."""
    fixed = {name: _given(compiled, name, text) for name, text in given.items()}
    held = fixed if seed is not None else compiled.grid.defaults | fixed
    if held.keys() == compiled.grid.axes.keys():
        variant = Variant(compiled, {name: held[name] for name in compiled.grid.axes})
        if problem := unsound(variant):
            raise BadInput(say("bad-params", problem=problem))
        return variant
    return next(variants(compiled, seed or 0, held))


def variants(
    compiled: Compiled, seed: object, fixed: Mapping[str, fmpq] | None = None
) -> Iterator[Variant]:
    """Distinct good variants. There is at least one, or else an error that says why not."""
    found = misses = 0
    for params in compiled.grid.shuffled(seed, fixed or {}):
        variant = Variant(compiled, params)
        if not (problem := flaw(variant)):
            found, misses = found + 1, 0
            yield variant
        elif (misses := misses + 1) == MAX_MISSES:
            break
    if not found:
        raise BadInput(say("no-variant", exercise=compiled.source, tried=misses, problem=problem))


def exposes(part: PosedPart, mistake: str) -> bool:
    """Whether making this mistake would show in this variant."""
    task = part.task
    if not task.question.wants_a_number:
        return mistake in part.mistakes
    values = [value for made, value in task.mistake_values if made == mistake]
    return bool(values) and all(statuses(task, value) == {Status.INCORRECT} for value in values)


def sibling(part: PosedPart) -> PosedPart | None:
    """The same part with other numbers, whose solution does not show this one's answer."""
    if not part.task.question.wants_a_number:
        return None
    variant, answer = part.variant, typed_answer(part.task)
    try:
        for other in itertools.islice(
            variants(variant.compiled, variant.identity), _SIBLINGS_TRIED
        ):
            twin = other.part(part.id)
            worked = (*twin.hints, twin.solution, twin.prompt)
            if not any(shows(phrase, answer) for phrase in worked):
                return twin
    except BadInput:
        pass
    return None


def shows(phrase: Phrase, number: str) -> bool:
    """Whether this number stands in the phrase, in either language."""
    alone = re.compile(rf"(?<![\d.]){re.escape(number.lstrip('-'))}(?!\.?\d)")
    return any(alone.search(phrase.text(lang)) for lang in LANGUAGES)


def _given(compiled: Compiled, name: str, text: str) -> fmpq:
    if name not in compiled.grid.axes:
        raise BadInput(say("no-such-param", name=name, params=", ".join(compiled.grid.axes)))
    try:
        return read_number(text)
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
        numeric = (p for p in variant.parts if p.part.kind in {"number", "count"})
        return next(filter(None, map(_flaw_in_part, numeric)), None)
    except BadInput as error:
        return say("no-key", problem=error.message)


def _unmet(variant: Variant, conditions: list[str]) -> Message | None:
    scope = variant.exact_scope
    unmet = next((condition for condition in conditions if not scope.holds(condition)), None)
    return say("unmet", condition=unmet) if unmet else None


def _without_answer(variant: Variant) -> Message | None:
    for part in variant.parts:
        if part.task.question.options and not part.task.right_options:
            return say("no-right-option", part=part.id)
        if _has_misleading_label(part):
            return say("label-is-a-number", part=part.id)
        if part.part.kind == "count" and part.task.key_value.q != 1:
            return say("count-not-whole", part=part.id)
    return None


def _has_misleading_label(part: PosedPart) -> bool:
    """Among "1) 2, 2) 3, 3) 4", nobody could tell what the answer 3 means."""
    places = [str(place) for place in range(1, len(part.part.options) + 1)]
    labels = zip(places, part.options, strict=False)
    return any(label.text("en") in {*places} - {place} for place, label in labels)


def _flaw_in_part(part: PosedPart) -> Message | None:
    task, key = part.task, part.task.key_value
    if part.part.between:
        low, high = (part.scope.value(str(end)) for end in part.part.between)
        if not low < rounded(key, telling_digits(task, key)) < high:
            return say("key-at-edge", part=part.id)
    distinct = []
    for mistake, value in task.mistake_values:
        judged = statuses(task, value)
        if judged == {Status.INCORRECT}:
            distinct.append((value, mistake))
        elif judged != {Status.CORRECT} or "key" not in part.mistakes[mistake].may_equal:
            return say("gives-key", mistake=mistake, part=part.id)
    # In order of size, values that look alike are neighbours.
    for (value, one), (next_value, other) in itertools.pairwise(sorted(distinct)):
        excused = other in {one, *part.mistakes[one].may_equal} or (
            one in part.mistakes[other].may_equal
        )
        if not excused and coincide(task, value, next_value):
            first, second = sorted((one, other))
            return say("give-each-other", one=first, other=second, part=part.id)
    return None
