"""Judges one answer against one key, with no exercise around it."""

from collections.abc import Mapping
from functools import lru_cache
from types import EllipsisType

from grader.errors import BadInput, say
from grader.judging.judge import judge
from grader.judging.rubric import AnswerKey, Rubric
from grader.judging.verdict import Verdict
from grader.kinds import make_kind
from grader.maths.calculator import Calculator
from grader.maths.tree import Expr, Number, walk
from grader.text.messages import LANGUAGES, Lang


def check(
    answer: str,
    key: object,
    *,
    kind: str | None = None,
    digits: int | EllipsisType | None = ...,
    variables: Mapping[str, str] | None = None,
    unit: str | None = None,
    form: str | None = None,
    tolerance: str | None = None,
    lang: Lang = "en",
) -> Verdict:
    """Judge what a student typed.

    `key` is text, or a SymPy object, which settles the kind and the variables if they are left out.
    `kind` is one such as `"set"`, `"tuple"`, `"matrix"` or `"interval"`.
    `digits` is the number of significant digits asked for, or None for the exact value. Left
    out, it is exact for a key of whole numbers and 3 for any other.
    `variables` makes it a question for a formula, and gives each one's domain: `"real"`, an
    interval such as `"(0, 1)"`, or a range of integers such as `"2..64"`.
    `unit` is one that the answer may carry or leave out.
    `form` is one such as `"factored"`, and `tolerance` such as `"0.02"` or `"5%"`.

    Raises `BadInput`, a `ValueError`, for a bad key or option, and never for an answer.
    """
    if lang not in LANGUAGES:
        raise BadInput(say("bad-language", lang=lang))
    if not isinstance(key, str):
        from grader.maths import from_sympy  # noqa: PLC0415 - a plain number needs no SymPy

        kind, variables = kind or from_sympy.kind_for(key), variables or from_sympy.domains_in(key)
        key = from_sympy.text_of(key)
    domains = tuple(variables.items()) if variables else ()
    return judge(lone_key(key, kind, digits, domains, unit, form, tolerance), answer, lang)


@lru_cache(maxsize=512, typed=True)
def lone_key(
    key: str,
    kind: str | None,
    digits: int | EllipsisType | None,
    variables: tuple[tuple[str, str], ...],
    unit: str | None,
    form: str | None,
    tolerance: str | None,
) -> AnswerKey:
    """One with no exercise around it."""
    is_exact = digits is None and not tolerance
    name = kind or ("formula" if variables else "count" if is_exact else "number")
    fields = {"variables": dict(variables), "unit": unit, "form": form, "tolerance": tolerance}
    made = make_kind(
        name, fields | {"digits": 3 if digits is ... or (tolerance and not digits) else digits}
    )
    try:
        posed = Rubric(made, (key,)).pose({})
    except BadInput as error:
        raise BadInput(say("bad-key", problem=error.message)) from None
    may_be_exact = digits is ... and not tolerance and (made.has_members or not kind)
    if may_be_exact and posed.constants and all(map(_is_whole, posed.constants)):
        return lone_key(key, kind, None, variables, unit, form, None)
    return posed


def _is_whole(constant: Expr) -> bool:
    """6.02e23 is a measurement, though it has no fraction."""
    value = Calculator().fraction(constant)
    numbers = (node for node in walk(constant) if isinstance(node, Number))
    is_small = value.height_bits() < 50
    return value.q == 1 and (is_small or all(number.text.isdigit() for number in numbers))
