from random import Random

import pytest

from grader import check

# For each key, with `@` between: the answers that are correct, unfinished and incorrect.
INTEGRALS = {
    "x^3/3": r"x^3/3 + C; c + x^3/3; x^3/3 - k; (x^3 + K)/3; x^3/3 + 1 + 2C; \frac{x^3}{3}+C_1;"
    r" x³/3 + C (C는 적분상수); x^3/3+C (단, C는 적분 상수); x^3/3 + C, where C is a constant;"
    r" \int x^2\,dx = \frac13 x^3 + C; F(x) = x^3/3 + D; y = x^3/3 + const; x^3/3 + 적분상수;"
    r" x^3/3 + C, C \in \mathbb{R}; 답은 x^3/3 + C 입니다; I think it's x^3/3 + c; 1/3x^3+A"
    " @ x^3/3; x^3/3 + 5; x^3/3 + C^2; x^3/3 + C + K; x^3/3 + 0C"
    " @ x^3 + C; C*x^3/3; x^3/3 + Cx; x^3/3 + x/10^9 + C; |x|^3/3 + C; C; t^3/3 + C",
    "ln(abs(x))": r"ln|x| + C; \ln\left|x\right|+C; ln(x^2)/2 + C; ln(k|x|); log|3x| + c"
    " @ ln|x| @ ln(x) + C; 1/x + C",
    "ln(x)": "ln(x) + C; ln|x| + C; ln(Cx) @ @ ln(-x) + C",
    "sin(x)^2/2": "-cos(x)^2/2 + C; -cos(2x)/4 + C @ -cos(2x)/4 @ cos(2x)/4 + C",
    "atan(x)": "arctan x + C; -atan(1/x) + C @ @ tan(x) + C",
    "asin(x/3) + C": "-acos(x/3) + K @ asin(x/3) @ asin(x) + C",
    "e^(a*x)/a": "exp(ax)/a + C @ e^(ax)/a + a @ e^(ax) + C",
    "(x-a)^6001/6001": "(x-a)^6001/6001 + C @ (x-a)^6001/6001 @ (x-a)^6000/6000 + C",
    "2/3*x^(3/2)": "2x sqrt(x)/3 + C @ @ sqrt(x) + C",
    "ln(abs(sec(x)+tan(x)))": "ln|tan(x/2+pi/4)| + C; atanh(sin(x)) + C @ @ ln|sec(x)| + C",
    "asin(x-50)": "-acos(x-50) + α; asin(x-50) ± C @ @ acos(x-50) + C",
    "x*e^x - e^x": "(x-1)e^x + C @ @ xe^x + C",
}


def integral(answer, key, **variables):
    domains = variables or {"x": "real"} | ({"a": "real"} if "a*" in key or "-a" in key else {})
    return check(answer, key, kind="antiderivative", variables=domains)


@pytest.mark.parametrize(("key", "answers"), INTEGRALS.items())
def test_any_antiderivative_with_a_constant_is_right(key, answers):
    statuses = ("correct", "unfinished", "incorrect")
    for status, listed in zip(statuses, answers.split("@"), strict=True):
        for answer in filter(str.strip, listed.split(";")):
            verdict = integral(answer, key)
            assert verdict.status == status, (answer, verdict.message)


@pytest.mark.parametrize(
    ("answer", "key", "words"),
    [
        ("2x", "x^3/3", "is the derivative"),
        ("x^2 + C", "x^3/3", "integrand itself"),
        ("x^3 + C", "x^3/3", "constant factor"),
        ("-x^3/3 + C", "x^3/3", "the sign"),
        ("x^4 + C", "x^3/3", "Differentiate it"),
        ("ln(x) + C", "ln(abs(x))", "where it has a value"),
        ("x^3/3", "x^3/3", "Add a constant"),
    ],
)
def test_a_wrong_antiderivative_hears_why(answer, key, words):
    assert words in integral(answer, key).message


def test_the_first_variable_is_integrated_and_no_variable_is_the_constant():
    assert integral("c*t^2/2 + C", "c*t^2/2", t="real", c="real").status == "correct"
    assert integral("c*t^2/2 + c", "c*t^2/2", t="real", c="real").status == "unfinished"


def test_random_powers_multiplied_out():
    random = Random(3)
    for _ in range(15):
        a, b = random.randint(2, 9), random.randint(1, 9)
        key, total = f"({a}x+{b})^2/{2 * a}", f"{a}x^2/2 + {b}x"
        assert integral(f"{total} + C", key).status == "correct"
        assert integral(f"{total} + x + C", key).status == "incorrect"
