"""Figures on a class. One that the class is too small for is None."""

import statistics
from collections import Counter

from msgspec import Struct

from exercises.band import BAND
from exercises.classroom.marking.discovery import is_most
from exercises.classroom.marking.marks import Credit, Mark
from exercises.classroom.marking.outcome import Outcome, State
from exercises.classroom.problem_set import SheetPart
from grader.judging.verdict import Status

FEWEST_FOR_RATES = 10
FEWEST_FOR_DISCRIMINATION = 20
UNLISTED = ""

_MOST_BARS = 21

_MISSED = {Credit.NONE, Credit.PARTIAL}


class QuestionFigures(Struct):
    part: SheetPart
    answered: int
    """Those still in review are left out."""
    right: int
    discrimination: float | None
    """The correlation of its points with the points on all the other questions."""
    rules: Counter[Credit]
    mistakes: list[tuple[str, int]]
    slips: list[tuple[str, int]]
    """The unlisted ones that were explained, by idea."""
    doubts_the_key: bool
    """Most of the class made one listed mistake, or gave one wrong number."""

    @property
    def commonest(self) -> int:
        return max(count for _, count in (*self.mistakes, *self.slips))

    @property
    def rate(self) -> float | None:
        return self.right / self.answered if self.answered >= FEWEST_FOR_RATES else None

    @property
    def standing(self) -> str | None:
        if self.rate is None:
            return None
        return "hard" if self.rate < BAND[0] else "easy" if self.rate > BAND[1] else "in-band"


def question_figures(outcome: Outcome) -> list[QuestionFigures]:
    graded = [(r.marks, r.score or 0) for r in outcome.records if r.state is State.GRADED]
    figures = []
    for place, part in enumerate(outcome.problem_set.parts):
        marks = [record.marks[place] for record in outcome.records if record.marks]
        settled = [mark for mark in marks if mark.credit is not Credit.REVIEW]
        own = [sheet[place].points for sheet, _ in graded]
        rest = [round(score - sheet[place].points, 6) for sheet, score in graded]
        wrong = [m for m in settled if m.verdict.status is Status.INCORRECT and m.credit in _MISSED]
        slips = Counter(m.diagnosis.slip for m in wrong if m.diagnosis.slip)
        others = (m.diagnosis for m in wrong if not m.diagnosis.slip)
        mistakes = Counter(" / ".join(sorted(found.mistakes)) or UNLISTED for found in others)
        answered = sum(mark.credit is not Credit.BLANK for mark in marks)
        figures.append(
            QuestionFigures(
                part=part,
                answered=len(settled),
                right=sum(map(_is_right, settled)),
                discrimination=_correlation(own, rest),
                rules=Counter(mark.credit for mark in marks),
                mistakes=mistakes.most_common(),
                slips=slips.most_common(),
                doubts_the_key=is_most(_most_alike(wrong), answered),
            )
        )
    return figures


def _most_alike(wrong: list[Mark]) -> int:
    alike = Counter(mark.diagnosis.mistakes or mark.verdict.value for mark in wrong)
    return max((count for shared, count in alike.items() if shared is not None), default=0)


def _is_right(mark: Mark) -> bool:
    if mark.override:
        return mark.points >= mark.part.points
    return mark.credit in {Credit.FULL, Credit.CARRIED}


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
