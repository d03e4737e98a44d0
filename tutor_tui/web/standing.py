"""How a student's sheet stands before release, in a sentence."""

from datetime import datetime

from msgspec import Struct

from exercises.classroom.online.ledger import Ledger, SavedSheet
from grader.text.messages import Phrase, together
from tutor_tui.web import say
from tutor_tui.web.own_sheet import OwnSheet


class SheetStanding(Struct, frozen=True):
    sheet: OwnSheet
    answers: dict[str, str]
    """As last saved."""
    handed_in: SavedSheet | None
    has_other_work: bool = False

    @classmethod
    def found_in(cls, ledger: Ledger, sheet: OwnSheet) -> "SheetStanding":
        latest = ledger.latest(sheet.student.id)
        handed_in = ledger.latest(sheet.student.id, handed_in=True)
        return cls(sheet, latest.answers if latest else {}, handed_in)

    @classmethod
    async def of(cls, sheet: OwnSheet) -> "SheetStanding":
        return await sheet.served.ledger.do(lambda ledger: cls.found_in(ledger, sheet))

    @property
    def is_all_in(self) -> bool:
        if self.handed_in:
            return self.handed_in.answers == self.answers
        return self.has_other_work and not self.answers

    def summary(self, now: datetime) -> Phrase:
        sheet, handed_in = self.sheet, self.handed_in
        if handed_in:
            key = "in-late" if sheet.is_late(handed_in.at) else "in"
            changed = None if self.is_all_in else say("changed-since")
            return together(say(key, time=sheet.clock(handed_in.at)), changed)
        if self.is_all_in:
            return say("in-otherwise")
        if sheet.student.is_excused:
            return say("excused")
        count = {"answered": len(self.answers), "all": len(sheet.problem_set.parts)}
        overdue = say("overdue") if sheet.is_late(now.replace(microsecond=0)) else None
        return together(say("begun", **count) if self.answers else say("not-begun"), overdue)
