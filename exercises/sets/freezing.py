"""Turns an exercise into a set's problem, which no later edit of the exercise can change."""

from collections.abc import Mapping

import msgspec

from exercises.compiled import Compiled, options_of
from exercises.model import Exercise
from exercises.variant import reply_of
from grader.batch.problem_set import Part, Problem


def freeze(compiled: Compiled, points: Mapping[str, float]) -> Problem:
    """`points` is by part. A part that it does not name has one."""
    exercise = compiled.exercise
    parts = [
        Part(
            id=part.id,
            points=points.get(part.id, 1),
            question=compiled.question(part),
            prompt=part.prompt,
            options=[option.label for option in options_of(part)],
            hint=next(iter(part.hints), None),
            solution=part.solution,
            replies={mistake.id: reply_of(mistake) for mistake in exercise.mistakes_of(part)},
        )
        for part in exercise.parts
    ]
    return Problem(
        exercise=exercise.id,
        source=compiled.source,
        params=list(exercise.params),
        title=exercise.title,
        story=exercise.story,
        parts=parts,
        recipe=_recipe(exercise),
        figures={name: figure.value for name, figure in exercise.figures.items()},
    )


def thaw(problem: Problem) -> Compiled:
    """Enough of the exercise to draw more variants from."""
    return Compiled(msgspec.convert(problem.recipe, Exercise), problem.source)


def _recipe(exercise: Exercise) -> dict[str, object]:
    """The exercise without its prose."""

    def kept(table: msgspec.Struct, fields: str) -> dict[str, object]:
        whole = msgspec.to_builtins(table)
        return {field: whole[field] for field in fields.split() if whole[field] is not None}

    part_fields = "id kind key digits places variables options also between values"
    return kept(exercise, "format require prefer params values figures") | {
        "title": "",
        "parts": [kept(part, part_fields) | {"prompt": ""} for part in exercise.parts],
        "mistakes": [
            kept(mistake, "id formula parts may_equal") | {"reply": ""}
            for mistake in exercise.mistakes
        ],
    }
