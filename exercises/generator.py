"""Chooses variants, and drops those that would teach or mark badly."""

import itertools
import re
from collections.abc import Iterator, Mapping

from flint import fmpq

from exercises import say
from exercises.compiled import Compiled
from exercises.flaws import Sieve, unsound
from exercises.ordering import ORDER, given_order
from exercises.params.values import Params
from exercises.posed import PosedPart
from exercises.variant import Variant
from grader import BadInput
from grader.maths.meter import while_affordable
from grader.text.messages import LANGUAGES, Phrase

MAX_MISSES = 2_000
"""So many dropped variants in a row end the search."""
MAX_STEPS_PER_SEARCH = 2_500_000
"""And so does this much work, which is counted and so ends it at the same place everywhere."""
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


def variants(
    compiled: Compiled, seed: object, fixed: Params | None = None, sieve: Sieve | None = None
) -> Iterator[Variant]:
    """Distinct good variants. There is at least one, or else an error that says why not."""
    grid, sieve = compiled.grid.shuffled(seed, fixed or {}), sieve or Sieve(compiled)
    for found in itertools.count():
        problems = []
        for variant in candidates(compiled, grid):
            if not (problem := sieve.flaw(variant)):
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
