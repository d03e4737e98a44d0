"""Members in any order, such as the roots of an equation."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import ClassVar

from grader.judging.rubric import Rubric
from grader.judging.scope import Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.structures import say
from grader.kinds.structures.listed import ListedKey, ListedKind, observing, wrong_places
from grader.kinds.structures.members import MemberJudge, is_near
from grader.kinds.structures.structure import Structure
from grader.maths.printing import pretty
from grader.maths.tree import call
from grader.notation.structures.cutting import LOOSE_COMMA, inside, labelled
from grader.notation.structures.grids import with_brackets
from grader.notation.structures.items import Bracketed, Brackets, EntryReader, Member, Scalar
from grader.notation.structures.lists import ListReader
from grader.text.messages import Message, Phrase


class SetKind(ListedKind, frozen=True, tag="set"):
    signs: ClassVar[str] = "{ } , - / ^ √"

    def parse(self, text: str, entry: EntryReader) -> Bracketed:
        return ListReader(entry).set_in(text)

    def other_ways(self, text: str) -> Iterator[Callable[[EntryReader], Structure]]:
        if inside(bare := with_brackets(labelled(text)[1]), "([⟨"):
            yield lambda entry: ListReader(entry).set_in("{" + bare + "}")
        if "=" in text:
            yield partial(_one_tuple, text)
        only_parts_members = inside(bare) and not re.search(LOOSE_COMMA, text)
        if re.search(r"\d,\d", text) and not only_parts_members:
            yield lambda entry: ListReader(entry, LOOSE_COMMA).set_in(text)

    def answer_key(self, rubric: Rubric, scope: Scope) -> "SetKey":
        return SetKey(self, rubric, scope)


def _one_tuple(text: str, entry: EntryReader) -> Bracketed:
    """Where the members are points, `x = 1, y = 2` gives one of them."""
    return Bracketed(Brackets.SET, (ListReader(entry).tuple_in(text),))


class SetKey(ListedKey):
    def settled(self, wanted: Structure) -> Structure:
        """A double root is one member."""
        assert isinstance(wanted, Bracketed)
        distinct: dict[str, Member] = {}
        for member in wanted.members:
            distinct.setdefault(member.changed(self.members.worked_out).written(pretty), member)
        return Bracketed(wanted.brackets, tuple(distinct.values()))

    def likeliest_first(self, readings: list[Structure]) -> list[Structure]:
        """Those whose members are of the key's sort."""
        alike = [one for one in readings if _holds_lists(one) == _holds_lists(self.first)]
        return alike or readings[:1]

    def compare_members(self, given: Bracketed, wanted: Bracketed, members: MemberJudge) -> Verdict:
        if Brackets.REALS in {given.brackets, wanted.brackets}:
            return members.of(given, wanted)
        found, belonging = members.matched(given, wanted)
        strays = wrong_places(belonging)
        verdict = self.summed_up(wanted.members, found, [belonging[place] for place in strays])
        if verdict.status is not Status.INCORRECT:
            return verdict
        if strays and members.is_right(given.changed(_negated), wanted):
            return observing(verdict, say("signs"))
        stray = given.members[strays[0]] if strays else None
        return observing(verdict, _observation(stray, [*map(is_near, found)]))

    def unsound(self, part: str) -> Message | None:
        """In a file, `key = [1, 2]` accepts either, which is not what its author means."""
        keys = self.rubric.keys
        is_a_list = len(keys) > 1 and not any(re.search(r"[{,±∅]| or ", key) for key in keys)
        return say("key-is-a-list", part=part) if is_a_list else None


def _holds_lists(structure: Structure) -> bool:
    members = structure.members if isinstance(structure, Bracketed) else ()
    return any(isinstance(member, Bracketed) for member in members)


def _negated(entry: Scalar) -> Scalar:
    return Scalar.of(call("neg", entry.expr))


def _observation(stray: Member | None, found: list[bool]) -> Phrase:
    if not stray:
        return say("some-missing" if any(found) else "not-empty")
    return say("stray-among-right" if any(found) else "stray", member=stray.written(pretty))
