"""Sums and products over an index, as a call or in LaTeX, and the scripts that LaTeX takes."""

import itertools

from msgspec import structs

from grader.maths.functions import SPELLINGS
from grader.maths.tree import LIST, Apply, Expr, Sum, call, minus, whole
from grader.notation.arguments import ArgumentParser
from grader.notation.cursor import CLOSERS, OPENERS


class SumParser(ArgumentParser):
    def script(self) -> Expr:
        r"""A LaTeX argument: a group in braces, or one symbol, as in `\frac12`."""
        self.descend()
        script = self.atom()
        self.depth -= 1
        return script

    def exponent(self) -> Expr | None:
        """The 2 in sin² x, or the -1 in sin^-1 x."""
        if not self.take("^", "**"):
            return None
        is_negative = self.take("-")
        exponent = self.script()
        return call("neg", exponent) if is_negative else exponent

    def series(self, op: str) -> Expr:
        """With the operation "add" or "mul"."""
        if self._is_one_list():
            return self.signed_call("total" if op == "add" else "product")
        self.at += 1
        if self._is_plain_list():
            terms = self.arguments(part_at_commas=True)
            return (
                call("add", *terms, whole(0))
                if op == "add"
                else call("product", Apply(LIST, (*terms,)))
            )
        outside, self.commas_part_arguments = self.commas_part_arguments, True
        total = self._sum_call() if self.tokens[self.at] in CLOSERS else self._sigma()
        self.commas_part_arguments = outside
        return structs.replace(total, op=op)

    def _is_one_list(self) -> bool:
        """`sum([1, 2, 3])`, or an author's `sum(x*p)`."""
        if self.tokens[self.at + 1] != "(" or self.separators(self.at + 1):
            return False
        is_listed = self.tokens[self.at + 2] in {"[", "{", "c"} or self.vocabulary.strict
        return is_listed and "for" not in self.tokens[self.at :]

    def _is_plain_list(self) -> bool:
        """`SUM(1, 2, 3)` has no index."""
        if self.tokens[self.at] != "(":
            return False
        rest = self.tokens[self.at :]
        follows_a_comma = (b for a, b in itertools.pairwise(rest) if a in {",", ";", "(", "for"})
        names_an_index = any(len(token) == 1 and token.isalpha() for token in follows_a_comma)
        return not names_an_index

    def _sigma(self) -> Sum:
        r"""`\sum_{k=1}^{n} k^2`, with its limits in either order."""
        high = self.exponent()
        self.expect("_")
        opened_at = self.at
        self.expect(*OPENERS)
        index = self._index()
        self.expect("=")
        low = self.expression()
        self.close(opened_at)
        high = high or self.exponent()
        if not high:
            raise self.error("expected", wanted="^")
        return Sum(self.term(), index, low, high)

    def _sum_call(self) -> Sum:
        """`sum(f, k, 1, n)`, `Sum(f, (k, 1, n))`, `sum(f, k=1..n)` or Python's own form."""
        opened_at = self.at
        self.at += 1
        body = self.expression()
        if self.take("for"):
            index = self._index()
            self.expect("in")
            self.expect("range")
            if self.tokens[self.at] != "(":
                raise self.error("expected", wanted="(")
            *start, stop = self.arguments(part_at_commas=True)
            if len(start) > 1:
                raise self.error("sum-form", opened_at)
            total = Sum(body, index, (start or [whole(0)])[0], minus(stop, whole(1)))
        else:
            total = Sum(body, *self._limits(opened_at))
        self.close(opened_at)
        return total

    def _limits(self, opened_at: int) -> tuple[str, Expr, Expr]:
        if not self.take(",", ";"):
            raise self.error("sum-form", opened_at)
        tuple_at, in_tuple = self.at, self.take(*OPENERS)
        index = self._index()
        ends = []
        for joiner in ("=", ".."):
            if not (self.take(joiner) or self.take(",", ";")):
                raise self.error("sum-form", opened_at)
            ends.append(self.expression())
        if in_tuple:
            self.close(tuple_at)
        return index, ends[0], ends[1]

    def _index(self) -> str:
        token = self.tokens[self.at]
        if not token.isalpha() or token.lower() in SPELLINGS:
            raise self.error("sum-form")
        self.at += 1
        return self.vocabulary.names.get(token, token)
