"""`members.json`: everyone who has been in the class, each under the id that they first had."""

import itertools
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from exercises.classroom.course import pairing, say
from exercises.classroom.intake.resaving import id_key
from exercises.classroom.problem_set import Person
from exercises.classroom.roster.reading import Roster
from exercises.classroom.stored import Stored
from grader import BadInput
from grader.text.messages import Phrase, some

_MOST_NAMED = 40


class Member(Person, kw_only=True):
    is_dropped: bool = False


def listed(people: Sequence[Person]) -> str:
    return some([person.id_and_name for person in people], _MOST_NAMED)


class Turnover(Struct):
    """What a new roster changed."""

    joined: list[Person] = []
    returned: list[Person] = []
    dropped: list[Person] = []
    changed: list[Person] = []
    renumbered: list[Person] = []

    def told(self) -> list[Phrase]:
        groups = structs.asdict(self).items()
        return [say(how, count=len(who), students=listed(who)) for how, who in groups if who]


class Members(Stored, kw_only=True, tag="members"):
    everyone: list[Member] = []
    identity_headers: list[str] = []
    is_numbered: bool = False
    """The first roster had only names."""

    @property
    def enrolled(self) -> list[Member]:
        return [member for member in self.everyone if not member.is_dropped]

    def among(self, people: Sequence[Person]) -> dict[str, Member]:
        """By their ids in that list, which may have been made before the course was."""
        likenesses = pairing.WITH_OUR_NUMBERS if self.is_numbered else pairing.WITH_IDS
        return pairing.paired(people, self.everyone, likenesses)

    def take(self, roster: Roster) -> Turnover:
        """The class is now this one, in its order. Those who are not in it follow, as dropped."""
        known = self._by_name(roster) if roster.is_numbered else self.among(roster.people)
        turnover, taken = Turnover(), {member.id for member in self.everyone}
        numbers = _numbers_besides(taken)
        enrolled = []
        for person in roster.people:
            member = Member(**structs.asdict(person))
            if former := known.get(person.id):
                member.id, member.email = former.id, member.email or former.email
                _note_changes(turnover, former, member)
                if not roster.is_numbered and id_key(person.id) != id_key(former.id):
                    turnover.renumbered.append(member)
            else:
                member.id = next(numbers) if roster.is_numbered else member.id
                turnover.joined.append(member)
            enrolled.append(member)
        staying = {member.id for member in known.values()}
        gone = [member for member in self.everyone if member.id not in staying]
        turnover.dropped += [member for member in gone if not member.is_dropped]
        if clashes := [member for member in turnover.joined if member.id in taken]:
            raise BadInput(say("id-of-another", students=listed(clashes)))
        self.is_numbered = self.is_numbered if self.everyone else roster.is_numbered
        self.everyone = [*enrolled, *(structs.replace(m, is_dropped=True) for m in gone)]
        self.identity_headers = roster.identity_headers
        return turnover

    def _by_name(self, roster: Roster) -> dict[str, Member]:
        """Where one of two namesakes has gone, a list of names does not say which."""
        known = pairing.paired(roster.people, self.enrolled, pairing.WITH_NAMES)
        rest = [person for person in roster.people if person.id not in known]
        unclaimed = {m.id for m in self.everyone} - {m.id for m in known.values()}
        others = [member for member in self.everyone if member.id in unclaimed]
        known |= pairing.paired(rest, others, pairing.WITH_NAMES)
        names = {pairing.same_name(person) for person in rest if person.id not in known}
        if namesakes := [member for member in others if pairing.same_name(member) in names]:
            raise BadInput(say("which-namesake", students=listed(namesakes)))
        return known


def _note_changes(turnover: Turnover, former: Member, member: Member) -> None:
    if former.is_dropped:
        turnover.returned.append(member)
    elif (former.name, former.email) != (member.name, member.email):
        turnover.changed.append(member)


def _numbers_besides(taken: set[str]) -> Iterator[str]:
    keys = {*map(id_key, taken)}
    return (f"{number:03}" for number in itertools.count(1) if str(number) not in keys)
