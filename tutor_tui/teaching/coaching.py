"""The conversation about one part: what a line is meant for, and who takes it up."""

from collections.abc import Sequence

from msgspec import structs

from exercises.library import Library
from exercises.listening.acts import Answer, Chat, Lost, Step, TermQuestion, Unsure, Utterance
from exercises.listening.features import StudentLine
from exercises.listening.landmarks import Landmarks
from exercises.listening.plain_maths import is_plainly_maths
from exercises.listening.remarks import Remark, remark_in
from exercises.listening.replies import says_yes
from exercises.listening.steps import Bearing, examine
from exercises.listening.utterance import utterance_of
from exercises.posed import PosedPart
from exercises.wording import with_options
from grader import AnswerKey, Status, Verdict
from grader.judging.carrying import Earlier
from grader.judging.preview import preview
from grader.text.messages import Phrase, together
from tutor_tui.teaching import say
from tutor_tui.teaching.addressing import Addressing, Meant, is_other_talk
from tutor_tui.teaching.asides import is_good_enough
from tutor_tui.teaching.attempts import Attempts
from tutor_tui.teaching.lines import Heard, Line, Reply, Voice, line, teacher
from tutor_tui.teaching.responding import Responder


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
        self.attempts = Attempts(part, library, earlier, background)
        self.responder = Responder(part, library, self.attempts)
        self._landmarks = Landmarks(part)
        self._proposal: str | None = None
        self._last_said: list[Line] = []

    @property
    def key(self) -> AnswerKey:
        """Of whatever is being asked just now."""
        return self.attempts.aside.key if self.attempts.aside else self.part.key

    def open(self) -> list[Line]:
        part = self.part
        asked = together(None if part.is_follow_up else part.label, part.full_prompt)
        return [teacher(with_options(asked, part.options))]

    def go_over(self, written: str) -> Reply:
        """What was handed in was meant as the answer, however much it reads like talk."""
        self.attempts.last_answer = written
        heard = StudentLine(written, self._landmarks)
        utterance = utterance_of(heard)
        is_for_a_person = self.attempts.verdict_on(written).status is Status.UNMARKED
        if is_for_a_person or isinstance(utterance, Chat | TermQuestion):
            utterance = Answer(written)
        reply = self._as_usual(heard, utterance)
        self._last_said = reply.lines
        return reply

    def hear(self, text: str) -> Reply:
        if self.attempts.solution.is_asked_for_by(text):
            return Reply(Heard.COMMAND, self.attempts.show_solution(whole=False))
        reply = self._reply_to(text)
        if _words(reply.lines) == _words(self._last_said):
            first, *rest = reply.lines
            reply = structs.replace(reply, lines=[teacher(say("once-more"), first.phrase), *rest])
        self._last_said = reply.lines
        return reply

    def _reply_to(self, text: str) -> Reply:
        proposal, self._proposal = self._proposal, None
        heard = StudentLine(text, self._landmarks)
        if proposal and (is_yes := _confirms(heard, proposal)) is not None:
            not_that = Reply(Heard.SIDE, [teacher(say("not-that"))])
            return self.attempts.judge(proposal) if is_yes else not_that
        utterance = utterance_of(heard)
        remark = remark_in(heard, utterance, self.attempts.last_answer)
        if remark and not self._is_also_a_reply(remark, heard):
            return self.responder.to_a_remark(remark)
        return self._to_a_side_question(heard, utterance) or self._as_usual(heard, utterance)

    def _is_also_a_reply(self, remark: Remark, heard: StudentLine) -> bool:
        """`I forgot about all wrong` may be just what the side question was after."""
        aside = self.attempts.aside
        verdict = aside.verdict_on(heard) if aside and aside.options else None
        return remark is Remark.ON_A_SLIP and verdict is not None and is_good_enough(verdict)

    def _as_usual(self, heard: StudentLine, utterance: Utterance) -> Reply:
        match utterance:
            case Answer():
                return self._on_answer(utterance)
            case Step():
                return self._on_step(heard)
            case TermQuestion():
                return Reply(Heard.QUESTION, self.responder.to_a_question(heard.typed))
            case Lost(how):
                return Reply(Heard.LOST, self.responder.to_someone_lost(heard.typed, how))
            case Chat():
                return Reply(Heard.CHAT, self.responder.to_chat(heard))
            case Unsure(is_vague=True):
                return Reply(Heard.UNSURE, [teacher(say("say-it-all"), self.part.kind.instruction)])
            case Unsure(proposal):
                return self._ask_for_the_answer(proposal, has_candidates=bool(heard.mentions))

    def _to_a_side_question(self, heard: StudentLine, utterance: Utterance) -> Reply | None:
        """None where the line is not meant for one."""
        answer = utterance.text if isinstance(utterance, Answer) else None
        for_part = self.attempts.verdict_on(answer) if answer else None
        detour, aside = self.attempts.detour, self.attempts.aside
        if not (detour and aside):
            is_asked = self.attempts.has_asked_freely
            return self._to_a_free_question(heard, utterance, for_part) if is_asked else None
        addressing = Addressing(heard, utterance, for_part, detour, aside)
        match addressing.meant:
            case Meant.AS_A_REPLY:
                return Reply(Heard.SIDE, detour.hear(addressing.reply))
            case Meant.AS_A_REPLY_NOT_CAUGHT:
                return Reply(Heard.SIDE, detour.help(say("side-not-caught")))
            case Meant.OUT_OF_TURN:
                return Reply(Heard.UNSURE, [teacher(say("side-first"), aside.question)])
            case Meant.AS_A_STEP:
                return self._on_step(heard)
            case Meant.AS_USUAL:
                return None

    def _to_a_free_question(
        self, heard: StudentLine, utterance: Utterance, for_part: Verdict | None
    ) -> Reply | None:
        """An author's plain hint may have asked for just this, so it is not yet marked."""
        if not isinstance(utterance, Answer):
            has_maths = heard.mentions or is_plainly_maths(heard.typed)
            is_a_reply = not has_maths and not is_other_talk(heard, utterance)
            return Reply(Heard.SIDE, [teacher(say("keep-that-thought"))]) if is_a_reply else None
        if not (for_part and for_part.status is Status.INCORRECT and for_part.answer):
            return None
        self.attempts.has_asked_freely = False
        if self._landmarks.piece_like(for_part.answer):
            return self._on_step(heard)
        is_explained = self.part.diagnose(for_part).mistake
        return (
            None if is_explained else self._ask_for_the_answer(utterance.text, has_candidates=True)
        )

    def _on_answer(self, answer: Answer) -> Reply:
        reply = self.attempts.judge(answer.text)
        if not answer.is_picked_out:
            return reply
        taken = line(Voice.NOTE, say("taken", answer=self.attempts.shown(answer.text)))
        return structs.replace(reply, lines=[taken, *reply.lines])

    def _ask_for_the_answer(self, proposal: str | None, *, has_candidates: bool) -> Reply:
        if proposal and preview(self.part.kind, proposal).is_readable:
            self._proposal = proposal
            return Reply(
                Heard.UNSURE, [teacher(say("is-it", answer=self.attempts.shown(proposal)))]
            )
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
        if aside := self.attempts.aside:
            said.append(aside.question)
        elif (
            finding.result
            and finding.bearing in {Bearing.REACHES, Bearing.ASIDE}
            and self.part.key.value is not None
        ):
            self._proposal = finding.result
            said.append(say("is-it", answer=self.attempts.shown(finding.result)))
        return Reply(Heard.STEP, [teacher(*said)])


def _confirms(line: StudentLine, proposal: str) -> bool | None:
    """`No, it's 0.815` is a new answer, and no mere denial."""
    has_other_answer = any(m.typed != proposal and not m.is_in_words for m in line.mentions)
    return None if has_other_answer else says_yes(line.typed)


def _words(lines: list[Line]) -> list[str]:
    return [line.phrase.text("en") for line in lines]
