"""A question as formulas in its parameters, and the task that it becomes in one variant."""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeAlias

from flint import fmpq
from msgspec import Struct, structs

from grader.errors import BadInput, say
from grader.judging.domains import Domain, read_domain
from grader.judging.formulas import FormulaKey
from grader.judging.numbers import NumberKey
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Status
from grader.maths.digits import leading_place
from grader.maths.functions import SPELLINGS
from grader.maths.tree import Expr
from grader.notation.tokens import Vocabulary, vocabulary_of

MAX_ASKED_DIGITS = 30
_MOST_WAYS_TO_CARRY = 27
_NAME = re.compile(r"[a-zA-Zα-ωµ][a-zA-Z0-9_]*")

Key: TypeAlias = NumberKey | FormulaKey


class Mistake(Struct, frozen=True):
    id: str
    formulas: tuple[str, ...]
    """Each way of arriving at it. On a choice, the ids of the options."""


class Option(Struct, frozen=True):
    id: str
    words: tuple[str, ...]
    """Its labels, and whatever else a student may type for it."""
    when: str | None = None
    """A condition under which it is right, where that depends on the variant."""


class Carry(Struct, frozen=True):
    """A value that an earlier part asked for, and for which the student's own may stand."""

    name: str
    part: str
    between: tuple[str, str] | None = None


class Earlier(Struct, frozen=True):
    """What a student has in hand from an earlier part."""

    part: str
    value: fmpq
    is_right: bool
    """A right answer is still rounded, and may lead to other last digits than the key's."""


