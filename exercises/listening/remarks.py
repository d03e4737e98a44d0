"""Lines that speak of an answer and give none: of its mark, of a slip in it, of how to type it.

They follow an answer, and the classifier knows only first lines. So they go by their wording.
"""

import re
from enum import Enum, auto

from exercises.listening.acts import TALK_CUES, Answer, Utterance
from exercises.listening.features import StudentLine
from exercises.listening.plain_maths import is_plainly_maths
from grader.text.patterns import regex


class Remark(Enum):
    ON_THE_MARK = auto()
    """`why did I get 0?`, `왜 틀렸어요?`"""
    ON_TYPING = auto()
    """`how do I type a matrix?`, `괄호 써야 돼요?`"""
    ON_A_SLIP = auto()
    """`oh, I forgot to subtract from 1`, `부호를 반대로 썼네요`"""


_SCORE = r"(?:[\d./]+|zero|half|nothing)"
_POINTS = r"(?:points?|marks?|credit)"
_WHY = r"\b(?:why|how come)\b.*"
_ON_THE_MARK = (
    rf"{_WHY}\b(?:get|got|g[ai]ve me|only|score) (?:only |an? )?{_SCORE}(?: (?:for|on) .*|\W*$)",
    rf"{_WHY}(?:{_SCORE}|\b(?:no|full|any|lo(?:se|st)(?: \w+)?)) {_POINTS}|\bwhy (?:0|zero)\W*$",
    rf"{_WHY}(?:\bmarked|\baccepted|(?<!all )(?<!being )\b(?:wrong|incorrect)\W*$)",
    r"\bwh(?:at|ere)(?:'?s| is| was| went| did i (?:do|get|go)) (?:wrong|(?:my|the) mistake)",
    rf"\b(?:partial|half) {_POINTS}|\b(?:is|was)n't (?:mine|my answer)",
    r"(?:왜|어째서).*(?:[\d영빵] ?점|반만|틀[렸려]|틀린 ?[거건것]|오답 ?처리|깎|점수)",
    r"[\d영빵] ?점.*(?:왜|이유)|(?:뭐|어디|무엇)[가이서]? ?(?:틀[렸린]|잘못)|틀린 ?이유",
    r"감점|부분 ?점수|몇 ?점(?:이에|인가|받)|반만 ?[받주줘준]",
)
_ON_TYPING = (
    r"\bhow (?:do|should|can|to)(?: i| you)? (?:type|enter|input|format)\b|\bwhat format",
    r"\b(?:do|should) i (?:use|need|put) (?:[(\[{]|(?:\w+ )?(?:brackets|braces|commas))",
    r"\bdoes (?:the )?order matter|순서.{0,2}상관",
    r"어떻게 ?(?:입력|쳐|치[나면])|입력.{0,3}어떻게|(?:괄호|쉼표).{0,4}(?:써야|쳐야).*\?",
)
_I = r"\bi (?:just |only |must have |accidentally )*"
_SLIP_THEN_WHAT = (
    r"\bforg[eo]t (?:to|the (?:\d|[a-z]\b|sign|minus|negative|other|second|constant|bracket))",
    # To have missed a class is to have never learned it.
    rf"{_I}(?:missed|forgot about)(?! .*(?:class|course|lecture|lesson|math|week|day))",
    rf"{_I}(?:left (?:out|off)|dropped (?:the|a)\b|mis(?:read|copied|calculated))",
    rf"{_I}(?:swapped|switched|flipped(?! .*coin)|mixed(?: \w+)? up)",
    rf"{_I}(?:should(?:n't)?(?: have|'ve)|didn'?t (?:subtract|add|divide|multiply|square|factor))",
    rf"{_I}(?:used|added|subtracted|multiplied|divided|wrote|took) [^,]*\binstead of",
    rf"{_I}(?:got|had|wrote) [^,]*\b(?:backwards|way a?round)|\bi only (?:wrote|did|used|found)",
)
_WHAT_THEN_SLIP = (
    r"깜[빡박]|빼먹|빠[뜨트][렸린]|실수했|실수로 .*[했썼]어",
    r"는 ?(?:걸|것을?|거를?) ?(?:까먹|잊|놓쳤)",
    r"(?:반대로|거꾸로|바꿔서?|잘못) ?(?:[썼했봤뺐]|적었|넣었|읽었|계산)",
    r"안 ?(?:[뺐썼]|나눴|더했|곱했|넣었)|만 ?[했썼]",
    r"(?:제곱|\^\d|약분|통분|인수분해|전개|반올림|대입|[더곱]하기|빼기|나누기)[을를도]? ?안 ?했",
    r"야 ?[하했되]는데 .*[했뺐눴썼]|[어였했뺐]야 ?했",
)
_CLAUSE = r"(?:(?! so | it'?s )[^,.;:?]|\.\d)*"
_WORDINGS = {
    remark: regex("|".join(patterns), re.IGNORECASE)
    for remark, patterns in {
        Remark.ON_THE_MARK: _ON_THE_MARK,
        Remark.ON_TYPING: _ON_TYPING,
        Remark.ON_A_SLIP: (
            f"(?:{'|'.join(_SLIP_THEN_WHAT)}){_CLAUSE}",
            f"{_CLAUSE}(?:{'|'.join(_WHAT_THEN_SLIP)})",
        ),
    }.items()
}
_LONGEST = 200


def remark_in(line: StudentLine, utterance: Utterance, last_answer: str | None) -> Remark | None:
    """None where it goes on to a new answer: `I forgot the 1 minus, so 0.815`."""
    if len(line.text) > _LONGEST or is_plainly_maths(line.typed):
        return None
    if line.landmarks.part.kind.is_marked_by_a_person and isinstance(utterance, Answer):
        return None
    for remark, wording in _WORDINGS.items():
        is_possible = last_answer is not None or remark is not Remark.ON_A_SLIP
        if is_possible and (said := wording.search(line.text)):
            may_answer = type(utterance) not in TALK_CUES
            return None if may_answer and _answers_beside(said, line, last_answer) else remark
    return None


def _answers_beside(said: re.Match[str], line: StudentLine, last_answer: str | None) -> bool:
    """To quote the last answer is not to give it again."""
    part = line.landmarks.part
    beside = (m for m in line.mentions if not said.start() <= m.start < said.end())
    return any(part.judge(m.typed).reading != part.judge(last_answer or "").reading for m in beside)
