"""A new course, and a new roster for one that is running."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import structs

from exercises.classroom import stored
from exercises.classroom.addresses import take_addresses
from exercises.classroom.course import layout, say
from exercises.classroom.course.course import Course, running
from exercises.classroom.course.links import Links
from exercises.classroom.course.members import Member, Members, listed
from exercises.classroom.course.settings import starter
from exercises.classroom.course.tally import is_open
from exercises.classroom.due import DueTime
from exercises.classroom.folders import Track, changing, claiming, drafting, move_files
from exercises.classroom.making.composing import deal_in, hand_out, identity_of
from exercises.classroom.problem_set import SET_FILE, Person, ProblemSet, Student
from exercises.classroom.results.striking import strike_off
from exercises.classroom.roster.reading import Roster
from exercises.saving import write_file
from grader import BadInput, Lang
from grader.text.messages import Phrase


def new_course(folder: Path, roster: Roster, title: str, lang: Lang, zone: str) -> None:
    """The folder may already hold sets and other files, which are left as they are."""
    given, folder = folder, layout.in_full(folder)
    settings = starter(title or layout.name_of(folder), lang, zone)
    with claiming(folder), drafting(folder) as draft:
        if layout.is_course(folder):
            raise BadInput(say("already-a-course", path=given))
        if folder.is_file() or (folder / SET_FILE).exists():
            raise BadInput(say("not-for-a-course", path=given))
        former = folder / layout.MEMBERS_FILE
        members = stored.load(former, Members) if former.exists() else Members()
        members.take(roster)
        stored.save(draft / layout.MEMBERS_FILE, members)
        write_file(draft / layout.SETTINGS_FILE, settings)
        if folder.exists():
            move_files([layout.MEMBERS_FILE, layout.SETTINGS_FILE], draft, folder)
        else:
            draft.rename(folder)


def take_roster(folder: Path, roster: Roster, track: Track) -> Iterator[Phrase]:
    """Tells each change once made. A set follows whole or not at all, and a rerun does the rest."""
    with running(folder) as course:
        sets = layout.set_folders(folder)
        turnover = course.members.take(roster)
        if sets and len(turnover.joined) == len(roster.people):
            raise BadInput(say("another-class", path=folder))
        open_sets = [one for one in track(sets, say("finding-open")) if is_open(one)]
        stored.save(folder / layout.MEMBERS_FILE, course.members)
        yield from turnover.told() or [say("roster-same")]
        for set_folder in open_sets:
            yield from _bring_up_to_date(set_folder, course, track)
        for set_folder in sets:
            yield from strike_off(set_folder)
    yield say("enrolled", count=len(course.members.enrolled))
    if (links := Links.of(folder)).tokens:
        yield from links.lacking(course.members)


def _bring_up_to_date(folder: Path, course: Course, track: Track) -> list[Phrase]:
    with changing(folder) as problem_set:
        altered = _altered(problem_set, stored.load(folder / SET_FILE, ProblemSet))
        present = {member.id for member in course.members.among(problem_set.students).values()}
        # A set that was numbered from another list of names may use their id for someone else.
        taken = present | {student.id for student in problem_set.students}
        joiners = [member for member in course.members.enrolled if member.id not in taken]
        if not (joiners or altered):
            return []
        notes = take_addresses(folder, problem_set)
        newcomers = deal_in(problem_set, [_as_listed_in(problem_set, m, course) for m in joiners])
        course.govern(problem_set, folder)
        notes += hand_out(folder, problem_set, [*altered, *newcomers], track)
    news = say("sheets-made" if joiners else "lists-renewed", path=folder, students=listed(joiners))
    return [news, *notes]


def _altered(problem_set: ProblemSet, as_published: ProblemSet) -> list[Student]:
    """Those who have left or come back, or whose sheet no longer shows their due time."""
    return [
        now
        for now, then in zip(problem_set.students, as_published.students, strict=True)
        if now.is_dropped != then.is_dropped
        or DueTime.of(now.id, problem_set.deadline) != DueTime.of(then.id, as_published.deadline)
    ]


def _as_listed_in(problem_set: ProblemSet, member: Member, course: Course) -> Person:
    """A set keeps the columns of the roster that it was made from."""
    cells = dict(zip(course.members.identity_headers, member.identity, strict=False))
    headers = problem_set.identity_headers
    guesses = identity_of(member, problem_set)
    return structs.replace(member, identity=[*map(cells.get, headers, guesses)])
