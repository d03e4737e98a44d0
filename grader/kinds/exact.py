"""The key of a number that must be exact: a count, or a value in a form such as lowest terms."""

from functools import lru_cache

from flint import fmpq

from grader import algebra
from grader.algebra.forms import asks_for_exactness
from grader.judging.formulas import SampledFormula
from grader.judging.rubric import Rubric
from grader.judging.scope import Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.value import ValueKey, ValueKind
from grader.maths.calculator import Calculator
from grader.maths.digits import fits_at_digits, lone_number, short_text, written_digits
from grader.maths.printing import plain
from grader.maths.tree import Expr


@lru_cache(maxsize=1024)
def _sampled(key: Expr) -> SampledFormula:
    """A class has far fewer keys than variants."""
    return SampledFormula(key, {})


class ExactKey(ValueKey):
    def __init__(self, kind: ValueKind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        self._exact = {key: _sampled(scope.expr(key)) for key in self.accepted}

    @property
    def typed(self) -> str:
        if self.in_form:
            return plain(self.in_form)
        return short_text(self.value) if self.value.q == 1 else plain(self.working)

    def compare_number(self, answer: Expr, calculator: Calculator) -> Verdict:
        value = calculator.fraction(answer)
        for key, exact in self._exact.items():
            if agreement := exact.agreement(answer, calculator):
                return Verdict(Status.CORRECT, None, answer, value, met=key, agreement=agreement)
        if asks_for_exactness(self.kind.form) and self._is_rounded(answer, value):
            return Verdict(Status.UNFINISHED, None, answer, value, algebra.say("only-rounded"))
        return Verdict(Status.INCORRECT, None, answer, value)

    def _is_rounded(self, answer: Expr, value: fmpq) -> bool:
        """0.33 for a third."""
        number = lone_number(answer)
        digits = written_digits(number) if number and value.q != 1 else 0
        return digits > 1 and fits_at_digits(value, digits, self.value, may_be_cut_off=True)

    def best_status(self, value: fmpq) -> Status:
        return Status.CORRECT if value in map(self.scope.value, self.accepted) else Status.INCORRECT
