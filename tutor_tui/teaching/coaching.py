"""The conversation about one part: who is being answered, and what a line that is none gets."""

import itertools
from collections.abc import Sequence

from msgspec import structs

from exercises.library import Library
from exercises.listening.classifier import Intent
from exercises.listening.features import StudentLine
from exercises.listening.landmarks import Landmarks
from exercises.listening.replies import says_yes
from exercises.listening.steps import Bearing, examine
from exercises.listening.utterance import (
    Answer,
    Chat,
    Lost,
    Step,
    TermQuestion,
    Unsure,
    Utterance,
    is_plainly_maths,
    utterance_of,
)
from exercises.variant import PosedPart
from exercises.wording import with_options
from grader import AnswerKey, Status, Verdict, judge
from grader.judging.carrying import Earlier
from grader.judging.preview import preview
from grader.maths.digits import lone_number
from grader.text.messages import Joined, Phrase, Verbatim
from tutor_tui.teaching import say
from tutor_tui.teaching.asides import Aside, is_good_enough
from tutor_tui.teaching.attempts import Attempts
from tutor_tui.teaching.detour import Detour
from tutor_tui.teaching.helping import Glossary
from tutor_tui.teaching.lines import Heard, Line, Reply, Voice, line, teacher

_WORDINGS = 3
_BORNE_OUT_BY = {
    TermQuestion: {"meaning"},
    Lost: {"confused", "how", "unlearned", "undecided"},
    Chat: {"sociable", "thanks"},
}
"""While a side question is open, a line in words is a reply to it unless it has such a cue."""


