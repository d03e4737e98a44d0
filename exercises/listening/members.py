"""A second look at a line, where the answer is a set, tuple, matrix, interval or equation.

The classifier has seen no such answers, and almost any few numbers can be read as one.
"""

from exercises.listening.acts import TALK_CUES, Answer, Chat, Step, Unsure, Utterance
from exercises.listening.claims import claims_in
from exercises.listening.features import StudentLine
from exercises.listening.landmarks import value_of
from exercises.listening.plain_maths import is_plainly_maths
from grader import Status
from grader.kinds.structures.interval import IntervalKind
from grader.kinds.structures.matrix import MatrixKind
from grader.kinds.structures.tuple import TupleKind
from grader.maths.tree import Name, free_names
from grader.text.patterns import regex

_OF_SOME_MEMBERS = regex(
    r"(?i)\b(?:row|column|entry|component|coordinate|one of them|\d (?:answers|roots|solutions))\b"
    r"|(?:첫|째|\d) ?[행열줄]|성분|하나는|\d ?개"
)
_NAMED_NUMBER = regex(r"[^\d<>!=]+= ?-?[\d./]+")


def reconsidered(line: StudentLine, utterance: Utterance) -> Utterance:
    if isinstance(utterance, Chat) and _is_about_the_maths(line):
        return Unsure(is_vague=True)
    if not isinstance(utterance, Answer):
        return utterance
    if any(mention.is_in_words and mention.typed == utterance.text for mention in line.mentions):
        # `From 3 to 7` leaves open whether its ends belong.
        return Unsure(utterance.text)
    part = line.landmarks.part
    verdict = part.judge(utterance.text)
    is_unexplained = verdict.status is Status.INCORRECT and not part.key.mistakes_in(verdict)
    return _before_a_miss(line, utterance) if is_unexplained else utterance


def _is_about_the_maths(line: StudentLine) -> bool:
    """`64 too`"""
    has_figures = any(not mention.is_in_words for mention in line.maths)
    return has_figures and TALK_CUES[Chat].isdisjoint(line.cues)


def _before_a_miss(line: StudentLine, answer: Answer) -> Utterance:
    if _OF_SOME_MEMBERS.search(line.text):
        return Unsure(is_vague=True)
    if "answer" in line.cues:
        return answer
    is_on_the_way, claims = _has_only_values_on_the_way(line), claims_in(line)
    is_one_equality = [claim.sign for claim in claims] == ["="]
    if is_one_equality and (is_on_the_way or not claims[0].letters):
        return Step()
    if _is_about_one_number(line):
        return Step() if is_on_the_way else Unsure(is_vague=True)
    return Unsure(answer.text) if is_on_the_way and not is_plainly_maths(line.typed) else answer


def _is_about_one_number(line: StudentLine) -> bool:
    """`x 편미분은 6이에요`. Also `det = 5`, where one number cannot be all that is asked for."""
    if line.maths and not line.mentions and not is_plainly_maths(line.typed):
        return True
    needs_several = isinstance(line.landmarks.part.kind, IntervalKind | MatrixKind | TupleKind)
    return needs_several and bool(_NAMED_NUMBER.fullmatch(line.text))


def _has_only_values_on_the_way(line: StudentLine) -> bool:
    """`the fences are 107 and 211`, where the outliers are asked for."""
    landmarks = line.landmarks
    values = [m.expr for m in line.maths if m.expr and not isinstance(m.expr, Name)]
    return bool(values) and all(
        not free_names(expr) and (value_of(expr) in landmarks.givens or landmarks.piece_like(expr))
        for expr in values
    )
