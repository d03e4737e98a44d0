"""The names that an author's formulas may use, and their meanings in one variant."""

import itertools
import operator
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from flint import fmpq

from grader.errors import BadInput, Unreadable, say
from grader.maths.calculator import Calculator
from grader.maths.digits import literal
from grader.maths.limits import MAX_LENGTH
from grader.maths.tree import Expr, free_names, size, substitute
from grader.notation.reader import read_formula
from grader.notation.tokens import Vocabulary

_RELATIONS = {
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
_RELATION = re.compile(f"({'|'.join(_RELATIONS)})")


@lru_cache(maxsize=256)
def vocabulary_of(names: tuple[str, ...], *, strict: bool) -> Vocabulary:
    return Vocabulary(names, strict=strict)


class Definitions:
    """Parameters, and values defined from them in order. Each formula is read once."""

    def __init__(self, names: Iterable[str], values: Mapping[str, str]) -> None:
        self.names = tuple(names)
        self.values: dict[str, Expr] = {}
        self._formulas: dict[str, Expr] = {}
        for name, formula in values.items():
            self.define(name, formula)

    def define(self, name: str, formula: str) -> None:
        expr = self.formula(formula)
        if size(expr) > MAX_LENGTH:
            raise BadInput(say("too-long", length=f"{MAX_LENGTH:,}"))
        self.values[name] = expr
        self._formulas.clear()

    @property
    def all_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.names, *self.values)))

    def as_written(self, text: str) -> Expr:
        return read_formula(text, vocabulary_of(self.all_names, strict=True))

    def formula(self, text: str) -> Expr:
        """The formula in the parameters alone."""
        if text not in self._formulas:
            self._formulas[text] = substitute(self.as_written(text), self.values)
        return self._formulas[text]

    def condition(self, text: str) -> tuple[list[str], list[str]]:
        """The formulas that a condition compares, and the signs between them."""
        pieces = _RELATION.split(text.removeprefix("not "))
        if len(pieces) == 1:
            raise BadInput(say("not-a-condition", condition=text))
        for side in pieces[::2]:
            self.formula(side)
        return pieces[::2], pieces[1::2]


class Scope:
    """Definitions, with a value for each parameter."""

    def __init__(self, definitions: Definitions, params: Mapping[str, fmpq]) -> None:
        self.definitions = definitions
        self.params = params
        self._values: dict[str, fmpq] = {}

    def expr(self, text: str) -> Expr:
        """The formula with the parameters' numbers written in."""
        formula = self.definitions.formula(text)
        used = free_names(formula) & self.params.keys()
        return substitute(formula, {name: literal(self.params[name]) for name in used})

    def value(self, text: str) -> fmpq:
        if text not in self._values:
            formula = self.definitions.formula(text)
            try:
                self._values[text] = Calculator().fraction(formula, self.params)
            except Unreadable as error:
                raise BadInput(error.message) from None
            except KeyError as name:
                raise BadInput(say("no-number-for", name=name.args[0])) from None
        return self._values[text]

    def holds(self, condition: str) -> bool:
        """A comparison or a chain of them, such as `0.3 <= p <= 0.7`, or `not` before one."""
        sides, signs = self.definitions.condition(condition)
        pairs = itertools.pairwise(map(self.value, sides))
        is_met = all(_RELATIONS[sign](*pair) for sign, pair in zip(signs, pairs, strict=True))
        return is_met != condition.startswith("not ")
