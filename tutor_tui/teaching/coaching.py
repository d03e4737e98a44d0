"""The conversation about one part, from its question to a right answer or its solution."""

from collections import Counter
from collections.abc import Iterator, Mapping

from flint import fmpq

from exercises.generator import sibling
from exercises.model import Mistake
from exercises.variant import PosedPart
from grader import Status, Task, Verdict, judge
from grader.maths.digits import lone_number
from grader.text.messages import Joined, Phrase
from grader.wording import instruction, numbered, with_options
from tutor_tui import say
from tutor_tui.teaching.detour import Detour, WhichWay
from tutor_tui.teaching.lines import Line, Voice, line, teacher

_WAYS_TO_SAY_IT = 3


class Coaching:
    def __init__(self, part: PosedPart, earlier: Mapping[str, fmpq]) -> None:
        self.part = part
        self.is_solved = False
        self.is_over = False
        self.misses = 0
        """Incorrect answers. Unreadable and imprecise ones cost nothing."""
        self.hints_taken = 0
        self.made: Counter[str] = Counter()
        """How often each listed mistake was made."""
        self.last_wrong_value: fmpq | None = None
        self._earlier = earlier
        self._queried: set[str | None] = set()
        self._aside: Detour | WhichWay | None = None
        self._ladder = self._rungs()

    @property
    def task(self) -> Task:
        """Whatever is being asked just now."""
        return (self._aside and self._aside.task) or self.part.task

    def open(self) -> list[Line]:
        part = self.part
        question = part.prompt if part.is_follow_up else say("turn-to-part", part=part.label)
        asked = with_options(Joined((question, instruction(part.task.question))), part.options)
        invitation = [line(Voice.NOTE, say("invite-explorer"))] if part.part.explore else []
        return [teacher(asked), *invitation]

    def hear(self, text: str) -> list[Line]:
        verdict = self.part.judge(text, self._earlier)
        if self.task is not self.part.task:
            aside = judge(self.task, text)
            is_a_pick = self.task.question.options and aside.status is not Status.UNREADABLE
            if verdict.status is not Status.CORRECT or is_a_pick:
                return self._hear_aside(aside)
        match verdict.status:
            case Status.CORRECT:
                return self._praise(verdict)
            case Status.INCORRECT:
                return self._hear_incorrect(verdict)
            case Status.BLANK:
                return self.hint()
        return [teacher(verdict.explanation)]

    def hint(self) -> list[Line]:
        if isinstance(self._aside, Detour) and self._aside.task:
            return self._aside.help()
        self._aside = None
        self.hints_taken += 1
        return next(self._ladder)

    def solution(self) -> list[Line]:
        self.is_over = True
        return [teacher(self.part.solution)]

    def _praise(self, verdict: Verdict) -> list[Line]:
        self.is_solved = self.is_over = True
        part = self.part
        was_worked_out = (
            verdict.value is not None and verdict.answer and not lone_number(verdict.answer)
        )
        is_main_key = verdict.key in part.task.question.keys[:1]
        manner = "right-at-last" if self.misses else f"right-{1 + part.place % _WAYS_TO_SAY_IT}"
        value = say("which-is", answer=part.answer) if was_worked_out and is_main_key else None
        praise = part.filled(part.part.praise) if part.part.praise else None
        lines = [line(Voice.PRAISE, say(manner), value, praise)]
        return [*lines, teacher(remark)] if (remark := part.remark(verdict)) else lines

    def _hear_incorrect(self, verdict: Verdict) -> list[Line]:
        if verdict.is_carried:
            return [teacher(say("carried"))]
        self.misses += 1
        self.last_wrong_value = verdict.value
        lines = [teacher(verdict.broken_step)] if verdict.broken_step else []
        fitting = [self.part.mistakes[mistake] for mistake in verdict.mistakes]
        known = next((mistake for mistake in fitting if self.made[mistake.id]), None)
        if len(fitting) > 1 and not known and all(mistake.did for mistake in fitting):
            self._aside = WhichWay(self.part, fitting)
            return lines + self._aside.open()
        if fitting:
            return lines + self._discuss(known or fitting[0])
        # Asking about the same thing twice would not help, and the hints may.
        if verdict.query and verdict.slip not in self._queried:
            self._queried.add(verdict.slip)
            return [*lines, teacher(verdict.query)]
        return lines + self._nudge(say(f"not-yet-{1 + (self.misses - 1) % _WAYS_TO_SAY_IT}"))

    def _hear_aside(self, verdict: Verdict) -> list[Line]:
        if isinstance(self._aside, Detour):
            return self._aside.hear(verdict)
        if verdict.status is Status.UNREADABLE:
            return [teacher(verdict.explanation)]
        mistake = self._aside and self._aside.picked(verdict)
        return self._discuss(mistake) if mistake else self.hint()

    def _discuss(self, mistake: Mistake) -> list[Line]:
        """A question the first time, a plain statement the second, and after that the hints."""
        self.made[mistake.id] += 1
        self._aside = None
        if self.made[mistake.id] == 1:
            self._aside = Detour(self.part, mistake)
            return self._aside.open()
        if self.made[mistake.id] == 2 and mistake.again:
            return [teacher(self.part.filled(mistake.again))]
        return self._nudge(say("same-again"))

    def _nudge(self, opening: Phrase) -> list[Line]:
        first, *rest = next(self._ladder)
        return [teacher(opening, first.phrase), *rest]

    def _rungs(self) -> Iterator[list[Line]]:
        for hint in self.part.hints:
            yield [teacher(hint)]
        if other := sibling(self.part):
            yield [
                teacher(say("sibling"), other.variant.story, other.prompt),
                *(line(Voice.NOTE, step) for step in numbered(other.hints)),
                teacher(other.solution, say("sibling-your-turn")),
            ]
        while True:
            yield [teacher(say("out-of-hints"))]
