"""How much a student's working looks like the calculation that a cause would give."""

import itertools
from collections import Counter
from typing import TypeAlias

from grader.diagnosis.clues import Clue, size_of
from grader.diagnosis.edits import Edit
from grader.diagnosis.meaning import by_meaning, with_sums_done
from grader.diagnosis.missteps import Misstep
from grader.diagnosis.operands import factors, has_op, is_one, terms
from grader.diagnosis.probe import Probe
from grader.maths.columns import Columns
from grader.maths.tidying import tidied
from grader.maths.tree import Apply, Expr, Number, call, children, map_children, minus, whole

Cause: TypeAlias = Edit | Misstep


def most_alike_first(clue: Clue, causes: list[Cause]) -> list[tuple[int, Cause]]:
    """Where causes coincide, the student's own working tells them apart. Ties keep their order."""
    spellings = {clue.answer, by_meaning(clue.answer, Probe(clue.answer))} if causes else ()
    typed = [steps_of(spelling, clue) for spelling in spellings]

    def unlikeness(cause: Cause) -> int:
        made = clue.key.scope.with_numbers(cause.expr)
        ways = {made, tidied(made), with_sums_done(made), with_sums_done(_written_out(made))}
        pairs = itertools.product(typed, [steps_of(way, clue) for way in ways])
        return min((own - met).total() + (met - own).total() for own, met in pairs)

    return sorted(((unlikeness(cause), cause) for cause in causes), key=lambda pair: pair[0])


def _written_out(expr: Expr) -> Expr:
    """P(5, 2) is typed as `5*4`, which alone is too ordinary to be recognised as a count."""
    match expr:
        case Apply("perm", (pool, Number(text="2"))):
            return call("mul", pool, minus(pool, whole(1)))
    return map_children(expr, _written_out)


def steps_of(expr: Expr, clue: Clue) -> Counter[tuple[str, str]]:
    """Its numbers and operations, however its sums and products are arranged."""
    columns, met = Columns.at([clue.point]), Counter[tuple[str, str]]()

    def visit(node: Expr) -> None:
        inside = children(node)
        if has_op(node, "add", "mul", "div", "neg"):
            operands = terms(node) if has_op(node, "add") else factors(node)
            inside = tuple(o.expr for o in operands if not has_op(o.expr, "neg"))
            met["sum" if has_op(node, "add") else "product", ""] += (
                sum(not is_one(e) for e in inside) - 1
            )
        elif isinstance(node, Apply):
            met[node.op, ""] += 1
        elif not inside and not is_one(node):
            met["", size_of(columns(node)[0])] += 1
        for child in inside:
            visit(child)

    visit(expr)
    return +met
