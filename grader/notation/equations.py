"""Reads an equation: two sides, or several cases with "or" or ± between them."""

import itertools
import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from grader.errors import PastLimit, Unreadable, say
from grader.maths.printing import Printer, plain, pretty
from grader.maths.tree import Expr, minus
from grader.notation.outline import Statement, outline
from grader.notation.reader import read, require_short
from grader.notation.spans import maths_spans
from grader.notation.symbols import fold
from grader.notation.tokens import Vocabulary
from grader.notation.words import is_no_answer
from grader.text.patterns import regex

_OR = regex(r",? ?(?:\bor\b|또는|혹은|\\lor|\\vee|∨) ?", re.IGNORECASE)
_PLUS_OR_MINUS = regex(r"±|\+/-")
_FITTED = regex(r"ŷ|y[ _-]?hat|\\hat ?\{? ?([a-z])\}?")
_MOST_CASES = 8
_MOST_READINGS = 4


class Equation(Struct, frozen=True):
    cases: tuple[tuple[Expr, Expr], ...]
    """The two sides of each. A solution of any case is one of the whole."""

    @property
    def sides(self) -> list[Expr]:
        return [side for case in self.cases for side in case]

    @property
    def differences(self) -> list[Expr]:
        return list(itertools.starmap(minus, self.cases))

    def changed(self, change: Callable[[Expr], Expr]) -> "Equation":
        return Equation(tuple((change(left), change(right)) for left, right in self.cases))

    def written(self, printer: Printer) -> str:
        joint = " or " if printer is plain else " ∨ "
        return joint.join(" = ".join(map(printer, case)) for case in self.cases)

    def __str__(self) -> str:
        return self.written(pretty)


def cases_in(text: str) -> list[str]:
    """`y = ±x or y = 1` has three."""
    cases = [
        signed
        for case in _OR.split(text)
        for signed in dict.fromkeys(_PLUS_OR_MINUS.sub(sign, case) for sign in "+-")
    ]
    if len(cases) > _MOST_CASES:
        raise PastLimit(say("too-much-work"))
    return cases


def read_equation(text: str, vocabulary: Vocabulary) -> list[Equation]:
    """The usual reading first, and none if no answer is given. Of working, the last line counts."""
    require_short(text)
    text = _FITTED.sub(lambda hat: hat[1] or "y", fold(text).removeprefix("'"))
    if is_no_answer(text):
        return []
    members = [member for case in cases_in(text) for member in _two_sides(case, vocabulary)]
    ways = [[reading.chain[-1] for reading in read(member, vocabulary)] for member in members]
    if not all(ways):
        raise Unreadable(say("no-equals"))
    readings = itertools.islice(itertools.product(*ways), _MOST_READINGS)
    return [Equation(tuple(zip(sides[::2], sides[1::2], strict=True))) for sides in readings]


def _two_sides(text: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """Of `y = 2(x + 1) - 1 = 2x + 1`, the first and the last."""
    *lead_up, last = outline(text) or [Statement([])]
    if last.has_bound or len(last.members) < 2:
        raise Unreadable(say("no-equals"))
    is_a_list = not last.is_deduced and "\n" not in text
    if is_a_list and any(next(equations_in(s.text, vocabulary), None) for s in lead_up):
        raise Unreadable(say("several-equations"))
    named = re.fullmatch(r"([a-zA-Z]) ?\((\w)\)", last.members[0])
    if named and len(last.members) > 2:
        return last.members[1], last.members[-1]
    # `f(x) = 2x + 1` is the graph y = 2x + 1.
    is_a_graph = named and named[1] not in vocabulary.names and len(vocabulary.variables) == 2
    others = [name for name in vocabulary.variables if named and name != named[2]]
    return others[0] if is_a_graph and len(others) == 1 else last.members[0], last.members[-1]


def equations_in(text: str, vocabulary: Vocabulary) -> Iterator[tuple[int, int, Equation]]:
    """In folded text, each with its start and end."""
    for left, right in itertools.pairwise(maths_spans(text, vocabulary)):
        if left.is_whole and right.is_whole and text[left.end : right.start].strip() == "=":
            yield left.start, right.end, Equation(((left.expr, right.expr),))
