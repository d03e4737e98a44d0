"""A student who read nothing earns next to nothing, and a right answer never gets a silent zero."""

from pathlib import Path

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exercises.generator import choose
from grader import BadInput, check
from grader.judging.preview import concern
from grader.kinds.number import NumberKind
from tests.library import diagnosed, load, part


def table(text):
    """Rows of `key | typed | status`."""
    return [[cell.strip() for cell in row.split(" | ")] for row in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("key", "text", "status"),
    table(r"""
    19.9 | 10 | incorrect
    19.9 | 19.7 | incorrect
    19.9 | 20 | imprecise
    19.9 | 19 | imprecise
    1987 | 1000 | incorrect
    1987 | 2000 | incorrect
    1987 | 2.0e3 | imprecise
    0.989 | 0.90 | incorrect
    0.989 | 98% | imprecise
    13/3 | 2*2 | incorrect
    7/20 | 3/10 | incorrect
    1.2 | (1,2) | unreadable
    1.2 | [1,2] | unreadable
    1.2 | \{1,2\} | unreadable
    0.5 | x = (0,5) | unreadable
    2.4 | 2(1,2) | correct
    2.25 | (1,5)^2 | correct
    3 | lg(8,2) | unreadable
    0.914 | lg(8,2) | unreadable
    0.785 | atan2(1,1) | unreadable
    1.22 | sqrt(1,5) | unreadable
    0.5 | sqrt(0,25) | correct
    32 | sqrt(1,024) | correct
    3.25 | 3,250 | unreadable
    3250 | 3,250 | correct
    0.325 | 0,325 | correct
    3.25 | 3,25 | correct
    30 | 30% | unreadable
    30 | 30° | unreadable
    30 | 31% | incorrect
    0.815 | the complement is 0.815 | unreadable
    0.815 | P(complement) = 0.815 | unreadable
    0.815 | my friend's answer is 0.815 | unreadable
    0.815 | 여사건은 0.815 | unreadable
    0.815 | 0.815 or more | unreadable
    0.815 | at least 0.815 | unreadable
    0.815 | 0.815 이상 | unreadable
    0.815 | P ≥ 0.815 | unreadable
    0.125 | (1/4).5 | correct
    200 | 2^3 5^2 | correct
    """),
)
def test_to_three_digits(key, text, status):
    assert check(text, key, digits=3).status == status


@pytest.mark.parametrize(
    ("key", "text", "status"),
    table("""
    1234 | 1236 | incorrect
    2^10 | 1020 | incorrect
    6.022e23 | 6.02e23 | correct
    22 | G > 21.85 so G = 22 | correct
    22 | 0.9^G <= 0.1, so G >= 21.85, so 22 | correct
    22 | G > 21.85 | unreadable
    22 | G = 22 so G > 21 | unreadable
    """),
)
def test_with_no_digits_given(key, text, status):
    assert check(text, key).status == status


@given(st.integers(100, 99_999), st.integers(1, 2000), st.integers(-4, 2))
def test_half_marks_need_the_keys_own_leading_digits(key, answer, place):
    verdict = check(f"{answer}e{place}", f"{key}e-2", digits=3)
    gap = abs(answer * fmpq(10) ** place * 100 - key)
    assert not verdict.is_near_miss or gap < 10 ** (len(str(key)) - 2)


