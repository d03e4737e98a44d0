"""The course as it stands just now. The instructor's commands change it while it is served."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from exercises.classroom.course import layout
from exercises.classroom.course.course import Course
from exercises.classroom.course.links import Links
from exercises.classroom.course.members import Member
from grader import BadInput
from grader.text.messages import Lang, Phrase
from tutor_tui.web.allowance import Allowance, Lanes
from tutor_tui.web.conversations import Conversations
from tutor_tui.web.own_sheet import OwnSheet
from tutor_tui.web.served_set import ServedSet, course_files
from tutor_tui.web.watching import Report, Watched


class Site:
    def __init__(self, folder: Path, report: Report) -> None:
        self._folder, self._report = layout.in_full(folder), report
        self._last_reported = ""
        watched = [*course_files(self._folder), self._folder / layout.LINKS_FILE]
        self._class = Watched(watched, self._read_class, self.report)
        self._served = cache(lambda path: ServedSet(path, self.report))
        self._sets: dict[str, ServedSet] = {}
        lanes = Lanes()
        self.allowances: defaultdict[str, Allowance] = defaultdict(lambda: Allowance(lanes))
        self.conversations = Conversations(self._folder)

    def _read_class(self) -> tuple[Course, Links, dict[str, Member]]:
        course, links = Course.open(self._folder), Links.of(self._folder)
        linked = (member for member in course.members.everyone if member.id in links.tokens)
        return course, links, {links.tokens[member.id]: member for member in linked}

    @property
    def links(self) -> Links:
        return self._class.value[1]

    @property
    def language(self) -> Lang:
        return self._class.value[0].settings.language

    def admitting(self, token: str) -> tuple[Course, Member | None]:
        course, _, members = self._class.value
        return course, members.get(token)

    def sets(self) -> list[ServedSet]:
        self._sets = {layout.name_of(p): self._served(p) for p in layout.set_folders(self._folder)}
        return [*self._sets.values()]

    def set_named(self, name: str) -> ServedSet | None:
        if name not in self._sets:
            self.sets()
        return self._sets.get(name)

    def sheets_of(self, member: Member) -> list[OwnSheet]:
        """A set that cannot be read keeps nobody from the others."""
        sheets: list[OwnSheet] = []
        for served in self.sets():
            try:
                sheets += filter(None, [OwnSheet.of(member, served)])
            except BadInput as error:
                self.report(error.message)
        return sheets

    def report(self, trouble: Phrase) -> None:
        """Once, and not for each student who meets it."""
        if (text := trouble.text("en")) != self._last_reported:
            self._last_reported = text
            self._report(trouble)
