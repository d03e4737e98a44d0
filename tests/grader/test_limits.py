"""Past a limit the refusal names it. `tests/benchmarks/fuzz.py` times the refusals."""

import pytest

from grader import check

PAST_A_LIMIT = {
    "2,000 characters": ["1" * 2001, "(" * 5000 + "1" + ")" * 5000],
    "50 levels": [
        *("(" * 900 + "1" + ")" * 900, "-" * 1500 + "1", "2^" * 600 + "2", "sqrt " * 300 + "2"),
        *("1" + "/2" * 900, "|" * 900 + "1", "2" + "^{2}" * 400, r"\frac" * 300, "_" * 900),
    ],
    "40 steps": ["=".join(["1"] * 900), "0\n" * 900],
    "100,000 digits": [
        *("9^9^9^9", "(10^10)!", "1e999999999", "0.5^(10^9)", "exp(exp(100))", "C(10^9, 10^8)"),
        *("99999!", "10^99999*10^99999", "((9!)!)!", "sinh(10^9)", "round(1, 10^9)"),
    ],
    "limit on work": [
        "sum(k, k, 1, 10^12)",
        "sum(sum(sum(i*j*k, i, 1, 999), j, 1, 999), k, 1, 999)",
        "+".join(f"1/{n}^9000" for n in range(900, 999)),
    ],
    "limit on precision": ["sin(10^90000)", "1/(1-cos(exp(-10^5)))"],
}


@pytest.mark.parametrize(
    ("limit", "text"),
    [(limit, text) for limit, texts in PAST_A_LIMIT.items() for text in texts],
    ids=lambda value: value[:20],
)
@pytest.mark.parametrize("variables", [None, {"x": "real"}])
def test_refusal_names_the_limit(limit, text, variables):
    verdict = check(text, "x" if variables else "1", variables=variables)
    assert verdict.status == "unreadable"
    assert limit in verdict.message


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("+".join(["1"] * 1000), "1000"),
        ("(" * 45 + "1" + ")" * 45, "1"),
        ("1-0.9^1000000", "1"),
        ("(1+1/10^9)^(10^9)", "e"),
        ("1000!/999!", "1000"),
        ("|" * 24 + "1" + "|" * 24, "1"),
        ("Sqrt[" * 24 + "1" + "]" * 24, "1"),
        (r"1\frac{" * 20 + "1" + "}{1}" * 20, "1"),
        ("1^(0.5*" * 20 + "1" + ")" * 20, "1"),
        ("sum(k, k, 1, 10000)", "50005000"),
        ("C(10^9, 2)", "5e17"),
        ("(-1)^(10^100)", "1"),
    ],
    ids=lambda value: value[:20],
)
def test_large_but_within_the_limits(text, key):
    verdict = check(text, key, digits=3)
    assert verdict.status == "correct"
    assert check(verdict.reading, key, digits=3).status != "incorrect"


def test_term_too_small_for_any_precision_is_refused_and_not_overlooked():
    assert "limit on precision" in check("x+sin(10^-5000)", "x", variables={"x": "real"}).message
