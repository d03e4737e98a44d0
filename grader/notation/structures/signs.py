"""Folds the many ways to write a set, a matrix or a relation into one sign for each."""

import re

from grader.notation.reader import require_short
from grader.notation.symbols import fold
from grader.notation.tokens import DECIMAL, vocabulary_of
from grader.notation.words import without_words
from grader.text.patterns import Rewrites, regex

EMPTY, REALS, OR, AND = "∅", "ℜ", "∨", "∧"

_KEPT_GAP = "␣"
_MATRIX = regex(
    r"\\begin\{(?:array\} ?\{[^{}]*\}|(?:small|[pbB])?matrix\*?\})(.*?)\\end\{\w+\*?\}", re.DOTALL
)
_ENDS = "(?![a-zA-Z])"

# What `fold` would lose, or take for a part of one number.
_BEFORE_FOLDING = [
    (r"(?<=\d)(?:\{,\}|,\\!) ?(?=\d{3}(?!\d))", ""),
    (r"(?<=\d)\{,\}(?=\d)", "."),
    (r"(?<=\d) +(?=\d{3})", _KEPT_GAP),
    (r"\\(?:mathbb|mathbf|Bbb) ?(?:\{R\}|R)|\\(?:R|reals?)" + _ENDS + "|ℝ", REALS),
    (r"(?<=[R)\]}ℜ]) ?(?:\\(?:setminus|backslash)|[\\₩](?= ?\\?\{| [(\[]))", "∖"),
    (r"\\\{|\\lbrace", "{"),
    (r"\\\}|\\rbrace", "}"),
    (r"(?<![\w^}])(?:\\left)?\{ *(?:\\right)?\}(?![_^])", EMPTY),
    (r"&&|(?<=[\w)] )&(?= [-\w(])", AND),
    (r"\|\|(?= )", OR),
]
_SIGNS = {
    EMPTY: r"\\(?:emptyset|varnothing|empty)|[Øø⌀]|^\\phi$|^\[ ?\]$",
    "∪": r"\\(?:big)?cup|⋃|\bunion\b|(?<=[)\]}\[∅]) ?[Uu] ?(?=[(\[\]{∅])|(?<=\w) U (?=[-\w])",
    "∩": r"\\cap|\bintersect(?:ion)?\b",
    "∈": rf"\\in{_ENDS}|(?<=\b[a-zA-Z]) in (?=[(\[\]{{R{REALS}])",
    "∞": r"\\infty|(?i:(?<![a-z])(?:inf(?:inity|ty)?|oo)\b)|무한대?",
    "-∞": r"\bminf\b",
    "±": r"\+/?-|\bplus or minus\b|플러스 ?마이너스|플마",
    "∓": rf"\\mp{_ENDS}",
    "≤": r"<=|=<(?![^<>]*,[^<>]*>)",
    "≥": r">=|(?<=^[a-z]) ?=>(?=[^<>=]*$)",
    "≠": r"!=|<>|=/=|\\not ?=",
    "<": rf"\\lt{_ENDS}",
    ">": rf"\\gt{_ENDS}",
    "⟨": r"\\langle|[〈〈]",
    "⟩": r"\\rangle|[〉〉]",
    ",": "、",
    "^T": rf"\^ ?(?:\{{ ?(?:[Tt]|\\top|\\intercal) ?\}}|[Tt]{_ENDS}|\\top)|(?<=[)\]])(?:'|\.T\b)",
    OR: r"(?i:,? ?(?<![a-z\\])or(?![a-z]| equal))|\\(?:lor|vee)|,? ?(?:또는|혹은|이?거나|이나)",
    AND: r"(?i:,? ?(?<![a-z\\])and(?![a-z]))|\\(?:land|wedge)"
    r"|,? ?(?:그리고|및|이고|이며|하고|이?랑|(?<![가-힣])[과와]),?",
}
_ROOTS = "(?:solutions?|roots?|values?|zeros|numbers?|x)"
_IN_WORDS = {
    EMPTY: rf"(?:there (?:is|are) |it has )?no (?:such )?(?:real )?{_ROOTS}(?: exists?)?|\bnone\b"
    r"|\bdne\b|does not exist|(?:the )?(?:empty|null) ?set|^empty$|공집합"
    r"|(?:(?:실수 ?)?(?:해|실?근|답)[가는이은]? ?)?(?:없|존재하지 않)[가-힣]{1,3}",
    REALS: r"(?:all|any|every) (?:the )?real(?:s| numbers?| values?| x)?|(?:the )?real numbers"
    r"|(?:the )?\breals\b|(?:모든|임의의) ?실수|실수 ?전체(?:의 ?집합)?",
}
_VALUE = rf"(-?{DECIMAL}(?:/\d+)?)"
_COMPARED_IN_WORDS = [
    (rf"{_VALUE} ?(?:이상|보다 ?크거나 ?같[가-힣]*)", r"≥\1"),
    (rf"{_VALUE} ?(?:이하|보다 ?작거나 ?같[가-힣]*)", r"≤\1"),
    (rf"{_VALUE} ?(?:초과|보다 ?(?:크[다고]|커요|큽니다))", r">\1"),
    (rf"{_VALUE} ?(?:미만|보다 ?(?:작[다고]|작아요|작습니다))", r"<\1"),
    (r"(?:is )?(?:(?:greater|more) than or equal to|at least)", "≥"),
    (r"(?:is )?(?:less than or equal to|at most)", "≤"),
    (r"(?:is )?(?:greater|more|bigger|larger) than", ">"),
    (r"(?:is )?(?:less|smaller) than", "<"),
    (r"(?<![a-z])([a-z])[은는] ?(?=[<>≤≥])", r"\1"),
    (r"(^|[∨∧] ?)(?=[>≥≤]|<[^>,]*$)", r"\1x"),
    (rf"^(x ?[<>≤≥]{_VALUE}) ?(?=[<>≤≥])", rf"\1{AND}x"),
    (rf"{REALS},? ?(?:except(?: for)?|but|other than) ?(.+)", rf"{REALS}∖{{\1}}"),
    (rf"^(.+?)(?:[을를] ?제외한|[이가] ?아닌) ?{REALS}", rf"{REALS}∖{{\1}}"),
    (rf"인 ?(?:{REALS}|실수)$", ""),
    (r"^either |(?<=\bis )at |(?<=\bare )at ", ""),
    (r" ?\((?:중근|(?:double|repeated)(?: root)?|twice)\)", ""),
]
_CONCLUSION = regex(
    r"(?is)^.*(?:→|=>|->|\b(?:so|therefore|thus|hence)\b|따라서|그래서|그러므로|이?므로|이?니까),?(?=.)"
)