@pytest.mark.parametrize(
    ("unit", "key", "text", "status"),
    table("""
    % | 30 | 30% | correct
    % | 30 | 30 | correct
    % | 30 | 30퍼센트 | correct
    % | 30 | 50%*60% | correct
    % | 30 | 0.3 | unreadable
    % | 30 | 0.3% | incorrect
    % | 30 | 30° | incorrect
    ° | 30 | 30° | correct
    ° | 30 | 30도예요 | correct
    ° | 30 | about 30 degrees | correct
    ° | 30 | pi/6 | unreadable
    € | 161.68 | 161.68유로 | correct
    유로 | 161.68 | 161.68 EUR | correct
    EUR | 161.68 | €161.68 | correct
    € | 161.68 | 161.68 USD | unreadable
    원 | 1500 | ₩1,500 | correct
    km | 12.5 | 10km + 2.5 km = 12.5km | correct
    km | 12.5 | 12.5 m | unreadable
    m | 12.5 | 12.5 min | unreadable
    m | 12.5 | 12.5 m² | unreadable
    m² | 12.5 | 12.5 m^2 | correct
    km/h | 17.1 | 17.1km/h요 | correct
    parsec | 2.5 | 2.5 parsec | correct
    """),
)
def test_units(unit, key, text, status):
    assert check(text, key, unit=unit).status == status


def test_a_formula_takes_no_unit():
    with pytest.raises(BadInput, match="unit"):
        check("x", "x", variables={"x": "real"}, unit="m")


@pytest.mark.parametrize(
    ("key", "text", "names"),
    table("""
    (-5)^n | (-1)^n 5^n | n
    n*2^n | n2^n | n
    2*abs(x+3*abs(y)) | 2|x+3|y|| | x y
    abs(x)*y*abs(x) | |x|y|x| | x y
    2*Delta + Omega | 2Δ + Ω | Delta Omega
    Sigma^2 | Σ² | Sigma
    Δ - δ | Delta - delta | Δ δ
    x1 + 2*x_1 | x1 + x_{1} + x₁ | x1 x_1
    """),
)
def test_formulas_as_people_write_them(key, text, names):
    variables = {name: "1..9" if name == "n" else "real" for name in names.split()}
    assert check(text, key, variables=variables).status == "correct"


def test_two_variables_that_differ_by_an_underscore_are_two():
    assert check("x1", "x_1", variables={"x1": "real", "x_1": "real"}).status == "incorrect"


def test_a_listed_mistakes_own_value_is_that_mistake_however_near():
    assert diagnosed(part("easy-quiz", "a"), "0.2").mistake == "multiplied"


def test_enough_decimal_places_are_not_warned_of():
    assert concern(NumberKind(places=2), "0.75") is None
    assert "2 decimal places" in concern(NumberKind(places=2), "10.7").text("en")


def own_part(fields, seed=None):
    Path("own.toml").write_text(f'title = "T"\n[[parts]]\n{fields}', encoding="utf-8")
    return choose(load("own.toml"), seed, {}).part("a")


FORMULA = 'kind = "formula"\nvariables = { x = "real" }\n'


@pytest.mark.parametrize(
    ("prompt", "key", "text", "status"),
    table("""
    Work out 2*17. | 34 | 2*17 | unfinished
    Work out $2*17$. | 34 | 17×2 + 0 | unfinished
    2×17을 계산하세요. | 34 | 2*17 | unfinished
    Work out 2*17. | 34 | 2*17 = 34 | correct
    Work out 2*17. | 34 | 20 + 14 | correct
    Work out sqrt(2). | sqrt(2) | √2 | unfinished
    Work out sqrt(2). | sqrt(2) | √2 = 1.41 | correct
    Work out C(8, 3). | 56 | 8C3 | unfinished
    Simplify 6/8. | 3/4 | 6/8 | unfinished
    Simplify 6/8. | 3/4 | 3/4 | correct
    Heads has chance 0.5. And tails? | 0.5 | 0.5 | correct
    Heads has chance 1/2. And tails? | 0.5 | 1/2 | unreadable
    Add 1 to $2^3$. | 9 | 2^3 + 1 | correct
    Expand (x+2)². | x^2+4x+4 | (2+x)^2 | unfinished
    Expand $(x+2)^2$. | x^2+4x+4 | x^2+4x+4 | correct
    Differentiate $e^x$. | e^x | e^x | correct
    """),
)
def test_the_question_said_again(ssaem, prompt, key, text, status):
    fields = f'prompt = "{prompt}"\nkey = "{key}"\n{FORMULA * ("x" in key)}'
    assert own_part(fields).judge(text).status == status
    assert own_part(fields + 'form = "any"').judge(text).status == "correct"


