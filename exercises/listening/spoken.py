"""Numbers and arithmetic that are said in words, inside a sentence."""

import re
from collections.abc import Iterator

from grader.notation.tokens import DECIMAL
from grader.notation.words import NUMERALS
from grader.text.patterns import Rewrites, regex

_LETTER = r"(?<![a-z'])[b-hj-z](?![a-z'])"
_BASE = rf"(?:(?<=[\d)])|(?<={_LETTER}))"
_OPERAND = rf"(?=[\d(.]|{_LETTER}(?! ?=))"
_EXPONENT = rf"(-?\d*{_LETTER}|-?{DECIMAL}|\([^()]+\))"
_TO_THE = rf"(?:{_BASE}(?: raised)? to the power(?: of)?|(?<={_LETTER})(?: raised)? to the) "
_ORDINAL_END = r"(?:st|nd|rd|th)?(?![a-z\d]|\.\d)(?: power)?"
_TERM = r"[\da-zA-Z.^()/*+%-]+"
_TAKEN_FROM = regex(
    rf"(?<![\w.^)/*+-])({DECIMAL})에서 "
    rf"({_TERM}(?:(?:이?랑|[와과]|하고) {_TERM})*)[을를]? ?(?:빼|뺀)"
)
_OPERATORS = [
    (pattern.replace("#", f"({DECIMAL})"), meaning)
    for pattern, meaning in (
        ("# ?분의 ?#", r"\2/\1"),
        (r"(?<=\d) ?(?:퍼센트|프로|퍼|per ?cent|pct\b)", "%"),
        (rf"{_BASE}의? ?# ?(?:제곱|승)", r"^\1"),
        # The whole power is raised again: `p의 G제곱의 세제곱`, `p to the G, cubed`.
        (rf"({_LETTER})의 ?{_EXPONENT} ?(?:제곱|승)(?=[의을] ?[세네]? ?제곱)", r"(\1^(\2))"),
        (rf"({_LETTER}) to the (?:power )?{_EXPONENT},(?= squared| cubed)", r"(\1^(\2))"),
        (rf"{_BASE}의 ?{_EXPONENT} ?(?:제곱|승)", r"^(\1)"),
        # It may be either p^3 * G or p^(3G), and the judge asks which.
        (rf"{_TO_THE}(\d+) times ({_LETTER})", r"^\1\2"),
        (rf"{_BASE}(?: raised)? to the (?:power (?:of )?)?#{_ORDINAL_END}", r"^\1"),
        (rf"{_TO_THE}{_EXPONENT}(?: power)?", r"^(\1)"),
        (rf"{_BASE}(?: squared\b|의? ?제곱(?=[은이하해 ]|$))", "^2"),
        (rf"{_BASE}(?: cubed\b|[의을를]? ?세 ?제곱)", "^3"),
        (rf"{_BASE}[의을를]? ?네 ?제곱", "^4"),
        (rf"{_BASE} ?(?:minus|빼기|마이너스) ?{_OPERAND}", " - "),
        (r"(?:\bminus|\bnegative|마이너스) ?(?=[\d.])", "-"),
        (rf"{_BASE} ?(?:plus|더하기) ?{_OPERAND}", " + "),
        (rf"{_BASE} ?(?:times|곱하기|multiplied by) ?(?:{_OPERAND}|(?=\[))", " * "),
        (rf"{_BASE} ?(?:divided by|나누기| over ) ?{_OPERAND}", " / "),
        (r"(?:\b(?:square )?root(?: of)?|루트) ?(?=[\d(])", "sqrt "),
        (rf"(?<={_LETTER})(?:[은는]| is| equals) (?=-?[\d./]*{_LETTER} ?[-+] ?\d)", " = "),
    )
]
_with_signs = Rewrites(_OPERATORS, re.IGNORECASE)
_SINO_DIGITS = "영일이삼사오육칠팔구"
_SHARES = dict(
    zip(
        "half third quarter fifth sixth seventh eighth ninth tenth".split(),
        range(2, 11),
        strict=True,
    )
) | {"sixteenth": 16}


