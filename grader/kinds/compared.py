"""What the keys share that many unlike answers meet: an equation's, and an antiderivative's."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from msgspec import structs

from grader.errors import BadInput, Unreadable
from grader.judging.rubric import AnswerKey, Kind, Rubric
from grader.judging.scope import Scope
from grader.judging.verdict import RANK, Status, Verdict, which_reading
from grader.maths.calculator import Calculator

Given = TypeVar("Given")
"""An answer, a key or a mistake, as it is written."""
Wanted = TypeVar("Wanted")
"""A key or a mistake, made ready for answers to be compared with it."""


def settled(key: AnswerKey, verdicts: Iterator[Verdict]) -> Verdict:
    """The usual reading stands, unless another would be right. Then we ask."""
    usual = next(verdicts, Verdict(Status.BLANK))
    for other in verdicts if usual.status is not Status.CORRECT else ():
        if other.status is Status.CORRECT:
            return which_reading(usual.read_as, other.read_as)
    # The author's reply to a listed mistake says more than we can.
    is_listed = usual.observation and key.mistakes_in(usual)
    return structs.replace(usual, observation=None) if is_listed else usual


class ComparedKey(AnswerKey, Generic[Given, Wanted]):
    def __init__(self, kind: Kind, rubric: Rubric, scope: Scope) -> None:
        super().__init__(kind, rubric, scope)
        self.wanted = {key: self.prepared(self.posed(key)) for key in self.accepted}

    def posed(self, text: str) -> Given:
        """An author's key or mistake, with this variant's numbers."""
        raise NotImplementedError

    def prepared(self, posed: Given) -> Wanted:
        raise NotImplementedError

    def compare(self, given: Given, wanted: Wanted, calculator: Calculator) -> Verdict:
        raise NotImplementedError

    def given_in(self, verdict: Verdict) -> Given | None:
        raise NotImplementedError

    def finished(self, given: Given, verdict: Verdict) -> Verdict:
        """What is left to do to an answer that is right."""
        return verdict

    def of_readings(self, readings: Sequence[tuple[object, Given]]) -> Verdict:
        """Each is how it is shown, and what it says."""
        calculator = Calculator()
        return settled(self, (self._of_reading(*reading, calculator) for reading in readings))

    def _of_reading(self, read_as: object, given: Given, calculator: Calculator) -> Verdict:
        try:
            verdicts = {key: self.compare(given, w, calculator) for key, w in self.wanted.items()}
            key, best = min(verdicts.items(), key=lambda pair: RANK[pair[1].status])
            if best.status is Status.CORRECT:
                best = self.finished(given, structs.replace(best, met=key))
        except Unreadable as error:
            return Verdict(Status.UNREADABLE, read_as, note=error.message)
        return structs.replace(best, read_as=read_as)

    @cached_property
    def _mistakes(self) -> list[tuple[str, Given, Wanted]]:
        """One with no value here cannot be made."""
        mistakes = []
        for mistake, ways in self.rubric.mistakes.items():
            for way in ways:
                with contextlib.suppress(BadInput):
                    mistakes.append((mistake, posed := self.posed(way), self.prepared(posed)))
        return mistakes

    def _fits(self, given: Given, wanted: Wanted) -> bool:
        with contextlib.suppress(Unreadable):
            return self.compare(given, wanted, Calculator()).status is not Status.INCORRECT
        return False

    def mistakes_in(self, verdict: Verdict) -> tuple[str, ...]:
        given = self.given_in(verdict)
        fitting = (m for m, _, made in self._mistakes if given and self._fits(given, made))
        return tuple(dict.fromkeys(fitting))

    def _gives_the_key(self, made: Given) -> bool:
        return any(self._fits(made, wanted) for wanted in self.wanted.values())

    def exposes(self, mistake: str) -> bool:
        ways = [made for name, made, _ in self._mistakes if name == mistake]
        return bool(ways) and not any(map(self._gives_the_key, ways))

    def coincidences(self) -> Iterator[tuple[str, str]]:
        yield from ((name, "key") for name, made, _ in self._mistakes if self._gives_the_key(made))
        for (one, made, _), (other, _, wanted) in itertools.combinations(self._mistakes, 2):
            if one != other and self._fits(made, wanted):
                yield one, other