def choice(kind, key, *labels):
    options = ", ".join(f'{{ id = "o{n}", label = "{text}" }}' for n, text in enumerate(labels, 1))
    return f'prompt = "?"\nkind = "{kind}"\nkey = {key}\noptions = [{options}]\n'


TREND = choice("choice", '"o1"', "It rises", "It falls", "{0.5:%}", "그대로예요")


@pytest.mark.parametrize(
    ("text", "picked"),
    [
        *((text, "1") for text in ("1", "(1)", "①", "1번이요", "it rises.", "1) It rises", "1.0")),
        *((text, "1") for text in ("I think it rises", "Answer: 1", "option 1", "① It rises")),
        *((text, "4") for text in ("그대로", "그대로입니다", "답은 4번")),
        ("50%", "3"),
        *((text, None) for text in ("I don't think it rises", "2) It rises", "1 or 2", "1, 2")),
        *(
            (text, None)
            for text in ("It rises and then it falls", "not 1", "1.5", "그대로가 아니에요")
        ),
    ],
)
def test_a_choice_is_the_whole_text(ssaem, text, picked):
    assert own_part(TREND).judge(text).reading == picked


@pytest.mark.parametrize(
    "text", ["I have no idea how to do this", "Sorry, no time", "no clue tbh", "아니 모르겠어요"]
)
def test_not_knowing_is_not_a_no(ssaem, text):
    posed = own_part('prompt = "?"\nkind = "yes-no"\nkey = "no"')
    assert posed.judge(text).status in {"blank", "unreadable"}


def test_several_choices_by_their_labels(ssaem):
    posed = own_part(choice("choices", '["o1", "o3"]', "red", "green", "blue"))
    assert [posed.judge(text).status for text in ("blue and red", "red", "red, 4")] == [
        "correct",
        "incorrect",
        "unreadable",
    ]


@pytest.mark.parametrize(
    ("fields", "keys"),
    [
        (TREND, {"1", "2", "3", "4"}),
        (TREND + "ordered = true", {"1"}),
        (choice("choice", '"o3"', "Up", "Down", "None of the above"), {"3"}),
        (choice("choice", '"o2"', 1, 2, 3), {"2"}),
    ],
)
def test_options_move_in_drawn_variants_unless_they_have_an_order(ssaem, fields, keys):
    assert {own_part(fields, seed).key.typed for seed in range(20)} == keys


def test_an_order_is_brought_back_by_the_variants_settings(ssaem):
    for seed in range(5):
        drawn = own_part(TREND, seed)
        again = choose(drawn.variant.compiled, None, drawn.variant.settings).part("a")
        assert again.answer.text("en") == drawn.answer.text("en") == f"{drawn.key.typed}) It rises"


@pytest.mark.parametrize(
    ("answer", "key", "unit", "status", "said"),
    [
        ("20 sin 35", "20*sin(35*pi/180)", None, "unreadable", "35°"),
        ("20 sin 36", "20*sin(35*pi/180)", None, "incorrect", ""),
        ("37.700", "37700", None, "unreadable", "thousands"),
        ("38.3 cm", "38.3", "m", "unreadable", "The unit is m"),
        ("11.5 m s^-1", "11.5", "m/s", "correct", ""),
        ("p-value = 0.0186", "0.0186", None, "correct", ""),
    ],
)
def test_what_a_calculator_a_country_or_a_subject_writes(answer, key, unit, status, said):
    verdict = check(answer, key, unit=unit)
    assert verdict.status == status
    assert said in verdict.explanation.text("en")


@pytest.mark.parametrize("text", ["0.749 아니면 0.75", "either 0.964 or 0.96 not sure"])
def test_two_values_are_called_two_though_a_word_of_denial_stands_by(text):
    assert "two answers" in check(text, "0.75").message
