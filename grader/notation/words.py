"""The words around an answer, in English and Korean.

Only listed words are dropped. Whatever else is left reaches the grammar and is refused there,
so a negation, a range or a second answer can never pass for a plain value.
"""

import re

from grader.notation.tokens import DECIMAL, Vocabulary
from grader.text.patterns import Rewrites, regex


def _any_of(*groups: str) -> str:
    phrases = [phrase.strip() for group in groups for phrase in group.split(",")]
    return "|".join(sorted(phrases, key=len, reverse=True))


_NO_ANSWER = regex(
    r"[\s?.!~ㅠㅜ]*(?:"
    r"(?:sorry,? )?(?:i )?(?:really )?"
    r"(?:(?:do(?:n'?t| not) know|dunno|idk|(?:have )?no (?:idea|clue))"
    r"(?: how(?: to (?:do|solve|start)(?: this| it)?)?| what to do)?|(?:had )?no time"
    r"|(?:'?m |am |i'?m )?(?:not sure|stuck)|give up|pass|skip|no answer|n/a)(?:,? sorry)?"
    r"|(?:(?:잘|정말|진짜|전혀|하나도|아직|답을|저는) ?)*"
    r"(?:모르겠[가-힣]{0,4}|모름|ㅁㄹ|몰라요?|모릅니다|글쎄요?|패스|포기|무응답)|-+"
    r")?[\s?.!~ㅠㅜ]*",
    re.IGNORECASE,
)

NEGATION = regex(
    r"\b(?:not|no|never|neither|nor|cannot|isnt|wrong|except|anything but)\b|n't\b|≠|!="
    r"|아니|아닌|아님|아닙|아냐|않|말고|오답|틀린 답|(?:^| )(?:안|못) ",
    re.IGNORECASE,
)
_ALTERNATIVE = regex(
    r"\b(?:or(?! more| so)|either|between|to(?= [-.\d]+\b(?! ?[sd])))\b"
    r"|또는|혹은|아니면|이나|거나|사이|부터",
    re.IGNORECASE,
)
_BOUND = regex(r"\b(?:than|most|below|above|under)\b|이하|미만|초과|최대|보다|[<>≤]", re.IGNORECASE)
_ARITHMETIC = regex(
    r"\b(?:minus|negative|half|twice|double|square|root|inverse|reciprocal|opposite)\b"
    r"|마이너스|음수|절반|제곱|역수|루트",
    re.IGNORECASE,
)
_SOMETHING_ELSE = regex(
    r"\b(?:complement\w*|rest|remainder|other|another|friend|classmate|neighbou?r|book|textbook"
    r"|his|her|their|old|previous|earlier|step|if|unless|suppose|mistake|error|incorrect|false)\b"
    r"|여사건|반대|나머지|다른|친구|짝꿍|교재|교과서|이전|아까|중간|만약|실수",
    re.IGNORECASE,
)
_AT_LEAST = regex(
    r"\b(?:at least|or more|minimum of)\b|≥|>=|\d ?(?:≤|<=)|이상|적어도|최소한?(?= ?\d)",
    re.IGNORECASE,
)

