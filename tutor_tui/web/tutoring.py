"""One student's conversation about one problem: going over their misses, or fresh numbers."""

import itertools
import secrets
from enum import StrEnum
from http import HTTPStatus

from exercises.generator import variants
from exercises.variant import Variant
from grader import BadInput
from tutor_tui.teaching.dialogue import Dialogue, Move
from tutor_tui.web.conversations import Played, Script
from tutor_tui.web.declining import Declined
from tutor_tui.web.own_sheet import OwnSheet
from tutor_tui.web.visit import Visit
from tutor_tui.web.withholding import CourseLibrary

MAX_MOVES = 200
_CANDIDATES = 100


class Purpose(StrEnum):
    TALK = "talk"
    PRACTICE = "practice"


class Tutorial:
    """Its methods calculate and wait for the disk, and so are for a thread."""

    def __init__(self, visit: Visit, sheet: OwnSheet, problem: int, purpose: Purpose) -> None:
        self.sheet, self.problem, self.purpose = sheet, problem, purpose
        self.on_the_sheet = sheet.problem_set.variant(sheet.student, problem)
        self._name = f"{sheet.problem_set.id}/{sheet.student.code}/{problem}/{purpose}"
        self._conversations = visit.site.conversations
        self._library = CourseLibrary(visit.site, visit.member, self.on_the_sheet)

    def in_memory(self) -> Played | None:
        played = self._conversations.recent(self._name)
        is_current = played and played.dialogue.variant.exercise == self.on_the_sheet.exercise
        return played if is_current else None

    def resume(self) -> Played | None:
        """None if there is none, or its numbers no longer fit, or have been set since."""
        if not (played := self.in_memory()):
            script = self._conversations.script(self._name)
            if not script or not script.numbers.keys() >= {*self.on_the_sheet.compiled.grid.names}:
                return None
            try:
                played = self._replayed(script)
            except BadInput:
                return None
        self._conversations.remember(self._name, played)
        return played if self._library.may_show(played.dialogue.variant) else None

    def begin(self, missed: dict[str, str]) -> Played:
        """`missed` is what they wrote on the sheet, by part."""
        if self.purpose is Purpose.TALK:
            script = Script(self.on_the_sheet.stored, missed)
        else:
            script = Script(self._fresh_variant().stored)
        played = self._replayed(script)
        self._conversations.keep(self._name, played)
        return played

    def play(self, played: Played, move: Move) -> None:
        if len(played.script.moves) >= MAX_MOVES:
            raise Declined(HTTPStatus.UNPROCESSABLE_ENTITY, "talk-too-long")
        played.dialogue.play(move)
        played.script.moves.append(move)
        self._conversations.keep(self._name, played)

    def _replayed(self, script: Script) -> Played:
        variant = Variant.restored(self.on_the_sheet.compiled, script.numbers)
        dialogue = Dialogue(
            variant, self._library, with_reading=False, with_explorer=False, missed=script.missed
        )
        for move in script.moves:
            dialogue.play(move)
        return Played(script, dialogue)

    def _fresh_variant(self) -> Variant:
        """Where no other numbers are free, the sheet's own."""
        seed, last = secrets.randbits(64), self.in_memory()
        met = self.on_the_sheet.params, last.dialogue.variant.params if last else None
        drawn = itertools.islice(variants(self.on_the_sheet.compiled, seed), _CANDIDATES)
        free = (one for one in drawn if one.params not in met and self._library.may_show(one))
        return next(free, self.on_the_sheet).shuffled(seed)
