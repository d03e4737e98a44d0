"""A course as it stands, and what it lays down for each of its sets."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from exercises import classroom
from exercises.classroom import stored
from exercises.classroom.course import layout, pairing, say
from exercises.classroom.course.members import Members
from exercises.classroom.course.settings import CourseSettings, read_settings
from exercises.classroom.folders import held
from exercises.classroom.problem_set import Deadline, Person, ProblemSet
from exercises.classroom.roster.reading import Roster
from grader import BadInput

Value = TypeVar("Value")


class Course(Struct):
    folder: Path
    settings: CourseSettings
    members: Members

    @classmethod
    def open(cls, folder: Path) -> "Course":
        _require_course(folder)
        settings = read_settings(folder / layout.SETTINGS_FILE)
        settings.title = settings.title or layout.name_of(folder)
        course = cls(folder, settings, stored.load(folder / layout.MEMBERS_FILE, Members))
        settings.excused = course._by_member(settings.excused)
        settings.extra_hours = course._by_member(settings.extra_hours)
        return course

    @classmethod
    def around(cls, set_folder: Path) -> "Course | None":
        """None for a set on its own."""
        parent = layout.in_full(set_folder).parent
        return cls.open(parent) if layout.is_course(parent) else None

    @property
    def strangers(self) -> list[str]:
        """Ids in the settings that are nobody's, or nobody's yet."""
        named = {*self.settings.excused, *self.settings.extra_hours}
        return sorted(named - {member.id for member in self.members.everyone})

    def for_new_set(self, set_folder: Path) -> tuple[Roster, Deadline]:
        if (name := layout.name_of(set_folder)).casefold() in layout.OWN_FOLDERS:
            raise BadInput(say("name-reserved", name=name))
        if name.startswith("."):
            raise BadInput(say("name-hidden", name=name))
        settings = self.settings
        return Roster([*self.members.enrolled], self.members.identity_headers), Deadline(
            zone=settings.zone or None, late=settings.late, extra_hours=settings.extra_hours
        )

    @property
    def has_links(self) -> bool:
        return (self.folder / layout.LINKS_FILE).exists()

    def govern(self, problem_set: ProblemSet, set_folder: Path) -> None:
        """Whatever `set.json` remembers of these, the course's word of today holds."""
        settings, deadline = self.settings, problem_set.deadline
        deadline.zone = deadline.zone or settings.zone or None
        deadline.late, deadline.extra_hours = settings.late, {}
        name, members = layout.name_of(set_folder), self.members.among(problem_set.students)
        for student in problem_set.students:
            if member := members.get(student.id):
                student.is_dropped = member.is_dropped
                student.is_excused = name in settings.excused.get(member.id, ())
                if hours := settings.extra_hours.get(member.id):
                    deadline.extra_hours[student.id] = hours

    def _by_member(self, table: Mapping[str, Value]) -> dict[str, Value]:
        """The instructor may write `101` for the student `0101`."""
        named = [Person(id=id, name="") for id in table]
        members = pairing.paired(named, self.members.everyone, pairing.WITH_IDS)
        return {members[id].id if id in members else id: value for id, value in table.items()}


@contextmanager
def running(folder: Path) -> Iterator[Course]:
    """The course, held against other commands on it until the block ends. Its sets stay free."""
    _require_course(folder)
    with held(folder / ".lock", folder, classroom.say("set-in-use", path=folder)):
        yield Course.open(folder)


def _require_course(folder: Path) -> None:
    if not layout.is_course(folder):
        raise BadInput(say("not-a-course", path=folder))
