"""Sets and tuples: members one after another, perhaps with names, and perhaps lists themselves."""

import itertools
import re
from collections.abc import Iterator

from grader.errors import Unreadable
from grader.notation.structures import say
from grader.notation.structures.cutting import (
    COMMA,
    LOOSE_COMMA,
    condition_of,
    deeper,
    inside,
    labelled,
    pieces_of,
)
from grader.notation.structures.grids import read_rows, with_brackets, without_factor
from grader.notation.structures.items import Bracketed, Brackets, EntryReader, Member
from grader.notation.structures.signs import AND, EMPTY, OR, REALS
from grader.text.patterns import regex

_SPACED_NUMBERS = regex(r"(?:-?[\d.]+ +)+-?[\d.]+")
_BEFORE_A_LABEL = r" (?=[a-zA-Z]_?\d? ?=)(?<=[\d)] )"
_NAME_OF_A_POINT = regex(r"^[A-Z] ?(?=\(.*,.*\)$)")
# A column as LaTeX's binomial, and the ways in which a confidence interval is given.
_PAIRS = (
    (r"^\\d?binom ?\{([^{}]+)\} ?\{([^{}]+)\}$", r"(\1, \2)"),
    (r"^(-?[\d.]+%?) ?(?:to|~|[<≤] ?\\?[a-zA-Z]+ ?[<≤]) ?(-?[\d.]+%?)$", r"(\1, \2)"),
    (r"^(-?[\d.]+%?) ?± ?([\d.]+%?)$", r"(\1 - \2, \1 + \2)"),
)
_HAS_ITS_PLACE = regex(r"[xyz]|[a-z]+\d")


class ListReader:
    def __init__(self, entry: EntryReader, comma: str = COMMA) -> None:
        self._entry, self._comma = entry, comma

    def set_in(self, text: str, depth: int = 0) -> Bracketed:
        """`{1, 2}`, `x = 1 ∨ x = 2`, `1 ± √2` or `{1} ∪ {2}`."""
        if labelled(text)[1] in {REALS, "R"} and not depth:
            return Bracketed(Brackets.REALS)
        parts = pieces_of(with_brackets(text), "∪")
        members = (member for part in parts for member in self._set_members(part, deeper(depth)))
        return Bracketed(Brackets.SET, tuple(members))

    def _set_members(self, text: str, depth: int) -> Iterator[Member]:
        bare = labelled(text)[1]
        if bare == EMPTY:
            return
        bare = re.sub(r"^(?:Finite)?[Ss]et ?(?=\()", "", bare)
        text = condition_of(bare) or inside(bare, "{") or self._list_inside(bare) or text
        for piece in self._pieces(text, f"{OR}|{AND}|"):
            for signed in _with_each_sign(labelled(piece)[1]):
                yield self._member(signed, depth)

    def _list_inside(self, text: str) -> str | None:
        """Any bracket will do around several members."""
        listed = inside(text)
        return listed if listed and len(self._pieces(listed)) > 1 else None

    def tuple_in(self, text: str, depth: int = 0) -> Bracketed:
        """`(1, 2)`, `<1, 2>`, `x = 1, y = 2`, `[1; 2]` or `(1/3)(1, 2, 2)`."""
        for pattern, pair in _PAIRS:
            text = re.sub(pattern, pair, text)
        if OR in text or "±" in text:
            raise Unreadable(say("one-tuple"))
        text = _NAME_OF_A_POINT.sub("", with_brackets(text))
        label, bare = labelled(text)
        is_one_list = len(self._pieces(bare, f"{AND}|")) == 1
        factor, listed, _ = without_factor(with_brackets(bare)) if is_one_list else ("", text, 0)
        pieces = self._pieces(inside(listed) or listed, f"{AND}|")
        if len(pieces) == 1 or all(inside(piece, "[") for piece in pieces):
            pieces = _in_one_line(read_rows(listed)) or pieces
        names, texts = zip(*map(labelled, pieces), strict=True)
        if "," in label:
            names = tuple(label.split(","))
        members = tuple(self._member(factor.format(t) if factor else t, depth) for t in texts)
        is_named = all(names) and len({*names}) == len(members)
        return _in_usual_order(Bracketed(Brackets.TUPLE, members, names if is_named else ()))

    def _member(self, text: str, depth: int) -> Member:
        text = with_brackets(text)
        if text == EMPTY or (inside(text, "{") and depth):
            return self.set_in(text, deeper(depth))
        if self._list_inside(text):
            return self.tuple_in(text, deeper(depth))
        return self._entry(text)

    def _pieces(self, text: str, words: str = "") -> list[str]:
        """Beside semicolons, a comma between digits is a decimal point: `(1,5; 2)`."""
        if _SPACED_NUMBERS.fullmatch(text):
            return text.split()
        comma = LOOSE_COMMA if len(pieces_of(text, ";")) > 1 else self._comma
        return pieces_of(text, rf"{words}(?:;|{comma})\s*|\n\s*|{_BEFORE_A_LABEL}")


def _with_each_sign(text: str) -> Iterator[str]:
    """Each ± goes its own way, unless a ∓ ties them together."""
    if "∓" in text:
        yield from (text.translate(str.maketrans("±∓", way)) for way in ("+-", "-+"))
        return
    first, *rest = text.split("±")
    for signs in itertools.product("+-", repeat=len(rest)):
        yield first + "".join(map(str.__add__, signs, rest))


def _in_one_line(rows: list[list[str]]) -> list[str] | None:
    """A matrix of one row or one column is a tuple too."""
    is_a_line = len(rows) == 1 or all(len(row) == 1 for row in rows)
    return [text for row in rows for text in row] if is_a_line else None


def _in_usual_order(named: Bracketed) -> Bracketed:
    """`y = 2, x = 1` is (1, 2)."""
    has_an_order = named.names and all(map(_HAS_ITS_PLACE.fullmatch, named.names))
    return in_order_of(tuple(sorted(named.names)), named) if has_an_order else named


def in_order_of(names: tuple[str, ...], named: Bracketed) -> Bracketed:
    members = tuple(named.members[named.names.index(name)] for name in names)
    return Bracketed(Brackets.TUPLE, members, names)
