"""What sets, tuples and matrices share: members in brackets, each of which earns its share."""

import re
from collections.abc import Sequence

from msgspec import structs

from grader.judging.verdict import Status, Verdict
from grader.kinds.structures.keys import StructureKey
from grader.kinds.structures.members import MemberJudge, gravest, is_near
from grader.kinds.structures.structure import Structure, StructureKind
from grader.notation.structures.grids import operand_in
from grader.notation.structures.items import Bracketed, Member
from grader.text.messages import Phrase


class ListedKind(StructureKind, frozen=True):
    partial: bool = True
    """Whether the members that are right earn a share of the points."""


class ListedKey(StructureKey):
    kind: ListedKind

    def judge(self, text: str) -> Verdict:
        verdict = super().judge(text)
        if verdict.status is Status.CORRECT and self._only_repeats(text):
            return structs.replace(verdict, status=Status.UNFINISHED)
        return verdict

    def _only_repeats(self, text: str) -> bool:
        """`2[1 2; 3 4]` or `[1 2; 3 4]^T`, where the question shows that very matrix."""
        if not self.shown or self.kind.form or not (operand := operand_in(text)):
            return False
        return any(_numbers(operand) in _numbers(sentence) for sentence in self.shown())

    def compare(self, given: Structure, wanted: Structure, members: MemberJudge) -> Verdict:
        assert isinstance(given, Bracketed) and isinstance(wanted, Bracketed)
        return self.compare_members(given, wanted, members)

    def compare_members(self, given: Bracketed, wanted: Bracketed, members: MemberJudge) -> Verdict:
        raise NotImplementedError

    def summed_up(
        self, wanted: Sequence[Member], found: Sequence[Verdict], strays: Sequence[Verdict] = ()
    ) -> Verdict:
        """`found` holds a verdict for each wanted member, and `strays` those that match none."""
        verdict = gravest([*found, *strays])
        if not self.kind.partial or verdict.status in {Status.CORRECT, Status.UNREADABLE}:
            return verdict
        telling = [
            v for m, v in zip(wanted, found, strict=True) if not self.members.is_easily_guessed(m)
        ]
        return structs.replace(verdict, share=min(_share(found, strays), _share(telling, strays)))


def _numbers(text: str) -> str:
    return " ".join(("", *re.findall(r"\d+", text), ""))


def _share(found: Sequence[Verdict], strays: Sequence[Verdict]) -> float:
    """A near miss is half a member, and a stray cancels one."""
    earned = sum(1 if v.status is Status.CORRECT else v.is_near_miss / 2 for v in found)
    return round(max(earned - len(strays), 0) / len(found), 2) if found else 0


def wrong_places(found: Sequence[Verdict]) -> list[int]:
    return [place for place, verdict in enumerate(found) if not is_near(verdict)]


def observing(verdict: Verdict, observation: Phrase | None) -> Verdict:
    return structs.replace(verdict, observation=observation)
