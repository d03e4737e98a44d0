"""A list or a matrix where a placeholder, a table or a plot names one."""

from flint import fmpq

from grader import BadInput
from grader.errors import Unreadable, say
from grader.judging.scope import Scope
from grader.maths.calculator import as_fraction
from grader.maths.digits import lone_number
from grader.maths.lists import is_list, members
from grader.maths.printing import plain
from grader.maths.tree import Apply, Expr


def entries_of(formula: str, scope: Scope) -> tuple[Expr, ...]:
    """A list's entries, or a matrix's rows. Anything else has none."""
    try:
        parsed = scope.definitions.formula(formula)
        derived = scope.with_numbers(parsed.expanded) if parsed.awaits_numbers else parsed.expanded
        return members(derived) or ()
    except (BadInput, Unreadable):
        return ()


def value_of_entry(entry: Expr, scope: Scope) -> fmpq:
    try:
        return as_fraction(scope.definitions.evaluate(scope.with_numbers(entry), {}))
    except Unreadable as error:
        raise BadInput(error.message) from None
    except KeyError as name:
        raise BadInput(say("no-number-for", name=name.args[0])) from None


def datum_in(formula: str, scope: Scope) -> Expr | None:
    """The entry that `x[3]` picks."""
    match scope.definitions.formula(formula).expanded:
        case Apply("item", (data, place)) if is_list(data):
            return data.args[int(value_of_entry(place, scope)) - 1]
    return None


def as_written(entry: Expr) -> str | None:
    """A datum keeps its zeros."""
    number = lone_number(entry)
    return plain(entry) if number and plain(entry).lstrip("-") == number.text else None
