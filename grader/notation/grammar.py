"""The operators and their precedence. `calls` adds the functions."""

import re
from enum import Enum, auto

from grader.maths.functions import SPELLINGS
from grader.maths.tree import Apply, Expr, Name, Number, call
from grader.notation.cursor import CLOSERS, END, Cursor
from grader.notation.tokens import TIGHT_COMMA, Vocabulary, number
from grader.text.patterns import regex


class Doubt(Enum):
    """A way of writing that has a usual reading and another one."""

    DENOMINATOR = auto()
    """1/2p is (1/2)p, or 1/(2p)."""
    EXPONENT = auto()
    """p^2G is (p^2)G, or p^(2G); and so with a root sign."""
    LOG = auto()
    """log is natural, or to base ten."""
    COMMA = auto()
    """2,646 has thousands, or a decimal comma."""
    EXCLAMATION = auto()
    """22! is a factorial, or enthusiasm."""
    EULER = auto()
    """2e-1 is 0.2, or twice e less one."""
    ASIDE = auto()
    """1/2 (0.5) is a product, or one value said twice."""


_LARGEST_LIKELY_FACTORIAL = 12
DIGITS = frozenset("0123456789")
_SUFFIXES = {"!": "factorial", "%": "percent", "°": "degrees"}
_FENCES = {"⌊": "floor", "⌈": "ceil", "|": "abs"}
COUNTING = {"C": "binom", "c": "binom", "choose": "binom", "P": "perm", "p": "perm"}
_ENDS_A_TERM = frozenset({END, "+", "-", ")", "}", ",", "for", "over", "and", "or"})
_ENDS_A_FACTOR = _ENDS_A_TERM | {"*", "/"}
_POWER = ("^", "**")
_LATEX_FRACTION = regex(r"\{(\d+)\}\{(\d+)\}|(\d)(\d)")
_COULD_HOLD_E = regex(r"\d+e[-+]\d")
_THOUSANDS = regex(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


def is_number(token: str) -> bool:
    return token[:1] in DIGITS or (token[:1] == "." and token[1:2] in DIGITS)


class Grammar(Cursor):
    def __init__(self, text: str, vocabulary: Vocabulary, other_way: frozenset[Doubt]) -> None:
        super().__init__(text, vocabulary, e_is_a_number=Doubt.EULER in other_way)
        self.other_way = other_way
        self.doubts: set[Doubt] = set()
        self.commas_part_arguments = vocabulary.strict
        self.is_in_a_call = False
        """Directly between a function's brackets, where `8,2` is more likely two arguments."""
        self._open_bars = 0

    def reads_other_way(self, doubt: Doubt) -> bool:
        self.doubts.add(doubt)
        return doubt in self.other_way

    def expression(self) -> Expr:
        terms = [self.term()]
        while (sign := self.tokens[self.at]) in {"+", "-"}:
            self.at += 1
            terms.append(self.term() if sign == "+" else Apply("neg", (self.term(),)))
        return terms[0] if len(terms) == 1 else Apply("add", tuple(terms))

    def term(self) -> Expr:
        first = self.factor()
        if self.tokens[self.at] in _ENDS_A_TERM:
            return first
        factors, depth = [first], self.depth
        while (token := self.tokens[self.at]) not in _ENDS_A_TERM:
            if token in {"/", "//"}:
                self.at += 1
                self.descend()
                quotient = Apply("div", (_product(factors), self.operand(Doubt.DENOMINATOR)))
                factors = [quotient if token == "/" else call("floor", quotient)]
            elif token in {"%", "mod"} and is_number(self.tokens[self.at + 1]):
                self.at += 1
                self.descend()
                factors = [call("mod", _product(factors), self.factor())]
            elif token == "*" or self._is_times_letter():
                self.at += 1
                factors.append(self.factor())
            elif self.factor_follows():
                factors.append(self.factor())
            else:
                break
        self.depth = depth
        return _product(factors)

    def factor(self) -> Expr:
        self.descend()
        token = self.tokens[self.at]
        if token in {"-", "+"}:
            self.at += 1
            base: Expr = Apply("neg", (self.factor(),)) if token == "-" else self.factor()
        else:
            base = self.atom()
            if (following := self.tokens[self.at]) not in _ENDS_A_FACTOR:
                base = self._with_power(base if following in _POWER else self._with_suffixes(base))
        self.depth -= 1
        return base

    def operand(self, doubt: Doubt) -> Expr:
        """What follows a slash, a caret or a root sign: one factor, or else all that adjoin."""
        first = self.factor()
        if not (self.factor_follows() and self.reads_other_way(doubt)):
            return first
        factors = [first]
        while self.factor_follows():
            factors.append(self.factor())
        return _product(factors)

    def factor_follows(self) -> bool:
        """Whether the next token goes on with a product that has no sign."""
        token = self.tokens[self.at]
        if token in _ENDS_A_FACTOR:
            return False
        if is_number(token):
            return self.tokens[self.at - 1] in {")", "]", "}", "!"} or self._starts_a_power()
        if token in CLOSERS:
            return token != "|" or self._bar_opens()
        return token.isascii() and token[0].isalpha() and not self._is_times_letter()

    def _starts_a_power(self) -> bool:
        """The 5 in `n 5^n` and in `2^3 5^2`. In `x2` and `2 5` a sign is more likely missing."""
        before, previous = self.tokens[self.at - 2], self.tokens[self.at - 1]
        follows_a_factor = previous in self.vocabulary.names or before in _POWER
        return follows_a_factor and self.tokens[self.at + 1] in _POWER

    def _bar_opens(self) -> bool:
        """Inside bars a bar closes, unless that leaves too many that can only close: `|x+3|y||`."""
        if not self._open_bars:
            return True
        bars = closing = 0
        can_only_close = True
        for token in reversed(self.tokens[self.at + 1 :]):
            if token == "|":
                bars, closing = bars + 1, closing + can_only_close
            else:
                can_only_close = token in {END, ")", "]", "}", "*", "/", *_POWER}
        return 2 * closing > bars + self._open_bars - 1

    def atom(self) -> Expr:
        token = self.tokens[self.at]
        if is_number(token):
            return self._number()
        return self.enclosed() if token in CLOSERS else self.named()

    def enclosed(self) -> Expr:
        fence = _FENCES.get(self.tokens[self.at])
        return call(fence, self.bracketed()) if fence else self.bracketed()

    def bracketed(self) -> Expr:
        opened_at, outside = self.at, self._open_bars
        self._open_bars = outside + 1 if self.tokens[opened_at] == "|" else 0
        self.at += 1
        inner = self.expression()
        if self.take("over"):
            inner = call("div", inner, self.expression())
        self._open_bars = outside
        self.close(opened_at)
        return inner

    def named(self) -> Expr:
        raise NotImplementedError

    def variable(self, token: str) -> Name | None:
        name = self.vocabulary.names.get(token)
        return Name(name) if name else None

    def _number(self) -> Expr:
        start, text = self.at, self.tokens[self.at]
        self.at += 1
        if "e" in text and _COULD_HOLD_E.fullmatch(text):
            self.doubts.add(Doubt.EULER)
        elif "/" in text:
            units, top, bottom = map(number, re.split("[ /]", text))
            if top.value >= bottom.value:
                raise self.error("missing-operator", start)
            return call("add", units, call("div", top, bottom))
        if self.tokens[self.at] is TIGHT_COMMA and not self.commas_part_arguments:
            while self.tokens[self.at] is TIGHT_COMMA:
                text += "," + self.tokens[self.at + 1]
                self.at += 2
            text = self._without_commas(text, start)
        units = number(text)
        return self._with_mixed_fraction(units) if self.tokens[self.at] == "frac" else units

    def _without_commas(self, text: str, start: int) -> str:
        """`1,048,576` has thousands and `0,815` a decimal comma. `2,646` may have either."""
        can_be_decimal = text.count(",") == 1 and "." not in text and self._allows_decimal(text)
        if _THOUSANDS.fullmatch(text) and not (
            can_be_decimal and self.reads_other_way(Doubt.COMMA)
        ):
            return text.replace(",", "")
        if not can_be_decimal:
            raise self.error("comma-in-call" if self.is_in_a_call else "two-answers", start + 1)
        return text.replace(",", ".")

    def _allows_decimal(self, text: str) -> bool:
        """`(1,2)` is a pair and `lg(8,2)` a call, but `sqrt(0,25)` can mean only one thing."""
        if self.encloses_all() and self.at - 2 in self.separators(0):
            return False
        return not self.is_in_a_call or text.startswith("0,")

    def _with_mixed_fraction(self, units: Number) -> Expr:
        r"""`1\frac{1}{2}` is one and a half."""
        ahead = _LATEX_FRACTION.match("".join(self.tokens[self.at + 1 : self.at + 7]))
        top, bottom = map(int, filter(None, ahead.groups())) if ahead else (0, 0)
        is_mixed = units.text.isdigit() and top < bottom and self.tokens[self.at - 2] != "^"
        return call("add", units, self.atom()) if is_mixed else units

    def _with_suffixes(self, base: Expr) -> Expr:
        token, following = self.tokens[self.at : self.at + 2]
        is_remainder = token == "%" and is_number(following) and not isinstance(base, Number)
        is_unequal = token == "!" and following == "=" and self.is_in_a_call
        if token in _SUFFIXES and not is_remainder and not is_unequal:
            if token != "!" or not self._is_exclamation(base):
                base = call(_SUFFIXES[token], base)
            self.at += 1
        if self._is_counting_letter():
            letter = self.tokens[self.at]
            self.at += 1
            self.take("_")
            return call(COUNTING[letter], base, self.atom())
        return base

    def _with_power(self, base: Expr) -> Expr:
        if not self.take(*_POWER):
            return base
        if self.tokens[self.at] == "{":
            self.descend()
            exponent = self._with_power(self.bracketed())
            self.depth -= 1
            return Apply("pow", (base, exponent))
        return Apply("pow", (base, self.operand(Doubt.EXPONENT)))

    def _is_exclamation(self, base: Expr) -> bool:
        if self.vocabulary.strict or self.tokens[self.at + 1] != END:
            return False
        if not isinstance(base, Number):
            return False
        is_large = base.value > _LARGEST_LIKELY_FACTORIAL
        return base.value.q != 1 or (is_large and self.reads_other_way(Doubt.EXCLAMATION))

    def _is_times_letter(self) -> bool:
        """The x in `2 x 0.5^4`, where x is no variable."""
        token, following = self.tokens[self.at : self.at + 2]
        is_free = token in {"x", "X"} and token not in self.vocabulary.names
        is_operand = is_number(following) or following in {"(", "sqrt"}
        return is_free and is_operand and not self.vocabulary.strict

    def _is_counting_letter(self) -> bool:
        """The C in `8C3` and `GCk`, and the word in `8 choose 3`."""
        token, following = self.tokens[self.at : self.at + 2]
        if token not in COUNTING or token in self.vocabulary.variables:
            return False
        if is_number(following) or following == "_":
            return token.isupper() or token not in self.vocabulary.names
        is_letter = following.isalpha() and following.lower() not in SPELLINGS
        return token == "choose" or (token not in self.vocabulary.names and is_letter)


def _product(factors: list[Expr]) -> Expr:
    return factors[0] if len(factors) == 1 else Apply("mul", tuple(factors))
