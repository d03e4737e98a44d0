"""The one table of small ways to get a formula wrong, the likeliest first."""

import itertools
from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct

from grader.errors import BadInput
from grader.maths.printing import plain
from grader.maths.tidying import joined
from grader.maths.tree import (
    Apply,
    Expr,
    Name,
    Number,
    Sum,
    call,
    children,
    free_names,
    minus,
    substitute,
    whole,
)
from grader.notation.reader import read_formula
from grader.notation.tokens import vocabulary_of

Names: TypeAlias = tuple[str, ...]
Change: TypeAlias = Callable[[Expr, Names], Iterator[Expr]]

_ONE = whole(1)
_FAMILIES = [
    ("ceil", "floor"),
    ("sin", "cos", "tan"),
    ("ln", "lg"),
    ("binom", "perm"),
    ("min", "max"),
]


class EditRule(Struct, frozen=True):
    kind: str
    """The teacher's question about it is the message `slip-KIND`."""
    change: Change
    is_local: bool = True
    """It may happen at any spot, and not only to the formula as a whole."""
    is_habit: bool = False
    """Someone who does it at one spot may well do it at all that are alike."""


def _each(op: str, node: Expr) -> Iterator[tuple[list[Expr], Expr, list[Expr]]]:
    """Each operand, with those before and after it."""
    args = list(node.args) if isinstance(node, Apply) and node.op == op else []
    return ((args[:place], arg, args[place + 1 :]) for place, arg in enumerate(args))


def _term_dropped(node: Expr, _: Names) -> Iterator[Expr]:
    return (joined("add", before + after) for before, _, after in _each("add", node))


def _sign_flipped(node: Expr, _: Names) -> Iterator[Expr]:
    return (call("add", *a, _negated(term), *b) for a, term, b in _each("add", node))


def _negated(node: Expr) -> Expr:
    return node.args[0] if isinstance(node, Apply) and node.op == "neg" else call("neg", node)


def _exponent_off(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply) and node.op == "pow":
        base, exponent = node.args
        # One less than a square is a power left out.
        steps = (1,) if exponent == whole(2) else (-1, 1)
        yield from (call("pow", base, call("add", exponent, whole(step))) for step in steps)


def _complemented(node: Expr, names: Names) -> Iterator[Expr]:
    """In a key with no parameters, its shares are the problem's own numbers."""
    if isinstance(node, Name) or (not names and _is_a_share(node)):
        yield minus(_ONE, node)


def _is_a_share(node: Expr) -> bool:
    match node:
        case Apply("div", (Number(top), Number(bottom))):
            return top < bottom
    return isinstance(node, Number) and 0 < node.value < 1


def _power_as_product(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply) and node.op == "pow":
        yield call("mul", *node.args)


def _power_dropped(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply) and node.op == "pow":
        yield node.args[0]


def _function_dropped(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply) and len(node.args) == 1 and node.op != "neg":
        yield node.args[0]


def _other_function(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply):
        family = next((family for family in _FAMILIES if node.op in family), ())
        yield from (Apply(op, node.args) for op in family if op != node.op)


def _left_out(node: Expr, _: Names) -> Iterator[Expr]:
    """As a habit, this forgets the twelve months in both places of an interest formula."""
    if isinstance(node, Name) or (isinstance(node, Number) and node.value != 1):
        yield _ONE


def _other_unit(key: Expr, _: Names) -> Iterator[Expr]:
    for power, op in itertools.product((3, 2, 1, 6, 9), ("mul", "div")):
        yield call(op, key, whole(10**power))


def _inverted(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply) and node.op == "div":
        yield from (call("div", *reversed(node.args)), call("mul", *node.args))
    for before, factor, after in _each("mul", node):
        yield call("div", joined("mul", before + after), factor)


def _factor_dropped(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply) and node.op == "div":
        yield node.args[0]
    yield from (joined("mul", before + after) for before, _, after in _each("mul", node))


def _other_operation(node: Expr, _: Names) -> Iterator[Expr]:
    if isinstance(node, Apply) and node.op == "mul":
        yield call("add", *node.args)
    if isinstance(node, Apply) and node.op == "pow":
        yield from (call("div", *node.args), call("pow", *reversed(node.args)))


