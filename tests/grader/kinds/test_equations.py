from random import Random

import pytest

from grader import BadInput, Rubric, check
from grader.kinds import make_kind

PLANE = {"x": "real", "y": "real"}
SPACE = PLANE | {"a": "real"}

# For each key: the equations with the same solutions, and after `@` some with others.
EQUATIONS = {
    "y = 2x + 1": r"2y = 4x + 2; 2x-y+1=0; x = (y-1)/2; y-3 = 2(x-1); (y-3)/(x-1) = 2;"
    r" (y-2x-1)^2=0; $y=2x+1$; 접선의 방정식은 y=2x+1 입니다; y = 2(x+1)-1 = 2x+1;"
    " m = 2, so y = 2x+1;"
    " e^y = e^(2x+1); (x^2+1)(y-2x-1) = 0; pi*y = pi(2x+1); l: y = 2x + 1; y == 2*x + 1"
    " @ y = 2x; y = 2x+1.02; y^2 = (2x+1)^2; xy = 2x^2+x; x = x; 0 = 1; y = |2x+1|; x = 0",
    "x^2 + y^2 = 1": "y = ±sqrt(1-x^2); sqrt(x^2+y^2) = 1; y^2 = (1-x)(1+x)"
    " @ y = sqrt(1-x^2); x^2+y^2 = 2; x^2+y^2 = -1; x^2+y^2 = 0; |x|+|y| = 1",
    "(x-30)^2 + (y+45)^2 = 1/4": "x^2-60x+y^2+90y+2924.75 = 0 @ (x+30)^2+(y+45)^2 = 1/4",
    "x^2 = 4": r"x = 2 or x = -2; x = \pm 2; x=2 또는 x=-2; |x| = 2; x^4 = 16 @ x = 2; x^3 = 4x",
    "x = 3": "2x = 6; 3 = x; (x-3)^2 = 0; x^3 = 27; ln(x) = ln(3) @ y = 3; x^2 = 9; x = 3.02",
    "y = x/(2x-1)": "1/x + 1/y = 2; y(2x-1) = x @ y = x/(2x+1)",
    "y = e^(2x)": "ln(y) = 2x; x = ln(y)/2; sqrt(y) = e^x @ y = 2e^x; ln|y| = 2x",
    "y = sin(2x)": "y/2 = sin(x)cos(x) @ y = 2sin(x); 2x = asin(y)",
    "y = sqrt(3)x + 1": "sqrt(3)y = 3x + sqrt(3); y = 1.732x + 1 @ y = 1.75x + 1",
    "x = y": "x^3 = y^3; |x - y| = 0 @ sqrt(x) = sqrt(y); |x| = |y|; ax = ay",
    "x*y = 0": "x = 0 or y = 0 @ x = 0",
    "|x| = |y|": "x^2 = y^2; x = y or x = -y @ x = y",
    "x^2+y^2+a^2 = 6x": "(x-3)^2+y^2+a^2 = 9 @ (x-3)^2+y^2 = 9",
    "y = (x-a)^600": "y = (a-x)^600 @ y = (x-a)^599",
    "x^2 = -1": "2 = 3; x^2 + 5 = 0 @ x = 1",
    "x = x": "y = y @ x = 1",
}


def equation(answer, key, variables=SPACE, **fields):
    return check(answer, key, kind="equation", variables=variables, **fields)


@pytest.mark.parametrize(("key", "answers"), EQUATIONS.items())
def test_an_equation_is_right_if_it_has_the_same_solutions(key, answers):
    for status, listed in zip(("correct", "incorrect"), answers.split("@"), strict=True):
        for answer in (*listed.split(";"), *[key] * (status == "correct")):
            verdict = equation(answer, key)
            assert verdict.status == status, (answer, verdict.message)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("y^2 = x^2", "has others too"),
        ("sqrt(y) = sqrt(x)", "some are missing"),
        ("y = x + 1", "other solutions"),
        ("y = y", "whatever the values"),
        ("x + 1", "Write both sides"),
        ("y >= x", "Write both sides"),
        ("y = 2x, y = x", "several equations"),
    ],
)
def test_a_wrong_equation_hears_why(answer, words):
    assert words in equation(answer, "y = x", PLANE).message


def test_only_solutions_in_the_domains_count():
    assert equation("x^2 = 4", "x = 2", {"x": "(0, inf)"}).status == "correct"
    assert equation("y - 1 = 2n", "y = 2n + 1", {"n": "1..50", "y": "real"}).status == "correct"
    assert equation("y = 2n", "y = 2n + 1", {"n": "1..50", "y": "real"}).status == "incorrect"


def test_a_reading_that_would_be_right_is_asked_about():
    assert "Did you mean" in equation("y = 1/2x", "2x*y = 1").message


def test_the_questions_own_equation_is_unfinished():
    key = Rubric(make_kind("equation", {"variables": PLANE}), ("y = 3 - 2x",)).pose({})
    key.shown = lambda: ["Rearrange 2x + y = 3, please."]
    assert [key.judge(text).status for text in ("3 = y + 2x", "y = 3-2x")] == [
        "unfinished",
        "correct",
    ]


def test_a_form_is_asked_of_each_side():
    statuses = [
        equation(answer, "y = x^2 - 2x", form="completed-square").status
        for answer in ("y = (x-1)^2 - 1", "y = x^2 - 2x")
    ]
    assert statuses == ["correct", "unfinished"]


def test_random_conics_scaled_and_shifted():
    random = Random(2)
    for _ in range(15):
        a, b, c, h, k = (random.choice([-1, 1]) * random.randint(1, 40) for _ in range(5))
        left = f"{abs(a)}(x-({h}))^2 + ({b})(y-({k}))^2"
        key = f"{left} = {abs(c)}"
        assert equation(f"({c})({left}) - ({c * abs(c)}) = 0", key, PLANE).status == "correct"
        assert equation(f"{left} = {abs(c) + 1}", key, PLANE).status == "incorrect"


@pytest.mark.parametrize("key", ["2x + 1", "y = x = 1", "y = z"])
def test_a_bad_key_is_refused(key):
    with pytest.raises(BadInput):
        equation("y = x", key)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("ŷ = 3.81x + 41.1", "correct"),
        ("f(x) = (864 + 80x)/21", "correct"),
        ("y - 41.143 = 3.8095x", "correct"),
        ("y = 3.8x + 41.1", "imprecise"),
        ("y = 3.9x + 41.1", "incorrect"),
        ("y = 4x + 41", "incorrect"),
        ("y(y - 3.81x - 41.1) = 0", "incorrect"),
        ("0.333(x - x) = 0", "incorrect"),
    ],
)
def test_numbers_may_be_rounded_to_the_digits_asked(answer, status):
    assert equation(answer, "y = 288/7 + 80x/21", PLANE).status == status


def test_no_number_may_be_rounded_where_the_exact_one_is_asked_for():
    assert equation("y = 0.333x", "y = x/3", PLANE, digits=None).status == "incorrect"


@pytest.mark.parametrize(
    ("answer", "key", "status"),
    [
        ("2x^2 + 2y^2 = -2", "x^2 + y^2 = -1", "correct"),
        ("(y - 1)/0.5 = 4x", "y = 2x + 1", "correct"),
        ("0y = 0(2x + 1)", "y = 2x + 1", "incorrect"),
        ("xy = x(2x + 1)", "y = 2x + 1", "incorrect"),
    ],
)
def test_only_a_number_other_than_zero_may_multiply_both_sides(answer, key, status):
    variables = {"x": "real", "y": "real"}
    assert check(answer, key, kind="equation", variables=variables).status == status
