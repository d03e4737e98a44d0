"""What the teacher says to a line that neither answers nor works anything out."""

import itertools

from exercises.library import Library
from exercises.listening.classifier import Intent
from exercises.listening.features import StudentLine
from exercises.listening.remarks import Remark
from exercises.posed import PosedPart
from grader import Status, Verdict
from grader.text.messages import Phrase, together
from tutor_tui.teaching import say
from tutor_tui.teaching.attempts import Attempts
from tutor_tui.teaching.helping import Glossary
from tutor_tui.teaching.lines import WORDINGS, Heard, Line, Reply, teacher


class Responder:
    def __init__(self, part: PosedPart, library: Library, attempts: Attempts) -> None:
        self._part, self._attempts, self._glossary = part, attempts, Glossary(part, library)
        self._wording = itertools.cycle(range(1, WORDINGS + 1))
        self.warm_up: str | None = None
        """The exercise that the teacher last offered."""

    def to_chat(self, heard: StudentLine) -> list[Line]:
        kind = "thanks" if "thanks" in heard.cues else f"chat-{next(self._wording)}"
        return [teacher(say(kind), self._back_to_it)]

    def to_a_question(self, text: str) -> list[Line]:
        term = self._glossary.find(text)
        if not term:
            return [teacher(say("no-such-term"), self._back_to_it)]
        return [*self._glossary.explain(term), teacher(self._back_to_it)]

    def to_someone_lost(self, text: str, how: Intent) -> list[Line]:
        if how is Intent.NEVER_LEARNED and (lines := self._fill_the_gap(text)):
            return [teacher(say("never-learned")), *lines]
        if how is Intent.WHY and (reason := self._attempts.take_reason()):
            return [teacher(reason), teacher(self._back_to_it)]
        return self._attempts.hint(say(f"lost-{next(self._wording)}"))

    def to_a_remark(self, remark: Remark) -> Reply:
        """A side question stays open, and no hint is spent."""
        aside = self._attempts.aside
        match remark:
            case Remark.ON_THE_MARK:
                return Reply(Heard.LOST, [teacher(self._the_matter), teacher(self._back_to_it)])
            case Remark.ON_TYPING:
                how = teacher(self._part.kind.instruction)
                return Reply(Heard.QUESTION, [how, teacher(self._back_to_it)])
            case Remark.ON_A_SLIP:
                or_else = say("or-first", question=aside.question) if aside else None
                return Reply(Heard.STEP, [teacher(say("put-it-right"), or_else)])

    def _fill_the_gap(self, text: str) -> list[Line]:
        term = self._glossary.find(text)
        self.warm_up = self._glossary.warm_up_for(term)
        explained = self._glossary.explain(term) if term else []
        if self.warm_up:
            return [*explained, self._glossary.offer(self.warm_up)]
        return [*explained, teacher(self._back_to_it)] if term else []

    @property
    def _the_matter(self) -> Phrase:
        """With their last answer."""
        answer = self._attempts.last_answer or ""
        verdict = self._attempts.verdict_on(answer)
        if verdict.status is Status.BLANK:
            return say("no-answer-yet")
        return together(
            say("you-answered", answer=self._attempts.shown(answer)), self._fault(verdict)
        )

    def _fault(self, verdict: Verdict) -> Phrase:
        if verdict.is_carried:
            return say("carried")
        if verdict.status is Status.UNFINISHED:
            return together(verdict.explanation, say("form-counts"))
        if verdict.status is not Status.INCORRECT:
            return verdict.explanation
        part, diagnosis = self._part, self._part.diagnose(verdict)
        fitting = [part.mistakes[id] for id in diagnosis.mistakes]
        # Where several mistakes give this answer, we do not know which was theirs.
        stated = fitting[0].again if len(fitting) == 1 else None
        faults = (
            *verdict.notices(is_listed=bool(stated)),
            part.out_of_range(verdict),
            part.filled(stated) if stated else diagnosis.query and diagnosis.query.observation,
        )
        return together(*faults) if any(faults) else say("not-what-i-get")

    @property
    def _back_to_it(self) -> Phrase:
        aside = self._attempts.aside
        return aside.question if aside else say("back-to-it", question=self._part.prompt)
