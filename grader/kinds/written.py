"""An answer in the student's own words. Nothing here judges it: a person does."""

from collections.abc import Sequence
from typing import ClassVar

from grader.errors import say
from grader.judging.rubric import AnswerKey, Kind, Rubric
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Status, Verdict
from grader.maths.limits import MAX_LENGTH
from grader.maths.tree import Expr
from grader.notation.words import is_no_answer
from grader.text.messages import Phrase, Verbatim


class WrittenKind(Kind, frozen=True, tag="written"):
    keys_are_formulas: ClassVar[bool] = False
    is_marked_by_a_person: ClassVar[bool] = True

    @property
    def instruction(self) -> Phrase:
        return say("give-written")

    def preview(self, text: str) -> Phrase | None:
        return None if len(text) <= MAX_LENGTH and is_no_answer(text) else say("unmarked")

    def formulas_in(self, text: str, definitions: Definitions) -> list[Expr]:
        return []

    def answer_key(self, rubric: Rubric, scope: Scope) -> "WrittenKey":
        return WrittenKey(self, rubric, scope)


class WrittenKey(AnswerKey):
    def judge(self, text: str) -> Verdict:
        return Verdict(Status.UNMARKED if self.kind.preview(text) else Status.BLANK)

    @property
    def typed(self) -> str:
        return self.rubric.keys[0]

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        return Verbatim(self.typed)

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        return ()

    def exposes(self, mistake: str) -> bool:
        return False
