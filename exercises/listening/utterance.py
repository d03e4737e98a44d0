"""From a line of text to what it does. When in doubt it is `Unsure`: a guess is never marked."""

from exercises.listening.acts import (
    TALK_CUES,
    Answer,
    Chat,
    Lost,
    Step,
    TermQuestion,
    Unsure,
    Utterance,
)
from exercises.listening.claims import claims_in
from exercises.listening.classifier import Intent, Odds, Weights, trained_weights, weigh
from exercises.listening.features import Standing, StudentLine
from exercises.listening.landmarks import Landmarks, says
from exercises.listening.members import reconsidered
from exercises.listening.mentions import Mention
from exercises.listening.plain_maths import is_plainly_maths
from exercises.listening.replies import names_every_option, speaks_of_several
from exercises.listening.wholes import stands_alone
from exercises.posed import PosedPart
from grader import Status, Verdict
from grader.kinds.choice import ChoiceKind, ChoicesKind
from grader.maths.calculator import Calculator
from grader.maths.limits import MAX_LENGTH
from grader.maths.steps import follows
from grader.maths.tree import Name, free_names

_SURE = 0.8
_LIKELY = 0.3
_FEW_WORDS = 6
_LOST = (Intent.WHY, Intent.SIMPLER, Intent.NEVER_LEARNED, Intent.STUCK)


def utterance_of(line: StudentLine, weights: Weights | None = None) -> Utterance:
    utterance = _at_first_sight(line, weights or trained_weights())
    return reconsidered(line, utterance) if line.landmarks.part.kind.has_members else utterance


def _at_first_sight(line: StudentLine, weights: Weights) -> Utterance:
    text, kind = line.typed, line.landmarks.part.kind
    verdict = line.landmarks.part.judge(text)
    if verdict.status is Status.BLANK:
        return Lost(Intent.STUCK)
    if is_plainly_maths(text) or len(text) > MAX_LENGTH:
        return Step() if _is_a_step(line, verdict) else Answer(text)
    if speaks_of_several(text) and not _is_read_as_meant(verdict):
        places = names_every_option(text, kind) if isinstance(kind, ChoiceKind) else []
        return Answer(", ".join(map(str, places)), True) if places else Unsure(is_vague=True)
    odds = weigh(line, weights)
    if verdict.status is Status.UNMARKED:
        return _beside_a_written_answer(line, odds) or Answer(text)
    if verdict.status is not Status.UNREADABLE and (
        odds.intents[Intent.ANSWER] > _LIKELY or not (line.mentions and verdict.answer)
    ):
        return Answer(text)
    return _by_the_odds(line, odds)


def _is_read_as_meant(verdict: Verdict) -> bool:
    """An option may be called `Both`, and a set may be `none`. But `둘 다` is not the number 2."""
    is_a_wrong_number = verdict.status is Status.INCORRECT and verdict.value is not None
    return verdict.status is not Status.UNREADABLE and not is_a_wrong_number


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
    is_cued = any(cues.intersection(line.cues) for cues in TALK_CUES.values())
    is_a_remark = is_cued and len(line.typed.split()) <= _FEW_WORDS
    utterance = _by_the_odds(line, odds)
    is_talk = type(utterance) in TALK_CUES and (is_a_remark or line.typed.rstrip().endswith("?"))
    return utterance if is_talk else None


def _by_the_odds(line: StudentLine, odds: Odds) -> Utterance:
    mention = odds.likeliest if odds.likeliest and stands_alone(line, odds.likeliest) else None
    is_sure = odds.commitment >= _SURE and not _may_be_part_of_a_choice(line)
    if mention and is_sure and not _is_outdone_later(line, mention):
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


def _may_be_part_of_a_choice(line: StudentLine) -> bool:
    """`1 for sure, and 3 looks fine too`, where several options are wanted."""
    return isinstance(line.landmarks.part.kind, ChoicesKind) and len({*line.meanings}) > 1


def _is_outdone_later(line: StudentLine, mention: Mention) -> bool:
    """In `2 are dull, so 14/16`, nobody is charged for the 2 while the line ends on the answer."""
    judge, last = line.landmarks.part.judge, line.mentions[-1]
    statuses = judge(mention.typed).status, judge(last.typed).status
    return statuses == (Status.INCORRECT, Status.CORRECT)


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
