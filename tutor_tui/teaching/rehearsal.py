"""A rehearsal: mixed fresh variants, marked as a real set would be, and then talked over."""

import itertools
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta

from exercises.classroom import stored
from exercises.classroom.handout import handout_problem
from exercises.classroom.marking.marks import Credit, mark_problem, share_of
from exercises.generator import choose, variants
from exercises.library import Library
from exercises.params.chance import shuffled_range
from exercises.variant import Variant
from grader import BadInput, Status, Verdict
from grader.diagnosis.diagnosing import listed_in
from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.store import Store
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.score import Score, ScoredPart, ScoredProblem
from tutor_tui.teaching.talks import Talk, new_talks

USUAL_COUNT = 4


class Draft(stored.Stored, kw_only=True, tag="rehearsal"):
    problems: Annotated[list[tuple[str, dict[str, str]]], Meta(min_length=1)]
    answers: dict[str, str]


class _Unfinished(NamedTuple):
    path: Path
    variants: list[Variant]
    answers: dict[str, str]

    def is_asked_for(self, count: int | None, seeded: list[Variant] | None) -> bool:
        if seeded:
            return _names(seeded) == _names(self.variants)
        return count in {None, len(self.variants)}


class Rehearsal:
    def __init__(self, learner: Learner, count: int | None = None, seed: int | None = None) -> None:
        """It goes on with the last that was left, unless the count or the seed asks for another.

        Each has a draft of its own, so that starting one never replaces any other.
        """
        self.learner = learner
        self.notes: list[Phrase] = []
        left = list(self._left_unfinished())
        drawn = None if seed is None else _drawn(learner.library, count or USUAL_COUNT, seed)
        wanted = next((one for one in left if one.is_asked_for(count, drawn)), None)
        self._path, self.variants, self.answers = wanted or (
            _unused_path(learner.store),
            drawn or _drawn(learner.library, count or USUAL_COUNT, None),
            {},
        )
        if any(one is not wanted for one in left):
            self.notes.append(say("rehearsal-waits"))
        self.problems = [*map(handout_problem, self.variants)]

    def _left_unfinished(self) -> Iterator[_Unfinished]:
        load = self.learner.library.load
        paths = self.learner.store.drafts.glob("rehearsal*.json")
        for path in sorted(filter(Path.is_file, paths), key=os.path.getmtime, reverse=True):
            try:
                draft = stored.load(path, Draft)
                problems = [choose(load(id), None, params) for id, params in draft.problems]
            except BadInput as error:
                self.notes.append(say("rehearsal-unopened", path=path, problem=error.message))
            else:
                yield _Unfinished(path, problems, draft.answers)

    def keep(self, answers: dict[str, str]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        stored.save(self._path, Draft(problems=_names(self.variants), answers=answers))

    def hand_in(self, answers: Mapping[str, str]) -> tuple[Score, list[Talk]]:
        """The score, and a talk for each problem that has a miss in it."""
        problems = [
            self._marked(variant, [answers.get(f"{number}{part.id}", "") for part in variant.parts])
            for number, variant in enumerate(self.variants, 1)
        ]
        talks = new_talks(self.learner, [(p.variant, p.missed) for p in problems if p.missed])
        with suppress(OSError):
            self._path.unlink()
        return Score(problems), talks

    def _marked(self, variant: Variant, texts: list[str]) -> ScoredProblem:
        marks = list(mark_problem(variant, texts))
        record_marks(self.learner, variant, marks)
        credits = (credit for _, credit in marks)
        shares = (share_of(verdict) for verdict, _ in marks)
        return ScoredProblem(variant, [*map(ScoredPart, variant.parts, texts, credits, shares)])


def record_marks(learner: Learner, variant: Variant, marks: list[tuple[Verdict, Credit]]) -> None:
    progress = learner.progress
    sitting = progress.begin(variant, is_exam=True)
    for part, (verdict, _) in zip(variant.parts, marks, strict=True):
        mistakes = listed_in(part.key, verdict).mistakes
        made = set(mistakes) if len(mistakes) == 1 else set()
        progress.note_mistakes(sitting, part.id, made)
        if verdict.status not in {Status.UNREADABLE, Status.UNMARKED}:
            learner.note_result(sitting, part, share_of(verdict), made)


def first_path(store: Store) -> Path:
    return store.drafts / "rehearsal.json"


def _unused_path(store: Store) -> Path:
    first = first_path(store)
    later = (first.with_stem(f"{first.stem}-{n}") for n in itertools.count(2))
    return next(path for path in itertools.chain([first], later) if not os.path.lexists(path))


def _drawn(library: Library, count: int, seed: int | None) -> list[Variant]:
    seed = secrets.randbits(64) if seed is None else seed
    pool = [compiled for compiled in library if not compiled.exercise.warm_up] or [*library]
    places = sorted(itertools.islice(itertools.cycle(shuffled_range(len(pool), seed)), count))
    seeds = {f"{seed}/{n}": pool[place] for n, place in enumerate(places)}
    return [next(variants(compiled, own)).shuffled(own) for own, compiled in seeds.items()]


def _names(problems: list[Variant]) -> list[tuple[str, dict[str, str]]]:
    return [(variant.compiled.source, variant.settings) for variant in problems]
