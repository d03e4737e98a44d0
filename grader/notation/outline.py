"""Cuts working into statements, and each statement into the members of its chain."""

import re

from msgspec import Struct

from grader.text.patterns import regex

_THEREFORE = (
    r"=+>|->|→|,? \b(?:so|therefore|thus|hence|which gives|giving|i\.e\.),? "
    r"|(?:^|,? )(?:따라서|그래서|그러므로|그러니까|즉),? |이?(?:니까|므로|라서),? "
)
_EQUALS = r"~=|=~|>=|≥|(?<![<>])(?:=+|≈)|,? which is "
_MARK = regex(
    rf"(?P<open>[(\[{{])|(?P<close>[)\]}}])|(?P<so>{_THEREFORE})|(?P<equals>{_EQUALS})"
    r"|(?P<line>[\n;]|[,.] (?=[^=,]*=))",
    re.IGNORECASE,
)
# A line that ends or begins with an operator or an equals sign is one line, wrapped.
_WRAPPED = regex(r"(?<=[-+*/^=≈:])\s*\n\s*|\n\s*(?=[+*/^=≈]|-(?![\d.]+\s*$))")
_AT_LEAST = regex(r"\A(\d+) ?(?:≤|<=) ?([a-zA-Z])\Z")


class Statement(Struct):
    members: list[str]
    is_deduced: bool = False
    """It follows a "so" or an arrow, and not a mere line break."""
    has_bound: bool = False
    """It holds a ≥, which in an answer may only follow a label: `G ≥ 22`."""

    @property
    def text(self) -> str:
        return (" ≥ " if self.has_bound else " = ").join(self.members)


def outline(text: str) -> list[Statement]:
    text = _AT_LEAST.sub(r"\2 ≥ \1", _WRAPPED.sub(" ", text))
    statements = [Statement([])]
    depth = start = 0
    for mark in _MARK.finditer(text):
        kind = mark.lastgroup
        depth += (kind == "open") - (kind == "close" and depth > 0)
        if depth or kind in {"open", "close"}:
            continue
        members = statements[-1].members
        members.append(text[start : mark.start()])
        start = mark.end()
        if kind != "equals":
            statements.append(Statement([], is_deduced=kind == "so"))
        elif mark[0] in {">=", "≥"}:
            statements[-1].has_bound = True
    statements[-1].members.append(text[start:])
    for statement in statements:
        statement.members = [member.strip() for member in statement.members if member.strip()]
    return [statement for statement in statements if statement.members]
