"""An equation, which is right if it has the key's real solutions and no others."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import ClassVar

from flint import fmpq
from msgspec import structs

from grader import algebra
from grader.algebra.forms import Form, KeyInForm
from grader.algebra.rounding import is_rounded_from
from grader.algebra.solutions import SolutionSet
from grader.errors import BadInput
from grader.judging.repeats import shape
from grader.judging.rubric import Kind, Rubric
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.compared import ComparedKey
from grader.kinds.expression import previewed
from grader.kinds.formula import FormulaKind
from grader.maths.calculator import Calculator
from grader.maths.digits import last_unit, written_digits
from grader.maths.printing import plain, pretty
from grader.maths.tidying import tidied
from grader.maths.tree import Expr, Number
from grader.notation.equations import Equation, cases_in, equations_in, read_equation
from grader.notation.symbols import fold
from grader.text.messages import Message, Phrase, Verbatim, together


class EquationKind(Kind, frozen=True, tag="equation"):
    signs: ClassVar[str] = "= + - / ^ ( )"
    keys_are_formulas: ClassVar[bool] = False
    has_members: ClassVar[bool] = True
    variables: dict[str, str] = {}
    form: Form | None = None
    """Asked of each side."""
    digits: int | None = 3
    """Of a decimal that stands for a number which does not come out even. None allows none."""

    def __post_init__(self) -> None:
        _ = self.of_sides  # Bad fields are reported now.

    @cached_property
    def of_sides(self) -> FormulaKind:
        return FormulaKind(variables=self.variables, form=self.form)

    @property
    def letters(self) -> Mapping[str, str]:
        return self.variables

    @property
    def instruction(self) -> Phrase:
        asked = algebra.say("give-equation", variables=self.of_sides.listed_letters)
        rounding = algebra.say("decimals-need", digits=self.digits) if self.may_be_rounded else None
        return together(asked, rounding, self.of_sides.in_form)

    @property
    def may_be_rounded(self) -> bool:
        return bool(self.digits) and self.form not in {"lowest-terms", "single-fraction"}

    def read(self, text: str) -> list[Equation]:
        return read_equation(text, self.of_sides.vocabulary)

    def preview(self, text: str) -> Phrase | None:
        return previewed(self.read(text))

    def read_key(self, text: str, definitions: Definitions) -> Equation:
        cases = [case.replace("==", "=").split("=") for case in cases_in(text)]
        if any(len(sides) != 2 for sides in cases):
            raise BadInput(algebra.say("key-is-no-equation", key=text))
        sides = ([definitions.formula(side).expanded for side in case] for case in cases)
        return Equation(tuple((left, right) for left, right in sides))

    def formulas_in(self, text: str, definitions: Definitions) -> list[Expr]:
        return self.read_key(text, definitions).sides

    def answers_in(self, sentence: str) -> Iterator[tuple[int, int]]:
        return ((start, end) for start, end, _ in equations_in(sentence, self.of_sides.vocabulary))

    def answer_key(self, rubric: Rubric, scope: Scope) -> "EquationKey":
        return EquationKey(self, rubric, scope)


class EquationKey(ComparedKey[Equation, SolutionSet]):
    kind: EquationKind

    def posed(self, text: str) -> Equation:
        return self.kind.read_key(text, self.scope.definitions).changed(self.scope.with_numbers)

    def prepared(self, posed: Equation) -> SolutionSet:
        return SolutionSet(posed.differences, self.kind.of_sides.domains)

    def given_in(self, verdict: Verdict) -> Equation | None:
        return verdict.read_as if isinstance(verdict.read_as, Equation) else None

    def judge(self, text: str) -> Verdict:
        return self.of_readings([(reading, reading) for reading in self.kind.read(text)])

    def compare(self, given: Equation, wanted: SolutionSet, calculator: Calculator) -> Verdict:
        solutions = self.prepared(given)
        difference = wanted.difference_from(solutions, calculator)
        if not difference:
            return Verdict(Status.CORRECT)
        digits = self.kind.may_be_rounded and self.kind.digits
        if not (digits and is_rounded_from(wanted, solutions, partial(_roughly, digits))):
            return Verdict(Status.INCORRECT, observation=difference)
        if is_rounded_from(wanted, solutions, partial(_as_asked, digits)):
            return Verdict(Status.CORRECT)
        note = algebra.say("rounded-too-far", digits=digits)
        return Verdict(Status.IMPRECISE, note=note, is_near_miss=True)

    def finished(self, given: Equation, verdict: Verdict) -> Verdict:
        notes = (form.left_to_do(side) for side in given.sides if (form := self._form_of(side)))
        note = next(filter(None, notes), None)
        if not note and _shape(given) in self._in_question:
            note = algebra.say("repeats-equation")
        return structs.replace(verdict, status=Status.UNFINISHED, note=note) if note else verdict

    def _form_of(self, side: Expr) -> KeyInForm | None:
        form = self.kind.form
        return KeyInForm(side, form, [*self.kind.letters]) if form and form != "any" else None

    @cached_property
    def _in_question(self) -> set[Hashable]:
        sentences = self.shown() if self.shown and self.kind.form != "any" else ()
        vocabulary = self.kind.of_sides.vocabulary
        return {_shape(e) for text in sentences for *_, e in equations_in(fold(text), vocabulary)}

    @cached_property
    def _model(self) -> Equation:
        def in_form(side: Expr) -> Expr:
            form = self._form_of(side)
            return (form and form.model) or tidied(side)

        return self.posed(self.accepted[0]).changed(in_form)

    @property
    def typed(self) -> str:
        return self._model.written(plain)

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        return Verbatim(self._model.written(pretty))

    def unsound(self, part: str) -> Message | None:
        if not self.wanted[self.accepted[0]].is_telling:
            return algebra.say("key-says-nothing", part=part)
        forms = filter(None, map(self._form_of, self.posed(self.accepted[0]).sides))
        return next(filter(None, (form.unsound(part) for form in forms)), None)


def _as_asked(digits: int, decimal: Number) -> fmpq:
    return _unit(decimal, max(written_digits(decimal), digits)) / 2


def _roughly(digits: int, decimal: Number) -> fmpq:
    """One unit out in the last digit asked, or rounded to as few as two."""
    return max(_unit(decimal, digits), _unit(decimal, max(written_digits(decimal), 2)) / 2)


def _unit(decimal: Number, digits: int) -> fmpq:
    return last_unit(decimal.value, digits) if decimal.value else fmpq(0)


def _shape(equation: Equation) -> Hashable:
    return frozenset(map(shape, equation.sides))
