"""Names and functions, in calculator, Python, spreadsheet and LaTeX spellings."""

import re

from grader.maths.functions import FUNCTIONS, MANY, SPELLINGS, Function
from grader.maths.tree import Apply, Expr, Name, call, free_names, whole
from grader.notation.cursor import END, OPENERS
from grader.notation.grammar import COUNTING, Doubt, is_number
from grader.notation.sums import SumParser
from grader.notation.tokens import TIGHT_COMMA, CallName, Keyword, Vocabulary

_ROOTS = ("sqrt", "cbrt")
_OF_A_LIST = {"min": "smallest", "max": "largest"}


class Parser(SumParser):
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

    def enclosed(self) -> Expr:
        return self.authors_list() if self.starts_a_list() else super().enclosed()

    def named(self) -> Expr:
        token = self.tokens[self.at]
        word = token.lower()
        if isinstance(token, CallName):
            return self.series("mul") if token.name == "prod" else self.signed_call(token.name)
        if isinstance(token, Keyword):
            return self.keyword()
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
            return call("div", self.script(), self.script())
        if word == "sum" and self._is_sigma():
            self.at += 1
            return Name(self.vocabulary.names["Sigma"])
        if word == "sum":
            return self.series("add")
        if len(token) == 1 and token.isalpha() and re.search("(?i)sum|prod", self.text):
            # It may be the index of a sum, which `sum(k^2, k, 1, n)` names only later.
            self._undeclared.setdefault(token, self.at)
            self.at += 1
            return Name(token)
        raise self.missing_value()

    def _is_sigma(self) -> bool:
        """A Σ with no limits, where a variable has that name."""
        has_limits = self.tokens[self.at + 1] == "_" or self.separators(self.at + 1)
        return "Sigma" in self.vocabulary.names and not has_limits

    def _with_script_in_front(self) -> Expr:
        """₈C₃ and ³√8."""
        start = self.at
        self.at += 1
        script = self.script()
        token = self.tokens[self.at]
        if self.take("sqrt"):
            return call("root", self.factor(), script)
        if self.take(*COUNTING):
            self.take("_")
            return call(COUNTING[token], script, self.script())
        raise self.error("missing-value", start)

    def _call(self, function: Function) -> Expr:
        start = self.at
        self.at += 1
        if function.name in _OF_A_LIST and self._is_given_a_list():
            self.at = start
            return self.signed_call(_OF_A_LIST[function.name])
        if function.arity.start == 0:
            if self.tokens[self.at : self.at + 2] == ("(", ")"):
                self.at += 2
            return Apply(function.name)
        exponent = self.exponent()
        base = self._base(function)
        exponent = exponent or self.exponent()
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

    def _is_given_a_list(self) -> bool:
        """An author's `max(data)`."""
        is_one_argument = self.tokens[self.at] == "(" and not self.separators(self.at)
        return is_one_argument and self.vocabulary.strict

    def _base(self, function: Function) -> Expr | None:
        r"""The base in `log_2 8` and `log2(8)`, or the index in `\sqrt[3]{8}`."""
        token, following = self.tokens[self.at : self.at + 2]
        if function.name == "log":
            adjoins = token.isdigit() and (following in OPENERS or is_number(following))
            if adjoins or self.take("_"):
                return self.script()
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
            listed = self.arguments(part_at_commas=True)
            self.close(opened_at)
            return listed
        if self.tokens[self.at] in OPENERS:
            in_braces = self.tokens[self.at] == "{"
            args = self.arguments(part_at_commas=takes_several and self._has_arguments(self.at))
            if function.name == "binom" and in_braces and len(args) == 1:
                args.append(self.script())
            return args
        if function.name == "binom":
            return [self.script(), self.script()]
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
