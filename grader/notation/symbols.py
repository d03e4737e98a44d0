"""Folds Unicode and LaTeX's decoration into the few symbols that the grammar knows.

NFKC alone would turn 0.9¹⁶ into 0.916 and ① into 1, so each kind of character is folded by what
Unicode says that it is.
"""

import re
import unicodedata
from functools import lru_cache

from grader.maths.printing import GREEK
from grader.text.patterns import regex

_SAME_MEANING = {
    "-": "−–—‐‑‒―ー﹣➖",
    "*": "×·⋅∙•∗✕✖⨯ㆍ・＊",
    "/": "÷⁄∕➗",
    "^": "ˆ˄",
    "≈": "≒≃≅≓≐",
    "~": "∼〜～",
    "≥": "≧⩾",
    "≤": "≦⩽",
    "→": "⇒⟹⟶➔➡∴",
    "|": "∣│",
    "'": "‘’′`",
    '"': "“”",
    ".": "。",
    "\n": "⏎\r\v\f\x85\u2028\u2029",
    "\\sqrt ": "√",
    "\\cbrt ": "∛",
    "\\sqrt[4]": "∜",
    **{f"\\{name} ": letter for name, letter in GREEK.items()},
    "\\mu ": "μµ",
    "\\Delta ": "Δ∆",
    "\\Omega ": "Ω\u2126",
    "\\sum ": "Σ∑",
    "\\prod ": "∏",
}
_FOLDED = {symbol: meaning for meaning, symbols in _SAME_MEANING.items() for symbol in symbols}
_HAT = "\u0302"
_UP, _DOWN, _END, _FRACTION = "\ue000", "\ue001", "\ue002", "\ue003"

_COMMANDS = {
    "": "left right big Big bigl bigr Bigl Bigr bigg Bigg biggl biggr displaystyle limits hat",
    " ": "quad qquad",
    "*": "times cdot ast",
    "/": "div",
    "≈": "approx simeq sim fallingdotseq doteq",
    "≥": "ge geq geqslant",
    "≤": "le leq leqslant",
    "≠": "ne neq",
    "±": "pm",
    "→": "to rightarrow Rightarrow implies therefore",
    "...": "dots ldots cdots",
    "|": "vert lvert rvert mid",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "\\frac": "dfrac tfrac cfrac",
}
_LATEX = {f"\\{name}": meaning for meaning, names in _COMMANDS.items() for name in names.split()}
_LATEX |= {"\\%": "%", "\\{": "(", "\\}": ")", "\\\\": "\n", "{,}": ","}
_LATEX |= dict.fromkeys(("\\(", "\\)", "\\[", "\\]", "$", "\\$", "&", "{}", "\\!"), "")
_LATEX |= dict.fromkeys(("\\,", "\\;", "\\:", "\\ "), " ")
_COMMAND = regex(r"\\[a-zA-Z]+|\\.|\{,?\}|[$&]")
_WRAPPER = regex(r"\\(?:boxed|fbox|mbox|text(?:bf|it|rm)?|math(?:rm|bf|it|sf|bb)|operatorname) *\{")
_ENVIRONMENT = regex(r"\\(?:begin|end)\{(?:aligned|align|equation|split|gather)\*?\}")
_RECURRING = regex(r"(?<![\d.])(\d*+)\.(\d*+)\\overline\{(\d++)\}")
_BUILT_FRACTION = regex("(?<![\\w)])([⁰¹²³⁴-⁹]++)[⁄/]([₀-₉]++)")
_DEGREES = regex(r"\^(?:\\circ|\{\\circ\})")

# A plain space may part two answers, so it joins digits only where it plainly groups thousands.
_NARROW_GAP = regex(r"(?<=\d)(?:[\u2009\u202f\xa0_]|\\,)(?=\d{3}(?!\d))")
_SPACED_THOUSANDS = regex(r"(?<![\d.])[1-9]\d{0,2}(?:(?: \d{3}){2,}| 0\d\d)(?![\d/])")
_SCRIPT = regex(f"(?:{_UP}.{_END}\\.?)*{_UP}.{_END}|(?:{_DOWN}.{_END})+")
_VULGAR = regex(f"((?<![\\d.^])\\d+ ?)?{_FRACTION}(.*?){_END}")
_ALREADY_PLAIN = regex(r"[a-zA-Z0-9()*/^+\-.,%=]*(?: (?!\d{3})[a-zA-Z0-9()*/^+\-.,%=]+)*")


def fold(text: str) -> str:
    if _ALREADY_PLAIN.fullmatch(text):
        return text
    text = _NARROW_GAP.sub("", text)
    if not text.isascii():
        text = _BUILT_FRACTION.sub(lambda m: unicodedata.normalize("NFKC", f"({m[0]})"), text)
        text = re.sub(r"(?<![\w.^])0·(?=\d)", "0.", text)
        text = "".join(map(_fold_character, unicodedata.normalize("NFC", text)))
        text = _VULGAR.sub(_fraction, _SCRIPT.sub(_script, text))
    text = _RECURRING.sub(_recurring, _ENVIRONMENT.sub("", text))
    text = _DEGREES.sub("°", _unwrapped(text)).replace("\t", " ").replace("\r", "\n")
    text = _COMMAND.sub(lambda command: _LATEX.get(command[0], command[0]), text)
    text = _SPACED_THOUSANDS.sub(lambda number: number[0].replace(" ", ""), text)
    return re.sub(" {2,}", " ", text).strip()


@lru_cache(maxsize=1024)
def _fold_character(character: str) -> str:
    if character in _FOLDED or character.isascii():
        return _FOLDED.get(character, character)
    category = unicodedata.category(character)
    if category in {"Cf", "Co"} or character in {_HAT, "\ufe0f", "\u3164"}:
        return ""
    if category == "Nd":
        return str(unicodedata.digit(character))
    kind = unicodedata.decomposition(character).partition(" ")[0]
    simple = "".join(_FOLDED.get(part, part) for part in unicodedata.normalize("NFKC", character))
    if kind in {"<wide>", "<font>", "<small>", "<noBreak>"} or category == "Zs" or character == "…":
        return simple
    if character == "º":
        return "°"
    marks = {"<super>": _UP, "<sub>": _DOWN, "<fraction>": _FRACTION}
    return marks[kind] + simple + _END if kind in marks else character


def _script(run: re.Match[str]) -> str:
    inside = re.sub(f"[{_UP}{_DOWN}{_END}]", "", run[0])
    return f"{'^' if run[0][0] == _UP else '_'}{{{inside}}}"


def _fraction(match: re.Match[str]) -> str:
    return f"({match[1].strip()} {match[2]})" if match[1] else f"({match[2]})"


def _recurring(match: re.Match[str]) -> str:
    units, decimals, period = match.groups()
    return f"({units or 0}.{decimals or 0}+{period}/{'9' * len(period)}{'0' * len(decimals)})"


def _unwrapped(text: str) -> str:
    r"""Drop `\boxed{…}`, `\text{…}` and the like, and keep what they hold."""
    while wrapper := _WRAPPER.search(text):
        depth = 1
        for end in range(wrapper.end(), len(text)):
            depth += (text[end] == "{") - (text[end] == "}")
            if not depth:
                break
        else:
            return text
        inside, before = text[wrapper.end() : end], text[: wrapper.start()]
        is_operand = re.search(r"[-+]", inside) and re.search(r"[-\d*/^)] *$", before)
        text = f"{before} {f'({inside})' if is_operand else inside} {text[end + 1 :]}"
    return text
