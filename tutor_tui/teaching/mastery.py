"""How likely the student is to manage each exercise, and which to offer next.

The tutor takes its own lesson: it offers what lies nearest 30–70%.
"""

from collections.abc import Mapping, Sequence
from datetime import date

from msgspec import Struct

from exercises.band import BAND
from exercises.model import Exercise
from grader.text.messages import Phrase, Verbatim
from tutor_tui.teaching import say

REMEMBERED_PARTS = 12

_FADING = 0.7
"""How much a result counts, beside the one after it."""
_FIRST_GUESS, _FIRST_GUESS_FOR_WARM_UPS = 0.5, 0.8
_EASIER_BY = 0.3
_COST_OF_HELP = 0.4
_SITTINGS_UNTIL_DUE = 2


def score(*, is_solved: bool, misses: int, hints: int) -> float:
    """1 for a part solved unaided, less for each miss or hint, and 0 if its solution was read."""
    return max(1 - _COST_OF_HELP * (misses + hints), 0) if is_solved else 0


def estimate(scores: Sequence[float], first_guess: float) -> float:
    """A mean of the scores, newest first and counting most, and of the first guess."""
    weights = [_FADING**age for age in range(len(scores))]
    total = sum(weight * score for weight, score in zip(weights, scores, strict=True))
    return (total + first_guess) / (sum(weights) + 1)


class OpenMistake(Struct, frozen=True):
    exercise: str
    part: str
    id: str
    sittings_since: int


class Skill(Struct, frozen=True):
    id: str
    exercise: Exercise
    chance: float
    results: int
    is_proven: bool = False
    """Each part has been solved unaided, on fresh numbers."""
    due: date | None = None

    @property
    def is_tried(self) -> bool:
        return self.results > 0

    @property
    def is_mastered(self) -> bool:
        return self.is_managed and self.is_proven

    @property
    def is_done_with(self) -> bool:
        """A warm-up is only a means."""
        return self.is_managed if self.exercise.warm_up else self.is_mastered

    @property
    def is_managed(self) -> bool:
        """Well enough to build on."""
        is_half_done = 0 < self.results < min(len(self.exercise.parts), REMEMBERED_PARTS)
        return self.chance > BAND[1] and not is_half_done


class Offer(Struct, frozen=True):
    exercise: str
    why: Phrase


def skills(library: Mapping[str, Exercise], scores: Mapping[str, Sequence[float]]) -> list[Skill]:
    """In teaching order. Trouble with an exercise casts doubt on what it builds on."""
    guesses = {
        id: _FIRST_GUESS_FOR_WARM_UPS if exercise.warm_up else _FIRST_GUESS
        for id, exercise in library.items()
    }
    chances = {}
    for id, exercise in reversed(list(library.items())):
        chances[id] = estimate(scores.get(id, ()), guesses[id])
        for need in exercise.needs if scores.get(id) else ():
            if need in guesses and not scores.get(need):
                guesses[need] = min(guesses[need], chances[id] + _EASIER_BY)
    return [Skill(id, library[id], chances[id], len(scores.get(id, ()))) for id in library]


def offer(skills: Sequence[Skill], mistakes: Sequence[OpenMistake], today: date) -> Offer:
    by_id = {skill.id: skill for skill in skills}
    if overdue := [(s.due, s.id) for s in skills if s.due and s.due <= today]:
        return Offer(min(overdue, key=lambda pair: pair[0])[1], say("why-due"))
    due = [m for m in mistakes if m.sittings_since >= _SITTINGS_UNTIL_DUE and m.exercise in by_id]
    if due:
        oldest = max(due, key=lambda mistake: mistake.sittings_since)
        return Offer(oldest.exercise, say("why-mistake"))
    unmanaged = [skill for skill in skills if not skill.is_managed]
    ready = [
        s for s in unmanaged if all(by_id[n].is_managed for n in s.exercise.needs if n in by_id)
    ]
    # Exercises that need each other would never be ready.
    ready = ready or unmanaged
    if not ready and (unproven := next((s for s in skills if not s.is_done_with), None)):
        return Offer(unproven.id, say("why-unproven"))
    if not ready:
        weakest = min(skills, key=lambda skill: (not skill.is_tried, skill.chance))
        return Offer(weakest.id, say("why-weakest"))
    # Of those equally near, `min` keeps the first, which is the first in teaching order.
    best = min(ready, key=lambda skill: max(BAND[0] - skill.chance, 0))
    waiting = next((s for s in unmanaged if s.is_tried and best.id in s.exercise.needs), None)
    if waiting:
        return Offer(best.id, say("why-prerequisite", title=Verbatim(waiting.exercise.title)))
    if not best.is_tried:
        return Offer(best.id, say("why-new"))
    if best.chance > BAND[1]:
        return Offer(best.id, say("why-unfinished"))
    why = "why-in-band" if best.chance >= BAND[0] else "why-nearest"
    return Offer(best.id, say(why, chance=f"{best.chance:.0%}"))
