"""An exact value. An exercise asks for one only where it is a whole number."""

from typing import ClassVar

from flint import fmpq

from grader.errors import say
from grader.judging.formulas import SampledFormula
from grader.judging.rubric import Rubric
from grader.judging.scope import Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.value import ValueKey, ValueKind
from grader.maths.calculator import Calculator
from grader.maths.digits import short_text
from grader.maths.printing import plain
from grader.maths.tree import Expr
from grader.text.messages import Message, Phrase


class CountKind(ValueKind, frozen=True, tag="count"):
    takes_lower_bound: ClassVar[bool] = True

    @property
    def precision(self) -> Phrase:
        return say("give-count")

    def answer_key(self, rubric: Rubric, scope: Scope) -> "CountKey":
        return CountKey(self, rubric, scope)


class CountKey(ValueKey):
    def __init__(self, kind: CountKind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        self._exact = {key: SampledFormula(scope.expr(key), {}) for key in self.accepted}

    @property
    def typed(self) -> str:
        return short_text(self.value) if self.value.q == 1 else plain(self.working)

    def compare_number(self, answer: Expr, calculator: Calculator) -> Verdict:
        value = calculator.fraction(answer)
        for key, exact in self._exact.items():
            if agreement := exact.agreement(answer, calculator):
                return Verdict(Status.CORRECT, None, answer, value, met=key, agreement=agreement)
        return Verdict(Status.INCORRECT, None, answer, value)

    def best_status(self, value: fmpq) -> Status:
        return Status.CORRECT if value in map(self.scope.value, self.accepted) else Status.INCORRECT

    def unsound(self, part: str) -> Message | None:
        return None if self.value.q == 1 else say("count-not-whole", part=part)
