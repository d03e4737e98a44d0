"""Figures on a class. One that the class is too small for is None."""

import statistics
from collections import Counter

from msgspec import Struct

from grader.batch.marking import Mark, Rule
from grader.batch.outcome import Outcome, State
from grader.batch.problem_set import Slot
from grader.judging.verdict import Status
from grader.maths.signal import BAND, signal_chance

FEWEST_FOR_RATES = 10
FEWEST_FOR_DISCRIMINATION = 20
GROUP = 4
UNLISTED = ""

_MOST_BARS = 21


class QuestionFigures(Struct):
    slot: Slot
    answered: int
    """Those still in review are left out."""
    right: int
    discrimination: float | None
    """The correlation of its points with the points on all the other questions."""
    rules: Counter[Rule]
    mistakes: list[tuple[str, int]]

    @property
    def rate(self) -> float | None:
        return self.right / self.answered if self.answered >= FEWEST_FOR_RATES else None

    @property
    def standing(self) -> str | None:
        if self.rate is None:
            return None
        return "hard" if self.rate < BAND[0] else "easy" if self.rate > BAND[1] else "in-band"


def split_chance(rate: float) -> float:
    return signal_chance(rate, GROUP)


def question_figures(outcome: Outcome) -> list[QuestionFigures]:
    graded = [(r.marks, r.score or 0) for r in outcome.records if r.state is State.GRADED]
    figures = []
    for place, slot in enumerate(outcome.problem_set.slots):
        marks = [record.marks[place] for record in outcome.records if record.marks]
        settled = [mark for mark in marks if mark.rule is not Rule.REVIEW]
        own = [sheet[place].points for sheet, _ in graded]
        rest = [round(score - sheet[place].points, 6) for sheet, score in graded]
        wrong = [m for m in settled if m.verdict.status is Status.INCORRECT and m.rule is Rule.NONE]
        mistakes = Counter(" / ".join(sorted(m.verdict.mistakes)) or UNLISTED for m in wrong)
        figures.append(
            QuestionFigures(
                slot=slot,
                answered=len(settled),
                right=sum(map(_is_right, settled)),
                discrimination=_correlation(own, rest),
                rules=Counter(mark.rule for mark in marks),
                mistakes=mistakes.most_common(),
            )
        )
    return figures


def _is_right(mark: Mark) -> bool:
    if mark.override:
        return mark.points >= mark.slot.part.points
    return mark.rule in {Rule.FULL, Rule.CARRIED}


def _correlation(own: list[float], rest: list[float]) -> float | None:
    can_tell = len(own) >= FEWEST_FOR_DISCRIMINATION and len(set(own)) > 1 and len(set(rest)) > 1
    return statistics.correlation(own, rest) if can_tell else None


def histogram(scores: list[float], out_of: float) -> list[tuple[float, int]]:
    """Each bar's lowest score, and how many reached it but not the next."""
    widths = (width * 10**power for power in range(-1, 9) for width in (1, 2, 5))
    finest = 1 if all(score % 1 == 0 for score in scores) else 0.5 if out_of >= 2 else 0.1
    width = next(w for w in widths if w >= finest and out_of / w < _MOST_BARS)
    counts = Counter(int(round(score / width, 6)) for score in scores)
    return [(round(bar * width, 6), counts[bar]) for bar in range(int(out_of / width) + 1)]