def _any_of(words: Iterator[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


def _whole(is_latin: bool) -> str:
    words = [word for word in NUMERALS if word.isascii() == is_latin]
    tens = _any_of(word for word in words if NUMERALS[word] and NUMERALS[word] % 10 == 0)
    return f"(?:(?:{tens})[- ]?)?(?:{_any_of(iter(words))})"


_LATIN, _NATIVE = _whole(is_latin=True), _whole(is_latin=False)
_SINO = f"(?:[{_SINO_DIGITS[2:]}]?십[{_SINO_DIGITS[1:]}]?|[{_SINO_DIGITS}])"
_NUMBER = (
    rf"(?i)\b(?P<top>an?|{_LATIN})[- ](?P<share>{'|'.join(_SHARES)})s?\b"
    rf"|\b(?P<some>{_LATIN}|\d+)(?: times?)? (?:in|out of) (?P<all>{_LATIN}|\d+)\b(?![.^]\d)"
    rf"|(?:\b(?P<units>{_LATIN}) )?\bpoint(?P<decimals>(?: (?:{_LATIN}))+)\b(?P<pct> per ?cent)?"
    rf"|\b(?P<whole>{_LATIN})\b(?P<half> and a half)?(?P<percent> per ?cent)?"
    r"|(?P<bare_half>\bhalf\b|절반)"
    rf"|(?<![가-힣])(?:(?P<below>{_SINO}) ?분의 ?(?P<above>{_SINO})"
    rf"|(?P<sino_units>{_SINO}) ?점 ?"
    rf"(?P<sino_decimals>[{_SINO_DIGITS}]+?)(?=이[에요]|[^{_SINO_DIGITS}]|$)"
    rf"|(?P<native>{_NATIVE})(?= ?(?:개|명|문제|배|그룹|묶음|번(?!째))|이?요|$)"
    rf"|(?P<sino>[{_SINO_DIGITS[2:]}]십[{_SINO_DIGITS[1:]}]?))"
)
_MULTIPLIED = rf"({DECIMAL})[을를]? ?(\d+|{_NATIVE}) ?번 ?곱"


def with_operators(text: str) -> str:
    """`1 minus 0.9 to the 16th` is `1 - 0.9^16`."""
    if not re.search(rf"(?i)\d|{_LETTER}", text):
        return text
    text = _with_signs(text)
    text = re.sub(_MULTIPLIED, lambda said: f"{said[1]}^{_count(said[2])} 곱", text)
    return _TAKEN_FROM.sub(_as_a_difference, text)


def _as_a_difference(said: re.Match[str]) -> str:
    """`1에서 p랑 q 빼면` is `1 - p - q 하면`."""
    terms = re.findall(_TERM, said[2])
    bracketed = (f"({t})" if re.search(r"[+-]", re.sub(r"\(.*?\)", "", t)) else t for t in terms)
    return " - ".join((said[1], *bracketed)) + " 하"


def numbers_in_words(text: str) -> Iterator[tuple[int, int, str]]:
    """Where each stands, and its digits: `seven eighths` is `7/8`, and `스물두 개` is `22`."""
    for found in re.finditer(_NUMBER, text):
        yield *found.span(), _digits({k: v.lower() for k, v in found.groupdict().items() if v})


def _digits(said: dict[str, str]) -> str:
    if "bare_half" in said:
        return "1/2"
    if "share" in said:
        return f"{_count(said['top']) or 1}/{_SHARES[said['share']]}"
    if "some" in said or "below" in said:
        top, bottom = said.get("some") or said["above"], said.get("all") or said["below"]
        return f"{_count(top)}/{_count(bottom)}"
    if decimals := said.get("decimals", "").split() or [*said.get("sino_decimals", "")]:
        units = said.get("units") or said.get("sino_units", "")
        return f"{_count(units)}.{''.join(str(_count(d)) for d in decimals)}" + "%" * (
            "pct" in said
        )
    whole = _count(said.get("whole") or said.get("native") or said["sino"])
    return str(whole) + ".5" * ("half" in said) + "%" * ("percent" in said)


def _count(words: str) -> int:
    if words.isdecimal():
        return int(words)
    if re.fullmatch(_SINO, words):
        tens, has_ten, units = words.rpartition("십")
        return 10 * (_SINO_DIGITS.index(tens or "일") if has_ten else 0) + _SINO_DIGITS.index(units)
    return sum(NUMERALS[word] for word in re.findall(_any_of(iter(NUMERALS)), words))
