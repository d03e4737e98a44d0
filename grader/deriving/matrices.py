"""The determinant, inverse and rank of a matrix of fractions, which take no algebra."""

from flint import fmpq, fmpq_mat

from grader.deriving.calls import is_matrix
from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.lists import is_list
from grader.maths.tidying import in_lowest_terms
from grader.maths.tree import LIST, Apply, Expr, children, free_names, whole

_LONGEST_BITS = 64


def by_arithmetic(call: Apply) -> Expr | None:
    """None for what is SymPy's to derive, or to refuse. May raise `ZeroDivisionError`."""
    matrix = _of_fractions(call.args[0]) if call.op in {"det", "inverse", "rank"} else None
    if matrix is None:
        return None
    if call.op == "rank":
        return whole(matrix.rank())
    if matrix.nrows() != matrix.ncols():
        return None
    if call.op == "det":
        return in_lowest_terms(matrix.det())
    rows = matrix.inv().tolist()
    return Apply(LIST, tuple(Apply(LIST, tuple(map(in_lowest_terms, row))) for row in rows))


def _of_fractions(matrix: Expr) -> fmpq_mat | None:
    rows = children(matrix)
    if not (is_matrix(matrix) and all(map(is_list, rows))) or free_names(matrix):
        return None
    entries = [_short_fraction(entry) for row in rows for entry in children(row)]
    fractions = [entry for entry in entries if entry is not None]
    width, *other_widths = {len(children(row)) for row in rows}
    return None if other_widths or fractions != entries else fmpq_mat(len(rows), width, fractions)


def _short_fraction(entry: Expr) -> fmpq | None:
    try:
        value = Calculator().exact_value(entry)
    except Unreadable:
        return None
    return value if value is not None and value.height_bits() <= _LONGEST_BITS else None
