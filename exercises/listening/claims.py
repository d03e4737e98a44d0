"""The equalities and inequalities in a line."""

import itertools

from msgspec import Struct

from exercises.listening.features import StudentLine
from exercises.listening.mentions import Mention
from grader.maths.digits import lone_number
from grader.maths.printing import pretty
from grader.maths.tree import Expr, Name, free_names
from grader.text.patterns import regex

_SIGNS = {"=": "=", "==": "=", "≈": "=", "~=": "=", "=~": "=", "=<": "≤", "<=": "≤", ">=": "≥"}
_SIGNS |= {sign: sign for sign in "<>≤≥"}
_COMES_TO = regex(
    r"(?i)(?:is|=|equals|gives|makes|comes (?:out )?(?:to|as)|-+>|→|[은는이가]|하면|이면|하니까)"
    r"(?: ?(?:about|roughly|around|약|대략))?"
)


class Claim(Struct, frozen=True):
    left: Expr
    sign: str
    right: Expr
    mentions: tuple[Mention, Mention]

    @property
    def letters(self) -> set[str]:
        return free_names(self.left) | free_names(self.right)

    @property
    def only_names_a_number(self) -> bool:
        """`G = 15` works nothing out."""
        return isinstance(self.left, Name) and self.sign == "=" and bool(lone_number(self.right))

    def __str__(self) -> str:
        return f"{pretty(self.left)} {self.sign} {pretty(self.right)}"


def claims_in(line: StudentLine) -> list[Claim]:
    claims = []
    for one, other in itertools.pairwise(line.maths):
        if not (one.expr and other.expr and one.is_whole and other.is_whole):
            continue
        between = line.text[one.end : other.start].strip()
        is_worked_out = not lone_number(one.expr) and not isinstance(one.expr, Name)
        in_words = is_worked_out and lone_number(other.expr) and _COMES_TO.fullmatch(between)
        sign = "=" if in_words and not one.is_in_words else _SIGNS.get(between)
        # In "half of 0.43 = 0.215" the words are part of the left side.
        is_cut_short = lone_number(one.expr) and sign == "=" and lone_number(other.expr)
        if sign and not is_cut_short:
            claims.append(Claim(one.expr, sign, other.expr, (one, other)))
    return claims
