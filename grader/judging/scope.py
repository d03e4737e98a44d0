"""The names that an author's formulas may use, and their meanings in one variant."""

import itertools
import operator
import re
import threading
from collections.abc import Callable, Iterable, Mapping

from flint import fmpq
from msgspec import Struct

from grader.errors import BadInput, Unreadable, say
from grader.maths.arithmetic import Value
from grader.maths.calculator import Calculator, Point, as_fraction
from grader.maths.digits import literal
from grader.maths.limits import MAX_LENGTH, STEPS_PER_ANSWER
from grader.maths.tree import Expr, free_names, size, substitute
from grader.notation.reader import read_formula
from grader.notation.tokens import vocabulary_of

RELATIONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "≤": operator.le,
    "≥": operator.ge,
    "≠": operator.ne,
}
_RELATION = re.compile(f"({'|'.join(RELATIONS)})")


class ParsedFormula(Struct, frozen=True):
    written: Expr
    expanded: Expr
    """In the parameters alone."""
    uses: tuple[str, ...]
    """The named values in it."""


class Definitions:
    """Parameters, and values defined from them in order. Each formula is read once."""

    def __init__(self, names: Iterable[str], values: Mapping[str, str]) -> None:
        self.names = tuple(names)
        self.values: dict[str, str] = {}
        self._expansions: dict[str, Expr] = {}
        self._formulas: dict[str, ParsedFormula] = {}
        # Shared by all variants, so that each formula is compiled once too.
        self._calculator, self._lock = Calculator(), threading.Lock()
        for name, formula in values.items():
            self.define(name, formula)

    def define(self, name: str, text: str) -> None:
        expanded = self.formula(text).expanded
        if size(expanded) > MAX_LENGTH:
            raise BadInput(say("too-long", length=f"{MAX_LENGTH:,}"))
        self.values[name], self._expansions[name] = text, expanded

    @property
    def all_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.names, *self.values)))

    def formula(self, text: str) -> ParsedFormula:
        if text not in self._formulas:
            written = read_formula(text, vocabulary_of(self.all_names, strict=True))
            uses = tuple(name for name in self.values if name in free_names(written))
            self._formulas[text] = ParsedFormula(
                written, substitute(written, self._expansions), uses
            )
        return self._formulas[text]

    def condition(self, text: str) -> list[tuple[str, str, str]]:
        """Each comparison that the condition makes: a formula, a sign and a formula."""
        comparisons: list[tuple[str, str, str]] = []
        for chain in text.removeprefix("not ").split(" and "):
            pieces = _RELATION.split(chain)
            if len(pieces) == 1:
                raise BadInput(say("not-a-condition", condition=chain))
            for side in pieces[::2]:
                self.formula(side)
            comparisons += zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False)
        return comparisons

    def evaluate(self, expr: Expr, point: Point) -> Value:
        with self._lock:
            self._calculator.steps_left = STEPS_PER_ANSWER
            return self._calculator.value(expr, point)


class Scope:
    """Definitions, with a value for each parameter."""

    def __init__(self, definitions: Definitions, params: Mapping[str, fmpq]) -> None:
        self.definitions = definitions
        self.params = params
        self._values: dict[str, Value] = {}

    def expr(self, text: str) -> Expr:
        """The formula with the parameters' numbers written in."""
        return self.with_numbers(self.definitions.formula(text).expanded)

    def with_numbers(self, formula: Expr) -> Expr:
        used = free_names(formula) & self.params.keys()
        return substitute(formula, {name: literal(self.params[name]) for name in used})

    def value(self, text: str) -> fmpq:
        try:
            return as_fraction(self._value(text))
        except Unreadable as error:
            raise BadInput(error.message) from None
        except KeyError as name:
            raise BadInput(say("no-number-for", name=name.args[0])) from None

    def _value(self, text: str) -> Value:
        if text not in self._values:
            definitions = self.definitions
            formula = definitions.formula(text)
            named = {name: self._value(definitions.values[name]) for name in formula.uses}
            # An irrational is worked out afresh each time, at the precision that its place needs.
            is_exact = all(isinstance(value, fmpq) for value in named.values())
            expr = formula.written if is_exact else formula.expanded
            self._values[text] = definitions.evaluate(expr, {**self.params, **named})
        return self._values[text]

    def meets(self, condition: str, compare: Callable[[str, str, str], bool]) -> bool:
        """`compare` settles each comparison: a formula, a sign and a formula."""
        is_met = all(itertools.starmap(compare, self.definitions.condition(condition)))
        return is_met != condition.startswith("not ")

    def holds(self, condition: str) -> bool:
        """Such as `0.3 <= p <= 0.7 and G > 2`. A `not` in front denies the whole."""
        return self.meets(
            condition,
            lambda left, sign, right: RELATIONS[sign](self.value(left), self.value(right)),
        )


def read_number(text: str | int) -> fmpq:
    """An author's or a stored number, such as `0.95` or `1/3`."""
    return Scope(Definitions((), {}), {}).value(str(text))
