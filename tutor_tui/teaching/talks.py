"""The talks about a rehearsal's misses. Each is kept among the drafts until it is over."""

import time
from contextlib import suppress
from pathlib import Path

from exercises.classroom import stored
from exercises.generator import choose
from exercises.variant import Variant
from grader import BadInput
from tutor_tui.teaching.dialogue import Dialogue, Move
from tutor_tui.teaching.learner import Learner


class TalkDraft(stored.Stored, kw_only=True, tag="talk"):
    source: str
    settings: dict[str, str]
    missed: dict[str, str]
    """What was written in the rehearsal, by part."""
    moves: list[Move] = []
    after_sitting: int | None = None
    """The last sitting of ordinary practice when the talk was last in hand."""


class Talk:
    def __init__(self, learner: Learner, path: Path, draft: TalkDraft) -> None:
        self._learner, self._path, self._draft = learner, path, draft
        self._variant = choose(learner.library.load(draft.source), None, draft.settings)
        self._missed = {self._variant.part(id).id: text for id, text in draft.missed.items()}

    @property
    def is_where_they_stopped(self) -> bool:
        """No other exercise has been begun since."""
        return self._draft.after_sitting == self._last_sitting()

    def _last_sitting(self) -> int | None:
        sitting = self._learner.progress.last_sitting()
        return sitting.id if sitting else None

    def open(self) -> Dialogue:
        library = self._learner.library
        dialogue = Dialogue(self._variant, library, with_reading=False, missed=self._missed)
        for move in self._draft.moves:
            dialogue.play(move)
        self.keep()
        return dialogue

    def keep(self, *moves: Move) -> None:
        """A talk that cannot be saved still goes on until the tutor closes."""
        self._draft.moves += moves
        self._draft.after_sitting = self._last_sitting()
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            stored.save(self._path, self._draft)

    def close(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def new_talks(learner: Learner, misses: list[tuple[Variant, dict[str, str]]]) -> list[Talk]:
    talks, now = [], time.time_ns()
    for place, (variant, missed) in enumerate(misses):
        draft = TalkDraft(source=variant.compiled.source, settings=variant.settings, missed=missed)
        # Counting down, so that the highest name is the newest rehearsal's first miss.
        talks.append(Talk(learner, learner.store.drafts / f"talk-{now - place}.json", draft))
        talks[-1].keep()
    return talks


def pending_talks(learner: Learner) -> list[Talk]:
    """One that is damaged, or that this library cannot pose, is left as it is."""
    talks = []
    for path in sorted(learner.store.drafts.glob("talk-*.json"), reverse=True):
        with suppress(BadInput):
            talks.append(Talk(learner, path, stored.load(path, TalkDraft)))
    return talks
