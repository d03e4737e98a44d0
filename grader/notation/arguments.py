"""Calls that have a signature: their lists, conditions, named arguments and defaults."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.errors import PastLimit, say
from grader.maths.limits import MAX_LENGTH
from grader.maths.tree import (
    COMPARISONS,
    INFINITY,
    LIST,
    Apply,
    Expr,
    Number,
    call,
    minus,
    size,
    substitute,
    whole,
)
from grader.notation.cursor import END, OPENERS
from grader.notation.grammar import Grammar
from grader.notation.signatures import DISTRIBUTIONS, FOR_AUTHORS, LISTS, SIGNATURES, Signature
from grader.notation.tokens import Keyword, vocabulary_of

_RELATIONS = {sign: op for op, sign in COMPARISONS.items()}
_RELATIONS |= {"==": "eq", "<>": "ne", "≠": "ne", "≤": "le", "≥": "ge"}
_CONSTANTS = {"true": whole(1), "false": whole(0), "inf": INFINITY, "oo": INFINITY, "∞": INFINITY}
_LOWER_TAIL = "lower.tail"


class ArgumentParser(Grammar):
    def parse(self) -> Expr:
        raise NotImplementedError

    @contextmanager
    def in_arguments(self, *, part_at_commas: bool) -> Iterator[None]:
        """Where semicolons part them, as in `POWER(0,5;3)`, commas are decimal points."""
        opened_at, outside = self.at, (self.commas_part_arguments, self.is_in_a_call)
        self.is_in_a_call = all(self.tokens[at] != ";" for at in self.separators(opened_at))
        self.commas_part_arguments = self.vocabulary.strict or (
            part_at_commas and self.is_in_a_call
        )
        self.at += 1
        yield
        self.commas_part_arguments, self.is_in_a_call = outside
        self.close(opened_at)

    def arguments(self, *, part_at_commas: bool) -> list[Expr]:
        with self.in_arguments(part_at_commas=part_at_commas):
            args = [self.expression()]
            while self.take(",", ";"):
                args.append(self.expression())
        return args

    def keyword(self) -> Expr:
        constant = _CONSTANTS.get(self.tokens[self.at].lower())
        if not constant or (constant is INFINITY and not self.vocabulary.strict):
            raise self.error("missing-value")
        self.at += 1
        return constant

    def signed_call(self, name: str) -> Expr:
        """The call in our own functions: `binomcdf(10, 0.5, 3)` is `pbinom(3, 10, 0.5)`."""
        start, signature = self.at, SIGNATURES.get(name) or FOR_AUTHORS[name]
        self.at += 1
        given = self._bound(signature, start)
        lower_tail = (
            given.pop(_LOWER_TAIL, None) if name[0] in "pq" and name in DISTRIBUTIONS else None
        )
        defaults = {n: whole(int(text)) for n, text in signature.defaults.items() if text}
        args = defaults | given
        optional = signature.defaults.keys() - defaults.keys()
        if {*signature.names} not in (
            {*args},
            args.keys() ^ optional,
        ) or args.keys() - signature.names:
            raise self.error("call-form", start, arguments=", ".join(signature.names))
        if signature.meaning:
            return self._meaning(signature, args)
        applied = Apply(name, tuple(args[n] for n in signature.names if n in args))
        return _chosen(call("if", lower_tail, applied, _upper(applied))) if lower_tail else applied

    def _meaning(self, signature: Signature, args: dict[str, Expr]) -> Expr:
        vocabulary = vocabulary_of(tuple(signature.names), strict=True)
        formula = type(self)(signature.meaning, vocabulary, frozenset()).parse()
        return _chosen(substitute(formula, args))

    def _bound(self, signature: Signature, start: int) -> dict[str, Expr]:
        """As in R, named arguments take their places first, and the others fill the rest."""
        names = signature.names
        if names == ["data"] and self.separators(self.at):
            return {"data": self.listed()}
        named: dict[str, Expr] = {}
        unnamed: list[Expr] = []
        with self.in_arguments(part_at_commas=len(names) > 1):
            while not (named or unnamed) or self.take(",", ";"):
                name = self.tokens[self.at]
                if isinstance(name, Keyword) and self.tokens[self.at + 1] == "=":
                    self.at += 2
                    named[name] = self.expression()
                else:
                    unnamed.append(self._argument(names[min(len(unnamed), len(names) - 1)]))
        free = [name for name in (*names, _LOWER_TAIL) if name not in named]
        if len(unnamed) > len(free):
            raise self.error("call-form", start, arguments=", ".join(names))
        return named | dict(zip(free, unnamed, strict=False))

    def _argument(self, name: str) -> Expr:
        if name in {"condition", "equation"}:
            return self._condition()
        if name not in LISTS:
            return self.expression()
        is_vector = self.tokens[self.at : self.at + 2] == ("c", "(") and self.separators(
            self.at + 1
        )
        self.at += bool(is_vector)
        is_list = self.tokens[self.at] in OPENERS and self.separators(self.at)
        is_formula = self.vocabulary.strict and self.tokens[self.at] == "["
        return self.listed() if is_list and not is_formula else self.expression()

    def listed(self) -> Expr:
        return Apply(LIST, tuple(self.arguments(part_at_commas=True)))

    def authors_list(self) -> Expr:
        """`[1, 2]`, or a matrix. Its rows are lists even with one member: `[[1], [2]]`."""
        if self.tokens[self.at + 1] != "[":
            return self.listed()
        rows: list[Expr] = []
        with self.in_arguments(part_at_commas=True):
            while not rows or self.take(",", ";"):
                rows.append(self.listed() if self.tokens[self.at] == "[" else self.expression())
        return Apply(LIST, tuple(rows))

    def starts_a_list(self) -> bool:
        """Any other square bracket only groups."""
        if self.tokens[self.at] != "[" or not self.vocabulary.strict:
            return False
        is_one_row = self.tokens[self.at + 1] == "[" and self.separators(self.at + 1)
        return bool(self.separators(self.at) or is_one_row)

    def _condition(self, joiners: tuple[str, ...] = ("or", "and")) -> Expr:
        """`0 < x <= 1 or x = 5`, which is 1 where it holds and otherwise 0."""
        if not joiners:
            return self._comparisons()
        parts = [self._condition(joiners[1:])]
        while self.take(joiners[0]):
            parts.append(self._condition(joiners[1:]))
        return Apply(joiners[0], tuple(parts)) if parts[1:] else parts[0]

    def _comparisons(self) -> Expr:
        left, made = self.expression(), []
        while relation := self._relation():
            made.append(call(relation, left, left := self.expression()))
        return _within_limits(Apply("and", tuple(made))) if made[1:] else (*made, left)[0]

    def _relation(self) -> str | None:
        for length in (2, 1):
            signs = self.tokens[self.at : self.at + length]
            if END not in signs and "".join(signs) in _RELATIONS:
                self.at += length
                return _RELATIONS["".join(signs)]
        return None


def _upper(lower: Apply) -> Expr:
    """With R's `lower.tail = FALSE`."""
    if lower.op[0] == "p":
        return minus(whole(1), lower)
    return call(lower.op, minus(whole(1), lower.args[0]), *lower.args[1:])


def _chosen(expr: Expr) -> Expr:
    """A plain TRUE or FALSE picks its branch at once."""
    match expr:
        case Apply("if", (Number(value), yes, no)):
            expr = yes if value else no
    return _within_limits(expr)


def _within_limits(expr: Expr) -> Expr:
    """An argument that stands twice would double the formula with each call around it."""
    if size(expr) > MAX_LENGTH:
        raise PastLimit(say("too-long", length=f"{MAX_LENGTH:,}"))
    return expr
