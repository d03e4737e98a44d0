"""From a line of text to what it does. When in doubt it is `Unsure`: a guess is never marked."""

import re
from itertools import pairwise
from typing import TypeAlias

from msgspec import Struct

from exercises.listening.claims import claims_in
from exercises.listening.classifier import Intent, Odds, Weights, trained_weights, weigh
from exercises.listening.features import Standing, StudentLine
from exercises.listening.landmarks import Landmarks, says
from exercises.listening.mentions import Mention
from exercises.posed import PosedPart
from grader import Status, Verdict
from grader.kinds.choice import ChoicesKind
from grader.maths.calculator import Calculator
from grader.maths.functions import SPELLINGS
from grader.maths.limits import MAX_LENGTH
from grader.maths.steps import follows
from grader.maths.tree import Name, free_names
from grader.notation.symbols import fold
from grader.text.patterns import regex

_SURE = 0.8
_LIKELY = 0.3
_FEW_WORDS = 6
_REMARKS = {"meaning", "confused", "how", "unlearned", "undecided", "sociable", "thanks"}
_LOST = (Intent.WHY, Intent.SIMPLER, Intent.NEVER_LEARNED, Intent.STUCK)
_FREE_WORD = regex(r"[가-힣]|(?<![\w\\)^*/+-])[a-zA-Z']{2,}(?![\w(^*/+{])")
# What stands next to these is only part of the value that is meant.
_OPERATES_BEFORE = regex(
    r"(?i)(?:\b(?:half|square|root|log|inverse|reciprocal|opposite|complement) of|twice|double)"
    r"(?: the)? $"
)
_OPERATES_AFTER = regex(
    r"(?i) ?(?:의 ?(?:절반|역수|반대|[두세\d] ?배)|cubed|to the|factorial"
    r"|(?:over|minus|plus|times|divided by) (?:that|it|this|the)\b)"
)
_NAMES_SOMETHING_ELSE = regex(
    r"(?i) ?(?:학년|학기|교시|주차|단원|페이지|번 문제|[ap]m\b|o'clock|-?years?[- ]old)"
)
_OR = r"or|vs\.?|~|또는|혹은|아니면|이?나|인가요?|일까요?"
_IN_A_LIST = regex(rf"(?i)(?:[개명번배])?(?:[\s,;?]|maybe|perhaps|is it|even|(?P<or>{_OR}))*")


class Answer(Struct, frozen=True):
    text: str
    is_picked_out: bool = False
    """It is only a part of the line, so the teacher should say which."""


class Step(Struct, frozen=True):
    pass


class TermQuestion(Struct, frozen=True):
    pass


class Lost(Struct, frozen=True):
    how: Intent


class Chat(Struct, frozen=True):
    pass


class Unsure(Struct, frozen=True):
    proposal: str | None = None
    """What the answer would be, if the line gives one."""


Utterance: TypeAlias = Answer | Step | TermQuestion | Lost | Chat | Unsure


def is_plainly_maths(text: str) -> bool:
    """`1-(0.9` and `sqr(2)` deserve a parser's complaint. `what is a signal?` does not."""
    words = (word[0].lower() for word in _FREE_WORD.finditer(fold(text[:MAX_LENGTH])))
    has_maths = re.search(r"[\d(+*/^=√]|^\W*[a-zA-Zα-ω]\W*$", text)
    return bool(has_maths) and all(word in SPELLINGS or word in {"mu", "sigma"} for word in words)


def is_one_expression(text: str) -> bool:
    """With no comparison and no lone letter, it cannot be a step either."""
    return is_plainly_maths(text) and not re.search(r"[<>≤≥=]|\b[a-zA-Z]\b", text)


def utterance_of(line: StudentLine, weights: Weights | None = None) -> Utterance:
    text = line.typed
    verdict = line.landmarks.part.judge(text)
    if verdict.status is Status.BLANK:
        return Lost(Intent.STUCK)
    if is_plainly_maths(text) or len(text) > MAX_LENGTH:
        return Step() if _is_a_step(line, verdict) else Answer(text)
    odds = weigh(line, weights or trained_weights())
    if verdict.status is Status.UNMARKED:
        return _beside_a_written_answer(line, odds) or Answer(text)
    if verdict.status is not Status.UNREADABLE and (
        odds.intents[Intent.ANSWER] > _LIKELY or not (line.mentions and verdict.answer)
    ):
        return Answer(text)
    return _by_the_odds(line, odds)


def proposed_answer(part: PosedPart, text: str) -> str | None:
    """What the tutor would take from a sentence, or would ask about."""
    if is_plainly_maths(text) or part.judge(text).status is not Status.UNREADABLE:
        return None
    utterance = utterance_of(StudentLine(text, Landmarks(part)))
    if isinstance(utterance, Answer):
        return utterance.text if utterance.is_picked_out else None
    return utterance.proposal if isinstance(utterance, Unsure) else None