_ENGLISH_LEADS = _any_of(
    "about, approximately, approx, around, roughly, nearly, almost, exactly, just, only",
    "at least, minimum of, minimum, i think, i guess, i got, i get, we get, we need, you need",
    "it's, its, it is, it would be, that's, that is, that, maybe, probably, perhaps, so, then",
    "therefore, thus, hence, um, hmm, oh, ok, okay, well, answer, ans, result, equals, a",
)
_KOREAN_LEADS = _any_of(
    "약, 대략, 대충, 거의, 정확히, 최소, 최소한, 최소값, 최솟값, 적어도, 아마, 아마도",
    "음, 아, 그럼, 그러면, 따라서, 그래서, 그러므로, 그러니까, 즉, 답, 정답, 확률, 총, 샘플",
)
_PART_LABEL = r"(?:(?:q|문제 ?)?\d{0,2} ?\(?[a-d가나다라]\)|\d{0,2}[a-d가나다라]\.(?= ))"
_LEAD = regex(
    rf"""(?i)(?:['"`*=≈~≥→:]|>=|{_PART_LABEL}"""
    rf"|(?P<word>{_ENGLISH_LEADS})\b(?:,|\.\.\.|\.(?= ))?(?! ?[-+*/^(](?![\d.]))"
    r"|(?P<label>[a-z][a-z' ]*? (?:is|are|equals|should be|must be|would be)\b"
    r"|(?:[^\W\d_]+ ){0,5}?[^\W\d_]+[은는](?![가-힣])"
    r"|(?:답|값|확률)[이)]|[a-z][이가](?= )"
    r"|\d{0,2}[^\W\d][\w .-]{0,40}(?:\(\D+\))? ?:)"
    rf"|(?:{_KOREAN_LEADS})(?![가-힣])[,.]*) *"
)

_COUNTERS = _any_of(
    "개, 명, 번, 회, 가지, 배, 비트, 원, 점, 쌍", "문제, 문항, 개의 샘플, 샘플, 롤아웃, 그룹, 묶음"
)
_KOREAN_TAILS = _any_of(
    _COUNTERS,
    "의 확률, 일 때, 정도, 쯤, 가량, 남짓, 이상",
    "[이가]? ?필요(?:해요|합니다|하다)?, 이?면 돼요, 이?면 됩니다",
    "입니다, 이에요, 이예요, 예요, 에요, 이?요, 이?다, 이?죠, 이?네요, 이?야, 임, 이?군요",
    "인가요, 일까요, 이?겠죠, 이?겠네요, 맞나요, 맞죠, 이?라고 생각해요, 이?라고 생각합니다",
    "(?:[인일] ?[것거] )?같(?:아요|습니다|은데요), 인 ?듯, 일 거예요, 일 것입니다",
    "[이가]? ?(?:돼요|됩니다|된다|나와요|나옵니다|나왔어요|나오네요)",
)
_ENGLISH_TAILS = _any_of(
    "samples?, rollouts?, answers?, responses?, problems?, questions?, students?, groups?",
    "draws?, tries, trials?, attempts?, times, ways, bits?, nats?, or more, or so, and a bit",
    "approximately, approx, roughly, exactly, at least, minimum, i think, i guess, maybe, right",
    "(?:are |is )?needed, chance, probability",
)
_PRECISION = (
    r"(?:rounded(?: up| down)?|approx\.?|(?:to )?\d+ ?(?:s\.? ?f\.?|d\.? ?p\.?|sig\.? figs?\.?"
    r"|significant (?:figures|digits)|decimal places)|반?올림|버림|유효 ?숫자 ?\d+ ?자리)"
)
_TAIL = regex(
    rf"""(?i)(?:[.,?~'"`ㅎㅋㅠㅜ]|\*\*|\^\^|(?<=[가-힣])!+|\({_PRECISION}\)|(?<= ){_PRECISION}"""
    rf"|{_KOREAN_TAILS}|(?<![a-z])(?P<word>{_ENGLISH_TAILS})!?)$"
)
_TAIL_REACH = 40

_ENGLISH_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    " fifteen sixteen seventeen eighteen nineteen"
).split()
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_KOREAN_UNITS = "하나|한 둘|두 셋|세 넷|네 다섯 여섯 일곱 여덟 아홉".split()
_KOREAN_TENS = "열 스물|스무 서른 마흔 쉰 예순 일흔 여든 아흔".split()
NUMERALS = {
    word: step * place
    for first, step, words in (
        (0, 1, _ENGLISH_NUMBERS),
        (2, 10, _ENGLISH_TENS),
        (1, 1, _KOREAN_UNITS),
        (1, 10, _KOREAN_TENS),
    )
    for place, spellings in enumerate(words, first)
    for word in spellings.split("|")
}
_NUMERAL = regex(
    "(?:({tens})[- ]?)?({all})".format(
        tens="|".join(word for word, value in NUMERALS.items() if value % 10 == 0 and value),
        all="|".join(NUMERALS),
    )
)

