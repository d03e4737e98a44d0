"""While a side question is open: is a line meant for it, or for the part?"""

from enum import Enum, auto
from functools import cached_property

from exercises.listening.acts import TALK_CUES, Step, Unsure, Utterance
from exercises.listening.features import StudentLine
from exercises.listening.plain_maths import is_plainly_maths
from exercises.listening.replies import says_yes, speaks_of_several
from exercises.listening.steps import Bearing, examine
from grader import Status, Verdict, judge
from tutor_tui.teaching.asides import Aside, is_good_enough
from tutor_tui.teaching.detour import Detour


class Meant(Enum):
    AS_A_REPLY = auto()
    AS_USUAL = auto()
    """As it would be with no side question open."""
    AS_A_STEP = auto()
    OUT_OF_TURN = auto()
    """For the part, or for nothing that we can tell. The side question is asked again."""
    AS_A_REPLY_NOT_CAUGHT = auto()


def is_other_talk(line: StudentLine, utterance: Utterance) -> bool:
    """The classifier knows no side questions, so it takes a cue to overrule one: `what is…`."""
    is_yes_or_no = says_yes(line.typed) is not None and "undecided" not in line.cues
    return not is_yes_or_no and not TALK_CUES.get(type(utterance), set()).isdisjoint(line.cues)


class Addressing:
    def __init__(
        self,
        line: StudentLine,
        utterance: Utterance,
        for_part: Verdict | None,
        detour: Detour,
        aside: Aside,
    ) -> None:
        """`for_part` is the verdict on the line's answer to the part, if it seems to give one."""
        self._line, self._utterance, self._for_part = line, utterance, for_part
        self._detour, self._aside = detour, aside
        self._outright = judge(aside.key, line.typed)

    @property
    def reply(self) -> Verdict:
        return self._found or self._outright

    @cached_property
    def _found(self) -> Verdict | None:
        is_whole = (
            self._outright.status is not Status.UNREADABLE and not self._names_a_hidden_option
        )
        return self._outright if is_whole else self._aside.verdict_on(self._line)

    @property
    def meant(self) -> Meant:
        if self._is_nothing_but_a_reply():
            return Meant.AS_A_REPLY
        if self._solves_the_part() or self._is_other_talk():
            return Meant.AS_USUAL
        if self._found and is_good_enough(self._found):
            return Meant.AS_A_REPLY
        if self._is_a_step_worth_a_word() or self._may_be_a_whole_answer():
            return Meant.AS_USUAL
        if self._for_part and self._is_a_try_at_the_part(self._for_part):
            if self._detour.is_an_offer:
                return Meant.AS_A_STEP if self._is_only_a_piece(self._for_part) else Meant.AS_USUAL
            return Meant.AS_A_REPLY if self._found else Meant.OUT_OF_TURN
        if self._found or (is_plainly_maths(self._line.typed) and not self._aside.options):
            return Meant.AS_A_REPLY
        if self._aside.is_in_words:
            has_figures = any(not mention.is_in_words for mention in self._line.maths)
            return Meant.AS_USUAL if has_figures else Meant.AS_A_REPLY_NOT_CAUGHT
        return Meant.AS_USUAL if type(self._utterance) in TALK_CUES else Meant.OUT_OF_TURN

    @property
    def _names_a_hidden_option(self) -> bool:
        """`2` is no choice while the options have not been listed."""
        return self._aside.is_in_words and not self._detour.has_helped and bool(self._line.maths)

    def _is_nothing_but_a_reply(self) -> bool:
        """`2` or `square` to a choice, or `0.9^16` alone."""
        if self._aside.options:
            return bool(self._outright.read_as) and not self._names_a_hidden_option
        return self._outright.status is Status.CORRECT and len(self._line.maths) < 2

    def _solves_the_part(self) -> bool:
        return bool(self._for_part and self._for_part.status is Status.CORRECT)

    def _is_other_talk(self) -> bool:
        return self._outright.status is Status.BLANK or is_other_talk(self._line, self._utterance)

    def _is_a_step_worth_a_word(self) -> bool:
        idle = {Bearing.UNCHECKED, Bearing.ASIDE}
        return isinstance(self._utterance, Step) and examine(self._line).bearing not in idle

    def _may_be_a_whole_answer(self) -> bool:
        """`from 107 to 211` is no reply to "how far?", though it holds a number."""
        proposal = self._utterance.proposal if isinstance(self._utterance, Unsure) else None
        is_spelt_out = any(m.is_in_words and m.typed == proposal for m in self._line.mentions)
        return is_spelt_out and self._line.landmarks.part.kind.has_members

    def _is_a_try_at_the_part(self, verdict: Verdict) -> bool:
        """No reply of the sort asked for, such as 0.8 to "how many?", or a usual mistake."""
        if verdict.status is Status.UNREADABLE or speaks_of_several(self._line.typed):
            return False
        wanted, given = self._aside.key.value, self._found.value if self._found else None
        is_no_count = wanted and given and wanted > 1 and wanted.q == 1 and given.q != 1
        is_near = verdict.status is Status.IMPRECISE
        return bool(not self._found or is_no_count or is_near or self._is_listed(verdict))

    def _is_only_a_piece(self, verdict: Verdict) -> bool:
        """A value on the way, and none that is often given as the answer."""
        is_unlisted = verdict.status is Status.INCORRECT and not self._is_listed(verdict)
        return bool(
            is_unlisted and verdict.answer and self._line.landmarks.piece_like(verdict.answer)
        )

    def _is_listed(self, verdict: Verdict) -> bool:
        key = self._line.landmarks.part.key
        return verdict.status is Status.INCORRECT and bool(key.mistakes_in(verdict))