def _beside_a_written_answer(line: StudentLine, odds: Odds) -> Utterance | None:
    """Any sentence may be the answer, unless it asks, or is a few words such as `I'm lost`."""
    is_a_remark = len(line.typed.split()) <= _FEW_WORDS and not _REMARKS.isdisjoint(line.cues)
    utterance = _by_the_odds(line, odds) if is_a_remark or line.typed.rstrip()[-1:] == "?" else None
    return utterance if isinstance(utterance, TermQuestion | Lost | Chat) else None


def _by_the_odds(line: StudentLine, odds: Odds) -> Utterance:
    mention = odds.likeliest if odds.likeliest and _stands_alone(line, odds.likeliest) else None
    if mention and odds.commitment >= _SURE and not _may_be_part_of_a_choice(line):
        is_on_the_way = _is_only_a_piece(line, mention)
        return Step() if is_on_the_way else Answer(_with_its_working(line, mention), True)
    unsure = Unsure(mention.typed if mention and odds.commitment >= _LIKELY else None)
    chances = odds.intents
    rivals: list[tuple[float, Utterance]] = [
        (chances[Intent.ANSWER] + chances[Intent.NO_CLAIM], unsure),
        (chances[Intent.STEP], Step()),
        (chances[Intent.QUESTION], TermQuestion()),
        (sum(map(chances.__getitem__, _LOST)), Lost(max(_LOST, key=chances.__getitem__))),
        (chances[Intent.CHAT], Chat()),
    ]
    return max(rivals, key=lambda rival: rival[0])[1]


def _stands_alone(line: StudentLine, mention: Mention) -> bool:
    """Not the 0.43 in `half of 0.43`, the 1 in `1학년`, or a bare `half`, which is seldom of 1."""
    is_operand = _OPERATES_BEFORE.search(line.text, 0, mention.start) or _OPERATES_AFTER.match(
        line.text, mention.end
    )
    is_a_relation = line.text[mention.start : mention.end].lower() in {"half", "절반"}
    is_a_label = _NAMES_SOMETHING_ELSE.match(line.text, mention.end)
    is_something_else = is_operand or is_a_relation or is_a_label
    return mention.is_whole and not is_something_else and not _is_listed(line, mention)


def _is_listed(line: StudentLine, mention: Mention) -> bool:
    """`0.785 or 0.815`, and `20, 21, 22`. In `22, 21 is too few` there is no list."""
    mentions = line.mentions
    gaps = [_IN_A_LIST.fullmatch(line.text, a.end, b.start) for a, b in pairwise(mentions)]
    first = last = mentions.index(mention)
    while first > 0 and gaps[first - 1]:
        first -= 1
    while last < len(gaps) and gaps[last]:
        last += 1
    has_an_or = any(gap and gap["or"] for gap in gaps[first:last])
    return len({*line.meanings[first : last + 1]}) > (1 if has_an_or else 2)


def _may_be_part_of_a_choice(line: StudentLine) -> bool:
    """`1 for sure, and 3 looks fine too`, where several options are wanted."""
    return isinstance(line.landmarks.part.kind, ChoicesKind) and len({*line.meanings}) > 1


def _is_only_a_piece(line: StudentLine, mention: Mention) -> bool:
    """`so all right has chance 0.43` is true, and nobody has called it the answer."""
    standing = line.standings[line.mentions.index(mention)]
    return standing == Standing.PIECE and "answer" not in line.cues


def _with_its_working(line: StudentLine, mention: Mention) -> str:
    """In `so 1 - 0.9^16 = 0.81`, the calculation earns what its rounding would not."""
    for claim in claims_in(line):
        is_its_result = claim.mentions[1] == mention and claim.sign == "=" and not claim.letters
        if is_its_result and follows(claim.left, claim.right, Calculator()):
            return f"{claim.mentions[0].typed} = {mention.typed}"
    return mention.typed


def _is_a_step(line: StudentLine, verdict: Verdict) -> bool:
    """Of a line that is all maths."""
    claims, landmarks = claims_in(line), line.landmarks
    if verdict.status is Status.UNREADABLE:
        return bool(claims) or _is_in_the_problems_letters(line)
    if verdict.status is not Status.INCORRECT or not claims or not verdict.answer:
        return False
    last = claims[-1]
    if last.sign != "=":
        # "At least 21" is an answer, and "at least 21.85" is on the way to one.
        return verdict.value is None or verdict.value.q != 1
    if isinstance(last.left, Name):
        known = landmarks.letter_value(last.left.name)
        return known is not None and says(last.right, known)
    if landmarks.piece_like(last.left) or landmarks.piece_like(last.right):
        return True
    return bool(verdict.broken_step) or not landmarks.part.diagnose(verdict).mistake


def _is_in_the_problems_letters(line: StudentLine) -> bool:
    """`1-p^G-(1-p)^G`, where a number is asked for."""
    whole = [m.expr for m in line.maths if m.end - m.start >= len(line.text.rstrip("?.! "))]
    letters = line.landmarks.part.kind.letters.keys()
    return any(expr and not free_names(expr) <= letters for expr in whole)
