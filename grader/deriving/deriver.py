"""Replaces derivations by their results: once for an exercise if it can, or else for a variant."""

import contextlib
from collections.abc import Iterable, Mapping

from grader.deriving import say
from grader.deriving.calls import (
    IN_A_LETTER,
    holds_a_derivation,
    is_derivation,
    is_general,
    letter_of,
    row_of,
)
from grader.deriving.matrices import by_arithmetic
from grader.deriving.polynomials import by_factoring
from grader.deriving.prefix import decoded, encoded
from grader.errors import BadInput
from grader.maths.limits import MAX_LENGTH
from grader.maths.printing import plain
from grader.maths.tree import Apply, Expr, Name, Sum, map_children, size, substitute

REFUSED = "!"
"""Opens a result that is none, before the key of the message that says why."""

# Work is counted in SymPy's function calls, of which it makes about a million a second.
MOST_WORK = 10_000_000
_FIRST_CREDIT = 20_000_000
_CREDIT_FOR_A_RESULT = 1_000_000
_LONGEST_QUOTED = 80


class Deriver:
    """One exercise's derivations. A set stores `results`, and so never asks SymPy twice."""

    def __init__(self, letters: Iterable[str] = (), results: dict[str, str] | None = None) -> None:
        self.letters = tuple(letters)
        """Those that any of its formulas may hold."""
        self.results = {} if results is None else results
        self._credit = _FIRST_CREDIT

    def in_general(self, expr: Expr) -> Expr:
        """What depends on the numbers, or fails without them, is left for `with_numbers`."""
        expr = map_children(expr, self.in_general)
        is_ready = isinstance(expr, Apply) and is_derivation(expr) and is_general(expr)
        if is_ready and isinstance(expr, Apply) and not any(map(holds_a_derivation, expr.args)):
            with contextlib.suppress(BadInput):
                return self._result(expr)
        return expr

    def with_numbers(self, expr: Expr, numbers: Mapping[str, Expr]) -> Expr:
        """A parameter stays a letter inside a derivation that is taken in that letter."""
        if isinstance(expr, Name):
            return numbers.get(expr.name, expr)
        if isinstance(expr, Sum):
            inside = _without(expr.index, numbers)
            low, high = (self.with_numbers(end, numbers) for end in (expr.low, expr.high))
            return Sum(self.with_numbers(expr.body, inside), expr.index, low, high, expr.op)
        if not isinstance(expr, Apply):
            return expr
        inside = _without(letter_of(expr), numbers)
        args = (self.with_numbers(a, inside if n < 2 else numbers) for n, a in enumerate(expr.args))
        call = Apply(expr.op, tuple(args))
        return substitute(self._result(call), numbers) if is_derivation(call) else call

    def _result(self, call: Apply) -> Expr:
        letter = letter_of(call)
        if call.op in IN_A_LETTER and not letter:
            raise _refusal("not-a-letter", call)
        if call.op == "subs" and letter:
            result = substitute(call.args[0], {letter: call.args[2]})
        elif worked_out := _without_sympy(call):
            result = worked_out
        elif (text := self._recalled(encoded(call))).startswith(REFUSED):
            raise _refusal(text.removeprefix(REFUSED), call)
        else:
            result = decoded(text)
        if size(result) > MAX_LENGTH:
            raise _refusal("too-hard", call)
        return result

    def _recalled(self, question: str) -> str:
        """Results earn credit and work spends it, so a search over variants soon stops trying."""
        if question not in self.results and self._credit > 0:
            from grader.deriving.asking import ask  # noqa: PLC0415 - few exercises derive

            answer, work = ask(question, MOST_WORK)
            self._credit += _CREDIT_FOR_A_RESULT * (not answer.startswith(REFUSED)) - work
            self.results[question] = answer
        return self.results.get(question, REFUSED + "too-hard")


def _without_sympy(call: Apply) -> Expr | None:
    try:
        return row_of(call) or by_arithmetic(call) or by_factoring(call)
    except ZeroDivisionError:
        raise _refusal("no-inverse", call) from None


def _without(name: str | None, numbers: Mapping[str, Expr]) -> Mapping[str, Expr]:
    return {other: value for other, value in numbers.items() if other != name}


def _refusal(reason: str, call: Apply) -> BadInput:
    text = plain(call)
    quoted = text if len(text) <= _LONGEST_QUOTED else text[:_LONGEST_QUOTED] + "…"
    return BadInput(say(reason, call=quoted))
