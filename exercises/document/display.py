"""Reads maths that is only to be shown, where `f(x)`, `dy/dx` and `speed` are no products."""

import re
import string

from grader.maths.functions import SPELLINGS
from grader.maths.printing import GREEK
from grader.maths.tree import Expr, Name, substitute
from grader.notation.reader import read_formula
from grader.notation.tokens import vocabulary_of

_LETTERS = (*string.ascii_letters.replace("e", ""), *(name for name in GREEK if name != "pi"))
_KEPT_WHOLE = re.compile(
    r"(?<![\\a-zA-Z])(?:(?![CP]\([^)]*,)(?:[a-zA-Z]'*|log)\([a-zA-Z0-9., ]+\)"
    r"|(?<!\d)[a-zA-Z]_[a-zA-Z0-9]+|[a-zA-Z]'+|[a-zA-Z]{2,}\d*)"
)


def read_for_display(source: str, names: tuple[str, ...]) -> Expr:
    known = {*names, *_LETTERS, *SPELLINGS, "sum", "frac"}
    kept: dict[str, Expr] = {}

    def stand_in(found: re.Match[str]) -> str:
        if found[0] in known or found[0].lower().rstrip(string.digits) in SPELLINGS:
            return found[0]
        name = f"Zz{len(kept)}"
        kept[name] = Name(re.sub(r"_(?=\d+$)", "", found[0]))
        return f" {name} "

    text = _KEPT_WHOLE.sub(stand_in, source)
    return substitute(
        read_formula(text, vocabulary_of((*names, *_LETTERS, *kept), strict=True)), kept
    )
