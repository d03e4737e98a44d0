"""Deals variants to students, so that copying from a neighbour gives the wrong numbers."""

import itertools
from collections import Counter
from collections.abc import Iterable

from exercises.compiled import Compiled
from exercises.flaws import Sieve
from exercises.generator import MAX_STEPS_PER_SEARCH, variants
from exercises.variant import Variant, param_texts
from grader.maths.meter import StepMeter

_SPARE = 400
"""How many more variants than are needed to choose among."""


def deal(
    compiled: Compiled, seed: object, count: int, taken: Iterable[dict[str, str]] = ()
) -> list[dict[str, str]]:
    """The numbers of `count` variants. None repeats, or repeats one `taken`, until it must."""
    names = compiled.grid.names
    used = Counter(tuple(numbers[name] for name in names) for numbers in taken)
    # The default numbers are the textbook's, whose answers are in print.
    defaults = param_texts(compiled.grid.defaults)
    used[tuple(defaults[name] for name in names if name in defaults)] += 1

    wanted = count + min(3 * count, _SPARE)
    fresh: list[_Card] = []
    stale: list[tuple[int, _Card]] = []
    meter, sieve = StepMeter(), Sieve(compiled)
    for variant in variants(compiled, seed, sieve=sieve):
        card = _Card(variant, sieve)
        if times := used[tuple(card.numbers[name] for name in names)]:
            stale.append((times, card))
        else:
            fresh.append(card)
        if len(fresh) == wanted or (len(fresh) >= count and meter.steps > MAX_STEPS_PER_SEARCH):
            break
    deck = _most_unlike_first(fresh) + [card for _, card in sorted(stale, key=lambda s: s[0])]
    cards = enumerate(itertools.islice(itertools.cycle(deck), count))
    return [
        {**card.numbers, **Variant(compiled, card.params).shuffled(f"{seed}/{n}").orders}
        for n, card in cards
    ]


class _Card:
    """All that dealing needs of a variant, which is far less than it holds."""

    def __init__(self, variant: Variant, sieve: Sieve) -> None:
        self.params, self.numbers = variant.params, variant.stored
        self.keys = [(part.id, sieve.typed(part)) for part in variant.parts if not part.part.show]


def _most_unlike_first(cards: list[_Card]) -> list[_Card]:
    """In rounds, each of which lets a key recur a little more often than the last."""
    distinct = Counter(part for part, _ in {key for card in cards for key in card.keys})
    seen: Counter[tuple[str, str]] = Counter()
    ordered: list[_Card] = []
    dealt = 16
    while cards:
        waiting = []
        for card in cards:
            # A part with few possible answers, such as a choice, must repeat them sooner.
            if all(seen[key] * distinct[key[0]] < dealt for key in card.keys):
                seen.update(card.keys)
                ordered.append(card)
            else:
                waiting.append(card)
        cards, dealt = waiting, dealt + dealt // 2
    return ordered
