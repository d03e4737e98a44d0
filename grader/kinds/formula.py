"""A formula, which must equal the key throughout its variables' domains."""

import contextlib
from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

from grader.errors import BadInput, Unreadable, say
from grader.judging.formulas import SampledFormula
from grader.judging.rubric import Rubric, require_names
from grader.judging.scope import Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.expression import ExpressionKey, ExpressionKind
from grader.maths.calculator import Calculator
from grader.maths.printing import GREEK, plain
from grader.maths.tidying import tidied
from grader.maths.tree import Expr
from grader.text.messages import Phrase, together


class FormulaKind(ExpressionKind, frozen=True, tag="formula"):
    signs: ClassVar[str] = "+ - * / ^ ( ) √"
    variables: dict[str, str] = {}
    """Each with its domain."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.variables:
            raise BadInput(say("needs-variables"))
        require_names(self.variables)
        _ = self.domains  # A bad domain is reported now, and not blamed on the key.

    @property
    def letters(self) -> Mapping[str, str]:
        return self.variables

    @property
    def instruction(self) -> Phrase:
        return together(say("give-formula", variables=self.listed_letters), self.in_form)

    @property
    def listed_letters(self) -> str:
        return ", ".join(GREEK.get(name, name) for name in self.variables)

    def answer_key(self, rubric: Rubric, scope: Scope) -> "FormulaKey":
        return FormulaKey(self, rubric, scope)


class FormulaKey(ExpressionKey):
    def __init__(self, kind: FormulaKind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        self._sampled = {key: self._sample(key) for key in self.accepted}

    def _sample(self, formula: str) -> SampledFormula:
        return SampledFormula(self.scope.expr(formula), self.kind.domains)

    @property
    def typed(self) -> str:
        return plain(self.in_form or tidied(self.working))

    def compare(self, answer: Expr, calculator: Calculator) -> Verdict:
        for key, sampled in self._sampled.items():
            if agreement := sampled.agreement(answer, calculator):
                return Verdict(Status.CORRECT, None, answer, met=key, agreement=agreement)
        return Verdict(Status.INCORRECT, None, answer)

    @cached_property
    def mistake_formulas(self) -> list[tuple[str, SampledFormula]]:
        """One with no value anywhere cannot be made."""
        formulas = []
        for mistake, ways in self.rubric.mistakes.items():
            for way in ways:
                with contextlib.suppress(BadInput):
                    formulas.append((mistake, self._sample(way)))
        return formulas

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        fitting, calculator = [], Calculator()
        for mistake, formula in self.mistake_formulas:
            with contextlib.suppress(Unreadable):
                if verdict.answer and formula.agreement(verdict.answer, calculator):
                    fitting.append(mistake)
        return tuple(dict.fromkeys(fitting))

    def exposes(self, mistake: str) -> bool:
        for made, formula in self.mistake_formulas:
            with contextlib.suppress(Unreadable):
                if made == mistake and not self.compare(formula.expr, Calculator()).met:
                    return True
        return False
