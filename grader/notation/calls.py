"""Names, functions and sums, in calculator, Python, spreadsheet and LaTeX spellings."""

import itertools

from grader.maths.functions import FUNCTIONS, MANY, SPELLINGS, Function
from grader.maths.tree import Apply, Expr, Name, Sum, call, free_names, minus, whole
from grader.notation.cursor import CLOSERS, END, OPENERS
from grader.notation.grammar import COUNTING, Doubt, Grammar, is_number
from grader.notation.tokens import TIGHT_COMMA, Vocabulary

_ROOTS = ("sqrt", "cbrt")


class Parser(Grammar):
    def __init__(
        self, text: str, vocabulary: Vocabulary, other_way: frozenset[Doubt] = frozenset()
    ) -> None:
        super().__init__(text, vocabulary, other_way)
        self._undeclared: dict[str, int] = {}

    def parse(self) -> Expr:
        """The whole text as one expression."""
        expr = self.expression()
        if self.tokens[self.at] != END:
            raise self.stray()
        if self._undeclared and (unbound := free_names(expr) & self._undeclared.keys()):
            raise self.unknown_name(min(self._undeclared[name] for name in unbound))
        return expr

    def named(self) -> Expr:
        token = self.tokens[self.at]
        word = token.lower()
        if token in {"^", "_"}:
            return self._with_script_in_front()
        if token in COUNTING and self._has_arguments(self.at + 1):
            return self._call(FUNCTIONS[COUNTING[token]])
        if variable := self.variable(token):
            self.at += 1
            return variable
        if word in SPELLINGS:
            return self._call(SPELLINGS[word])
        if word == "frac":
            self.at += 1
            return call("div", self._script(), self._script())
        if word == "sum" and self._is_sigma():
            self.at += 1
            return Name(self.vocabulary.names["Sigma"])
        if word == "sum":
            return self._sum()
        if len(token) == 1 and token.isalpha() and "sum" in self.text.lower():
            # It may be the index of a sum, which `sum(k^2, k, 1, n)` names only later.
            self._undeclared.setdefault(token, self.at)
            self.at += 1
            return Name(token)
        raise self.missing_value()

    def _is_sigma(self) -> bool:
        """A Σ with no limits, where a variable has that name."""
        has_limits = self.tokens[self.at + 1] == "_" or self.separators(self.at + 1)
        return "Sigma" in self.vocabulary.names and not has_limits

    def _script(self) -> Expr:
        r"""A LaTeX argument: a group in braces, or one symbol, as in `\frac12`."""
        self.descend()
        script = self.atom()
        self.depth -= 1
        return script

    def _with_script_in_front(self) -> Expr:
        """₈C₃ and ³√8."""
        start = self.at
        self.at += 1
        script = self._script()
        token = self.tokens[self.at]
        if self.take("sqrt"):
            return call("root", self.factor(), script)
        if self.take(*COUNTING):
            self.take("_")
            return call(COUNTING[token], script, self._script())
        raise self.error("missing-value", start)

    def _call(self, function: Function) -> Expr:
        start = self.at
        self.at += 1
        if function.arity.start == 0:
            if self.tokens[self.at : self.at + 2] == ("(", ")"):
                self.at += 2
            return Apply(function.name)
        exponent = self._exponent()
        base = self._base(function)
        exponent = exponent or self._exponent()
        args = self._function_arguments(function)
        if base:
            function, args = FUNCTIONS["root" if function.name == "sqrt" else "log"], [*args, base]
        elif function.name == "log" and len(args) == 1:
            function = FUNCTIONS["lg" if self.reads_other_way(Doubt.LOG) else "ln"]
        elif function.default is not None and len(args) == 1:
            args.append(whole(function.default))
        elif function.name == "floor" and len(args) == 2:
            function = FUNCTIONS["floorto"]
        if len(args) not in function.arity:
            reason = "one-argument" if function.arity.start == 1 else "two-arguments"
            raise self.error(reason, start)
        if exponent == whole(-1) and f"a{function.name}" in FUNCTIONS:
            return call(f"a{function.name}", *args)
        applied = call(function.name, *args)
        return call("pow", applied, exponent) if exponent else applied

    def _exponent(self) -> Expr | None:
        """The 2 in sin² x, or the -1 in sin^-1 x."""
        if not self.take("^", "**"):
            return None
        is_negative = self.take("-")
        exponent = self._script()
        return call("neg", exponent) if is_negative else exponent

    def _base(self, function: Function) -> Expr | None:
        r"""The base in `log_2 8` and `log2(8)`, or the index in `\sqrt[3]{8}`."""
        token, following = self.tokens[self.at : self.at + 2]
        if function.name == "log":
            adjoins = token.isdigit() and (following in OPENERS or is_number(following))
            if adjoins or self.take("_"):
                return self._script()
        if function.name == "sqrt" and token == "[" and "]" in self.tokens[self.at :]:
            # Mathematica's Sqrt[9] has nothing after its bracket to take the root of.
            after = self.tokens[self.tokens.index("]", self.at) + 1]
            return self.bracketed() if after[:1].isalnum() or after in OPENERS else None
        return None

    def _function_arguments(self, function: Function) -> list[Expr]:
        # FLOOR(2.9,1) has a step. In floor(2,9) the comma may as well be a decimal one.
        has_step = function.name == "floor" and "." in self.tokens[self.at + 1]
        takes_several = function.arity.stop > 2 or has_step
        if function.arity == MANY and self.tokens[self.at : self.at + 2] == ("(", "["):
            opened_at = self.at
            self.at += 1
            listed = self._arguments(part_at_commas=True)
            self.close(opened_at)
            return listed
        if self.tokens[self.at] in OPENERS:
            in_braces = self.tokens[self.at] == "{"
            args = self._arguments(part_at_commas=takes_several and self._has_arguments(self.at))
            if function.name == "binom" and in_braces and len(args) == 1:
                args.append(self._script())
            return args
        if function.name == "binom":
            return [self._script(), self._script()]
        if function.name in _ROOTS:
            return [self.operand(Doubt.EXPONENT)]
        if is_number(self.tokens[self.at]) and self.separators(self.at + 1):
            raise self.error("unknown-call", self.at - 1)
        # sin 2x cos x: the argument runs up to the next function or bracket.
        factors = [self.factor()]
        while self.factor_follows() and self._is_symbol(self.tokens[self.at]):
            factors.append(self.factor())
        return [factors[0] if len(factors) == 1 else call("mul", *factors)]

    def _is_symbol(self, token: str) -> bool:
        return token in self.vocabulary.names or token in {"pi", "e"} or token in self._undeclared

    def _arguments(self, *, part_at_commas: bool) -> list[Expr]:
        """Where semicolons part them, as in `POWER(0,5;3)`, commas are decimal points."""
        opened_at, outside = self.at, (self.commas_part_arguments, self.is_in_a_call)
        self.is_in_a_call = all(self.tokens[at] != ";" for at in self.separators(opened_at))
        self.commas_part_arguments = self.vocabulary.strict or (
            part_at_commas and self.is_in_a_call
        )
        self.at += 1
        args = [self.expression()]
        while self.take(",", ";"):
            args.append(self.expression())
        self.commas_part_arguments, self.is_in_a_call = outside
        self.close(opened_at)
        return args

    def _has_arguments(self, opened_at: int) -> bool:
        """Whether a bracket holds several values, as `C(8,3)` does and `log(1,000)` does not."""
        separators = self.separators(opened_at)
        if self.vocabulary.strict or [self.tokens[at] is TIGHT_COMMA for at in separators] != [
            True
        ]:
            return bool(separators)
        function, first, after = (
            self.tokens[at] for at in (opened_at - 1, opened_at + 1, separators[0] + 1)
        )
        is_log_of_decimal = function.lower() == "log" and first == "0"
        return not is_log_of_decimal and not (after[0] == "0" and after[1:].isdigit())

    def _sum(self) -> Expr:
        self.at += 1
        if self._is_plain_list():
            return call("add", *self._function_arguments(FUNCTIONS["add"]), whole(0))
        outside, self.commas_part_arguments = self.commas_part_arguments, True
        total = self._sum_call() if self.tokens[self.at] in CLOSERS else self._sigma()
        self.commas_part_arguments = outside
        return total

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
        high = self._exponent()
        self.expect("_")
        opened_at = self.at
        self.expect(*OPENERS)
        index = self._index()
        self.expect("=")
        low = self.expression()
        self.close(opened_at)
        high = high or self._exponent()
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
            *start, stop = self._arguments(part_at_commas=True)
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
