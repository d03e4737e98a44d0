"""A rehearsal: mixed fresh variants, marked as a real set would be, and then talked over."""

import itertools
import secrets
from collections.abc import Mapping
from contextlib import suppress

from exercises.generator import choose, variants
from exercises.grid import shuffled_range
from exercises.loading import library, load
from exercises.sets.freezing import freeze
from exercises.variant import Variant, param_texts
from grader import BadInput, Status, Verdict
from grader.batch import stored
from grader.batch.handout import handout_problem
from grader.batch.marking import Rule, mark_problem
from grader.batch.problem_set import PosedProblem
from grader.text.messages import Joined, Phrase
from tutor_tui import say
from tutor_tui.settings import home
from tutor_tui.teaching.course import Course
from tutor_tui.teaching.dialogue import Dialogue

_SIGNS = {1: "✓", 0.5: "½", 0: "·"}
USUAL_COUNT = 4


class Draft(stored.Stored, kw_only=True, tag="rehearsal"):
    problems: list[tuple[str, dict[str, str]]]
    answers: dict[str, str]


class Exam:
    def __init__(self, course: Course, count: int | None = None, seed: int | None = None) -> None:
        """It goes on with one that was left, unless the count or the seed asks for another."""
        self.course = course
        self._path = home() / "drafts" / "rehearsal.json"
        left, self.answers = self._left_unfinished()
        is_wanted = left and seed is None and count in {None, len(left)}
        self.variants = left if is_wanted else _drawn(count or USUAL_COUNT, seed)
        if _names(self.variants) != _names(left):
            self.answers = {}
        self._posed = [
            PosedProblem(freeze(v.compiled, {}), param_texts(v.numbers)) for v in self.variants
        ]
        self.problems = [handout_problem(posed) for posed in self._posed]

    def _left_unfinished(self) -> tuple[list[Variant], dict[str, str]]:
        try:
            draft = stored.load(self._path, Draft)
            return [choose(load(id), None, params) for id, params in draft.problems], draft.answers
        except BadInput:
            return [], {}

    def keep(self, answers: dict[str, str]) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        stored.save(self._path, Draft(problems=_names(self.variants), answers=answers))

    def hand_in(self, answers: Mapping[str, str]) -> tuple[Phrase, list[Dialogue]]:
        """The score, and a conversation for each problem that has a miss in it."""
        rows: list[Phrase] = []
        points: list[float] = []
        reviews = []
        for number, (variant, posed) in enumerate(zip(self.variants, self._posed, strict=True), 1):
            texts = {part.id: answers.get(f"{number}{part.id}", "") for part in variant.parts}
            marks = list(mark_problem(posed.items, [*texts.values()]))
            self._record(variant, marks)
            shares = {id: rule.share for id, (_, rule) in zip(texts, marks, strict=True)}
            points += shares.values()
            if misses := {id: text for id, text in texts.items() if shares[id] < 1}:
                reviews.append(Dialogue(variant, with_reading=False, missed=misses))
            signs = " ".join(_SIGNS[share] for share in shares.values())
            rows.append(say("exam-row", number=number, title=variant.title, signs=signs))
        with suppress(OSError):
            self._path.unlink()
        score = say("exam-score", score=f"{sum(points):g}", out_of=len(points))
        closing = say("exam-talk" if reviews else "exam-perfect")
        return Joined((score, Joined(tuple(rows), "\n"), closing), "\n\n"), reviews

    def _record(self, variant: Variant, marks: list[tuple[Verdict, Rule]]) -> None:
        progress = self.course.progress
        sitting = progress.begin(variant.compiled.source, param_texts(variant.params), is_exam=True)
        for part, (verdict, rule) in zip(variant.parts, marks, strict=True):
            made = set(verdict.mistakes) if len(verdict.mistakes) == 1 else set()
            progress.note_mistakes(sitting, part.id, made)
            if verdict.status is not Status.UNREADABLE:
                self.course.note_result(sitting, part, rule.share, made)


def _drawn(count: int, seed: int | None) -> list[Variant]:
    seed = secrets.randbits(64) if seed is None else seed
    pool = [compiled for compiled in library() if not compiled.exercise.warm_up]
    places = sorted(itertools.islice(itertools.cycle(shuffled_range(len(pool), seed)), count))
    return [next(variants(pool[place], f"{seed}/{n}")) for n, place in enumerate(places)]


def _names(problems: list[Variant]) -> list[tuple[str, dict[str, str]]]:
    return [(variant.compiled.source, param_texts(variant.params)) for variant in problems]
