"""One student in one library: where they stand, and the variant that would do them most good."""

import itertools
import secrets

from exercises.compiled import Compiled
from exercises.generator import choose, variants
from exercises.library import Library
from exercises.variant import PosedPart, Variant, param_texts
from tutor_tui.store import Store
from tutor_tui.teaching import mastery
from tutor_tui.teaching.mastery import Offer, OpenMistake, Skill
from tutor_tui.teaching.progress import Progress, Sitting

_CANDIDATES = 60


class Learner:
    def __init__(self, library: Library, store: Store, seed: int | None = None) -> None:
        self.library, self.store = library, store
        self.progress = Progress(store.progress)
        self._seed = secrets.randbits(64) if seed is None else seed
        self._draws = itertools.count()

    def skills(self) -> list[Skill]:
        scores = {c.source: self.progress.scores(c.qualified_id) for c in self.library}
        return mastery.skills({c.source: c.exercise for c in self.library}, scores)

    def open_mistakes(self) -> list[OpenMistake]:
        """Those that the library still lists, and so can still close."""
        return [mistake for compiled in self.library for mistake in self._open_in(compiled)]

    def _open_in(self, compiled: Compiled) -> list[OpenMistake]:
        exercise = compiled.exercise
        listed = {
            (part.id, m.id) for part in exercise.all_parts for m in exercise.mistakes_of(part)
        }
        return [
            OpenMistake(compiled.source, part, id, sittings_since)
            for part, id, sittings_since in self.progress.open_mistakes(compiled.qualified_id)
            if (part, id) in listed
        ]

    def offer(self) -> Offer:
        return mastery.offer(self.skills(), self.open_mistakes())

    def variant_of(self, source: str) -> Variant:
        """The default numbers the first time, and after that `fresh_variant`."""
        compiled = self.library.load(source)
        has_met = self.progress.has_met(compiled.qualified_id)
        return self.fresh_variant(source) if has_met else choose(compiled, None, {})

    def fresh_variant(self, source: str) -> Variant:
        """One not met before, in which as many open mistakes as possible would show."""
        compiled, seed = self.library.load(source), f"{self._seed}/{next(self._draws)}"
        wanted, ranked = self._open_in(compiled), []
        for variant in itertools.islice(variants(compiled, seed), _CANDIDATES):
            hidden = sum(not variant.part(m.part).key.exposes(m.id) for m in wanted)
            is_met = self.progress.has_met(compiled.qualified_id, param_texts(variant.params))
            ranked.append((is_met, hidden, variant))
            if not (is_met or hidden):
                break
        return min(ranked, key=lambda entry: entry[:2])[2].shuffled(seed)

    def note_result(self, sitting: Sitting, part: PosedPart, score: float, made: set[str]) -> None:
        """A mistake is avoided only by solving a part in which it would have shown."""
        avoided = (id for id in part.mistakes if score and id not in made and part.key.exposes(id))
        self.progress.note_result(sitting, part.id, score, avoided)
