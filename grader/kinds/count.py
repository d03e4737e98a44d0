"""An exact value. An exercise asks for one only where it is a whole number."""

from typing import ClassVar

from grader.errors import say
from grader.judging.rubric import Rubric
from grader.judging.scope import Scope
from grader.kinds.exact import ExactKey
from grader.kinds.value import ValueKind
from grader.text.messages import Message, Phrase


class CountKind(ValueKind, frozen=True, tag="count"):
    takes_lower_bound: ClassVar[bool] = True

    @property
    def precision(self) -> Phrase | None:
        return None if self.form == "factored" else say("give-count")

    def answer_key(self, rubric: Rubric, scope: Scope) -> "CountKey":
        return CountKey(self, rubric, scope)


class CountKey(ExactKey):
    def unsound(self, part: str) -> Message | None:
        return super().unsound(part) if self.value.q == 1 else say("count-not-whole", part=part)
