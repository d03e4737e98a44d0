"""The conversation about one part, from its question to a right answer or its solution."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from flint import fmpq

from exercises.generator import sibling
from exercises.model import Mistake
from exercises.variant import PosedPart
from exercises.wording import with_options
from grader import AnswerKey, Status, Verdict, judge
from grader.diagnosis.pieces import is_step_on_the_way
from grader.judging.carrying import Earlier
from grader.maths.digits import lone_number, rounded
from grader.text.messages import Joined, Phrase, numbered
from tutor_tui.teaching import say
from tutor_tui.teaching.detour import Detour, WhichWay
from tutor_tui.teaching.lines import Line, Voice, line, teacher

_WAYS_TO_SAY_IT = 3
_THINKING_ALOUD = re.compile(r"[<≤>≥]|[a-zA-Z]{2} [a-zA-Z]{3}|^[a-zA-Z]{4,}$|[가-힣]{2}")


class Coaching:
    def __init__(self, part: PosedPart, earlier: Sequence[Earlier]) -> None:
        self.part = part
        self.is_solved = False
        self.is_over = False
        self.misses = 0
        """Incorrect answers. Unreadable and imprecise ones cost nothing."""
        self.hints_taken = 0
        self.made: Counter[str] = Counter()
        """How often each listed mistake was made."""
        self._earlier = earlier
        self._last_wrong_value: fmpq | None = None
        self._queried: set[str | None] = set()
        self._aside: Detour | WhichWay | None = None
        self._ladder = self._rungs()
        self._steps: set[object] | None = None
        """While a hint's own question is open, the steps that the student has given to it."""

    @property
    def key(self) -> AnswerKey:
        """Whatever is being asked just now."""
        return (self._aside and self._aside.key) or self.part.key

    def values_in_hand(self) -> Iterator[Earlier]:
        """What a later part may go on from: the answer as written down, and the last miss."""
        key = self.part.key
        if key.digits and key.value is not None:
            yield Earlier(self.part.id, rounded(key.value, key.digits), True)
        if self._last_wrong_value is not None:
            yield Earlier(self.part.id, self._last_wrong_value, False)

    def open(self) -> list[Line]:
        part = self.part
        question = part.prompt if part.is_follow_up else say("turn-to-part", part=part.label)
        asked = with_options(Joined((question, part.kind.instruction)), part.options)
        invitation = [line(Voice.NOTE, say("invite-explorer"))] if part.part.explore else []
        return [teacher(asked), *invitation]

    def hear(self, text: str) -> list[Line]:
        if self._aside and self._aside.key:
            return self._hear_during(self._aside, text)
        verdict = self.part.judge(text, self._earlier)
        match verdict.status:
            case Status.CORRECT:
                return self._praise(verdict)
            case Status.INCORRECT:
                return self._hear_step(verdict) or self._hear_incorrect(verdict)
            case Status.BLANK:
                return self.hint()
            case Status.UNREADABLE if self._steps is not None and _THINKING_ALOUD.search(text):
                return [teacher(say("keep-that-thought"), self.key.kind.instruction)]
        return [teacher(verdict.explanation)]

    def hint(self) -> list[Line]:
        if isinstance(self._aside, Detour) and self._aside.key:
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
        manner = "right-at-last" if self.misses else f"right-{1 + part.place % _WAYS_TO_SAY_IT}"
        praise = part.filled(part.part.praise) if part.part.praise else None
        lines = [line(Voice.PRAISE, say(manner), self._the_value(verdict), praise)]
        return [*lines, teacher(remark)] if (remark := part.remark(verdict)) else lines

    def _the_value(self, verdict: Verdict) -> Phrase | None:
        """Where the student left the arithmetic to the teacher, or rounded on the way."""
        part, digits, key = self.part, self.part.key.digits, self.part.key.value
        if key is None or verdict.value is None or verdict.answer is None:
            return None
        if verdict.met != part.key.rubric.keys[0]:
            return None
        if digits and rounded(verdict.value, digits) != rounded(key, digits):
            return say("unrounded", answer=part.answer)
        return None if lone_number(verdict.answer) else say("which-is", answer=part.answer)

    def _hear_step(self, verdict: Verdict) -> list[Line]:
        """An answer to the hint's own question is no miss."""
        step = verdict.answer if verdict.value is None else verdict.value
        if self._steps is None or step in self._steps:
            return []
        self._steps.add(step)
        return [teacher(say("a-step"))] if is_step_on_the_way(self.part.key, verdict) else []

    def _hear_incorrect(self, verdict: Verdict) -> list[Line]:
        if verdict.is_carried:
            return [teacher(say("carried"))]
        self.misses += 1
        self._last_wrong_value, self._steps = verdict.value, None
        lines = [teacher(verdict.broken_step)] if verdict.broken_step else []
        diagnosis = self.part.diagnose(verdict)
        fitting = [self.part.mistakes[mistake] for mistake in diagnosis.mistakes]
        known = next((mistake for mistake in fitting if self.made[mistake.id]), None)
        if len(fitting) > 1 and not known and all(mistake.did for mistake in fitting):
            self._aside = WhichWay(self.part, fitting)
            return [*lines, teacher(self._aside.question)]
        if fitting:
            return lines + self._discuss(known or fitting[0])
        # Asking about the same thing twice would not help, and the hints may.
        if diagnosis.query and diagnosis.slip not in self._queried:
            self._queried.add(diagnosis.slip)
            return [*lines, teacher(diagnosis.query)]
        manner = "choice" if self.part.options else 1 + (self.misses - 1) % _WAYS_TO_SAY_IT
        return lines + self._nudge(say(f"not-yet-{manner}"))

    def _hear_during(self, aside: Detour | WhichWay, text: str) -> list[Line]:
        """The part's right answer is right here too, unless it also answers the side question."""
        verdict = judge(self.key, text)
        to_the_part = judge(self.part.key, text, earlier=self._earlier)
        is_unreadable = verdict.status is Status.UNREADABLE
        is_a_pick = not self.key.kind.keys_are_formulas and not is_unreadable
        is_for_aside = is_a_pick or verdict.status is Status.CORRECT
        if to_the_part.status is Status.CORRECT and not is_for_aside:
            return self._praise(to_the_part)
        if is_unreadable and to_the_part.status is not Status.UNREADABLE:
            return [teacher(say("side-first"), aside.question)]
        if isinstance(aside, Detour):
            return aside.hear(verdict)
        if is_unreadable:
            return [teacher(verdict.explanation)]
        mistake = aside.picked(verdict)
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
            self._steps = set()
            yield [teacher(hint)]
        if other := sibling(self.part):
            yield [
                teacher(say("sibling"), other.variant.story, other.prompt),
                *(line(Voice.NOTE, step) for step in (*numbered(other.hints), other.solution)),
                teacher(say("sibling-your-turn")),
            ]
        while True:
            yield [teacher(say("out-of-hints"))]
