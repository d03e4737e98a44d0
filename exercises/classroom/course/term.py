"""Every student's sets side by side, and their total."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from msgspec import Struct, structs

from exercises.classroom.course import layout, say
from exercises.classroom.course.course import Course
from exercises.classroom.course.members import Member, Members, listed
from exercises.classroom.course.settings import CourseSettings
from exercises.classroom.course.tally import Footing, Tally, Work, tally
from exercises.classroom.folders import Track
from grader.text.messages import Phrase

_NO_SHEET = Work(Footing.NOT_ENROLLED)


class Transcript(Struct):
    member: Member
    work: dict[str, Work]
    """By set."""
    percents: dict[str, float]
    """Of the sets that have a score and a weight."""
    lowest: list[str]
    """The sets that are left out as their lowest."""
    total: float | None

    @property
    def is_pending(self) -> bool:
        return any(work.footing is Footing.PENDING for work in self.work.values())

    def sets_that_are(self, footing: Footing) -> list[str]:
        return [name for name, work in self.work.items() if work.footing is footing]


class TermMarks(Struct):
    course: Course
    sets: list[Tally]
    """In the order in which they are due."""
    transcripts: list[Transcript]
    strangers: list[Member]
    """In some set, but never on the roster. They stand as dropped."""

    @property
    def enrolled(self) -> list[Transcript]:
        return [one for one in self.transcripts if not one.member.is_dropped]

    def count(self, set_name: str, footing: Footing) -> int:
        return sum(one.work[set_name].footing == footing for one in self.enrolled)

    def notes(self) -> Iterator[Phrase]:
        """What may keep a total from being the one that the instructor expects."""
        course, enrolled = self.course, self.enrolled
        for one in self.sets:
            for footing in (Footing.PENDING, Footing.NOT_DUE, Footing.NOT_GRADED):
                if count := self.count(one.name, footing):
                    yield say(f"note-{footing}", set=one.name, count=count)
            lacking = [t.member for t in enrolled if t.work[one.name] is _NO_SHEET]
            if lacking and one.is_open:
                yield say("note-no-sheet", set=one.name, students=listed(lacking))
        if self.strangers:
            yield say("note-strangers", students=listed(self.strangers))
        if unknown := course.settings.named_sets - {one.name for one in self.sets}:
            yield say("note-unknown-sets", names=", ".join(sorted(unknown)))
        if course.strangers:
            yield say("note-unknown-ids", ids=", ".join(course.strangers))


def term_of(course: Course, track: Track) -> TermMarks:
    sets = [tally(folder) for folder in track(layout.set_folders(course.folder), say("marking"))]
    sets.sort(key=lambda one: one.due.timestamp() if one.due else math.inf)
    members = structs.replace(course.members, everyone=[*course.members.everyone])
    work = {one.name: _work_by_member(one, members) for one in sets}
    transcripts = [
        _transcript(m, {s.name: work[s.name].get(m.id, _NO_SHEET) for s in sets}, sets, course)
        for m in members.everyone
    ]
    return TermMarks(course, sets, transcripts, members.everyone[len(course.members.everyone) :])


def _work_by_member(one: Tally, members: Members) -> dict[str, Work]:
    """Whoever is not among the members is added to them, as dropped."""
    known, taken = members.among(one.people), {member.id for member in members.everyone}
    for person in one.people:
        if person.id not in known:
            id = f"{one.name}/{person.id}" if person.id in taken else person.id
            known[person.id] = Member(id=id, name=person.name, email=person.email, is_dropped=True)
            members.everyone.append(known[person.id])
    return {known[id].id: own for id, own in one.work.items()}


def _transcript(
    member: Member, work: dict[str, Work], sets: Sequence[Tally], course: Course
) -> Transcript:
    weights = {one.name: course.settings.weight(one.name) for one in sets}
    percents = {
        one.name: 100 * score / one.out_of
        for one in sets
        if (score := work[one.name].score) is not None and one.out_of and weights[one.name]
    }
    transcript = Transcript(member, work, percents, [], None)
    if percents and not transcript.is_pending:
        transcript.lowest = _lowest(percents, weights, course.settings)
        counted = [name for name in percents if name not in transcript.lowest]
        total = fmean([percents[name] for name in counted], [weights[name] for name in counted])
        transcript.total = round(total, 2)
    return transcript


def _lowest(
    percents: Mapping[str, float], weights: Mapping[str, float], settings: CourseSettings
) -> list[str]:
    """Of two as low, the heavier. One set always remains, and leaving one out never costs."""
    remaining, lowest = dict(percents), []
    droppable = [name for name in percents if name not in settings.never_drop]
    droppable.sort(key=lambda name: (percents[name], -weights[name]))
    for name in droppable[: min(settings.drop_lowest, len(percents) - 1)]:
        if percents[name] < fmean(remaining.values(), [weights[one] for one in remaining]):
            lowest.append(name)
            del remaining[name]
    return lowest