class Coaching:
    def __init__(
        self,
        part: PosedPart,
        library: Library,
        earlier: Sequence[Earlier],
        background: Phrase | None,
    ) -> None:
        """`background` is the reason for what was said before this part was asked."""
        self.part = part
        self.attempts = Attempts(part, earlier, background)
        self.warm_up: str | None = None
        """The exercise that the teacher last offered."""
        self._landmarks, self._glossary = Landmarks(part), Glossary(part, library)
        self._proposal: str | None = None
        self._wording = itertools.cycle(range(1, _WORDINGS + 1))
        self._last_said: list[Line] = []

    @property
    def key(self) -> AnswerKey:
        """Of whatever is being asked just now."""
        return self._aside.key if self._aside else self.part.key

    @property
    def _aside(self) -> Aside | None:
        return self.attempts.detour.asking if self.attempts.detour else None

    def open(self) -> list[Line]:
        part = self.part
        asked = with_options(Joined((self._question, part.kind.instruction)), part.options)
        return [teacher(asked)]

    @property
    def _question(self) -> Phrase:
        part = self.part
        return part.prompt if part.is_follow_up else Joined((part.label, part.prompt))

    def hear(self, text: str) -> Reply:
        reply = self._reply_to(text)
        if _words(reply.lines) == _words(self._last_said):
            first, *rest = reply.lines
            reply = structs.replace(reply, lines=[teacher(say("once-more"), first.phrase), *rest])
        self._last_said = reply.lines
        return reply

    def _reply_to(self, text: str) -> Reply:
        proposal, self._proposal = self._proposal, None
        heard = StudentLine(text, self._landmarks)
        has_other_answer = any(m.typed != proposal and not m.is_in_words for m in heard.mentions)
        if proposal and not has_other_answer and (is_yes := says_yes(text)) is not None:
            return (
                self.attempts.judge(proposal)
                if is_yes
                else Reply(Heard.SIDE, [teacher(say("not-that"))])
            )
        utterance = utterance_of(heard)
        detour, aside = self.attempts.detour, self._aside
        if detour and aside and (reply := self._on_detour(heard, utterance, detour, aside)):
            return reply
        is_in_words = not (
            heard.mentions or isinstance(utterance, Answer) or is_plainly_maths(text)
        )
        is_a_reply = says_yes(text) is not None or not _is_borne_out(utterance, heard)
        if self.attempts.has_asked_freely and is_in_words and is_a_reply:
            return Reply(Heard.SIDE, [teacher(say("keep-that-thought"))])
        match utterance:
            case Answer():
                return self._on_answer(heard, utterance)
            case Step():
                return self._on_step(heard)
            case TermQuestion():
                return Reply(Heard.QUESTION, self._on_question(text))
            case Lost(how):
                return Reply(Heard.LOST, self._on_lost(text, how))
            case Chat():
                kind = "thanks" if "thanks" in heard.cues else f"chat-{next(self._wording)}"
                return Reply(Heard.CHAT, [teacher(say(kind), self._back_to_it)])
            case Unsure(proposal):
                return self._ask_for_the_answer(proposal, has_candidates=bool(heard.mentions))

    @property
    def _back_to_it(self) -> Phrase:
        return self._aside.question if self._aside else say("back-to-it", question=self.part.prompt)

    def _on_detour(
        self, heard: StudentLine, utterance: Utterance, detour: Detour, aside: Aside
    ) -> Reply | None:
        """None where the line is not meant for the side question."""
        outright = judge(aside.key, heard.typed)
        is_a_choice = not aside.key.kind.keys_are_formulas
        is_a_pick = (
            is_a_choice and outright.read_as and not (detour.shows_no_numbers and heard.maths)
        )
        if is_a_pick or (
            outright.status is Status.CORRECT and len(heard.maths) < 2 and not is_a_choice
        ):
            return Reply(Heard.SIDE, detour.hear(outright))
        for_part = (
            self.attempts.verdict_on(utterance.text) if isinstance(utterance, Answer) else None
        )
        if for_part and for_part.status is Status.CORRECT:
            return None
        is_yes_or_no = (
            is_a_choice and says_yes(heard.typed) is not None and "undecided" not in heard.cues
        )
        if outright.status is Status.BLANK or (
            _is_borne_out(utterance, heard) and not is_yes_or_no
        ):
            return None
        found = aside.verdict_on(heard) if outright.status is Status.UNREADABLE else outright
        if found and is_good_enough(found):
            return Reply(Heard.SIDE, detour.hear(found))
        if isinstance(utterance, Step) and examine(heard).bearing not in {
            Bearing.UNCHECKED,
            Bearing.ASIDE,
        }:
            return None
        if (
            for_part
            and for_part.status is not Status.UNREADABLE
            and self._is_for_the_part(for_part, found, aside)
        ):
            if detour.is_an_offer:
                return None
            if not found:
                return Reply(Heard.SIDE, [teacher(say("side-first"), aside.question)])
        if found or (is_plainly_maths(heard.typed) and not is_a_choice):
            return Reply(Heard.SIDE, detour.hear(found or outright))
        if aside.is_in_words:
            return Reply(Heard.SIDE, detour.help(say("side-not-caught")))
        if isinstance(utterance, Chat | Lost | TermQuestion):
            return None
        return Reply(Heard.UNSURE, [teacher(say("side-first"), aside.question)])

    def _is_for_the_part(self, verdict: Verdict, as_a_reply: Verdict | None, aside: Aside) -> bool:
        """It is no reply of the sort asked for, or it is one of the part's own usual mistakes."""
        wanted, given = aside.key.value, as_a_reply and as_a_reply.value
        is_no_count = wanted is not None and wanted > 1 and wanted.q == 1 and given and given.q != 1
        is_listed = verdict.status is Status.INCORRECT and self.part.key.mistakes_in(verdict)
        return bool(
            not as_a_reply or is_no_count or is_listed or verdict.status is Status.IMPRECISE
        )

    def _on_answer(self, heard: StudentLine, answer: Answer) -> Reply:
        verdict = self.attempts.verdict_on(answer.text)
        if self.attempts.has_asked_freely and verdict.status is Status.INCORRECT and verdict.answer:
            # A hint that is a plain text may have asked for just this.
            self.attempts.has_asked_freely = False
            if not (
                lone_number(verdict.answer) and verdict.value == 1
            ) and self._landmarks.piece_like(verdict.answer):
                return self._on_step(heard)
            if not self.part.diagnose(verdict).mistake:
                return self._ask_for_the_answer(answer.text, has_candidates=True)
        reply = self.attempts.judge(answer.text)
        if not answer.is_picked_out:
            return reply
        taken = line(Voice.NOTE, say("taken", answer=self._shown(answer.text)))
        return structs.replace(reply, lines=[taken, *reply.lines])

    def _shown(self, answer: str) -> Phrase:
        verdict = judge(self.part.key, answer)
        if self.part.options:
            return say("option", numbers=verdict.reading or answer)
        return Verbatim(verdict.reading or answer)

    def _ask_for_the_answer(self, proposal: str | None, *, has_candidates: bool) -> Reply:
        if proposal and preview(self.part.kind, proposal).is_readable:
            self._proposal = proposal
            return Reply(Heard.UNSURE, [teacher(say("is-it", answer=self._shown(proposal)))])
        opening = say("which-is-yours" if has_candidates else "keep-that-thought")
        return Reply(Heard.UNSURE, [teacher(opening, self.part.kind.instruction)])

    def _on_step(self, heard: StudentLine) -> Reply:
        finding = examine(heard)
        said: list[Phrase] = [
            say(f"step-{finding.bearing}", step=finding.step, result=finding.result)
        ]
        if finding.bearing is Bearing.PIECE:
            left = f"left-{finding.used_in}"
            said.append(say(left if left in say.entries else "left-something"))
        if self._aside:
            said.append(self._aside.question)
        elif (
            finding.result
            and finding.bearing in {Bearing.REACHES, Bearing.ASIDE}
            and self.part.key.value is not None
        ):
            self._proposal = finding.result
            said.append(say("is-it", answer=self._shown(finding.result)))
        return Reply(Heard.STEP, [teacher(*said)])

    def _on_question(self, text: str) -> list[Line]:
        term = self._glossary.find(text)
        if not term:
            return [teacher(say("no-such-term"), self._back_to_it)]
        return [*self._glossary.explain(term), teacher(self._back_to_it)]

    def _on_lost(self, text: str, how: Intent) -> list[Line]:
        if how is Intent.NEVER_LEARNED:
            term = self._glossary.find(text)
            self.warm_up = self._glossary.warm_up_for(term)
            if term or self.warm_up:
                explained = self._glossary.explain(term) if term else []
                onward = (
                    self._glossary.offer(self.warm_up)
                    if self.warm_up
                    else teacher(self._back_to_it)
                )
                return [teacher(say("never-learned")), *explained, onward]
        if how is Intent.WHY and (reason := self.attempts.take_reason()):
            return [teacher(reason), teacher(self._back_to_it)]
        return self.attempts.hint(say(f"lost-{next(self._wording)}"))


def _is_borne_out(utterance: Utterance, line: StudentLine) -> bool:
    return not _BORNE_OUT_BY.get(type(utterance), set()).isdisjoint(line.cues)


def _words(lines: list[Line]) -> list[str]:
    return [line.phrase.text("en") for line in lines]
