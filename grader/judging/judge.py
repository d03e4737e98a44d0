"""The one path by which every answer is judged."""

import itertools
import logging
from collections.abc import Sequence

from grader.errors import BadInput, Unreadable, say
from grader.judging.choices import numbers_of, read_choice
from grader.judging.diagnosis import (
    harmless_mistake,
    is_near_miss,
    mistakes_in_formula,
    mistakes_in_number,
)
from grader.judging.formulas import FormulaKey
from grader.judging.numbers import NumberKey
from grader.judging.question import Earlier, Task
from grader.judging.verdict import Status, Verdict
from grader.maths.calculator import Calculator
from grader.maths.digits import leading_place
from grader.maths.printing import pretty
from grader.maths.steps import follows, merely_rounds
from grader.maths.tree import Expr, free_names
from grader.notation.grammar import Doubt
from grader.notation.reader import Reading, read
from grader.text.messages import Lang, Message

_BEST_FIRST = list(Status)
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


def judge(task: Task, text: str, lang: Lang = "en", earlier: Sequence[Earlier] = ()) -> Verdict:
    """Never raises for an answer."""
    try:
        verdict = _judge_choice(task, text) if task.question.options else _Hearing(task).of(text)
        if earlier and task.question.carries and verdict.status is not Status.CORRECT:
            verdict = _carried(task, text, earlier) or verdict
    except Unreadable as error:
        verdict = Verdict(Status.UNREADABLE, note=error.message)
    except Exception:
        _log.exception("Could not judge %r", text)
        verdict = Verdict(Status.UNREADABLE, note=say("our-fault"))
    verdict.lang = lang
    return verdict


def _carried(task: Task, text: str, earlier: Sequence[Earlier]) -> Verdict | None:
    for own_task, is_from_right in task.carrying(earlier):
        verdict = _Hearing(own_task).of(text)
        if verdict.status is Status.CORRECT:
            if not is_from_right:
                verdict.status, verdict.note = Status.INCORRECT, say("carried")
                verdict.is_carried = True
            return verdict
    return None


def _imprecise(task: Task) -> Message:
    places = task.question.places
    return (
        say("imprecise", digits=task.digits)
        if places is None
        else say("imprecise-places", places=places)
    )


def _judge_choice(task: Task, text: str) -> Verdict:
    question, right = task.question, set(task.right_options)
    options = read_choice(text, question)
    if not options:
        return Verdict(Status.BLANK)
    picked = {option.id for option in options}
    astray = picked ^ right if question.several else picked - right
    mistakes = tuple(mistake.id for mistake in question.mistakes if astray & {*mistake.formulas})
    numbers = numbers_of(options, question)
    return Verdict(Status.INCORRECT if astray else Status.CORRECT, numbers, mistakes=mistakes[:1])


class _Hearing:
    """One typed answer, from its readings down to the members of their chains."""

    __slots__ = ("_calculator", "_task")

    def __init__(self, task: Task) -> None:
        self._task = task
        self._calculator = Calculator()

    def of(self, text: str) -> Verdict:
        readings = read(text, self._task.question.vocabulary)
        if not readings:
            return Verdict(Status.BLANK)
        verdict = self._of_reading(readings[0]) if len(readings) == 1 else self._of_any(readings)
        has_more_to_tell = self._task.question.mistakes or verdict.status is Status.IMPRECISE
        if verdict.answer is not None and has_more_to_tell:
            self._diagnose(verdict, verdict.answer)
        return verdict

    def _of_any(self, readings: list[Reading]) -> Verdict:
        """The usual reading stands, unless only another is right. Then we ask."""
        usual, *others = self._with_commas_settled(readings)
        verdict = self._of_reading(usual)
        for other in others:
            if verdict.status is Status.CORRECT:
                break
            if self._of_reading(other).status is Status.CORRECT:
                note = say("which-reading", usual=str(usual), other=str(other))
                return Verdict(Status.UNREADABLE, usual, note=note)
        return verdict

    def _with_commas_settled(self, readings: list[Reading]) -> list[Reading]:
        """2,646 is whichever of its two values is nearer the key's size."""
        thousands = [reading for reading in readings if Doubt.COMMA not in reading.other_way]
        decimals = [reading for reading in readings if Doubt.COMMA in reading.other_way]
        if not decimals:
            return thousands
        if self._task.question.variables:
            return readings
        key = self._task.key_value

        def distance(group: list[Reading]) -> tuple[int, object]:
            value = self._calculator.fraction(group[0].chain[-1])
            return abs(leading_place(value) - leading_place(key)), abs(value - key)

        return min(thousands, decimals, key=distance)

    def _of_reading(self, reading: Reading) -> Verdict:
        try:
            verdict = self._of_member(reading.chain[-1])
            if len(reading.chain) > 1 or reading.reasons:
                verdict = self._of_working(reading, verdict)
        except Unreadable as error:
            verdict = Verdict(Status.UNREADABLE, note=error.message)
        verdict.read_as = reading
        return verdict

    def _of_working(self, reading: Reading, verdict: Verdict) -> Verdict:
        """Credit the member that the last one merely rounds, and name a step that fails."""
        for after, before in itertools.pairwise(reversed(reading.chain)):
            if free_names(before) or not merely_rounds(before, after, self._calculator):
                break
            unrounded = self._of_member(before)
            if _BEST_FIRST.index(unrounded.status) < _BEST_FIRST.index(verdict.status) or (
                unrounded.status is verdict.status and unrounded.value != verdict.value
            ):
                verdict = unrounded
        if broken := self._first_broken_step(reading):
            if verdict.status is not Status.INCORRECT:
                return Verdict(Status.UNREADABLE, note=broken)
            verdict.broken_step = broken
        return verdict

    def _first_broken_step(self, reading: Reading) -> Message | None:
        for chain in (*reading.reasons, reading.chain):
            for before, after in itertools.pairwise(chain):
                if not self._follows(before, after):
                    return say("broken-step", before=pretty(before), after=pretty(after))
        return None

    def _follows(self, before: Expr, after: Expr) -> bool:
        if not free_names(before) and not free_names(after):
            return follows(before, after, self._calculator)
        try:
            step = FormulaKey(before, self._task.question.domains, self._calculator)
        except BadInput:
            return False
        return step.agreement(after, self._calculator) is not None

    def _of_member(self, answer: Expr) -> Verdict:
        task, calculator = self._task, self._calculator
        value = None if task.question.variables else calculator.fraction(answer)
        verdict = Verdict(Status.INCORRECT, None, answer, value)
        for formula, key in task.keys.items():
            if isinstance(key, NumberKey) and value is not None:
                status = key.status(value)
                if status is Status.IMPRECISE:
                    verdict.status, verdict.note = status, _imprecise(task)
                if status is not Status.CORRECT:
                    continue
            elif isinstance(key, FormulaKey):
                verdict.agreement = key.agreement(answer, calculator)
                if not verdict.agreement:
                    continue
            verdict.status, verdict.note, verdict.key = Status.CORRECT, None, formula
            break
        return verdict

    def _diagnose(self, verdict: Verdict, answer: Expr) -> None:
        if verdict.value is None:
            if verdict.status is Status.INCORRECT:
                verdict.mistakes = mistakes_in_formula(self._task, answer, self._calculator)
        elif verdict.status is Status.CORRECT:
            verdict.remark = harmless_mistake(self._task, answer, verdict.value)
        elif verdict.status is Status.INCORRECT:
            verdict.mistakes = mistakes_in_number(self._task, answer, verdict.value)
        else:
            verdict.is_near_miss = is_near_miss(self._task, answer, verdict.value)
