"""Finds a number that a question prints rounded, though its key takes the exact value."""

import contextlib
from collections.abc import Iterator, Sequence

from flint import fmpq

from exercises.document.placeholders import Placeholder
from exercises.faults import Fault
from exercises.lint import say
from exercises.posed import PosedPart
from grader import BadInput, Status
from grader.judging.scope import Scope
from grader.kinds.expression import ExpressionKey
from grader.maths.digits import literal, rounded
from grader.maths.printing import plain
from grader.maths.tree import Expr, Name, free_names, map_children

_NUDGE = fmpq(1, 10**6)
_KEPT_DIGITS = 12


def rounded_givens(field: str, part: PosedPart) -> Iterator[Fault]:
    asked = [other.prompt for other in part.variant.all_parts[: part.place + 1]]
    texts = [*filter(None, [part.variant.story]), *asked]
    givens = [placeholder for text in texts for placeholder in text.placeholders()]
    exact = [given.formula for given in givens if given.is_exact]
    for given in givens:
        if not given.is_exact and given.formula not in exact and _misleads(given, part, exact):
            problem = say("rounded-in-prompt", placeholder=f"{{{given.text}}}", part=part.id)
            yield Fault(f"{field}.prompt", problem)


def _misleads(given: Placeholder, part: PosedPart, exact: Sequence[Expr]) -> bool:
    """Whether the key's own method, used on the number as printed, is marked down."""
    key = part.key
    if not given.has_style:
        # Its author may not even know that it is rounded.
        return any(
            given in text.placeholders() for text in (part.variant.story, part.prompt) if text
        )
    if not isinstance(key, ExpressionKey):
        return False
    for piece, value in _as_understood(given, exact):
        if free_names(piece) & key.kind.letters.keys():
            continue
        working = key.scope.with_numbers(_replaced(key.formula, piece, literal(value)))
        if part.judge(plain(working)).status in {Status.INCORRECT, Status.IMPRECISE}:
            return True
    return False


def _as_understood(given: Placeholder, exact: Sequence[Expr]) -> Iterator[tuple[Expr, fmpq]]:
    """`{1-p:2}` printed as 0.86 says that `1-p` is 0.86 and, unless p is shown, that p is 0.14."""
    yield given.formula, given.printed
    scope = given.scope
    for name in sorted(free_names(given.formula).difference(*map(free_names, exact))):
        nudge = (scope.params[name] or fmpq(1)) * _NUDGE
        nudged = Scope(scope.definitions, {**scope.params, name: scope.params[name] + nudge})
        with contextlib.suppress(BadInput):
            if rise := nudged.value(given.source) - given.value:
                shift = (given.printed - given.value) * nudge / rise
                yield Name(name), rounded(scope.params[name] + shift, _KEPT_DIGITS)


def _replaced(expr: Expr, piece: Expr, value: Expr) -> Expr:
    return value if expr == piece else map_children(expr, lambda c: _replaced(c, piece, value))
