"""The names that an author's formulas may use, and their meanings in one variant."""

import copy
import itertools
import operator
import threading
from collections.abc import Callable, Iterable, Mapping

from flint import fmpq

from grader.deriving.calls import has_members, holds_a_derivation
from grader.deriving.deriver import Deriver
from grader.errors import BadInput, Unreadable, say
from grader.judging.indexing import with_items
from grader.judging.parsed import ParsedFormula, parsed
from grader.judging.wording import Word, with_words_compared
from grader.maths.arithmetic import Value
from grader.maths.calculator import Calculator, as_fraction
from grader.maths.digits import literal
from grader.maths.functions import FUNCTIONS
from grader.maths.limits import MAX_LENGTH, STEPS_PER_ANSWER
from grader.maths.lists import members
from grader.maths.meter import StepMeter, taken
from grader.maths.programs import Point
from grader.maths.tidying import tidied
from grader.maths.tree import LIST, Apply, Expr, free_names, substitute
from grader.text.patterns import regex, split_outside_brackets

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
_RELATION = regex(f"({'|'.join(RELATIONS)})")
_AND = regex(" and ")
_MOST_SHARED = 20_000


class Definitions:
    """Parameters, and values defined from them in order. Each formula is read once."""

    def __init__(
        self,
        names: Iterable[str],
        values: Mapping[str, str],
        words: Mapping[str, Word] = {},
        deriver: Deriver | None = None,
    ) -> None:
        self.names, self.words = tuple(names), words
        self.deriver = deriver or Deriver()
        self.any_awaits_numbers = False
        self.values: dict[str, str] = {}
        self._defined: dict[str, ParsedFormula] = {}
        self._formulas: dict[str, ParsedFormula] = {}
        self._conditions: dict[str, list[tuple[str, str, str]]] = {}
        self.worked_out: dict[tuple[str | None, ...], tuple[Value, int]] = {}
        """Values and their steps, by a formula and the numbers in it, which variants share."""
        # Shared by all variants, so that each formula is compiled once too.
        self._calculator, self._lock = Calculator(), threading.Lock()
        for name, formula in values.items():
            self.define(name, formula)

    def define(self, name: str, text: str) -> None:
        formula = self.formula(text)
        if formula.size > MAX_LENGTH:
            raise BadInput(say("too-long", length=f"{MAX_LENGTH:,}"))
        self.values[name], self._defined[name] = text, formula

    def with_name(self, name: str) -> "Definitions":
        """The same, and one parameter more."""
        wider = copy.copy(self)
        wider.names, wider._formulas = (*self.names, name), {}
        wider.worked_out = {}
        return wider

    @property
    def all_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.names, *self.deriver.letters, *self.values)))

    def formula(self, text: str) -> ParsedFormula:
        if text not in self._formulas:
            source = with_items(with_words_compared(text, self.words), self._defined)
            formula = parsed(source, self.all_names, self._defined, self.deriver)
            self.any_awaits_numbers |= formula.awaits_numbers
            self._formulas[text] = formula
        return self._formulas[text]

    def gives_members(self, text: str) -> bool:
        """Whether this is one formula for a whole set or matrix, as `solve(f, x)` and `2*A` are."""
        try:
            formula = self.formula(text)
        except BadInput:
            return False
        is_spelt_out = isinstance(formula.written, Apply) and formula.written.op == LIST
        has_source = formula.uses or holds_a_derivation(formula.written)
        return bool(has_source) and not is_spelt_out and has_members(formula.expanded)

    def condition(self, text: str) -> list[tuple[str, str, str]]:
        """Each comparison that the condition makes: a formula, a sign and a formula."""
        if text not in self._conditions:
            self._conditions[text] = self._comparisons(text)
        return self._conditions[text]

    def _comparisons(self, text: str) -> list[tuple[str, str, str]]:
        comparisons: list[tuple[str, str, str]] = []
        whole = with_words_compared(text, self.words).removeprefix("not ")
        for chain in split_outside_brackets(_AND, whole)[::2]:
            pieces = split_outside_brackets(_RELATION, chain)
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
        self._spelt: dict[str, str] = {}

    def expr(self, text: str) -> Expr:
        """The formula with the parameters' numbers written in."""
        expr = self.with_numbers(self.definitions.formula(text).expanded)
        if strays := self.definitions.deriver.letters and free_names(expr) - {
            *self.definitions.names
        }:
            raise BadInput(say("no-number-for", name=min(strays)))
        return expr

    def spelt_out(self, text: str) -> Expr:
        """Tidy, with the numbers written in and a list member by member. Letters stay letters."""
        expr = self.with_numbers(self.definitions.formula(text).expanded)
        try:
            listed = members(expr)
        except Unreadable as error:
            raise BadInput(error.message) from None
        is_worked_on = isinstance(expr, Apply) and expr.op in FUNCTIONS
        return tidied(Apply(LIST, listed) if listed is not None and is_worked_on else expr)

    def is_in_letters(self, text: str) -> bool:
        """Whether it is this variant's own formula in a letter, as `a*x^2` is."""
        try:
            formula = self.definitions.formula(text)
            has_letters = bool(free_names(self.with_numbers(formula.expanded)))
        except BadInput:
            return False
        is_own = not free_names(formula.written).isdisjoint(
            {*self.params, *self.definitions.values}
        )
        return has_letters and (is_own or holds_a_derivation(formula.written))

    def with_numbers(self, formula: Expr) -> Expr:
        used = free_names(formula) & self.params.keys()
        numbers = {name: literal(self.params[name]) for name in used}
        if self.definitions.any_awaits_numbers:
            return self.definitions.deriver.with_numbers(formula, numbers)
        return substitute(formula, numbers)

    def value(self, text: str) -> fmpq:
        try:
            return as_fraction(self._value(text))
        except Unreadable as error:
            raise BadInput(error.message) from None
        except KeyError as name:
            raise BadInput(say("no-number-for", name=name.args[0])) from None

    def _value(self, text: str) -> Value:
        if text not in self._values:
            self._values[text] = self._shared_value(text)
        return self._values[text]

    def _shared_value(self, text: str) -> Value:
        formula, known = self.definitions.formula(text), self.definitions.worked_out
        if len(formula.params) >= len(self.params):
            return self._worked_out(formula)
        # Fractions are slow to hash, and their texts are not.
        self._spelt = self._spelt or {name: str(value) for name, value in self.params.items()}
        same = (text, *map(self._spelt.get, formula.params))
        # The steps count as if nothing were shared, or a seed would not fix where a search ends.
        for name in formula.uses if formula.goes_by_values else ():
            self._value(self.definitions.values[name])
        if found := known.get(same):
            taken.count += found[1]
            return found[0]
        meter = StepMeter()
        value = self._worked_out(formula)
        if len(known) < _MOST_SHARED:
            known[same] = value, meter.steps
        return value

    def _worked_out(self, formula: ParsedFormula) -> Value:
        definitions = self.definitions
        if formula.awaits_numbers:
            return Calculator().value(self.with_numbers(formula.expanded))
        if formula.goes_by_values:
            named = {name: self._value(definitions.values[name]) for name in formula.uses}
            # An irrational is worked out afresh each time, at the precision that its place needs.
            if all(isinstance(value, fmpq) for value in named.values()):
                return definitions.evaluate(formula.written, {**self.params, **named})
        return definitions.evaluate(formula.expanded, self.params)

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
