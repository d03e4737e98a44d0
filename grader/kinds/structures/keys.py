"""A key that has members: its readings are weighed, and its listed mistakes recognised, alike."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec import structs

from grader.errors import BadInput, Unreadable
from grader.judging.rubric import AnswerKey, Rubric
from grader.judging.scope import Scope
from grader.judging.verdict import RANK, Status, Verdict, which_reading
from grader.kinds.structures import say
from grader.kinds.structures.members import MemberJudge, MemberKeys
from grader.kinds.structures.structure import Structure, StructureKind
from grader.maths.printing import plain, pretty
from grader.maths.tree import Expr, free_names
from grader.notation.structures.items import Bracketed, Scalar
from grader.notation.structures.regions import Combination
from grader.text.messages import Phrase, Verbatim

_ROUGH_DIGITS = 3


class StructureKey(AnswerKey):
    kind: StructureKind

    def __init__(self, kind: StructureKind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        self.digits = None if kind.is_exact else kind.digits
        self.members = MemberKeys(kind)
        self._wanted = {key: self._posed(key) for key in self.accepted}
        self.first = self._wanted[self.accepted[0]]

    def _posed(self, text: str) -> Structure:
        """With this variant's numbers. Raises `BadInput` if a member has no value with them."""
        if self.scope.definitions.gives_members(text):
            text = plain(self.scope.spelt_out(text))
        written = self.kind.read_key(text, self.scope.definitions)
        posed = written.changed(lambda entry: Scalar.of(self.scope.with_numbers(entry.expr)))
        try:
            settled = self.settled(posed)
        except Unreadable as error:
            raise BadInput(error.message) from None
        for entry in settled.entries():
            self.members.key(entry.expr)
        return settled

    def settled(self, wanted: Structure) -> Structure:
        """In the form in which answers are compared with it."""
        return wanted

    def compare(self, given: Structure, wanted: Structure, members: MemberJudge) -> Verdict:
        raise NotImplementedError

    def judge(self, text: str) -> Verdict:
        """The usual reading stands, unless another would be right. Then we ask."""
        if not (readings := self.kind.read(text)):
            return Verdict(Status.BLANK)
        usual, *others = self.likeliest_first(readings)
        verdict = self._of_reading(usual)
        for other in others if verdict.status is not Status.CORRECT else ():
            if self._of_reading(other).status is Status.CORRECT:
                return which_reading(usual, other)
        if verdict.status is Status.INCORRECT and self._only_rounds(usual):
            return structs.replace(verdict, observation=say("not-exact"))
        return verdict

    def _only_rounds(self, given: Structure) -> bool:
        """`±1.41`, where the exact `±√2` is asked for."""
        if not self.kind.is_exact or not re.search(r"\d\.\d", str(given)):
            return False
        return self._fits(given, self.first, self._rounded_members)

    @cached_property
    def _rounded_members(self) -> MemberKeys:
        return MemberKeys(structs.replace(self.kind, exact=False, digits=_ROUGH_DIGITS))

    def likeliest_first(self, readings: list[Structure]) -> list[Structure]:
        return readings

    def _of_reading(self, given: Structure) -> Verdict:
        members = MemberJudge(self.members)
        try:
            verdicts = [
                structs.replace(self.compare(given, wanted, members), read_as=given, met=key)
                for key, wanted in self._wanted.items()
            ]
        except Unreadable as error:
            return Verdict(Status.UNREADABLE, given, note=error.message)
        best = min(verdicts, key=lambda verdict: (RANK[verdict.status], -verdict.share))
        return best if best.status is Status.CORRECT else structs.replace(best, met=None)

    @property
    def constants(self) -> list[Expr]:
        return [entry.expr for entry in self.first.entries() if not free_names(entry.expr)]

    @property
    def typed(self) -> str:
        return self.first.changed(self.members.worked_out).written(plain)

    def model_answer(self, labels: Sequence[Phrase]) -> Phrase:
        return Verbatim(self.first.changed(self.members.worked_out).written(pretty))

    @cached_property
    def _mistakes(self) -> list[tuple[str, Structure]]:
        """One with no value here cannot be made."""
        posed = []
        for mistake, ways in self.rubric.mistakes.items():
            for way in ways:
                with contextlib.suppress(BadInput):
                    posed.append((mistake, self._posed(way)))
        return posed

    def _fits(self, given: Structure, wanted: Structure, keys: MemberKeys | None = None) -> bool:
        with contextlib.suppress(Unreadable):
            verdict = self.compare(given, wanted, MemberJudge(keys or self.members))
            return verdict.status not in {Status.INCORRECT, Status.UNREADABLE}
        return False

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        given = verdict.read_as
        if not isinstance(given, Bracketed | Combination):
            return ()
        return tuple(dict.fromkeys(m for m, made in self._mistakes if self._fits(given, made)))

    def _gives_the_key(self, made: Structure) -> bool:
        return any(self._fits(made, wanted) for wanted in self._wanted.values())

    def exposes(self, mistake: str) -> bool:
        ways = [made for name, made in self._mistakes if name == mistake]
        return bool(ways) and not any(map(self._gives_the_key, ways))

    def coincidences(self) -> Iterator[tuple[str, str]]:
        distinct = []
        for mistake, made in self._mistakes:
            if self._gives_the_key(made):
                yield mistake, "key"
            else:
                distinct.append((mistake, made))
        for (one, first), (other, second) in itertools.combinations(distinct, 2):
            if one != other and self._fits(first, second):
                yield one, other
