"""A part's solution, told a step at a time so that the student can take over."""

import re

from exercises.posed import PosedPart
from exercises.wording import counted_steps
from grader.text.messages import Phrase
from tutor_tui.teaching import say
from tutor_tui.teaching.lines import Line, Voice, line, teacher

_GO_ON = re.compile(
    r"(?:(?:ok(?:ay)?|yes|please|네|응),? ?)?"
    r"(?:(?:the )?next(?: step| one)?|go on|continue|keep going|(?:and )?then(?: what)?"
    r"|그?\s?다음(?: ?단계| ?풀이)?[은는]?|계속(?: ?해)?)"
    r"(?:,? please| ?(?:보여 ?)?(?:주세요|줘요?)|이?요)?[.!?]*",
    re.IGNORECASE,
)


class SolutionSteps:
    def __init__(self, part: PosedPart) -> None:
        self._part = part
        self._told = 0

    @property
    def is_opened(self) -> bool:
        return self._told > 0

    @property
    def is_finished(self) -> bool:
        return self._told == len(self._part.solution_steps)

    def is_asked_for_by(self, text: str) -> bool:
        """Once it is opened, `next` or `다음은요?` asks for more of it."""
        return self.is_opened and bool(_GO_ON.fullmatch(text.strip()))

    def next_step(self) -> list[Line]:
        step = teacher(self._untold[0])
        self._told += 1
        if self.is_finished:
            return [step]
        return [step, line(Voice.NOTE, say("take-over" if self._told == 1 else "take-over-again"))]

    def the_rest(self) -> list[Line]:
        steps = [*map(teacher, self._untold)]
        self._told += len(steps)
        return steps

    @property
    def _untold(self) -> list[Phrase]:
        return counted_steps(self._part.solution_steps)[self._told :]
