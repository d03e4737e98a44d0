"""Practice from a released set: the student's own misses, and then fresh variants."""

from functools import cached_property
from pathlib import Path

from msgspec import json

from exercises.classroom.keeping import digest
from exercises.classroom.marking.marks import mark_problem
from exercises.classroom.practice import PracticeFile
from exercises.compiled import Compiled
from exercises.faults import faults
from exercises.generator import choose
from exercises.library import Library, bundled_terms_for
from exercises.loading import BadExercise
from exercises.model import Term
from tutor_tui.store import Store
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.rehearsal import record_marks
from tutor_tui.teaching.talks import new_talks


class ReleasedLibrary(Library):
    """The exercises of one practice file. Its progress goes by what it holds, wherever it lies."""

    def __init__(self, path: Path, store: Store) -> None:
        self._path, self.file = path, PracticeFile.open(path)
        super().__init__(store.drafts / f"practice-{digest(json.encode(self.file))}")
        for id, exercise in self.file.exercises.items():
            self._loaded[id] = Compiled(exercise, id, self.name)
            if fault := next(faults(self._loaded[id]), None):
                raise BadExercise(path, fault)

    @cached_property
    def files(self) -> dict[str, Path]:
        return dict.fromkeys(self.file.exercises, self._path)

    def terms_for(self, compiled: Compiled) -> list[Term]:
        return bundled_terms_for(compiled)

    def hand_to(self, learner: Learner) -> None:
        """The first time, the sheet counts as a rehearsal, and each of its misses awaits a talk."""
        if learner.store.drafts.exists():
            return
        misses = []
        for problem in self.file.problems:
            variant = choose(self.load(problem.exercise), None, problem.settings)
            answers = {part.id: problem.answers.get(part.id, "") for part in variant.parts}
            record_marks(learner, variant, list(mark_problem(variant, [*answers.values()])))
            if missed := {id: text for id, text in answers.items() if id in problem.missed}:
                misses.append((variant, missed))
        new_talks(learner, misses)
        learner.store.drafts.mkdir(parents=True, exist_ok=True)
