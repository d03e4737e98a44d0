"""Whether one step of numerical working follows from the one before."""

from flint import arb, fmpq

from grader.errors import Unreadable
from grader.maths.arithmetic import Value
from grader.maths.calculator import Calculator
from grader.maths.digits import lone_number, written_digits, written_unit
from grader.maths.precision import working_precision
from grader.maths.tree import Apply, Expr, Name, Number, map_children, minus, walk

_ALMOST_ONE = fmpq(999, 1000)
_HALF = fmpq(1, 2)


def follows(before: Expr, after: Expr, calculator: Calculator) -> bool:
    """Equal, allowing for the rounding of each decimal that is not simply carried over."""
    carried = _decimals(before) & _decimals(after)
    slack: dict[str, Value] = {}

    def loosened(expr: Expr, units: dict[Number, fmpq]) -> Expr:
        if isinstance(expr, Apply) and expr.op == "pow":
            return Apply("pow", (loosened(expr.args[0], units), expr.args[1]))
        if not isinstance(expr, Number) or expr not in units:
            return map_children(expr, lambda child: loosened(child, units))
        slack[name := f"#{len(slack)}"] = arb(expr.value, written_unit(expr) * units[expr])
        return Name(name)

    # A new figure may be rounded or cut off. An old one may stand for the unrounded value.
    new = dict.fromkeys(_decimals(after) - carried, _ALMOST_ONE)
    old = {figure: _HALF for figure in _decimals(before) - carried if written_digits(figure) > 1}
    if result := lone_number(after):
        new[result] = _ALMOST_ONE
    try:
        with working_precision(256):
            gap = calculator.spread(minus(loosened(before, old), loosened(after, new)), slack)
            return 0 in arb(gap)
    except Unreadable:
        return False


def merely_rounds(before: Expr, after: Expr, calculator: Calculator) -> bool:
    """Whether `after` is a plain number that only shortens the value of `before`."""
    result = lone_number(after)
    if result is None or not result.value:
        return False
    value = calculator.fraction(after)
    unit = written_unit(result) * abs(value) / result.value
    exact = calculator.fraction(before)
    is_cut_off = 0 <= abs(exact) - abs(value) < unit and exact * value > 0
    return abs(exact - value) <= unit / 2 or is_cut_off


def _decimals(expr: Expr) -> set[Number]:
    return {node for node in walk(expr) if isinstance(node, Number) and not node.text.isdigit()}
