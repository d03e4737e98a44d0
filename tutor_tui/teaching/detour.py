"""The side questions that lead from a mistake back to the part."""

from exercises.model import Mistake
from exercises.variant import PosedPart, PosedQuestion
from exercises.wording import WHICH_WAY, with_options
from grader import AnswerKey, Rubric, Status, Verdict
from grader.kinds.choice import Candidate, ChoiceKind
from grader.text.messages import Phrase
from tutor_tui.teaching import say
from tutor_tui.teaching.lines import Line, teacher


class Detour:
    """One mistake's side questions. Each gets help once and is then answered for the student."""

    def __init__(self, part: PosedPart, mistake: Mistake) -> None:
        self._part = part
        self._mistake = mistake
        self._steps = list(mistake.steps)
        self._has_helped = False
        self._asking = self._next_question()

    @property
    def key(self) -> AnswerKey | None:
        """The side question that awaits an answer, if one does."""
        return self._asking.key if self._asking else None

    def open(self) -> list[Line]:
        return [teacher(self._part.filled(self._mistake.reply), self.question)]

    def hear(self, verdict: Verdict) -> list[Line]:
        if verdict.status is Status.CORRECT or verdict.is_near_miss:
            return self._go_on(say("side-right"))
        if verdict.status in {Status.UNREADABLE, Status.IMPRECISE}:
            return [teacher(verdict.explanation)]
        return self.help()

    def help(self) -> list[Line]:
        assert self._asking
        step = self._steps[0]
        if self._has_helped:
            return self._go_on(say("side-revealed", answer=self._asking.answer))
        self._has_helped = True
        return [teacher(self._asking.filled(step.help) if step.help else say("side-think-again"))]

    def _go_on(self, opening: Phrase) -> list[Line]:
        assert self._asking
        step = self._steps.pop(0)
        conclusion = self._asking.filled(step.then) if step.then else None
        self._has_helped, self._asking = False, self._next_question()
        back = "back-to-question" if self._part.is_follow_up else "back-to-part"
        onward = self.question or say(back, part=self._part.label)
        return [teacher(opening, conclusion, onward)]

    def _next_question(self) -> PosedQuestion | None:
        return self._part.side_question(self._steps[0]) if self._steps else None

    @property
    def question(self) -> Phrase | None:
        return with_options(self._asking.prompt, self._asking.options) if self._asking else None


class WhichWay:
    """Where mistakes give the same number, the student says which it was."""

    def __init__(self, part: PosedPart, mistakes: list[Mistake]) -> None:
        self.mistakes = mistakes
        ways: list[Phrase] = [part.filled(mistake.did or "") for mistake in mistakes]
        ways.append(say("another-way"))
        self.question = with_options(WHICH_WAY, ways)
        options = tuple(Candidate(str(place), ()) for place in range(len(ways)))
        self.key = Rubric(ChoiceKind(options), keys=()).pose({})

    def picked(self, verdict: Verdict) -> Mistake | None:
        return dict(enumerate(self.mistakes, 1)).get(int(verdict.reading or 0))
