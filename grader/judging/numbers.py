"""The one rule for numbers that are asked to so many significant digits."""

from flint import fmpq

from grader.judging.verdict import Status
from grader.maths.digits import cut_off, last_unit, rounded


class NumberKey:
    __slots__ = ("_half_unit", "_near", "_rounded", "_shortened", "_unit", "digits", "value")

    def __init__(self, value: fmpq, digits: int) -> None:
        self.value = value
        self.digits = digits
        # Zero has no significant digits, so nothing else is near it.
        self._unit = last_unit(value, digits) if value else fmpq(0)
        self._half_unit = self._unit / 2
        self._near = self._unit * 6
        self._rounded = rounded(value, digits)
        self._shortened = [way(value, n) for n in range(1, digits) for way in (rounded, cut_off)]

    def status(self, answer: fmpq) -> Status:
        gap = abs(answer - self.value)
        if gap <= self._half_unit:
            return Status.CORRECT
        if gap < self._near:
            if rounded(answer, self.digits) == self._rounded:
                return Status.CORRECT
            if gap < self._unit:
                return Status.IMPRECISE
        return Status.IMPRECISE if answer in self._shortened else Status.INCORRECT


def fits_at_digits(answer: fmpq, digits: int, value: fmpq, *, may_be_cut_off: bool) -> bool:
    """Whether someone who reached `value` could have written it as `answer`."""
    if not value or not answer:
        return value == answer
    return (
        2 * abs(answer - value) <= last_unit(value, digits)
        or rounded(answer, digits) == rounded(value, digits)
        or (may_be_cut_off and answer == cut_off(value, digits))
    )
