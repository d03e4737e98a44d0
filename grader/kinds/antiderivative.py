"""An indefinite integral in the first variable: the key, but for a constant in any free letter."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar

from grader import algebra
from grader.algebra.slopes import Antiderivative, Kinship
from grader.errors import Unreadable, say
from grader.judging.rubric import Kind, Rubric
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.compared import ComparedKey
from grader.kinds.expression import previewed
from grader.kinds.formula import FormulaKind
from grader.maths.calculator import Calculator
from grader.maths.printing import plain, pretty
from grader.maths.tidying import tidied
from grader.maths.tree import Expr, Name, free_names
from grader.notation.integrals import bare_antiderivative, constants_for, without_constant
from grader.notation.reader import Reading, read, require_short
from grader.notation.spans import maths_spans
from grader.notation.tokens import vocabulary_of
from grader.text.messages import Phrase, Verbatim


class AntiderivativeKind(Kind, frozen=True, tag="antiderivative"):
    signs: ClassVar[str] = "+ - / ^ ( ) √ C"
    keys_are_formulas: ClassVar[bool] = False
    has_members: ClassVar[bool] = True
    variables: dict[str, str] = {}

    def __post_init__(self) -> None:
        _ = self.of_formulas  # Bad variables are reported now.

    @cached_property
    def of_formulas(self) -> FormulaKind:
        return FormulaKind(variables=self.variables)

    @property
    def letters(self) -> Mapping[str, str]:
        return self.variables

    @property
    def instruction(self) -> Phrase:
        return algebra.say("give-antiderivative", variable=pretty(Name(next(iter(self.variables)))))

    def read(self, text: str) -> list[Reading]:
        require_short(text)
        bare = bare_antiderivative(text)
        names = (*self.variables, *constants_for(bare, self.variables))
        readings = read(bare, vocabulary_of(names, strict=False))
        if readings and readings[0].is_lower_bound:
            raise Unreadable(say("bound"))
        return readings

    def preview(self, text: str) -> Phrase | None:
        return previewed(self.read(text))

    def concern(self, text: str) -> Phrase | None:
        has_a_constant = free_names(self.read(text)[0].chain[-1]) - self.variables.keys()
        return None if has_a_constant else algebra.say("no-constant")

    def formulas_in(self, text: str, definitions: Definitions) -> list[Expr]:
        return super().formulas_in(without_constant(text, definitions.all_names), definitions)

    def answers_in(self, sentence: str) -> Iterator[tuple[int, int]]:
        names = tuple(dict.fromkeys((*self.variables, *"CK")))
        for span in maths_spans(sentence, vocabulary_of(names, strict=False)):
            if span.is_whole and free_names(span.expr) & self.variables.keys():
                yield span.start, span.end

    def answer_key(self, rubric: Rubric, scope: Scope) -> "AntiderivativeKey":
        return AntiderivativeKey(self, rubric, scope)


class AntiderivativeKey(ComparedKey[Expr, Antiderivative]):
    kind: AntiderivativeKind

    def posed(self, text: str) -> Expr:
        return self.scope.with_numbers(*self.kind.formulas_in(text, self.scope.definitions))

    def prepared(self, posed: Expr) -> Antiderivative:
        return Antiderivative(posed, self.kind.of_formulas.domains)

    def given_in(self, verdict: Verdict) -> Expr | None:
        return verdict.read_as.chain[-1] if isinstance(verdict.read_as, Reading) else None

    def judge(self, text: str) -> Verdict:
        return self.of_readings([(reading, reading.chain[-1]) for reading in self.kind.read(text)])

    def compare(self, given: Expr, wanted: Antiderivative, calculator: Calculator) -> Verdict:
        kinship = wanted.kinship(given, calculator)
        if kinship is not Kinship.SAME:
            return Verdict(Status.INCORRECT, observation=algebra.say(kinship))
        constants = free_names(given) - self.kind.variables.keys()
        if len(constants) == 1 and wanted.takes_any_constant(given, min(constants)):
            return Verdict(Status.CORRECT)
        note = algebra.say("one-constant" if constants else "add-constant")
        return Verdict(Status.UNFINISHED, note=note)

    @property
    def _constant(self) -> str:
        return next(name for name in ("C", "K", "C1") if name not in self.kind.variables)

    @property
    def typed(self) -> str:
        return f"{plain(tidied(self.posed(self.accepted[0])))} + {self._constant}"

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        return Verbatim(f"{pretty(tidied(self.posed(self.accepted[0])))} + {self._constant}")
