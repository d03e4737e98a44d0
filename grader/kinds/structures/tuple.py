"""Members in order: a point, a vector, or the two ends of a confidence interval."""

import re
from collections.abc import Callable, Iterator
from typing import ClassVar

from msgspec import structs

from grader.errors import BadInput, Unreadable
from grader.judging.rubric import Rubric
from grader.judging.scope import Definitions, Scope
from grader.judging.verdict import Status, Verdict
from grader.kinds.structures import say
from grader.kinds.structures.listed import ListedKey, ListedKind, observing, wrong_places
from grader.kinds.structures.members import MemberJudge
from grader.kinds.structures.structure import Structure
from grader.notation.structures.cutting import LOOSE_COMMA
from grader.notation.structures.items import Bracketed, Brackets, EntryReader
from grader.notation.structures.lists import ListReader, in_order_of


class TupleKind(ListedKind, frozen=True, tag="tuple"):
    signs: ClassVar[str] = "( ) , - / ^ √"

    def parse(self, text: str, entry: EntryReader) -> Bracketed:
        return ListReader(entry).tuple_in(text)

    def parse_key(self, text: str, definitions: Definitions) -> Bracketed:
        key = self.parse(text, self.key_entries(definitions))
        if len(key.members) < 2:
            raise BadInput(say("key-is-no-tuple"))
        return key

    def other_ways(self, text: str) -> Iterator[Callable[[EntryReader], Structure]]:
        if re.search(r"\d,\d", text) and re.search(LOOSE_COMMA, text):
            yield lambda entry: ListReader(entry, LOOSE_COMMA).tuple_in(text)

    def answer_key(self, rubric: Rubric, scope: Scope) -> "TupleKey":
        return TupleKey(self, rubric, scope)


class TupleKey(ListedKey):
    def compare_members(self, given: Bracketed, wanted: Bracketed, members: MemberJudge) -> Verdict:
        count = len(given.members)
        if count != len(wanted.members):
            observation = say("too-short" if count < len(wanted.members) else "too-long")
            return Verdict(Status.INCORRECT, observation=observation)
        has_its_names = bool(given.names) and {*given.names} == {*wanted.names}
        if has_its_names:
            given = in_order_of(wanted.names, given)
        found = [*map(members.of, given.members, wanted.members)]
        verdict = self.summed_up(wanted.members, found)
        if verdict.status is not Status.INCORRECT:
            return verdict
        if members.is_right(_in_any_order(given), _in_any_order(wanted)) and _are_distinct(given):
            if given.names and not has_its_names and not {*given.names} <= {*"xyz"}:
                raise Unreadable(say("which-order"))
            return observing(verdict, say("order"))
        wrong = wrong_places(found)
        if len(wrong) == count:
            return verdict
        places = ", ".join(str(place + 1) for place in wrong)
        return observing(verdict, say("wrong-places", places=places))


def _in_any_order(listed: Bracketed) -> Bracketed:
    return structs.replace(listed, brackets=Brackets.SET)


def _are_distinct(listed: Bracketed) -> bool:
    """(1, 1, 2) has the members of (1, 2, 2), but is no reordering of it."""
    return all(listed.members.count(member) == 1 for member in listed.members)
