"""Whether some numbers meet an author's conditions."""

from collections.abc import Mapping, Sequence

from flint import arb

from grader.errors import NoValue, PastLimit
from grader.judging.scope import RELATIONS, Scope
from grader.maths.arithmetic import Value
from grader.maths.calculator import Calculator
from grader.maths.digits import lone_number, written_digits, written_unit
from grader.maths.precision import working_precision
from grader.maths.tree import Expr, Name, free_names, minus, substitute

_EQUALS = frozenset({"=", "=="})


class Candidacy:
    """In an equality, a decimal of so many digits stands for whatever rounds to it."""

    def __init__(self, members: Mapping[str, Expr], scope: Scope, digits: int) -> None:
        """Raises `Unreadable` if a member has no value."""
        self._members, self._scope = members, scope
        self._calculator = Calculator()
        self._loose: dict[str, Value] = {}
        for name, member in members.items():
            value, number = self._calculator.fraction(member), lone_number(member)
            if number and "." in number.text and written_digits(number) >= digits:
                with working_precision(256):
                    self._loose[name] = arb(
                        value, written_unit(number) * abs(value) / number.value / 2
                    )

    def meets(self, *conditions: str) -> bool:
        """One that has no value for these numbers is not met."""
        try:
            return all(self._scope.meets(condition, self._holds) for condition in conditions)
        except NoValue:
            return False

    def equals(self, others: Sequence[Expr]) -> bool:
        pairs = zip(self._members, others, strict=True)
        return all(self._may_be_zero(minus(Name(name), other)) for name, other in pairs)

    def _holds(self, left: str, sign: str, right: str) -> bool:
        difference = minus(self._scope.expr(left), self._scope.expr(right))
        if sign in _EQUALS:
            return self._may_be_zero(difference)
        gap = self._calculator.fraction(substitute(difference, self._members))
        return bool(RELATIONS[sign](gap, 0))

    def _may_be_zero(self, difference: Expr) -> bool:
        if not self._calculator.fraction(substitute(difference, self._members)):
            return True
        exact = {name: member for name, member in self._members.items() if name not in self._loose}
        if not free_names(loose := substitute(difference, exact)):
            return False
        try:
            return 0 in arb(self._calculator.spread(loose, self._loose))
        except PastLimit:
            return False
