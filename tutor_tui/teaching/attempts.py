"""A student's tries at one part, and the teacher's way on from each."""

from collections import Counter
from collections.abc import Iterator, Sequence

from flint import fmpq

from exercises.library import Library
from exercises.model import Mistake, SideQuestion
from exercises.posed import PosedPart
from grader import Status, Verdict
from grader.diagnosis.diagnosing import Diagnosis
from grader.judging.carrying import Earlier
from grader.maths.digits import lone_number, rounded
from grader.text.messages import Phrase, Verbatim, printable, together
from tutor_tui.teaching import say
from tutor_tui.teaching.asides import Aside, from_author, from_query
from tutor_tui.teaching.detour import Detour, WhichWay
from tutor_tui.teaching.helping import ladder
from tutor_tui.teaching.lines import WORDINGS, Heard, Line, Reply, Voice, line, teacher
from tutor_tui.teaching.solutions import SolutionSteps


class Attempts:
    def __init__(
        self, part: PosedPart, library: Library, earlier: Sequence[Earlier], reason: Phrase | None
    ) -> None:
        self._part, self._earlier = part, earlier
        self.is_solved = False
        self.is_over = False
        self.misses = 0
        """Incorrect answers. Unreadable, imprecise and unfinished ones cost nothing."""
        self.hints_taken = 0
        self.solution = SolutionSteps(part)
        self.made: Counter[str] = Counter()
        """How often each listed mistake was made."""
        self.last_answer: str | None = None
        self.detour: Detour | None = None
        self.has_asked_freely = False
        """The last hint or reply was a plain text, with a question in it that we cannot check."""
        self._reason = reason
        self._has_explored = False
        self._explained: Aside | None = None
        self._last_wrong_value: fmpq | None = None
        self._queried: set[str | None] = set()
        self._ladder = ladder(part, library)

    @property
    def is_unaided(self) -> bool:
        return not (self.misses or self.hints_taken or self.solution.is_opened)

    @property
    def aside(self) -> Aside | None:
        """The side question that is open."""
        return self.detour.asking if self.detour else None

    def values_in_hand(self) -> Iterator[Earlier]:
        """What a later part may go on from: the answer as written down, and the last miss."""
        key = self._part.key
        if key.digits and key.value is not None:
            yield Earlier(self._part.id, rounded(key.value, key.digits), True)
        if self._last_wrong_value is not None:
            yield Earlier(self._part.id, self._last_wrong_value, False)

    def verdict_on(self, answer: str) -> Verdict:
        return self._part.judge(answer, self._earlier)

    def shown(self, answer: str) -> Phrase:
        """As it is read. One that reads two ways stays as typed."""
        verdict = self._part.judge(answer)
        if verdict.status is Status.UNREADABLE or not (reading := verdict.reading):
            return Verbatim(printable(answer))
        return say("option", numbers=reading) if self._part.options else Verbatim(reading)

    def judge(self, answer: str) -> Reply:
        self.last_answer = answer
        verdict = self.verdict_on(answer)
        diagnosis = self._part.diagnose(verdict)
        if verdict.status is Status.CORRECT:
            lines = self._praise(verdict)
        elif verdict.status is Status.UNMARKED:
            self.is_solved = self.is_over = True
            lines = [teacher(say("compare-with-model"), self._part.solution)]
        elif verdict.is_carried:
            lines = [teacher(say("carried"))]
        elif verdict.status is Status.INCORRECT:
            notices = verdict.notices(is_listed=bool(diagnosis.mistakes))
            notice = [*filter(None, (*notices, self._part.out_of_range(verdict)))]
            lines = [*map(teacher, notice), *self._on_miss(verdict, diagnosis)]
        else:
            lines = [teacher(verdict.explanation)]
            if verdict.status is Status.IMPRECISE:
                self._reason = say("why-digits")
        return Reply(Heard.ANSWER, lines, verdict.status, diagnosis.mistake)

    def hint(self, opening: Phrase | None = None) -> list[Line]:
        """Help with the question that is open, or else the next rung."""
        if self.detour and (aside := self.detour.asking):
            if not (self.detour.is_an_offer and self.detour.has_helped):
                return self.detour.help(opening)
            opening = together(opening, say("side-revealed", answer=aside.answer), aside.then)
        self.hints_taken += 1
        return self._next_rung(opening)

    def look_at_the_explorer(self) -> list[Line]:
        """Where it may show this part's answer, that is as good as a hint."""
        if self._has_explored or not self._part.part.explore:
            return []
        self._has_explored = True
        self.hints_taken += 1
        return [line(Voice.NOTE, say("explorer-is-help"))]

    def show_solution(self, *, whole: bool) -> list[Line]:
        """It takes the place of whatever the teacher was asking. Its last step ends the part."""
        self.detour, self._reason, self.has_asked_freely = None, None, False
        lines = self.solution.the_rest() if whole else self.solution.next_step()
        self.is_over = self.solution.is_finished
        return lines

    def take_reason(self) -> Phrase | None:
        """Why the teacher said the last thing. Each reason is given once."""
        aside = self.aside
        if aside and aside.why and aside is not self._explained:
            self._explained = aside
            return aside.why
        reason, self._reason = self._reason, None
        return reason

    def _praise(self, verdict: Verdict) -> list[Line]:
        self.is_solved = self.is_over = True
        part = self._part
        manner = "right-at-last" if self.misses else f"right-{1 + part.place % WORDINGS}"
        praise = part.filled(part.part.praise) if part.part.praise else None
        lines = [line(Voice.PRAISE, say(manner), self._the_value(verdict), praise)]
        return [*lines, teacher(remark)] if (remark := part.remark(verdict)) else lines

    def _the_value(self, verdict: Verdict) -> Phrase | None:
        """Where the student left the arithmetic to the teacher, or rounded on the way."""
        part, key = self._part, self._part.key
        if key.value is None or verdict.value is None or verdict.met != key.rubric.keys[0]:
            return None
        if key.digits and rounded(verdict.value, key.digits) != rounded(key.value, key.digits):
            return say("unrounded", answer=part.answer)
        is_worked_out = verdict.answer and lone_number(verdict.answer)
        return None if is_worked_out else say("which-is", answer=part.answer)

    def _on_miss(self, verdict: Verdict, diagnosis: Diagnosis) -> list[Line]:
        self.misses += 1
        self._last_wrong_value, self.has_asked_freely = verdict.value, False
        self.detour = self._reason = None
        fitting = [self._part.mistakes[mistake] for mistake in diagnosis.mistakes]
        known = next((mistake for mistake in fitting if self.made[mistake.id]), None)
        if len(fitting) > 1 and not known and all(mistake.did for mistake in fitting):
            return self._set_out(WhichWay(self._part, fitting, self._discuss))
        if fitting:
            return self._discuss(known or fitting[0])
        # Asking about the same thing twice would not help, and the hints may.
        if (query := diagnosis.query) and diagnosis.slip not in self._queried:
            self._queried.add(diagnosis.slip)
            detour = Detour([from_query(query)], self._way_back, is_an_offer=True)
            return self._set_out(detour, query.observation)
        manner = "choice" if self._part.options else 1 + (self.misses - 1) % WORDINGS
        return self._next_rung(say(f"not-yet-{manner}"))

    def _discuss(self, mistake: Mistake | None) -> list[Line]:
        """A question the first time, a plain statement the second, and after that the hints."""
        self.detour = None
        if not mistake:
            return self.hint()
        self.made[mistake.id] += 1
        again = self._part.filled(mistake.again) if mistake.again else None
        if self.made[mistake.id] == 1:
            self._reason = again
            asides = [from_author(self._part, step) for step in mistake.steps]
            reply = self._part.filled(mistake.reply)
            self.has_asked_freely = not asides and "?" in reply.text("en")
            return self._set_out(Detour(asides, self._way_back, is_an_offer=False), reply)
        if self.made[mistake.id] == 2 and again:
            return [teacher(again)]
        return self._next_rung(say("same-again"))

    def _next_rung(self, opening: Phrase | None) -> list[Line]:
        rung, self.detour = next(self._ladder), None
        if not isinstance(rung, SideQuestion):
            return [teacher(opening, rung[0].phrase), *rung[1:]]
        if rung.is_checked:
            detour = Detour([from_author(self._part, rung)], say("after-hint"), is_an_offer=True)
            return self._set_out(detour, opening)
        hint = self._part.filled(rung.prompt)
        self.has_asked_freely = "?" in hint.text("en")
        return [teacher(opening, hint)]

    def _set_out(self, detour: Detour, opening: Phrase | None = None) -> list[Line]:
        self.detour = detour
        return [teacher(opening, detour.asking.question if detour.asking else None)]

    @property
    def _way_back(self) -> Phrase:
        part = self._part
        return say("back-to-question" if part.is_follow_up else "back-to-part", part=part.label)
