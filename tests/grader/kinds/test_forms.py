import subprocess
import sys
from random import Random

import pytest

from grader import BadInput, Rubric, check, judge
from grader.algebra.forms import FORMS
from grader.kinds import make_kind

LETTERS = dict.fromkeys("xyat", "real")

# For each key: the answers that are done, and after `|` those that are right but unfinished.
FORMULAS = {
    "expanded": {
        "(x+1)^2": "x^2+2x+1; 1+x^2+x*2; x²+2x+1; (x+1)^2 = x^2+2x+1"
        " | (x+1)^2; x(x+2)+1; x^2+x+x+1; x*x+2x+1; x^2+2x+3-2; x^2-(-2x-1)",
        "(x-a)(x-y)": "x^2-ax-xy+ay | x^2-(a+y)x+ay; x^2-ax-2xy+yx+ay",
        "(2x+1/2)^2": "4x^2+2x+1/4; 4x^2+2x+0.25 | (2x)^2+2x+1/4; 2*2x^2+2x+1/4",
        "(x+sqrt(2))^2": "x^2+2sqrt(2)x+2 | x^2+2sqrt(2)x+sqrt(2)^2",
        "(x+1)/2 + cos(x+1)": "x/2+1/2+cos(x+1); (1/2)x+0.5+cos(1+x) | (x+1)/2+cos(x+1)",
        "(x+1/x)^2": "x^2+2+1/x^2; x^2+2+x^-2 | x^2+2x/x+1/x^2",
        "(sqrt(x)+1)^2": "x+2sqrt(x)+1 | sqrt(x)^2+2sqrt(x)+1",
    },
    "factored": {
        "x^2+3x+2": r"(x+1)(x+2); (2+x)*(1+x); (-x-1)(-x-2); \left(x+1\right)(x+2)"
        " | x^2+3x+2; x(x+3)+2; 1*(x^2+3x+2); (x^2+3x+2)^1; x(x+3+2/x); (x+1)(2x+2-x);"
        " (x+1)(x+2)+0",
        "6x^2-6": "6(x-1)(x+1); -6(1-x)(1+x); 2*3(x-1)(x+1) | 6(x^2-1); (6x-6)(x+1); 2(3x+3)(x-1)",
        "x^4-16": "(x-2)(x+2)(x^2+4) | (x^2-4)(x^2+4); (x-2)(x^3+2x^2+4x+8)",
        "x^2-4x+4": "(x-2)^2; (2-x)(2-x); 4(1-x/2)^2 | x^2-4x+4",
        "2x+1": "2x+1; 2(x+0.5) | x+x+1",
        "x^2-2": "x^2-2; (x-sqrt(2))(x+sqrt(2)) |",
        "(x-sqrt(2))(x+sqrt(2))": "(x+sqrt(2))(x-sqrt(2)) | x^2-2",
        "sqrt(2)x+sqrt(2)": "sqrt(2)(x+1); x^0 sqrt(2)(x+1) | sqrt(2)x+sqrt(2)",
        "t*x+t": "t(x+1) | tx+t",
        "x^3-y^3": "(x-y)(x^2+xy+y^2) | x^3-y^3",
        "sin(x)^2-1": "(sin(x)-1)(sin(x)+1); -cos(x)^2 | sin(x)^2-1",
        "e^x(e^x+1)": "e^x(1+e^x) | e^(2x)+e^x",
        "(a-x)^600": "(x-a)^600 |",
        "(x^2-1)/(x^2+2x)": "(x-1)(x+1)/(x(x+2)) | (x-1)(x+1)/(x^2+2x)",
        "x^2/4-1": "(x/2-1)(x/2+1); (x-2)(x+2)/4 | (x^2-4)/4",
    },
    "single-fraction": {
        "1/x+1/(x+1)": r"(2x+1)/(x(x+1)); \frac{2x+1}{x^2+x}; -(-2x-1)/(x^2+x); (4x+2)/(2x^2+2x)"
        " | 1/x+1/(x+1); (2+1/x)/(x+1); (2x+1)/x/(x+1); (2x+1)*(1/(x^2+x)); (2+x^-1)/(x+1)",
        "a+1/2": "(2a+1)/2 | a+1/2",
        "sin(x/2)/x": "sin(x/2)/x |",
        "(x^2-1)/(x-1)": "x+1 |",
    },
    "lowest-terms": {
        "(x^2-1)/(x^2+x)": "(x-1)/x; 1-1/x | (x^2-1)/(x^2+x); (2x-2)/(2x); (x-1)(x+1)/(x(x+1))",
        "6x^2/(4x)": "3x/2; (3/2)x; 1.5x | 6x/4; 3x^2/(2x); (-3x)/(-2)",
    },
    "completed-square": {
        "x^2+6x+5": "(x+3)^2-4; -4+(3+x)^2; (-x-3)^2-4"
        " | x^2+6x+5; (x+1)(x+5); (x+3)^2-9+5; (x+2)^2+2x+1; (x+3)(x+3)-4",
        "2x^2-4x+5": "2(x-1)^2+3; (2x-2)^2/2+3 | 2((x-1)^2-1)+5; 2(x^2-2x)+5",
        "x^2+2a*x": "(x+a)^2-a^2 | x(x+2a)",
        "-x^2+3x": "9/4-(x-3/2)^2; -(x-1.5)^2+2.25 | 3x-x^2",
        "x^2-1": "x^2-1 | (x-1)(x+1)",
        "(sin(x)-1)^2+1": "(sin(x)-1)^2+1 | sin(x)^2-2sin(x)+2",
    },
    "partial-fractions": {
        "1/(x^2-1)": "1/(2(x-1))-1/(2(x+1)); 0.5/(x-1)-(1/2)/(x+1); (1/(x-1)-1/(x+1))/2;"
        " 1/(2x-2)-1/(2x+2); 1/2*(1/(x-1)-1/(x+1))"
        " | 1/(x^2-1); 1/((x-1)(x+1)); x/(2x-2)-(x+2)/(2x+2); 1/(x-1)/(x+1)",
        "(3x+1)/(x-1)^2": "3/(x-1)+4/(x-1)^2; 3/(x-1)+4/(x^2-2x+1); 3(x-1)^-1+4(1-x)^-2"
        " | (3x+1)/(x-1)^2; 1/(x-1)+2/(x-1)+4/(x-1)^2",
        "x^3/(x-1)": "x^2+x+1+1/(x-1) | x^3/(x-1); x^2+x+x/(x-1)",
        "2/((x-1)(x^2+1))": "1/(x-1)-(x+1)/(x^2+1); 1/(x-1)-x/(x^2+1)-1/(x^2+1) |",
        "1/(x(x+a))": "1/(ax)-1/(a(x+a)) | 1/(x^2+ax)",
    },
}
NUMBERS = {
    "number": {
        "1-0.9^16": "0.815; 81.5%; 8.15*10^-1; 1-0.9^16 = 0.815 | 1-0.9^16",
        "3/4": "0.75; 3/4 | 1/2+1/4",
        "2*17": "34 | 68/2; 17*2",
    },
    "lowest-terms": {
        "6/8": r"3/4; \frac34; 4분의 3; 6/8 = 3/4 | 6/8; 0.75; 75%; 1/2+1/4; 1.5/2; -3/-4",
        "-14/6": "-7/3; -(7/3); 7/-3; -2 1/3 | -14/6; -2.33",
        "8/2": "4 | 4/1; 8/2",
        "sqrt(8)/4": "sqrt(2)/2; 1/sqrt(2) | 2sqrt(2)/4; 0.707",
    },
    "factored": {"360": "2^3*3^2*5; 5*2*2*2*3*3 | 360; 8*9*5", "7": "7 |"},
    "expanded": {"(1+sqrt(3))^2": "4+2sqrt(3) | (1+sqrt(3))^2; 1+3+2sqrt(3)"},
    "single-fraction": {"1/2+1/3": "5/6; 10/12 | 1/2+1/3; (5/2)/3"},
}
CASES = [
    (form, key, answers, variables)
    for table, variables in ((FORMULAS, LETTERS), (NUMBERS, None))
    for form, keys in table.items()
    for key, answers in keys.items()
]


