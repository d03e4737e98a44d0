r"""Makes strict LaTeX of what authors mix into it, such as `\mu <= sqrt(2)*x^10`.

LaTeX would also drop some things without a word: all after a `%`, a `~`, and a lone `\\`.
"""

import re

from exercises.document.maths.signs import LETTERS, TENS, with_marked_scripts
from grader.maths.functions import SPELLINGS
from grader.text.patterns import regex

_BRACKETED = r"\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)"
_LEFT_ALONE = regex(r"(\\(?:text[a-z]*|operatorname\*?|math[a-z]+|begin|end|color) *\{[^{}]*\})")
_WORD = regex(r"\\[a-zA-Z]+|\\.|[a-zA-Z]{2,}")
_REWRITES = {
    r"\s+": " ",
    r"\*\*": "^",
    rf"{TENS}(-?\d+)": r"\\times10^{\1}",
    rf"(?:(?<![\\a-zA-Z])sqrt|√){_BRACKETED}": r"\\sqrt{\1}",
    r"√ ?([\d.]+|)": r"\\sqrt{\1}",
    r"\\sqrt\{\}(?=\w)": r"\\sqrt ",
    rf"([\^_]){_BRACKETED}": r"\1{\2}",
    r"\^(-?\d+(?:\.\d+)?|-[a-zA-Z])": r"^{\1}",
    r"_(\d+)": r"_{\1}",
    r"(?<![\^_{])\*": "×",
    r"\\colon\b": ":",
    r"<=": "≤",
    r">=": "≥",
    r" !=": " ≠",
    r"->": "→",
    r"\+/-": "±",
    r"\.\.\.": r"\\ldots ",
    r"(?<!\\) :(?!=)": r"\\,:",
    r"(?<!\\): ": r":\\ ",
    r" ~ ": r" \\sim ",
    r"(?<=\d),(?=\d{3}(?!\d))": "{,}",
    r"(?<=\d) (?=\d)": r"\\ ",
    r"((?:(?<!\\) )?[가-힣](?:[가-힣 ]*))": r"\\text{\1}",
}
# Nothing can refer to an equation's number.
_NUMBERED = regex(r"\\(begin|end)\{(align|eqnarray|split|gather|equation)\*?\}")
_ENVIRONMENT = regex(r"\\begin\b.*\\end\b", re.DOTALL)


def strict_latex(source: str) -> str:
    runs = _LEFT_ALONE.split(_NUMBERED.sub(_unnumbered, source).replace("\\mbox", "\\text"))
    text = "".join(run if place % 2 else _rewritten(run) for place, run in enumerate(runs))
    text = re.sub(r"(?<!\\)[%#]", r"\\\g<0>", text)
    if "\\\\" not in _ENVIRONMENT.sub("", text):
        return text
    lines = "aligned" if "&" in text else "gathered"
    return rf"\begin{{{lines}}}{text}\end{{{lines}}}"


def _unnumbered(found: re.Match[str]) -> str:
    return rf"\{found[1]}{{{'gathered' if found[2] in {'gather', 'equation'} else 'aligned'}}}"


def _rewritten(run: str) -> str:
    run = with_marked_scripts(run)
    for pattern, replacement in _REWRITES.items():
        run = re.sub(pattern, replacement, run)
    return "".join(
        part if place % 2 else _WORD.sub(_named, part)
        for place, part in enumerate(_LEFT_ALONE.split(run))
    )


def _named(word: re.Match[str]) -> str:
    """`sigma` and `sin` need no backslash."""
    if word[0] in LETTERS:
        return LETTERS[word[0]]
    return rf"\operatorname{{{word[0]}}}" if word[0] in SPELLINGS else word[0]
