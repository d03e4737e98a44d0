"""Korean particles that fit whatever a template puts before them."""

import re

from grader.text.patterns import regex

# As a template writes them -> (after a final consonant, after a vowel).
_PARTICLES = {
    "은(는)": ("은", "는"),
    "이(가)": ("이", "가"),
    "을(를)": ("을", "를"),
    "과(와)": ("과", "와"),
    "으로(로)": ("으로", "로"),
    "이에요(예요)": ("이에요", "예요"),
    "이었(였)": ("이었", "였"),
    "(이)": ("이", ""),
}
_PARTICLE = regex("|".join(map(re.escape, _PARTICLES)))

# How a last symbol is said. Tens, hundreds and thousands end in a consonant, as 영 does.
_SAID = dict(zip("0123456789lmnrLMNR!", "영일이삼사오육칠팔구엘엠엔알엘엠엔알얼", strict=True))
_SAID |= dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹⁾ᴳⁿᵏ", "곱")
_SILENT = " )]}”’\"'⌉⌋|"
_DENOMINATOR = regex(r"(?<=\d)/\d+$")
_NO_FINAL, _RIEUL = 0, 8


def fit_particles(text: str) -> str:
    """Resolve each pair such as `을(를)` by the sound before it."""

    def fit(pair: re.Match[str]) -> str:
        after_consonant, after_vowel = _PARTICLES[pair[0]]
        final = _final_consonant(text[: pair.start()])
        takes_vowel_form = final == _NO_FINAL or (final == _RIEUL and after_vowel == "로")
        return after_vowel if takes_vowel_form else after_consonant

    return _PARTICLE.sub(fit, text)


def _final_consonant(text: str) -> int:
    # A fraction is said denominator first: 7/8 is 팔분의 칠.
    last = _DENOMINATOR.sub("", text.rstrip(_SILENT))[-1:]
    syllable = _SAID.get(last, last)
    return (ord(syllable) - ord("가")) % 28 if "가" <= syllable <= "힣" else _NO_FINAL