def posed(key, **fields):
    kind = make_kind("formula" if fields.get("variables") else "number", fields)
    return Rubric(kind, (key,)).pose({})


@pytest.mark.parametrize(("form", "key", "answers", "variables"), CASES)
def test_a_form_tells_done_from_unfinished(form, key, answers, variables):
    for status, listed in zip(("correct", "unfinished"), answers.split("|"), strict=True):
        for answer in filter(str.strip, listed.split(";")):
            verdict = check(answer, key, form=form, variables=variables)
            assert verdict.status == status, (answer, verdict.message)
            assert verdict.explanation.text("ko")
    model = posed(key, form=form, variables=variables)
    assert model.unsound("a") is None
    assert model.judge(model.typed).status == "correct", model.typed


@pytest.mark.parametrize(
    ("form", "key", "model"),
    [
        ("factored", "2x^2-2x-12", "2(x − 3)(x + 2)"),
        ("expanded", "(x-3)(x+3)(x+0)", "x³ − 9x"),
        ("completed-square", "2x^2-6x+1", "2(x − 3/2)² − 7/2"),
        ("partial-fractions", "1/(x^2-1)", "−1/(2(x + 1)) + 1/(2(x − 1))"),
        ("single-fraction", "1/x+1/(x+1)", "(2x + 1)/(x(x + 1))"),
    ],
)
def test_the_model_answer_is_in_the_form(form, key, model):
    shown = posed(key, form=form, variables=LETTERS).model_answer([]).text("en")
    assert shown.replace(" × ", "") == model