class Question(Struct, frozen=True, dict=True, omit_defaults=True):
    keys: tuple[str, ...]
    """The answer first, then any others that are accepted. On a choice, the ids of options."""
    digits: int | None = 3
    """None asks for the exact value."""
    places: int | None = None
    """Decimal places, which then settle the digits in each variant."""
    only_when: dict[str, str] = {}
    """For a further key, the condition under which it is accepted."""
    params: tuple[str, ...] = ()
    values: dict[str, str] = {}
    """Named formulas, each in the parameters and the ones before it."""
    variables: dict[str, str] = {}
    """Those of a formula answer, with their domains."""
    options: tuple[Option, ...] = ()
    several: bool = False
    """All the right options are wanted, and not just one."""
    mistakes: tuple[Mistake, ...] = ()
    carries: tuple[Carry, ...] = ()

    def __post_init__(self) -> None:
        digits = self.digits
        if digits is not None and (type(digits) is not int or not 1 <= digits <= MAX_ASKED_DIGITS):
            raise BadInput(say("bad-digits", digits=digits, most=MAX_ASKED_DIGITS))
        if self.places is not None and not 0 <= self.places <= MAX_ASKED_DIGITS:
            raise BadInput(say("bad-digits", digits=self.places, most=MAX_ASKED_DIGITS))
        for name in (*self.params, *self.values, *self.variables):
            is_function = name in SPELLINGS and name not in {"e", "pi"}
            if not isinstance(name, str) or not _NAME.fullmatch(name) or is_function:
                raise BadInput(say("bad-name", name=name))

    @property
    def wants_a_number(self) -> bool:
        return not (self.options or self.variables)

    @cached_property
    def definitions(self) -> Definitions:
        return Definitions((*self.params, *self.variables), self.values)

    @cached_property
    def domains(self) -> dict[str, Domain]:
        return {name: read_domain(name, domain) for name, domain in self.variables.items()}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The names that an answer may use."""
        return vocabulary_of(tuple(self.variables), strict=False)

    def pose(self, params: Mapping[str, fmpq]) -> "Task":
        """A parameter that is also a variable stays a letter."""
        fixed = {name: value for name, value in params.items() if name not in self.variables}
        return Task(self, Scope(self.definitions, fixed))


class Task:
    """A question with its numbers. Pose it once and judge many answers: its keys are kept."""

    def __init__(self, question: Question, scope: Scope) -> None:
        self.question = question
        self.scope = scope
        self.digits = question.digits if question.places is None else self._digits(question.places)
        self.keys = {
            formula: self._key(formula)
            for formula in (() if question.options else question.keys)
            if formula not in question.only_when or scope.holds(question.only_when[formula])
        }

    @property
    def key_formula(self) -> Expr:
        """The first key, in the parameters. A choice has none."""
        return self.question.definitions.formula(self.question.keys[0]).expanded

    @property
    def key_expr(self) -> Expr:
        """With this variant's numbers written in."""
        return self.scope.with_numbers(self.key_formula)

    @property
    def key_value(self) -> fmpq:
        return self.scope.value(self.question.keys[0])

    def _digits(self, places: int) -> int:
        digits = leading_place(self.key_value) + 1 + places
        if digits < 1:
            raise BadInput(say("too-few-places", places=places))
        return digits

    def _key(self, formula: str) -> Key:
        if self.question.variables or self.digits is None:
            return FormulaKey(self.scope.expr(formula), self.question.domains)
        return NumberKey(self.scope.value(formula), self.digits)

    def status_of(self, value: fmpq) -> Status:
        """The best that a plain value earns against any of the keys."""
        best = Status.INCORRECT
        for formula, key in self.keys.items():
            if isinstance(key, NumberKey):
                status = key.status(value)
            else:
                status = Status.CORRECT if value == self.scope.value(formula) else best
            if status is Status.CORRECT:
                return status
            best = status if status is Status.IMPRECISE else best
        return best

    @cached_property
    def right_options(self) -> tuple[str, ...]:
        return tuple(
            option.id
            for option in self.question.options
            if option.id in self.question.keys or (option.when and self.scope.holds(option.when))
        )

    def carrying(self, earlier: Sequence[Earlier]) -> Iterator[tuple["Task", bool]]:
        """The task for each way of going on from these, and whether it uses only right ones."""
        choices = [
            [None, *(e for e in earlier if e.part == carry.part and self._may_carry(e, carry))]
            for carry in self.question.carries
        ]
        ways = itertools.islice(itertools.product(*choices), 1, _MOST_WAYS_TO_CARRY)
        for way in sorted(ways, key=lambda way: sum(not e.is_right for e in way if e)):
            own = {c.name: e.value for c, e in zip(self.question.carries, way, strict=True) if e}
            if task := self._with_values(own):
                yield task, all(e.is_right for e in way if e)

    def _with_values(self, own: Mapping[str, fmpq]) -> "Task | None":
        values = {name: text for name, text in self.question.values.items() if name not in own}
        params = (*self.question.params, *own)
        question = structs.replace(self.question, params=params, values=values, mistakes=())
        try:
            return question.pose({**self.scope.params, **own})
        except BadInput:
            return None

    def _may_carry(self, earlier: Earlier, carry: Carry) -> bool:
        value = earlier.value
        if earlier.is_right:
            return self.digits is not None and value != self.scope.value(carry.name)
        if not value or not carry.between:
            return bool(value)
        low, high = map(self.scope.value, carry.between)
        return low < value < high

    @cached_property
    def mistake_values(self) -> list[tuple[str, fmpq]]:
        """What each way to each mistake gives here. One with no value cannot be made."""
        values = []
        for mistake in self.question.mistakes:
            for formula in mistake.formulas:
                try:
                    values.append((mistake.id, self.scope.value(formula)))
                except BadInput:
                    continue
        return values

    @cached_property
    def mistake_formulas(self) -> list[tuple[str, FormulaKey]]:
        formulas = []
        for mistake in self.question.mistakes:
            for formula in mistake.formulas:
                try:
                    key = FormulaKey(self.scope.expr(formula), self.question.domains)
                except BadInput:
                    continue
                formulas.append((mistake.id, key))
        return formulas
