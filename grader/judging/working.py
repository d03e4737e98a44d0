"""Judges an answer that is maths: its readings, and the steps of its working."""

import itertools
from collections.abc import Callable, Mapping, Sequence

from msgspec import structs

from grader.errors import BadInput, Unreadable, say
from grader.judging.domains import Domain
from grader.judging.formulas import SampledFormula
from grader.judging.verdict import RANK, Status, Verdict, which_reading
from grader.maths.calculator import Calculator
from grader.maths.printing import pretty
from grader.maths.steps import follows, merely_rounds
from grader.maths.tree import Expr, free_names
from grader.notation.reader import Reading
from grader.text.messages import Message

# To be asked what was meant is better than to be marked wrong.
_RANK = RANK | {Status.INCORRECT: len(Status)}


class WorkingJudge:
    """For one answer, all of whose work draws on one budget."""

    __slots__ = ("_calculator", "_compare", "_domains")

    def __init__(
        self,
        compare: Callable[[Expr, Calculator], Verdict],
        domains: Mapping[str, Domain],
        budget: Calculator | None = None,
    ) -> None:
        self._compare, self._domains = compare, domains
        self._calculator = budget or Calculator()

    def of(self, readings: Sequence[Reading]) -> Verdict:
        """The usual reading stands, unless another would earn more. Then we ask."""
        if not readings:
            return Verdict(Status.BLANK)
        usual = readings[0]
        verdict = self._of_reading(usual)
        for other in () if verdict.status is Status.CORRECT else readings[1:]:
            rival = self._of_reading(other)
            if rival.status is Status.CORRECT or rival.is_near_miss > verdict.is_near_miss:
                return which_reading(usual, other)
        return verdict

    def _of_reading(self, reading: Reading) -> Verdict:
        try:
            verdict = self._compare(reading.chain[-1], self._calculator)
            if len(reading.chain) > 1 or reading.reasons:
                verdict = self._of_working(reading, verdict)
        except Unreadable as error:
            return Verdict(Status.UNREADABLE, reading, note=error.message)
        return structs.replace(verdict, read_as=reading)

    def _of_working(self, reading: Reading, verdict: Verdict) -> Verdict:
        """Credit the member that the last one merely rounds, and name a step that fails."""
        for after, before in itertools.pairwise(reversed(reading.chain)):
            if free_names(before) or not merely_rounds(before, after, self._calculator):
                break
            unrounded = self._compare(before, self._calculator)
            if _RANK[unrounded.status] < _RANK[verdict.status] or (
                unrounded.status is verdict.status and unrounded.value != verdict.value
            ):
                verdict = unrounded
        broken = self._first_broken_step(reading)
        if broken and verdict.status is not Status.INCORRECT:
            return Verdict(Status.UNREADABLE, note=broken)
        return structs.replace(verdict, broken_step=broken)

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
            step = SampledFormula(before, self._domains, self._calculator)
        except BadInput:
            return False
        return step.agreement(after, self._calculator) is not None
