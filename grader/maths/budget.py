"""What a calculation has cost so far, and how large and how fine its numbers have been."""

from flint import arb, fmpq, fmpz

from grader.errors import PastLimit, say
from grader.maths.arithmetic import Value, too_large
from grader.maths.limits import EXACT_BITS, MAX_BITS, STEPS_PER_ANSWER, STEPS_PER_VALUE

GUARD_BITS = 128
_CHEAP_BITS = 2_048
_STEPS_TO_BEGIN = 5


class NeedsPrecision(Exception):
    pass


class Budget:
    def __init__(self) -> None:
        self.steps_left = STEPS_PER_ANSWER

    def begin(self) -> None:
        """One value, which may take only a share of the steps. It starts in exact arithmetic."""
        left = self.steps_left
        self._stop_at = left - STEPS_PER_VALUE if left > STEPS_PER_VALUE else 0
        self.bits = self.precision = 0
        self.spend(_STEPS_TO_BEGIN)

    def precision_needed(self) -> int:
        return 2 * self.bits + GUARD_BITS

    def can_afford(self, steps: int | fmpz) -> bool:
        return steps <= self.steps_left - self._stop_at

    def spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < self._stop_at:
            raise PastLimit(say("too-much-work"))

    def weighed(self, value: Value, cost: int) -> Value:
        """Pay for a result by its size, and keep it within the limits."""
        if not isinstance(value, fmpq):
            return self._settled(value, cost)
        bits = value.height_bits()
        if bits > self.bits:
            self.bits = bits
        if bits < _CHEAP_BITS and self.steps_left > self._stop_at:
            self.steps_left -= 1
            return value
        self.spend(1 + (bits >> 9) + (bits >> 11) ** 2)
        stays_exact = bits <= (MAX_BITS if value.q == 1 else EXACT_BITS)
        return value if stays_exact else self._settled(arb(value), 1)

    def _settled(self, ball: arb, cost: int) -> Value:
        """The ball, or the whole number that it cannot be told from.

        Every floor, root, logarithm and division changes its nature at a whole number, so this
        one rule settles `log(1000)/log(10)`, `sqrt(sin(pi))` and `tan(pi/2)` alike.
        """
        if not self.precision or not ball.is_finite():
            raise NeedsPrecision
        self.spend(cost * (6 + (self.precision >> 9) ** 2))
        if 0 not in ball:
            mantissa, exponent = ball.mid().man_exp()
            magnitude = abs(int(exponent) + mantissa.bit_length())
            if magnitude > MAX_BITS:
                raise too_large()
            self.bits = max(self.bits, magnitude)
        nearest = ball.unique_fmpz() if self.bits <= EXACT_BITS else None
        if nearest is None:
            return ball
        is_narrow = ball.rad() * arb(2) ** (self.bits + GUARD_BITS // 2) < 1
        if ball.is_exact() or (is_narrow and self.precision >= self.precision_needed()):
            return fmpq(nearest)
        return ball