def test_a_wrong_answer_in_the_right_form_is_wrong():
    assert check("(x+1)(x+3)", "x^2+3x+2", form="factored", variables=LETTERS).status == "incorrect"
    assert check("333/1000", "1/3", form="lowest-terms").status == "incorrect"


def test_every_form_is_asked_for_in_the_instruction():
    instructions = {
        make_kind("formula", {"variables": LETTERS, "form": form}).instruction.text(lang)
        for form in FORMS
        for lang in ("en", "ko")
    }
    assert len(instructions) == 2 * len(FORMS)


def test_a_key_that_cannot_take_the_form_cannot_be_set():
    assert posed("x^3+x", form="completed-square", variables=LETTERS).unsound("a")
    assert posed("(x+y)^600", form="expanded", variables=LETTERS).unsound("a")


@pytest.mark.parametrize(
    ("key", "form", "status"),
    [("sin(x+y)", "expanded", "unfinished"), ("x^2+1", "factored", "correct")],
)
def test_the_question_again_is_unfinished_unless_it_is_the_answer(key, form, status):
    model = key.replace("sin(x+y)", "sin(x)cos(y)+cos(x)sin(y)")
    answer_key = posed(model, form=form, variables=LETTERS)
    answer_key.shown = lambda: [f"Rewrite {key} if you can."]
    assert answer_key.judge(key).status == status


def test_random_products_and_their_expansions():
    random = Random(1)
    for _ in range(12):
        a, b, c = random.sample(range(1, 9), 3)
        product, total = f"{c}(x+{a})(x-{b})", f"{c}x^2+({c * (a - b)})x-{c * a * b}"
        for form, done, undone in (("factored", product, total), ("expanded", total, product)):
            key = posed(undone, form=form, variables=LETTERS)
            statuses = [key.judge(text).status for text in (done, key.typed, undone)]
            assert statuses == ["correct", "correct", "unfinished"]


@pytest.mark.parametrize("form", ["factored", "lowest-terms", "partial-fractions"])
@pytest.mark.parametrize("huge", ["(x^500-y^499)/(x^300+a)", "1/((x+y+a+t)^20+1)"])
def test_what_is_too_large_to_factor_is_not_marked(form, huge):
    assert check(huge, huge, form=form, variables=LETTERS).status == "unreadable"


@pytest.mark.parametrize(
    ("answer", "tolerance", "status"),
    [
        ("0.8", "0.02", "correct"),
        ("0.835", "0.02", "correct"),
        ("0.8351", "0.02", "incorrect"),
        ("78%", "5%", "correct"),
        ("0.77", "5%", "incorrect"),
        ("0.8", "0.001", "imprecise"),
        ("0.82", "±0.01", "correct"),
    ],
)
def test_a_tolerance_takes_the_place_of_digits(answer, tolerance, status):
    assert check(answer, "0.815", tolerance=tolerance).status == status
    assert check(answer, "0.815", tolerance=tolerance, digits=None).status == status


@pytest.mark.parametrize("key", ["1000pi", "-pi/1000", "0", "99.99"])
@pytest.mark.parametrize("tolerance", ["0.00001", "50", "0.01%", "10%"])
def test_the_model_answer_is_within_the_tolerance(key, tolerance):
    answer_key = posed(key, tolerance=tolerance)
    assert answer_key.judge(answer_key.typed).status == "correct"
    assert tolerance in answer_key.kind.instruction.text("ko")


@pytest.mark.parametrize(
    "fields",
    [
        {"form": "tidy"},
        {"form": "completed-square"},
        {"tolerance": "-1"},
        {"tolerance": "100%"},
        {"tolerance": "some"},
        {"tolerance": "0.1", "form": "lowest-terms"},
        {"tolerance": "0.1", "variables": LETTERS},
    ],
)
def test_bad_fields_are_refused(fields):
    with pytest.raises(BadInput):
        check("1", "1", **fields)


def test_a_plain_number_in_any_form_loads_no_sympy():
    code = (
        "import sys; from grader import check\n"
        "for form in ('number', 'lowest-terms', 'factored', 'single-fraction', 'expanded'):\n"
        "    check('6/8', '3/4', form=form); check('2*3', '6', form=form)\n"
        "assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("answer", ["-0.25", "-25%", "1/4"])
def test_the_question_is_not_read_for_a_plain_or_a_wrong_number(answer):
    answer_key = Rubric(make_kind("number", {}), ("-1/4",)).pose({})
    answer_key.shown = pytest.fail
    assert judge(answer_key, answer).status in {"correct", "incorrect"}
