"""A list or a matrix where a placeholder, a table or a plot names one."""

from flint import fmpq

from grader import BadInput
from grader.errors import Unreadable
from grader.judging.scope import Scope
from grader.maths.calculator import as_fraction
from grader.maths.digits import lone_number
from grader.maths.lists import members
from grader.maths.printing import plain
from grader.maths.tree import Expr


def entries_of(formula: str, scope: Scope) -> tuple[Expr, ...]:
    """A list's entries, or a matrix's rows. Anything else has none."""
    try:
        return members(scope.definitions.formula(formula).expanded) or ()
    except (BadInput, Unreadable):
        return ()


def value_of_entry(entry: Expr, scope: Scope) -> fmpq:
    try:
        return as_fraction(scope.definitions.evaluate(scope.with_numbers(entry), {}))
    except Unreadable as error:
        raise BadInput(error.message) from None


def as_written(entry: Expr) -> str | None:
    """A datum keeps its zeros."""
    number = lone_number(entry)
    return plain(entry) if number and plain(entry).lstrip("-") == number.text else None
