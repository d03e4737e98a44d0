"""The forms that an answer may be asked in: what is left to do, and a key written in each."""

import contextlib
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, TypeAlias, get_args

from flint import fmpq

from grader.algebra import numerals, quotients, say, sums
from grader.algebra.products import main_letter
from grader.errors import BadInput, Unreadable
from grader.maths.calculator import Calculator
from grader.maths.tidying import tidied
from grader.maths.tree import Expr, free_names
from grader.text.messages import Message

Form: TypeAlias = Literal[
    "number",
    "lowest-terms",
    "expanded",
    "factored",
    "single-fraction",
    "completed-square",
    "partial-fractions",
    "any",
]
FORMS: tuple[Form, ...] = get_args(Form)
_LONGEST_BITS = 2_000
_NEED_A_LETTER = frozenset({"completed-square", "partial-fractions"})


def require_form(form: str | None, *, has_letters: bool) -> None:
    if form is not None and form not in FORMS:
        raise BadInput(say("bad-form", form=form, known=", ".join(FORMS)))
    if form in _NEED_A_LETTER and not has_letters:
        raise BadInput(say("form-needs-variables", form=form))


def asks_for_exactness(form: Form | None) -> bool:
    """333/1000 is in lowest terms, and must not pass for a third."""
    return form not in {None, "any", "number"}


def instruction_for(form: Form | None, *, has_letters: bool) -> Message | None:
    if form in {None, "any"}:
        return None
    of_a_number = f"give-{form}-of-number"
    return say(of_a_number if not has_letters and of_a_number in say.entries else f"give-{form}")


class KeyInForm:
    """One key, and the form that is asked of it."""

    def __init__(self, key: Expr, form: Form, letters: Sequence[str]) -> None:
        self._key, self._form, self._letters = key, form, letters

    def left_to_do(self, answer: Expr) -> Message | None:
        """Of an answer that equals the key. May raise `PastLimit`."""
        flaw = self._flaw(answer)
        if not flaw and self._form == "factored" and self.model:
            flaw = "factor-further" if quotients.has_fewer_factors(answer, self.model) else None
        return say(flaw) if flaw else None

    @cached_property
    def model(self) -> Expr | None:
        """None if the key is not in the form and cannot be put into it."""
        for way in (self._derived, lambda: tidied(self._key), lambda: self._key):
            with contextlib.suppress(Unreadable):
                if not self._flaw(candidate := way()):
                    return candidate
        return None

    def unsound(self, part: str) -> Message | None:
        return None if self.model else say("not-in-form", part=part, form=self._form)

    @cached_property
    def _fraction(self) -> fmpq | None:
        """The key's value, if it is a rational number that can be written out."""
        value = None if free_names(self._key) else Calculator().value(self._key)
        return value if isinstance(value, fmpq) and value.height_bits() < _LONGEST_BITS else None

    def _derived(self) -> Expr:
        if self._fraction is not None:
            in_primes = self._form == "factored" and not self._letters
            return (numerals.in_primes if in_primes else numerals.as_a_fraction)(self._fraction)
        if self._form in {"number", "any"}:
            return self._key
        from grader.algebra.rewriting import Rewriter  # noqa: PLC0415 - SymPy is slow to load

        rewriter = Rewriter(self._key, main_letter(self._key, self._letters))
        ways = {
            "lowest-terms": rewriter.one_fraction,
            "expanded": rewriter.expanded,
            "factored": rewriter.factored,
            "single-fraction": rewriter.one_fraction,
            "completed-square": rewriter.completed_square,
            "partial-fractions": rewriter.partial_fractions,
        }
        return ways[self._form]()

    def _flaw(self, expr: Expr) -> str | None:
        letter, fraction = main_letter(expr, self._letters), self._fraction
        match self._form:
            case "number":
                return numerals.short_of_a_number(expr)
            case "lowest-terms" if fraction is not None and not letter:
                return numerals.short_of_a_lowest_fraction(expr)
            case "lowest-terms":
                return quotients.short_of_lowest_terms(expr)
            case "expanded":
                return sums.short_of_expanded(expr)
            case "factored" if fraction is not None and not self._letters:
                return numerals.short_of_primes(expr)
            case "factored":
                return quotients.short_of_factored(expr)
            case "single-fraction":
                return quotients.short_of_one_fraction(expr)
            case "completed-square":
                return sums.short_of_a_completed_square(expr, letter)
            case "partial-fractions":
                return sums.short_of_partial_fractions(expr, letter)
        return None
