"""The names that an author's formulas may use, and their meanings in one variant."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from flint import fmpq

from grader.errors import BadInput, Unreadable
from grader.maths.calculator import Calculator
from grader.maths.digits import literal
from grader.maths.tree import Expr, free_names, substitute
from grader.notation.reader import read_formula
from grader.notation.tokens import Vocabulary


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
            self.values[name] = self.formula(formula)
            self._formulas.clear()

    def as_written(self, text: str) -> Expr:
        names = tuple(dict.fromkeys((*self.names, *self.values)))
        return read_formula(text, vocabulary_of(names, strict=True))

    def formula(self, text: str) -> Expr:
        """The formula in the parameters alone."""
        if text not in self._formulas:
            self._formulas[text] = substitute(self.as_written(text), self.values)
        return self._formulas[text]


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
        return self._values[text]