_kept_from_folding = Rewrites(_BEFORE_FOLDING)
_with_one_sign = Rewrites((pattern, sign) for sign, pattern in _SIGNS.items())
_without_gaps = Rewrites([(rf"\s*([{OR}{AND}])\s*", r"\1")])
_with_signs_for_words = Rewrites(
    [*((pattern, sign) for sign, pattern in _IN_WORDS.items()), *_COMPARED_IN_WORDS],
    re.IGNORECASE,
    only_with=r"[^\W\d]|[<>≤≥]",
)
# In "greater or equal", 거나 is no "or" between two conditions.
_with_or_equal_hidden = Rewrites([("([크작])거나 ?같", r"\1거_같")])


def in_signs(text: str) -> str:
    r"""`x \in \{1\} \cup (2, \infty)` is `x ∈ {1} ∪ (2, ∞)`."""
    text = _kept_from_folding(_MATRIX.sub(_in_rows, text))
    # `fold` would take the sign of the reals for a letter.
    text = fold(text.replace(REALS, "⊛")).replace("⊛", REALS).replace(_KEPT_GAP, " ")
    return _without_gaps(_with_one_sign(text)).strip()


def said_in_signs(text: str, letters: tuple[str, ...]) -> str:
    """A student's conclusion, with no words left: `so the roots are 1 and 2` is `1 ∧ 2`."""
    require_short(text)
    text = in_signs(_with_or_equal_hidden(text)).replace("거_같", "거나 같")
    text = _with_signs_for_words(_CONCLUSION.sub("", text).strip())
    # Here `a` is a letter, and no article.
    return without_words(text, vocabulary_of(("a", *letters), strict=False)).strip()


def _in_rows(matrix: re.Match[str]) -> str:
    rows = (
        row.replace("&", ", ")
        for row in re.split(r"\\\\(?:\[\d+\w\w\])?|\\cr\b", matrix[1])
        if row.strip()
    )
    return "[" + ", ".join(f"[{' '.join(row.split())}]" for row in rows) + "]"
