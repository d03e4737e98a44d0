"""What a student practises with after release: the exercises whole, and their own answers."""

from msgspec import Struct

from exercises.classroom.handout import HANDOUT_SUFFIX, Sheet
from exercises.model import Exercise
from grader import Lang

PRACTICE_SUFFIX = f".practice{HANDOUT_SUFFIX}"


class AnsweredProblem(Struct):
    exercise: str
    settings: dict[str, str]
    answers: dict[str, str]
    """By part."""
    missed: list[str]


class PracticeFile(Sheet, kw_only=True, tag="practice"):
    lang: Lang
    exercises: dict[str, Exercise]
    problems: list[AnsweredProblem]
