r"""Braces in maths: which are placeholders, which are LaTeX's, and how a value takes its place.

In `\frac{n}{2} + e^{-x} + \hat{p} + {p}`, with the parameters n and p, only `{n}` and the last
`{p}` are placeholders.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from exercises.document import say
from exercises.document.maths import Maths
from exercises.document.maths.signs import TENS
from exercises.document.placeholders import VALUE, filled, is_in_parameters
from grader import BadInput
from grader.judging.scope import Scope
from grader.maths.tree import free_names
from grader.text.patterns import regex

_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_INNERMOST = regex(r"\\.|\{([^{}\\]*\w[^{}\\]*)\}")
_TAKES_A_NAME = (
    r"\\(?:text[a-z]*|mbox|math[a-z]+|operatorname\*?|boldsymbol|bm|color|hspace|begin|end"
    r"|begin\{array\}|(?:wide)?(?:hat|tilde)|bar|d?dot|vec|check|(?:over|under)(?:line|rightarrow))"
)
_AWAITS_A_NAME = regex(rf"{_TAKES_A_NAME} *$")
_AWAITS_A_FORMULA = regex(
    r"(?:[\^_]|\\(?:sqrt(?:\[[^\]]*\])?|boxed|pmod|(?:over|under)brace|x(?:left|right)arrow)"
    rf"|\\(?:[cdt]?frac|[dt]?binom|(?:over|under)set|stackrel|textcolor) *(?:{_GROUP}|\w)?) *$"
)
_IN_WORDS = regex(r"\\text[a-z]*\{(?:[^{}]|\{[^{}]*\})*$")
_WORDS_OR_SPACE = regex(r"\\(?:text[a-z]*|begin)(?:\{[^{}]*\}|(?<=array\})\{\w*\})+|\\q?quad")
_OPENS_A_TERM = regex(
    r"(?:^|[=≈<>≤≥≠(\[{,;&]|\\\\|(?<![\w)}])\||\\(?:[lg]eq?|neq?|approx|sim|to|lt|gt))"
    r"(?:\s|\\[,; ])*$"
)
_CLOSES_A_TERM = regex(r"\s*(?:$|[-+=≈<>≤≥≠)\]},;&]|\\(?:\\|right|q?quad|[lg]eq?|neq?|text))")
_TAKES_A_SCRIPT = ("_", "^{")


def filled_maths(source: str, scope: Scope) -> Maths:
    try:
        # Such as the words between two prices, or a LaTeX command that TOML took for a tab.
        if source != source.strip() or not source.isprintable():
            raise BadInput(say("not-maths"))
        text, start = "", 0
        for slot, is_argument in slots_in(source, scope):
            value = _with_tens(filled(slot[1], scope))
            text += source[start : slot.start()]
            if not (is_argument or VALUE.fullmatch(value)) and scope.is_in_letters(slot[1]):
                text += _held_together(value, slot)
            else:
                text += f"{{{value}}}" if is_argument else _in_place(value, slot)
            start = slot.end()
        return Maths(text + source[start:])
    except BadInput as error:
        raise BadInput(say("bad-maths", maths=source, problem=error.message)) from None


def slots_in(source: str, scope: Scope) -> Iterator[tuple[re.Match[str], bool]]:
    """Each placeholder, and whether its braces also hold an argument together."""
    for group, is_argument in _groups(source):
        may_be_latex = is_argument or source.startswith(_TAKES_A_SCRIPT, group.end())
        if not may_be_latex or is_in_parameters(group[1], scope):
            yield group, is_argument


def worked_arguments(source: str, scope: Scope) -> Iterator[str]:
    r"""The `b^2-4a` of `\sqrt{b^2-4a}`: printed as a number, though it looks like a formula."""
    for slot, is_argument in slots_in(source, scope):
        is_a_script = source[: slot.start()].rstrip().endswith(("^", "_"))
        is_bare = is_argument and not is_a_script and not re.search("[:|]", slot[1])
        if is_bare and len(free_names(scope.definitions.formula(slot[1]).written)) > 1:
            yield slot[1]


@lru_cache(maxsize=1024)
def _groups(source: str) -> list[tuple[re.Match[str], bool]]:
    return [
        (group, _AWAITS_A_FORMULA.search(source, 0, group.start()) is not None)
        for group in _INNERMOST.finditer(source)
        if group[1] and not _AWAITS_A_NAME.search(source, 0, group.start())
    ]


def _with_tens(value: str) -> str:
    return value.replace("e", TENS) if VALUE.fullmatch(value) else value


def _held_together(formula: str, slot: re.Match[str]) -> str:
    """`x + 1` stays bare in `y = {f}`, and takes brackets in `2{f}` and `{f}^2`."""
    before, after = slot.string[: slot.start()], slot.string[slot.end() :]
    stands_alone = _OPENS_A_TERM.search(before) and _CLOSES_A_TERM.match(after)
    is_one_term = not re.search(r" [-+] |^-", formula) and not re.match(r" *[!^²³']", after)
    is_a_factor = is_one_term and not re.search(r"[-/^\w}] *$", re.sub(r"\\\w+", "", before))
    return formula if stands_alone or is_a_factor or formula[0] == "\\" else f"({formula})"


def _in_place(value: str, slot: re.Match[str]) -> str:
    """A value stays one value: −3 in `x - {a}` or `{a}^2`, and 15 in `2{a}`."""
    before, after = slot.string[: slot.start()], slot.string[slot.end() :]
    if "\\" in before:
        if _IN_WORDS.search(before):
            return value.replace(TENS, "e").replace("-", "−")
        before = _WORDS_OR_SPACE.sub(",", before)
    is_compound = (value.startswith("-") or TENS in value) and ", " not in value
    if is_compound and (not _OPENS_A_TERM.search(before) or re.match(r" *(?:[!^²³]|\*\*)", after)):
        value = f"({value})"
    return "*" * bool(re.search(r"[\d}]$", before)) + value + "*" * after[:1].isdecimal()
