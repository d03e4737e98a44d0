"""Derives beforehand all that grading will ask for, so that the set stores it."""

import contextlib

from exercises.classroom.problem_set import ProblemSet
from exercises.faults import in_variant
from exercises.variant import Variant
from grader import BadInput


def derive_all(problem_set: ProblemSet) -> None:
    for place, compiled in enumerate(problem_set.compiled):
        for variant in dict.fromkeys(problem_set.variant(s, place) for s in problem_set.students):
            _work_through(variant)
            if not compiled.deriver.results:
                break


def _work_through(variant: Variant) -> None:
    """Filling in the sentences also reads each formula that stands only there."""
    list(in_variant(variant))
    for part in variant.parts:
        for way in (way for ways in part.key.rubric.mistakes.values() for way in ways):
            with contextlib.suppress(BadInput):
                for formula in part.kind.formulas_in(way, part.key.scope.definitions):
                    part.key.scope.with_numbers(formula)
