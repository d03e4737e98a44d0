"""What holds of any set, tuple, matrix or interval, however it is written."""

import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import check

KEYS = {"set": "{1, 2}", "tuple": "(1, 2)", "matrix": "[1 2; 3 4]", "interval": "(1, 2]"}
SIGNS = [
    *"()[]{}<>,;|&=±∓∪∩∅∞≤≠∈-/\\\n xRU120.",
    *(" or ", " and ", "또는", "없음", "이상", "^T", "inf", "sqrt", r"\\", "(1,2)", "x<1", "x^2"),
    *(r"\begin{pmatrix}", r"\end{pmatrix}", r"\{", r"\}", "[1 2]", "x=", "all reals", ", "),
]
STRUCTURES_PAST_A_LIMIT = [
    ("set", "1," * 900 + "1", "limit is 100"),
    ("set", "±1" * 900, "limit is 100"),
    ("set", "{" * 900 + "1" + "}" * 900, "6 levels"),
    ("tuple", "(1," * 400 + "1" + ")" * 400, "6 levels"),
    ("matrix", "1 " * 900, "limit is 100"),
    ("matrix", "[9^9^9^9 2; 3 4]", "100,000 digits"),
    ("set", ", ".join(["sum(k, k, 1, 9999)"] * 90), "limit on work"),
    ("interval", "(1,2)U" * 300 + "(1,2)", "limit is 24"),
    ("interval", "(" * 900 + "x<1" + ")" * 900, "6 levels"),
    ("interval", "x^99 - x > 1", "Solve it"),
    ("interval", "1" * 2001, "2,000 characters"),
]
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
fractions = st.fractions(-99, 99, max_denominator=9)
small = st.integers(-4, 4)


@pytest.mark.parametrize(("kind", "text", "limit"), STRUCTURES_PAST_A_LIMIT, ids=lambda t: t[:12])
def test_refusal_names_the_limit(kind, text, limit):
    verdict = check(text, KEYS[kind], kind=kind)
    assert verdict.status == "unreadable"
    assert limit in verdict.message


@settings(max_examples=200)
@given(st.lists(st.sampled_from(SIGNS), max_size=9).map("".join))
def test_no_text_is_our_fault(text):
    for kind, key in KEYS.items():
        assert "our fault" not in check(text, key, kind=kind).message


@settings(max_examples=40)
@given(st.lists(fractions, min_size=2, max_size=5, unique=True), st.randoms())
def test_order_counts_in_a_tuple_and_not_in_a_set(members, random):
    shuffled = random.sample(members, len(members))
    key, answer = (", ".join(map(str, listed)) for listed in (members, shuffled))
    assert check(answer, key, kind="set", digits=None).status == "correct"
    verdict = check(answer, key, kind="tuple", digits=None)
    assert (verdict.status == "correct") == (shuffled == members)
    assert check(verdict.reading, answer, kind="tuple", digits=None).status == "correct"


@settings(max_examples=20)
@given(small, small, st.sampled_from([*COMPARISONS]), st.sampled_from(["*", "/"]), st.booleans())
def test_an_inequality_is_the_set_of_numbers_that_meet_it(a, b, sign, op, has_modulus):
    def holds(x):
        top = abs(x - a) - 1 if has_modulus else x - a
        return (op == "*" or x != b) and COMPARISONS[sign](top * (x - b), 0)

    cells = [(f"({n}, {n + 1})", n + Fraction(1, 2)) for n in range(-5, 5)]
    cells += [("(-inf, -5)", -6), ("(5, inf)", 6), *((f"{{{n}}}", n) for n in range(-5, 6))]
    top = f"|x - ({a})| - 1" if has_modulus else f"x - ({a})"
    inequality = f"({top}){op}(x - ({b})) {sign} 0"
    for cell, x in cells[a % 5 :: 5]:
        verdict = check(f"{inequality} and x ∈ {cell}", cell if holds(x) else "{}", kind="interval")
        assert verdict.status == "correct", (inequality, cell)
