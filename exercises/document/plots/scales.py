"""An axis, with round numbers on it."""

import math
from collections.abc import Iterable, Sequence

from msgspec import Struct

from exercises.document import say
from exercises.document.plots.shapes import Ticks
from grader import BadInput


class Scale(Struct, frozen=True):
    low: float
    high: float
    most_steps: int

    def __post_init__(self) -> None:
        if not 1e-9 * max(abs(self.low), 1e-99) < self.high - self.low < math.inf:
            raise BadInput(say("empty-axis", low=shown(self.low), high=shown(self.high)))

    @classmethod
    def round(cls, values: Sequence[float], most_steps: int) -> "Scale":
        """It holds them all, and ends at round numbers."""
        low, high = min(values, default=0), max(values, default=0)
        room = max(abs(low) / 10, 1) * math.isclose(low, high, rel_tol=1e-8)
        tight = cls(low - room, high + room, most_steps)
        step = tight.step
        first, last = math.floor(tight.low / step + 1e-6), math.ceil(tight.high / step - 1e-6)
        return cls(first * step, last * step, max(last - first, most_steps))

    @property
    def step(self) -> float:
        least = (self.high - self.low) / self.most_steps * (1 - 1e-9)
        unit = 10.0 ** math.floor(math.log10(least))
        return next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least)

    @property
    def round_values(self) -> list[float]:
        step = self.step
        first, last = math.ceil(self.low / step - 1e-6), math.floor(self.high / step + 1e-6)
        return [place * step for place in range(first, last + 1)]

    def holds(self, value: float) -> bool:
        return 0 <= self.place(value) <= 1

    def place(self, value: float) -> float:
        return round((value - self.low) / (self.high - self.low), 4)

    def ticks(self, values: Iterable[float] = ()) -> Ticks:
        return tuple((self.place(value), shown(value, 10)) for value in values or self.round_values)


def shown(value: float, digits: int = 4) -> str:
    """A whole part is never cut short."""
    whole_digits = len(f"{abs(value):.0f}")
    return f"{value + 0.0:.{min(max(digits, whole_digits + 1), 12)}g}".replace("-", "−")
