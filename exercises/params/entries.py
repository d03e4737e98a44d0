"""What lists of data and matrices share: how many entries they have, and where each comes from."""

from collections.abc import Callable

from flint import fmpq

from exercises.model import Formula, Param
from exercises.params import say
from exercises.params.chance import Dice
from exercises.params.numbers import EvenSteps, decimals_in, listed_numbers
from exercises.params.values import Params, entry_text, written
from grader import BadInput
from grader.judging.scope import Definitions, Scope

MAX_PLACES = 6
_MOST_THROWS = 200


class DrawnParam:
    """A parameter with too many values to list. Its formulas may use the others' numbers."""

    def __init__(self, name: str, param: Param, definitions: Definitions) -> None:
        self.names = (name,)
        self.name, self.param, self.definitions = name, param, definitions
        _require_one_source(param)
        shown = (param.low, param.high, param.step, *param.of)
        self._places = decimals_in(shown) if param.places is None else param.places
        if not 0 <= self._places <= MAX_PLACES:
            raise BadInput(say("bad-places", most=MAX_PLACES))
        self._listed = listed_numbers(param)
        sizes = (param.length, param.rows, param.columns)
        for formula in (param.low, param.high, param.step, param.mean, param.sd, *sizes):
            if formula is not None:
                definitions.formula(str(formula))

    def draw(self, dice: Dice, params: Params) -> str:
        raise NotImplementedError

    def read(self, name: str, text: str) -> str:
        raise NotImplementedError

    def sizes(self, text: str) -> list[tuple[str, int]]:
        """Each formula that gives a size, with the size that this value has."""
        raise NotImplementedError

    def default(self) -> Params:
        given = self.param.default
        return {} if given is None else {self.name: self.read(self.name, written(given))}

    def text(self, entry: fmpq) -> str:
        return entry_text(entry, self._places)

    def entry(self, dice: Dice, scope: Scope, is_free: Callable[[fmpq], bool]) -> fmpq:
        throw = self._uniform if self.param.mean is None else self._normal
        for _ in range(_MOST_THROWS):
            if (value := throw(dice, scope)) is not None and is_free(value):
                return value
        raise BadInput(say("no-entry", name=self.name))

    def _unit(self, scope: Scope) -> fmpq:
        step = self.param.step
        unit = fmpq(1, 10**self._places) if step is None else scope.value(str(step))
        if unit <= 0:
            raise BadInput(say("param-order"))
        return unit

    def _uniform(self, dice: Dice, scope: Scope) -> fmpq:
        values = self._listed or self._steps(scope)
        return values[dice.below(len(values))]

    def _steps(self, scope: Scope) -> EvenSteps:
        low, high = (scope.value(str(end)) for end in (self.param.low, self.param.high))
        unit = self._unit(scope)
        # An end such as `x/3` has more places than the data have.
        return EvenSteps(low if self.param.step else (low / unit).ceil() * unit, high, unit)

    def _normal(self, dice: Dice, scope: Scope) -> fmpq | None:
        """None outside `from` and `to`."""
        param, unit = self.param, self._unit(scope)
        exact = scope.value(str(param.mean)) + scope.value(str(param.sd)) * dice.normal()
        value = (exact / unit + fmpq(1, 2)).floor() * unit
        is_low = param.low is not None and value < scope.value(str(param.low))
        is_high = param.high is not None and value > scope.value(str(param.high))
        return None if is_low or is_high else value


def _require_one_source(param: Param) -> None:
    ends, bell = (param.low, param.high), (param.mean, param.sd)
    if bell != (None, None):
        is_clear = None not in bell and not param.of
    else:
        is_clear = ends == (None, None) if param.of else None not in ends
    if not is_clear:
        raise BadInput(say("entry-shape"))


def size_from(formula: Formula | None, scope: Scope, most: int) -> int:
    size = scope.value(str(formula))
    if size.q != 1 or not 1 <= size <= most:
        raise BadInput(say("bad-size", formula=formula, size=size, most=most))
    return int(size.p)
