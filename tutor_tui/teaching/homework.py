"""Where a student's answers to a handout are kept, and the file that they hand in."""

import hashlib
from datetime import UTC, datetime
from pathlib import Path

from exercises.classroom import stored
from exercises.classroom.handout import AnswerFile, Handout
from grader import BadInput
from tutor_tui import say
from tutor_tui.store import Store


class Homework:
    def __init__(self, path: Path, store: Store, out: Path | None = None) -> None:
        self.handout = Handout.open(path)
        self._out = out or path.with_name(f"{path.stem}.{self._name[:6]}.answers.json")
        self._draft = store.drafts / f"{self._name}.json"
        if out and out.exists() and not self._is_ours(stored.load(out, AnswerFile)):
            raise BadInput(say("not-our-answers", path=out))

    @property
    def _name(self) -> str:
        """Safe in a path, whatever a handout holds."""
        return hashlib.sha256(f"{self.handout.set}/{self.handout.code}".encode()).hexdigest()[:16]

    def _is_ours(self, file: AnswerFile) -> bool:
        return (file.set, file.code) == (self.handout.set, self.handout.code)

    def saved_answers(self) -> dict[str, str]:
        """From the draft or, on another machine, from the file that was handed in."""
        path = next((path for path in (self._draft, self._out) if path.exists()), None)
        return stored.load(path, AnswerFile).answers if path else {}

    def save(self, answers: dict[str, str]) -> None:
        self._draft.parent.mkdir(parents=True, exist_ok=True)
        stored.save(self._draft, self.handout.answered(answers, None))

    def hand_in(self, answers: dict[str, str]) -> Path:
        now = datetime.now(UTC).astimezone().replace(microsecond=0)
        stored.save(self._out, self.handout.answered(answers, now))
        return self._out
