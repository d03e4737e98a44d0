"""A sitting at the tutor: which variant is in hand, and what comes after it."""

import secrets

from exercises.generator import variants
from exercises.loading import library_files, load
from exercises.variant import Variant
from tutor_tui import say
from tutor_tui.teaching.dialogue import Dialogue, Move
from tutor_tui.teaching.lines import Line, Voice, line


class Session:
    def __init__(self, variant: Variant | None = None, seed: int | None = None) -> None:
        self._seed = secrets.randbits(64) if seed is None else seed
        self._seen: set[tuple[str, str]] = set()
        self._begin(variant or self._variant_of(next(iter(library_files()))))

    @property
    def lines(self) -> list[Line]:
        return self.dialogue.lines

    def play(self, move: Move) -> list[Line]:
        lines = self.dialogue.play(move)
        if not self.dialogue.coaching:
            lines = [*lines, line(Voice.NOTE, say("idle-finished"))]
        return lines

    def start(self, source: str) -> list[Line]:
        return self._begin(self._variant_of(source))

    def new_variant(self) -> list[Line]:
        return self.start(self.dialogue.variant.compiled.source)

    def go_on(self) -> list[Line]:
        begun = {source for source, _ in self._seen}
        untried = next((id for id in library_files() if id not in begun), None)
        return self.start(untried) if untried else self.new_variant()

    def _variant_of(self, source: str) -> Variant:
        compiled = load(source)
        if all(seen != source for seen, _ in self._seen):
            return Variant(compiled, compiled.grid.defaults)
        fresh = variants(compiled, f"{self._seed}/{len(self._seen)}")
        return next(
            (v for v in fresh if (source, v.identity) not in self._seen), self.dialogue.variant
        )

    def _begin(self, variant: Variant) -> list[Line]:
        self._seen.add((variant.compiled.source, variant.identity))
        self.dialogue = Dialogue(variant)
        return self.lines