def _reach_cut_short(node: Expr, _: Names) -> Iterator[Expr]:
    """A power, root or division that takes in one operand of several."""
    if isinstance(node, Apply) and node.op in {"pow", "sqrt", "div", "neg", "ln"}:
        inner, *rest = node.args
        for op in ("add", "mul", "div"):
            for before, operand, after in _each(op, inner):
                is_taken = isinstance(operand, Apply) and operand.op == "neg"
                reached = call(node.op, _negated(operand) if is_taken else operand, *rest)
                yield call(op, *before, _negated(reached) if is_taken else reached, *after)


def _brackets_dropped(key: Expr, names: Names) -> Iterator[Expr]:
    """As on a calculator: the text is read again without one pair, or without all its like."""
    text = plain(key)
    opened = []
    for end, symbol in enumerate(text):
        if symbol == "(":
            opened.append(end)
        elif symbol == ")" and not text[(start := opened.pop()) - 1 : start].isalnum():
            inside = text[start + 1 : end]
            once, always = (
                text[:start] + inside + text[end + 1 :],
                text.replace(f"({inside})", inside),
            )
            for changed in dict.fromkeys((once, always)):
                try:
                    yield read_formula(changed, vocabulary_of(names, strict=True))
                except BadInput:
                    continue


def _other_name(node: Expr, names: Names) -> Iterator[Expr]:
    if isinstance(node, Name):
        yield from (Name(name) for name in names if name != node.name)


def _names_exchanged(key: Expr, _: Names) -> Iterator[Expr]:
    for one, other in itertools.combinations(sorted(free_names(key)), 2):
        yield substitute(key, {one: Name(other), other: Name(one)})


def _count_off(node: Expr, names: Names) -> Iterator[Expr]:
    is_a_count = isinstance(node, Number) and node.value.q == 1 and node.value > 2
    if isinstance(node, Name) or (not names and is_a_count):
        yield from (call("add", node, whole(step)) for step in (-1, 1))


def _adjusted(node: Expr, names: Names) -> Iterator[Expr]:
    if children(node) or isinstance(node, Name):
        for other in (whole(2), whole(3), *map(Name, names)):
            yield from (call(op, node, other) for op in ("add", "mul", "div"))
            yield minus(node, other)


def _unfinished(key: Expr, _: Names) -> Iterator[Expr]:
    for piece in () if isinstance(key, Sum) else children(key):
        yield piece
        yield from _unfinished(piece, ())


def _rounded_early(node: Expr, _: Names) -> Iterator[Expr]:
    """One operand that had to be worked out, or all of them."""
    if isinstance(node, Apply) and node.op != "neg":
        worked = [arg for arg in node.args if children(arg)]
        choices = [worked] * (len(worked) > 1) + [[arg] for arg in worked]
        for places, chosen in itertools.product(map(whole, (2, 1, 3)), choices):
            yield call(
                node.op, *(call("round", a, places) if a in chosen else a for a in node.args)
            )


def _as_a_whole(kind: str, change: Callable[[Expr], Expr]) -> EditRule:
    return EditRule(kind, lambda key, _: iter([change(key)]), is_local=False)


RULES = (
    EditRule("exponent", _exponent_off, is_habit=True),
    EditRule("complement", _complemented, is_habit=True),
    EditRule("term", _term_dropped),
    EditRule("sign", _sign_flipped),
    _as_a_whole("overall-sign", _negated),
    EditRule("power-as-product", _power_as_product, is_habit=True),
    EditRule("function", _function_dropped, is_habit=True),
    _as_a_whole("reciprocal", lambda key: call("div", _ONE, key)),
    EditRule("inverted", _inverted),
    EditRule("factor", _factor_dropped),
    EditRule("brackets", _brackets_dropped, is_local=False),
    EditRule("unfinished", _unfinished, is_local=False),
    _as_a_whole("opposite", lambda key: minus(_ONE, key)),
    _as_a_whole("percent", lambda key: call("mul", whole(100), key)),
    EditRule("other-function", _other_function, is_habit=True),
    EditRule("other-number", _other_name, is_habit=True),
    EditRule("brackets", _reach_cut_short),
    EditRule("power", _power_dropped, is_habit=True),
    EditRule("off-by-one", _count_off, is_habit=True),
    EditRule("operation", _other_operation, is_habit=True),
    EditRule("left-out", _left_out, is_habit=True),
    EditRule("unit", _other_unit, is_local=False),
    EditRule("exchanged", _names_exchanged, is_local=False),
    EditRule("rounded", _rounded_early),
)

ADJUSTED = EditRule("adjusted", _adjusted, is_habit=True)
"""Too loose to explain one answer, but a class can bear it out."""
