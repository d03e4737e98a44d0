"""Brings one window's changes into a sheet that another window may have changed meanwhile."""

from collections.abc import Mapping
from datetime import datetime

from msgspec import Struct, structs

from exercises.classroom.online.ledger import Ledger
from tutor_tui.web.own_sheet import OwnSheet
from tutor_tui.web.standing import SheetStanding

MAX_HAND_INS = 100


class AnswerEdit(Struct, frozen=True):
    text: str
    seen: list[str] | None = None
    """What the window takes the server to hold: several, if a save's reply was lost."""

    def may_replace(self, held: str) -> bool:
        return self.seen is None or held in {self.text, *self.seen}

    @property
    def is_a_change(self) -> bool:
        return self.text not in (self.seen or ())[:1]


class Merged(Struct, frozen=True):
    standing: SheetStanding
    """With the answers that the server now holds."""
    rivals: list[str]
    """The questions that another window has changed, and whose edits were not taken."""
    is_handed_in: bool

    @property
    def answers(self) -> dict[str, str]:
        return self.standing.answers


def merge(
    ledger: Ledger,
    sheet: OwnSheet,
    edits: Mapping[str, AnswerEdit],
    at: datetime,
    *,
    to_hand_in: bool,
) -> Merged:
    """Nothing is handed in but what the student has seen. The rest is kept as their draft."""
    student = sheet.student.id
    before = SheetStanding.found_in(ledger, sheet)
    held = before.answers
    rivals = [label for label, edit in edits.items() if not edit.may_replace(held.get(label, ""))]
    taken = {label: edit.text for label, edit in edits.items() if label not in rivals}
    answers = {label: text for label, text in (held | taken).items() if text}
    is_fit = to_hand_in and bool(answers) and not rivals
    is_handed_in = is_fit and ledger.count_of_hand_ins(student) < MAX_HAND_INS
    if is_handed_in or answers != held:
        ledger.keep(student, answers, at, sheet.late_after, is_handed_in=is_handed_in)
    return Merged(structs.replace(before, answers=answers), rivals, is_handed_in)
