"""How many digits a figure gets, where a story prints it and students go on from it."""

from flint import fmpq

from exercises.compiled import Compiled
from exercises.params.values import Numbers
from grader import AnswerKey, Status
from grader.kinds.value import ValueKey
from grader.maths.digits import rounded

_DIGITS = (3, 4, 5, 6)


def printed_figure(
    settled: Compiled, name: str, exact: fmpq, numbers: Numbers
) -> tuple[fmpq, bool]:
    """To the fewest digits from which each method is right, and whether it misleads even so."""
    methods = settled.exercise.figures[name].methods
    rubrics = [settled.rubric(settled.exercise.part(part)) for part in methods]
    for digits in _DIGITS:
        trial = numbers | {name: rounded(exact, digits)}
        keys = (rubric.pose(trial) for rubric in rubrics)
        if all(map(_is_right_method, keys, methods.values())):
            return trial[name], False
    return rounded(exact, _DIGITS[1]), True


def _is_right_method(key: AnswerKey, method: str) -> bool:
    return isinstance(key, ValueKey) and key.statuses(key.scope.value(method)) == {Status.CORRECT}
