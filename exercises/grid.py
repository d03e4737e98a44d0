"""Every combination of an exercise's parameters, in an order that a seed fixes."""

import contextlib
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence

from flint import fmpq

from exercises.model import Param
from exercises.params import say
from exercises.params.cases import CaseTable
from exercises.params.chance import Dice, shuffled_range
from exercises.params.declaring import blaming, declared, number_names
from exercises.params.values import Params, numbers_of
from grader import BadInput
from grader.judging.scope import Scope
from grader.judging.wording import Word

_MOST_IDLE_DRAWS = 200
"""So many in a row that bring nothing new show that nothing is left."""


class Grid:
    """Raises `BadParam` for a parameter that is wrongly declared."""

    def __init__(self, params: Mapping[str, Param]) -> None:
        self._axes, self._drawn = declared(params)
        sources = {name: (self._axes | self._drawn)[name] for name in params}
        self._sources = {name: source for source in sources.values() for name in source.names}
        self.names = [name for source in sources.values() for name in source.names]
        self.number_names = number_names(self._axes.values())
        self.tables = [axis for axis in self._axes.values() if isinstance(axis, CaseTable)]
        self.lexicons = {n: words for table in self.tables for n, words in table.lexicons.items()}
        self.size = math.inf if self._drawn else math.prod(map(len, self._axes.values()))
        defaults: Params = {}
        for name, source in sources.items():
            with blaming(f"{name}.default"):
                defaults |= source.default()
        self.defaults = self._sizes_in(defaults) | defaults

    def read(self, name: str, text: str) -> fmpq | str:
        """A value as `--param` gives it, and as it is stored."""
        return self._sources[name].read(name, text)

    def words_in(self, params: Params) -> dict[str, Word]:
        return {name: lexicon.words[str(params[name])] for name, lexicon in self.lexicons.items()}

    def changes(self, params: Params, others: Sequence[Params]) -> Iterator[Params]:
        """Other values for one parameter at a time. The names of a case change together."""
        for axis in self._axes.values():
            rows = axis.rows if isinstance(axis, CaseTable) else others
            yield from ({name: row[name] for name in axis.names} for row in rows)
        for (name, drawn), seed in itertools.product(self._drawn.items(), range(len(others))):
            with contextlib.suppress(BadInput):
                yield {name: drawn.draw(Dice(seed), params)}

    def held(self, given: Params, *, with_defaults: bool) -> Params:
        """What is given, with what follows from it: a list's length, or the rest of a case."""
        held = self._sizes_in(given) | given
        if not with_defaults:
            return held
        defaults = dict(self.defaults)
        for table in self.tables:
            if held.keys() & table.names and defaults.keys() & table.names:
                usual = {name: defaults[name] for name in table.names}
                defaults |= max(
                    table.holding(held), key=lambda row: len(row.items() & usual.items())
                )
        return defaults | held

    def _sizes_in(self, params: Params) -> Params:
        """Where a list's length is the parameter `n`, the list tells `n`."""
        lists = ((drawn, params[name]) for name, drawn in self._drawn.items() if name in params)
        sizes = (size for drawn, value in lists for size in drawn.sizes(str(value)))
        return {formula: fmpq(size) for formula, size in sizes if formula in self._sources}

    def require_sizes(self, params: Params) -> None:
        for name, drawn in self._drawn.items():
            for formula, size in drawn.sizes(str(params[name])):
                if (wanted := Scope(drawn.definitions, numbers_of(params)).value(formula)) != size:
                    sizes = {"size": size, "formula": formula, "wanted": wanted}
                    raise BadInput(say("size-differs", name=name, **sizes))

    def shuffled(self, seed: object, fixed: Params) -> Iterator[Params]:
        """Each combination once, with some parameters held."""
        if self._drawn.keys() <= fixed.keys():
            held = {name: fixed[name] for name in self._drawn}
            return (self._in_order(params | held) for params in self._combinations(seed, fixed))
        return self._with_draws(seed, fixed)

    def _combinations(self, seed: object, fixed: Params) -> Iterator[Params]:
        axes = [axis.holding(fixed) for axis in self._axes.values()]
        for index in shuffled_range(math.prod(map(len, axes)), seed):
            params: Params = {}
            rest = index
            for axis in axes:
                rest, place = divmod(rest, len(axis))
                params |= axis[place]
            yield params

    def _with_draws(self, seed: object, fixed: Params) -> Iterator[Params]:
        """The combinations come round again and again, each time with new lists and matrices."""
        seen: set[tuple[fmpq | str, ...]] = set()
        idle = 0
        for turn, combination in enumerate(itertools.cycle(self._combinations(seed, fixed))):
            idle += 1
            try:
                params = self._completed(combination, fixed, f"{seed}/{turn}")
            except BadInput:
                # As when `from` is above `to` for numbers that `require` would drop anyway.
                if idle == _MOST_IDLE_DRAWS and not seen:
                    raise
            else:
                if (values := tuple(params.values())) not in seen:
                    seen.add(values)
                    idle = 0
                    yield params
            if idle == _MOST_IDLE_DRAWS:
                return

    def _completed(self, combination: Params, fixed: Params, seed: str) -> Params:
        params = dict(combination)
        for name, drawn in self._drawn.items():
            with blaming(name):
                params[name] = fixed.get(name) or drawn.draw(Dice(f"{seed}/{name}"), params)
        return self._in_order(params)

    def _in_order(self, params: Params) -> Params:
        return {name: params[name] for name in self.names}