_SPOKEN = (
    ("# ?[과와] ?# ?분의 ?#", r"(\1+\3/\2)"),
    ("# ?분의 ?#", r"(\2/\1)"),
    (" ?의 ?# ?(?:제곱|승)", r"^\1"),
    (" ?의? ?세제곱| cubed", "^3"),
    (" ?의? ?제곱(?!근)| squared", "^2"),
    (" ?(?:퍼센트|프로|per ?cent)", "%"),
    ("루트", " sqrt "),
    ("파이", " pi "),
    (r"(?<=\d) ?도(?=\))", "°"),
    (r"마이너스|빼기|\b(?:minus|negative)\b", "-"),
    (r"플러스|더하기|\bplus\b", "+"),
    (r"곱하기|\btimes\b(?= *[\d(.])", "*"),
    (r"나누기|\b(?:divided by|out of)\b|(?<=\d) over (?=\d)", "/"),
    (r"\bto the power(?: of)?\b", "^"),
)
_with_signs_for_spoken = Rewrites(
    ((pattern.replace("#", rf"(?<!\d)({DECIMAL})"), meaning) for pattern, meaning in _SPOKEN),
    re.IGNORECASE,
    only_with=r"[^\W\d]",
)


_LABEL = regex(
    r"(?:\\(?:bar|overline) ?)?\{? ?(\\?[^\W\d][\w ']*+(?:-(?:value|score|stat\w*|값))?)"
    r"\}?(?:_?\{[^{}]+\}|[+-]|\^?\*)?"
    r" ?(?:[(\[].*[)\]])?"
    r"|(?:\\sigma ?|s)\^\{?2\}?|d[a-z]? ?/ ?d[a-z]|\\frac\{d[a-z]?\}\{d[a-z]\}"
)


def is_no_answer(text: str) -> bool:
    return _NO_ANSWER.fullmatch(text) is not None


def objection(text: str) -> str | None:
    """Why these words do not state one value, if that can be told."""
    reasons = {
        "two-answers-in-words": _ALTERNATIVE,
        "negation": NEGATION,
        "bound": _BOUND,
        "other-quantity": _SOMETHING_ELSE,
    }
    return next((reason for reason, words in reasons.items() if words.search(text)), None)


def is_lower_bound(text: str) -> bool:
    """`at least 22` answers "how many are needed?", and no question about a chance."""
    return _AT_LEAST.search(text) is not None


def is_label(text: str) -> bool:
    """Whether the text only names what follows: `G`, `답`, `P(signal)`."""
    label = _LABEL.fullmatch(text)
    return label is not None and not (
        objection(label[1] or "")
        or _ARITHMETIC.search(label[1] or "")
        or _SOMETHING_ELSE.search(text)
    )


def without_words(text: str, vocabulary: Vocabulary) -> str:
    def is_spare(match: re.Match[str]) -> bool:
        word, label = match["word"], match.groupdict().get("label")
        if word:
            return not set(word) <= vocabulary.names.keys()
        return not label or not (objection(label) or _ARITHMETIC.search(label))

    text = typed = text.strip()
    while (lead := _LEAD.match(text)) and text[lead.end() :] and is_spare(lead):
        text = text[lead.end() :]
    while (tail := _TAIL.search(text, max(len(text) - _TAIL_REACH, 1))) and is_spare(tail):
        text = text[: tail.start()].rstrip()
    # With no counter after it, 네 is "yes" and not "four".
    if (numeral := _NUMERAL.fullmatch(text.lower())) and (text != "네" or "네 " in typed):
        return str(sum(NUMERALS[word] for word in numeral.groups() if word))
    return _with_signs_for_spoken(text)
