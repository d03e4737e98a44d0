"""The expression tree that answers, keys and mistakes all share."""

from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct, structs


class Number(Struct, frozen=True, gc=False):
    value: fmpq
    text: str
    """As it was written, which tells how many digits were meant."""


class Name(Struct, frozen=True, gc=False):
    name: str


class Apply(Struct, frozen=True, gc=False):
    """An operator, function or constant from the table in `functions`."""

    op: str
    args: tuple["Expr", ...] = ()


class Sum(Struct, frozen=True, gc=False):
    body: "Expr"
    index: str
    low: "Expr"
    high: "Expr"
    op: str = "add"
    """Or "mul", for a product."""


Expr: TypeAlias = Number | Name | Apply | Sum

LIST = "list"
"""`Apply(LIST, members)` is `[1, 2, 3]`. A matrix is a list of its rows."""
SET = "set"
"""Solutions or eigenvalues, each once and from the least. It serves wherever a list does."""
INFINITY = Apply("inf")
"""Only as an end of an integral, or where a limit is taken."""
COMPARISONS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "=", "ne": "!="}


def call(op: str, *args: Expr) -> Apply:
    return Apply(op, args)


def whole(value: int) -> Expr:
    return Number(fmpq(value), str(value)) if value >= 0 else call("neg", whole(-value))


def minus(left: Expr, right: Expr) -> Apply:
    return call("add", left, call("neg", right))


def children(expr: Expr) -> tuple[Expr, ...]:
    if isinstance(expr, Apply):
        return expr.args
    return (expr.body, expr.low, expr.high) if isinstance(expr, Sum) else ()


def walk(expr: Expr) -> Iterator[Expr]:
    """Every node, the innermost first."""
    nodes, pending = [], [expr]
    while pending:
        nodes.append(node := pending.pop())
        pending += children(node)
    return reversed(nodes)


def size(expr: Expr) -> int:
    return 1 + sum(map(size, children(expr)))


def free_names(expr: Expr) -> set[str]:
    names, pending = set(), [expr]
    for node in pending:
        if isinstance(node, Apply):
            pending += node.args
        elif isinstance(node, Name):
            names.add(node.name)
        elif isinstance(node, Sum):
            names |= free_names(node.body) - {node.index}
            pending += node.low, node.high
    return names


def map_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    if isinstance(expr, Apply):
        return Apply(expr.op, tuple(map(change, expr.args)))
    if isinstance(expr, Sum):
        return Sum(change(expr.body), expr.index, change(expr.low), change(expr.high), expr.op)
    return expr


def with_child(expr: Expr, place: int, child: Expr) -> Expr:
    if isinstance(expr, Apply):
        return Apply(expr.op, (*expr.args[:place], child, *expr.args[place + 1 :]))
    assert isinstance(expr, Sum)
    body, low, high = (child if n == place else old for n, old in enumerate(children(expr)))
    return Sum(body, expr.index, low, high, expr.op)


def substitute(expr: Expr, meanings: Mapping[str, Expr]) -> Expr:
    if isinstance(expr, Name):
        return meanings.get(expr.name, expr)
    if isinstance(expr, Sum):
        inside = {name: meaning for name, meaning in meanings.items() if name != expr.index}
        low, high = substitute(expr.low, meanings), substitute(expr.high, meanings)
        return structs.replace(expr, body=substitute(expr.body, inside), low=low, high=high)
    return map_children(expr, lambda child: substitute(child, meanings))
