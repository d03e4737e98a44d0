"""Where a student's answers to a handout are kept, and the file that they hand in."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from msgspec.structs import asdict

from exercises.classroom import stored
from exercises.classroom.handout import AnswerFile, Handout
from grader import BadInput
from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.store import Store

Answers = TypeVar("Answers", bound=AnswerFile)

_LONG_AGO = datetime.fromtimestamp(0, UTC)


class HomeworkDraft(AnswerFile, kw_only=True, tag="answers"):
    seen: AnswerFile | None = None
    """The answer file as this machine last saw it, to tell what was changed elsewhere."""
    rivals: list[tuple[str, str]] = []
    """By question, older answers that gave way. They are shown until the next hand-in."""


class Homework:
    def __init__(self, path: Path, store: Store, out: Path | None = None) -> None:
        self.handout = Handout.open(path)
        self._out = out or path.with_name(f"{path.stem}.{self._name[:6]}.answers.json")
        self.draft_path = store.drafts / f"{self._name}.json"
        self._draft = HomeworkDraft(**asdict(self.handout.answered({}, None)))
        self._saved_at = _LONG_AGO
        self._notes: list[Phrase] = []
        if out and out.exists():
            # A mistyped name may be that of any file, which is not ours to call damaged.
            self._require_ours(stored.load(out, AnswerFile))

    @property
    def _name(self) -> str:
        """Safe in a path, whatever a handout holds."""
        return hashlib.sha256(f"{self.handout.set}/{self.handout.code}".encode()).hexdigest()[:16]

    @property
    def answers(self) -> dict[str, str]:
        return self._draft.answers

    @property
    def notes(self) -> list[Phrase]:
        rivals = (say("other-answer", question=q, text=text) for q, text in self._draft.rivals)
        return [*self._notes, *rivals]

    def saved_answers(self) -> dict[str, str]:
        """From the draft, and from the file that was handed in, perhaps on another machine."""
        if draft := self._opened(self.draft_path, HomeworkDraft):
            self._draft = draft
            self._saved_at = datetime.fromtimestamp(int(self.draft_path.stat().st_mtime), UTC)
        self.catch_up()
        return self.answers

    def catch_up(self) -> bool:
        """Take in what was handed in since we last looked. Whether there is anything to see."""
        draft, file = self._draft, self._opened(self._out, AnswerFile)
        if not file or file == draft.seen:
            return False
        self._require_ours(file)
        before = dict(draft.answers), len(draft.rivals)
        for question, theirs in file.answers.items():
            self._settle(question, theirs, file.handed_in or _LONG_AGO)
        draft.seen = file
        if any(before[0].values()) and before[0] != draft.answers:
            self._notes.append(say("caught-up", path=self._out))
        return before != (draft.answers, len(draft.rivals))

    def _settle(self, question: str, theirs: str, handed_in: datetime) -> None:
        """An answer that changed on one side takes that side's, and otherwise the later holds."""
        draft, seen = self._draft, self._draft.seen
        mine, common = (
            draft.answers.get(question, ""),
            seen.answers.get(question, "") if seen else "",
        )
        if theirs in (mine, common):
            return
        is_mine_changed = mine != common
        mine_since = self._saved_at if is_mine_changed else (seen and seen.handed_in) or _LONG_AGO
        if handed_in.timestamp() >= mine_since.timestamp():
            draft.answers[question] = theirs
            older = mine if is_mine_changed else ""
        else:
            older = theirs
        if older:
            draft.rivals.append((question, older))

    def _require_ours(self, file: AnswerFile) -> None:
        if (file.set, file.code) != (self.handout.set, self.handout.code):
            raise BadInput(say("not-our-answers", path=self._out))

    def _opened(self, path: Path, shape: type[Answers]) -> Answers | None:
        """A damaged file makes way, since a person may still read something from it."""
        try:
            return stored.load(path, shape) if path.is_file() else None
        except stored.Damaged:
            kept = path.rename(path.with_name(f"{path.name}.{os.urandom(3).hex()}.damaged"))
            self._notes.append(say("damaged-kept", path=kept))
            return None

    def save(self, answers: Mapping[str, str]) -> None:
        self._draft.answers = dict(answers)
        self._saved_at = datetime.now(UTC).replace(microsecond=0)
        self.draft_path.parent.mkdir(parents=True, exist_ok=True)
        stored.save(self.draft_path, self._draft)

    def hand_in(self, answers: dict[str, str]) -> Path:
        now = datetime.now(UTC).astimezone().replace(microsecond=0)
        file = self.handout.answered(answers, now)
        stored.save(self._out, file)
        self._draft.seen, self._draft.rivals = file, []
        # The work is in, and a draft that lags behind it catches up the next time.
        with suppress(OSError):
            self.save(answers)
        return self._out
