"""One student in one library: where they stand, and the variant that would do them most good."""

import itertools
import secrets
from collections.abc import Callable
from datetime import date

from msgspec import structs

from exercises.compiled import Compiled
from exercises.generator import choose, variants
from exercises.library import Library
from exercises.posed import PosedPart
from exercises.variant import Variant, param_texts
from tutor_tui.store import Store
from tutor_tui.teaching import mastery
from tutor_tui.teaching.mastery import Offer, OpenMistake, Skill
from tutor_tui.teaching.progress import Progress, Sitting
from tutor_tui.teaching.reviewing import next_review

_CANDIDATES = 60


class Learner:
    def __init__(
        self,
        library: Library,
        store: Store,
        seed: int | None = None,
        today: Callable[[], date] = date.today,
    ) -> None:
        self.library, self.store, self.today = library, store.for_library(library), today
        self.progress = Progress(self.store.progress)
        self._seed = secrets.randbits(64) if seed is None else seed
        self._draws = itertools.count()

    def skills(self) -> list[Skill]:
        scores = {c.source: self.progress.scores(c.qualified_id) for c in self.library}
        skills = mastery.skills({c.source: c.exercise for c in self.library}, scores)
        reviews = self.progress.reviews()
        return [
            structs.replace(
                skill,
                is_proven=self._is_proven(compiled),
                due=reviews[compiled.qualified_id].due
                if compiled.qualified_id in reviews
                else None,
            )
            for skill, compiled in zip(skills, self.library, strict=True)
        ]

    def _is_proven(self, compiled: Compiled) -> bool:
        parts = {part.id for part in compiled.judged_parts or compiled.exercise.parts}
        return parts <= self.progress.proven_parts(compiled.qualified_id)

    def due_dates(self) -> dict[str, date]:
        """By id, the soonest first. No exercise is read, so starting up stays quick."""
        prefix, reviews = f"{self.library.name}/", self.progress.reviews()
        dates = {name.removeprefix(prefix): review.due for name, review in reviews.items()}
        return {id: due for id, due in dates.items() if id in self.library.files}

    def plan_reviews(self, finished: Sitting | None) -> None:
        """For what has just been mastered, in a rehearsal too, or has just been gone over again."""
        reviews, today = self.progress.reviews(), self.today()
        for skill, compiled in zip(self.skills(), self.library, strict=True):
            name, last = compiled.qualified_id, reviews.get(compiled.qualified_id)
            own = finished if finished and finished.exercise == name else None
            scores = self.progress.scores_in(own) if own and last and last.sitting != own.id else []
            if scores or (skill.is_mastered and not last):
                self.progress.plan_review(
                    name, next_review(last, scores or [1], today, own.id if own else None)
                )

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
        return mastery.offer(self.skills(), self.open_mistakes(), self.today())

    def variant_of(self, source: str) -> Variant:
        """The default numbers the first time, and after that `fresh_variant`."""
        compiled = self.library.load(source)
        has_met = self.progress.has_met(compiled.qualified_id)
        return self.fresh_variant(source) if has_met else choose(compiled, None, {})

    def next_variant(self) -> Variant:
        """Mastery takes fresh numbers, so only the opening problems start with their own."""
        source = self.offer().exercise
        return (self.variant_of if source in self.library.opening else self.fresh_variant)(source)

    def fresh_variant(self, source: str) -> Variant:
        """One not met before, in which as many open mistakes as possible would show."""
        compiled, seed = self.library.load(source), f"{self._seed}/{next(self._draws)}"
        wanted, ranked = self._open_in(compiled), []
        for variant in itertools.islice(variants(compiled, seed), _CANDIDATES):
            hidden = sum(not variant.part(m.part).key.exposes(m.id) for m in wanted)
            is_met = self.progress.has_met(compiled.qualified_id, param_texts(variant.params))
            is_met = is_met or variant.params == compiled.grid.defaults
            ranked.append((is_met, hidden, variant))
            if not (is_met or hidden):
                break
        return min(ranked, key=lambda entry: entry[:2])[2].shuffled(seed)

    def note_result(self, sitting: Sitting, part: PosedPart, score: float, made: set[str]) -> None:
        """A mistake is avoided only by solving a part in which it would have shown."""
        if part.kind.is_marked_by_a_person and part.variant.compiled.judged_parts:
            return
        avoided = (id for id in part.mistakes if score and id not in made and part.key.exposes(id))
        grid, today = part.variant.compiled.grid, self.today()
        is_drawn = part.variant.params != grid.defaults or grid.size == 1
        is_proof = (
            score == 1 and is_drawn and not self.progress.has_seen_today(sitting, part.id, today)
        )
        self.progress.note_result(sitting, part.id, score, avoided, today, is_proof=is_proof)
