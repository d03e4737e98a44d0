import itertools
from random import Random

import pytest
from flint import fmpq
from hypothesis import given
from hypothesis import strategies as st

from exercises.generator import choose, shows, variants
from grader.diagnosis import say
from grader.diagnosis.rules import RULES
from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.columns import Columns, as_float
from grader.maths.functions import FUNCTIONS
from grader.maths.tidying import tidied
from grader.maths.tree import Name, call, whole
from grader.text.messages import LANGUAGES
from tests.benchmarks.wrong_answers import explained
from tests.library import LIBRARY, diagnosed, load, part
from tests.planting import typed_slips
from tests.student import answer, learner
from tutor_tui.teaching.session import Session


@pytest.mark.parametrize(
    ("exercise", "name", "text", "kind"),
    [
        ("more-samples", "a", "0.794", "exponent"),
        ("more-samples", "a", "1-0.9^17", "exponent"),
        ("more-samples", "a", "1-0.9*16-0.1^16", "power-as-product"),
        ("more-samples", "a", "1+0.9^16-0.1^16", "sign"),
        ("more-samples", "a", "1-0.9^(2+8)-0.1^(2+8)", "operation"),
        ("more-samples", "b", "ln(0.9)/ln(0.1)", "reciprocal"),
        ("easy-quiz", "a", "0.875", "other-part"),
        ("easy-quiz", "a", "1-0.95^4-0.95^4", "complement"),
        ("easy-quiz", "a", "1-0.95^4-1-0.95^4", "brackets"),
        ("easy-quiz", "a", "1-0.5^4-0.05^4", "other-number"),
        ("easy-quiz", "general", "1-p^(G-1)-(1-p)^(G-1)", "exponent"),
        ("advantages", "c", "0.88/0.33", "rounded"),
        ("signal-formulas", "c", "1/(1/8*7/8)", "root-left-out"),
        ("epiplexity", "a", "4.1+2.5+1.8-1.5", "left-out"),
        ("more-samples", "a", "0.5", None),
        ("more-samples", "a", "3/4", None),
        ("more-samples", "a", "0.817", None),
        ("more-samples", "a", "10^400", None),
        ("more-samples", "b", "30", None),
    ],
)
def test_what_is_made_of_an_answer(exercise, name, text, kind):
    posed = part(exercise, name)
    assert (posed.judge(text).status, diagnosed(posed, text).slip) == ("incorrect", kind)


def test_the_teacher_has_a_question_for_every_kind():
    assert all({f"slip-{rule.kind}", f"name-{rule.kind}"} <= say.entries.keys() for rule in RULES)


def test_planted_slips_are_explained_without_the_answer_and_guesses_are_not():
    random, slips, guesses = Random(7), [], []
    for compiled in LIBRARY:
        for posed in next(variants(compiled, 7)).parts:
            if posed.options:
                continue
            for _, text in list(typed_slips(posed.key))[::3]:
                verdict = posed.judge(text)
                found = posed.diagnose(verdict)
                if verdict.status == "incorrect" and not found.mistakes:
                    slips.append(found.mistake == "slip")
                    has_digits = posed.key.digits
                    assert not (has_digits and shows(posed.reply_to(found), posed.key.typed))
            guesses += [
                bool(diagnosed(posed, f"0.{random.randint(100, 999)}").slip) for _ in range(15)
            ]
    assert sum(slips) >= 0.9 * len(slips)
    assert sum(guesses) <= 0.05 * len(guesses)


def test_no_variant_explains_more_than_one_in_twenty_of_all_three_digit_answers():
    for variant in itertools.islice(variants(load("more-samples"), 1), 2):
        explained = sum(bool(diagnosed(variant.part("a"), f"0.{n}").slip) for n in range(100, 1000))
        assert 0 < explained <= 45


def test_a_wrong_formula_is_shown_a_small_case_even_where_no_slip_fits(ssaem):
    reply = ssaem("answer", "easy-quiz", "general", "p^2", "--json").json
    assert reply["mistake"] is None
    assert reply["hint"] == "Try p = 1, G = 2: your formula gives 1. What should happen there?"


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_answer_command_asks_about_the_spot(ssaem, lang):
    reply = ssaem("--lang", lang, "answer", "more-samples", "a", "0.794", "--json").json
    assert (reply["mistake"], "0.9¹⁵" in reply["hint"]) == ("slip", True)


def test_the_tutor_asks_once_and_then_turns_to_its_hints():
    session = Session(learner(), choose(load("more-samples"), None, {}))
    assert "check the exponent" in answer(session, "0.794")
    assert "When does a group have none?" in answer(session, "0.794")


PLAIN = {name: f for name, f in FUNCTIONS.items() if not f.toll and name != "if"}


@pytest.mark.parametrize("function", PLAIN.values(), ids=list(PLAIN))
def test_floating_point_agrees_with_the_calculator(function):
    formula = call(function.name, *map(Name, "xy"[: function.arity.start]))
    points = [(fmpq(6), fmpq(2)), (fmpq(2), fmpq(6))] + [(fmpq(1, 3), fmpq(2))] * (
        function.name not in {"gcd", "lcm"}
    )
    for x, y in points:
        (estimate,) = Columns.at([{"x": as_float(x), "y": as_float(y)}])(formula)
        try:
            exact = as_float(Calculator().fraction(formula, {"x": x, "y": y}))
        except Unreadable:
            exact = float("nan")
        assert estimate == pytest.approx(exact, nan_ok=True)


formulas = st.recursive(
    st.sampled_from([Name("x"), *map(whole, (0, 1, 2, -3))]),
    lambda inner: st.one_of(
        st.builds(call, st.sampled_from(["add", "mul"]), inner, inner),
        st.builds(call, st.just("neg"), inner),
        st.builds(call, st.just("div"), inner, st.just(Name("x"))),
    ),
)


@given(formulas)
def test_tidying_keeps_the_value(formula):
    point = {"x": fmpq(7, 3)}
    assert Calculator().value(tidied(formula), point) == Calculator().value(formula, point)


@pytest.mark.parametrize(
    ("key", "params", "kind", "answer"),
    [
        ("C(n+k-1,k-1)", {"n": 10, "k": 4}, "count", "C(14,4)"),
        ("P(n,k)", {"n": 10, "k": 3}, "count", "10!/3!"),
        ("t*a/(a+b)", {"t": 84, "a": 3, "b": 4}, "number", "84/3"),
        ("s/(1-r/100)", {"s": 68, "r": 15}, "number", "68*1.15"),
        ("a/b-c/d", {"a": 5, "b": 6, "c": 3, "d": 8}, "number", "(20-12)/24"),
    ],
)
def test_nothing_is_said_where_a_slip_or_a_frame_fits_only_by_chance(key, params, kind, answer):
    assert explained(key, answer, params, kind)[1].slip is None


def test_no_reply_quotes_how_an_author_picks_from_a_list():
    posed = part("outliers", "a")
    replies = [posed.diagnose(posed.judge(text)).query for text in ("146", "172", "318")]
    assert any(replies)
    assert not any("item" in reply.text("en") for reply in filter(None, replies))
