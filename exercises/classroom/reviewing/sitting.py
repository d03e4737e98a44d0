"""One person's way through the review of a set or a course."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from exercises.classroom.decisions import Decision
from exercises.classroom.folders import Track, untracked
from exercises.classroom.journal import JournalEntry
from exercises.classroom.reviewing import say
from exercises.classroom.reviewing.cases import Case, Settlement
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.finding import sheet_named
from exercises.classroom.reviewing.open_set import OpenSet
from exercises.classroom.reviewing.paper import PaperSheet
from exercises.classroom.reviewing.queue import CaseQueue, Queued, QueuePlace
from grader.text.messages import Phrase, together

_START = QueuePlace(-1, False, 0, "")


class ReviewSitting:
    """Other people's decisions come in between cases, so a key never settles an unseen one."""

    def __init__(self, folders: Sequence[Path], marker: Marker, track: Track = untracked) -> None:
        self.marker = marker
        self.sets = [OpenSet(folder, track) for folder in folders]
        self._queues = [CaseQueue(n, open_set, marker) for n, open_set in enumerate(self.sets)]
        self._cases: dict[CaseQueue, list[Queued]] = {}
        self._done = sorted(self._done_earlier(), key=lambda done: done[1].at)
        self._papers: dict[tuple[OpenSet, str], PaperSheet] = {}
        self.is_one_by_one = False
        self.case: Case | None = None
        self._go_to(_START)

    @property
    def conflicts(self) -> int:
        return sum(not one.place.is_undisputed for one in self.waiting)

    def settle(self, open_set: OpenSet, settlement: Settlement) -> Phrase:
        entry = open_set.journal.record(self.marker.name, settlement.decisions)
        self._done.append((open_set, entry))
        self._go_to(self._place)
        done = say("settled", what=settlement.label, count=len(settlement.decisions))
        if not (others := _deciding_too(open_set, entry.decisions)):
            return done
        self._step_aside()
        return together(say("decided-meanwhile", names=", ".join(others)), done)

    def undo(self) -> Phrase:
        """One's own last decision, whose case then comes back."""
        if not self._done:
            return say("nothing-to-undo")
        open_set, entry = self._done[-1]
        open_set.journal.undo(self.marker.name, entry)
        self._done.pop()
        before = {one.place for one in self.waiting}
        self._go_to(self._place)
        self._show(next((one.place for one in self.waiting if one.place not in before), None))
        return say("undone", what=entry.decisions[0].description, count=len(entry.decisions))

    def paper_sheet(self, code: str) -> PaperSheet:
        """One that was left half typed opens as it was left."""
        open_set, student = sheet_named(code, self.sets)
        half_typed = self._papers.get((open_set, student.id))
        if not (half_typed and half_typed.is_changed):
            self._papers[open_set, student.id] = PaperSheet(open_set, student)
        return self._papers[open_set, student.id]

    def hand_in(self, sheet: PaperSheet) -> Phrase:
        done = self.settle(sheet.open_set, sheet.settlement(self.marker))
        sheet.is_changed = False
        return done

    def skip(self, step: int) -> None:
        there = self.waiting[(self.position + step) % len(self.waiting)] if self.waiting else None
        self._go_to(there.place if there else _START)

    def regroup(self) -> None:
        """Takes identical cases one by one, or together again."""
        self.is_one_by_one = not self.is_one_by_one
        self._cases.clear()
        self._go_to(self._place)

    def _done_earlier(self) -> list[tuple[OpenSet, JournalEntry]]:
        return [
            (open_set, entry)
            for open_set in self.sets
            for entry in open_set.journal.entries.values()
            if entry.by == self.marker.name and open_set.journal.is_in_force(entry)
        ]

    def _go_to(self, place: QueuePlace) -> None:
        for queue in self._queues:
            if queue.open_set.catch_up() or queue not in self._cases:
                self._cases[queue] = queue.cases(one_by_one=self.is_one_by_one)
        self.waiting = [one for queue in self._queues for one in self._cases[queue]]
        self._show(place)

    def _show(self, place: QueuePlace | None) -> None:
        """The case at this place or else the next, and after the last the first."""
        self._place: QueuePlace = place or self._place
        following = bisect_left(self.waiting, self._place, key=lambda one: one.place)
        self.position = following if following < len(self.waiting) else 0
        self.case = None
        if self.waiting:
            self._place, make_case = self.waiting[self.position]
            self.case = make_case()

    def _step_aside(self) -> None:
        """Two who go on from the same case would meet at every one, so the later moves ahead."""
        if self.waiting:
            self._show(self.waiting[(self.position + len(self.waiting)) // 2].place)


def _deciding_too(open_set: OpenSet, own: Sequence[Decision]) -> list[str]:
    """The others who have just decided the same."""
    rivals = ((d, rival) for d in own for rival in open_set.journal.on(d.subject))
    return sorted({rival.by for decision, rival in rivals if rival is not decision})
