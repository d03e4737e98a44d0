"""The library as one student stands in it, and the variant that would do them most good."""

import itertools
import secrets

from exercises.generator import choose, exposes, variants
from exercises.loading import library, load
from exercises.variant import PosedPart, Variant, param_texts
from tutor_tui.teaching import mastery
from tutor_tui.teaching.mastery import Offer, OpenMistake, Skill
from tutor_tui.teaching.progress import Progress, Sitting

_CANDIDATES = 60


class Course:
    def __init__(self, progress: Progress, seed: int | None = None) -> None:
        self.progress = progress
        self._seed = secrets.randbits(64) if seed is None else seed
        self._draws = itertools.count()

    def skills(self) -> list[Skill]:
        exercises = {compiled.source: compiled.exercise for compiled in library()}
        return mastery.skills(exercises, {id: self.progress.scores(id) for id in exercises})

    def open_mistakes(self) -> list[OpenMistake]:
        """Those that the library still lists, and so can still close."""
        listed = {
            (compiled.source, part.id, mistake.id)
            for compiled in library()
            for part in compiled.exercise.all_parts
            for mistake in compiled.exercise.mistakes_of(part)
        }
        return [m for m in self.progress.open_mistakes() if (m.exercise, m.part, m.id) in listed]

    def offer(self) -> Offer:
        return mastery.offer(self.skills(), self.open_mistakes())

    def variant_of(self, source: str) -> Variant:
        """The textbook's numbers the first time, and after that `fresh_variant`."""
        return (
            self.fresh_variant(source)
            if self.progress.has_met(source)
            else choose(load(source), None, {})
        )

    def fresh_variant(self, source: str) -> Variant:
        """One not met before, in which as many open mistakes as possible would show."""
        wanted = [m for m in self.progress.open_mistakes() if m.exercise == source]
        stream = variants(load(source), f"{self._seed}/{next(self._draws)}")
        ranked = []
        for variant in itertools.islice(stream, _CANDIDATES):
            parts = {part.id: part for part in variant.all_parts}
            hidden = sum(m.part in parts and not exposes(parts[m.part], m.id) for m in wanted)
            ranked.append(
                (self.progress.has_met(source, param_texts(variant.params)), hidden, variant)
            )
            if not any(ranked[-1][:2]):
                break
        return min(ranked, key=lambda entry: entry[:2])[2]

    def note_result(self, sitting: Sitting, part: PosedPart, score: float, made: set[str]) -> None:
        """A mistake is avoided only by solving a part in which it would have shown."""
        avoided = (id for id in part.mistakes if score and id not in made and exposes(part, id))
        self.progress.note_result(sitting, part.id, score, avoided)
