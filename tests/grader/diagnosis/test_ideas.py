import json
from pathlib import Path

import pytest

from grader.diagnosis.ideas import catalogue
from grader.maths.tree import free_names
from grader.text.messages import LANGUAGES
from tests.benchmarks import wrong_answers
from tests.benchmarks.wrong_answers import explained

INTERVAL = {"m": 50, "s": 7, "n": 30}


def slip(key, answer, **params):
    variables = {"x": "(0, 5)"} if "x" in key.replace("exp", "") else None
    kind = None if variables or set(key) & set("/.") else "count"
    verdict, found = explained(key, answer, params, kind, variables)
    assert verdict.status == "incorrect"
    return found.slip


@pytest.mark.parametrize(
    ("key", "answer", "idea"),
    [
        ("12^4", "12!/8!", "repeats-forbidden"),
        ("12^4", "11880", "repeats-forbidden"),
        ("12^4", "C(12,4)", "sets-for-sequences"),
        ("26^3*10^3", "26*25*24*10*9*8", "repeats-forbidden"),
        ("6*5/2", "36", "sequences-for-sets"),
        ("6*5/2", "P(6,2)", "order-counted"),
        ("C(5,2)", "5*4", "order-counted"),
        ("10^5-9^5", "5*10^4", "one-placed"),
        ("10^5-9^5", "5*9^4", "exactly-one"),
        ("10^5-9^5", "10^5-10^4", "one-place-only"),
        ("12^4-11^4", "1-(11/12)^4", "chance-for-count"),
        ("1-(11/12)^4", "12^4-11^4", "count-for-chance"),
        ("1-P(365,20)/365^20", "0.589", "other-side"),
        ("pnorm(-1.3)", "0.903", "wrong-tail"),
        ("1-pnorm(1.7)", "0.0891", "one-tail"),
        ("2*(1-pnorm(1.7))", "0.0446", "both-tails"),
        ("5/8*4/7", "25/64", "put-back"),
        ("2/7+3/5", "5/12", "tops-and-bottoms"),
        ("1/2+1/3", "2/5", "tops-and-bottoms"),
        ("2/7*3/7", "6/7", "denominator-kept"),
        ("1000*1.05^10", "1000*(1+0.05*10)", "simple-for-compound"),
        ("(x+3)^2", "x^2+9", "power-spread"),
        ("sqrt(x^2+16)", "x+4", "root-spread"),
        ("6*x*(x^2+1)^2", "3(x^2+1)^2", "chain-factor"),
        ("2*x*exp(x^2)", "e^(x^2)", "chain-factor"),
        ("sin(5*x)/5", "sin(5x)", "chain-divisor"),
        ("2*x*sin(x)+x^2*cos(x)", "2x cos(x)", "derivatives-multiplied"),
    ],
)
def test_a_wrong_idea_is_named(key, answer, idea):
    assert slip(key, answer) == idea


@pytest.mark.parametrize("key", ["C(n,k)", "n!/(k!*(n-k)!)", "n*(n-1)*(n-2)/3!", "11*10*9/(3*2*1)"])
def test_a_count_is_known_however_it_is_written(key):
    assert {slip(key, answer, n=11, k=3) for answer in ("11*10*9", "11!/8!")} == {"order-counted"}


def test_ideas_hold_in_parameters_too():
    assert slip("m+2*s/sqrt(n)", "50+2*7^2/30", **INTERVAL) == "variance-for-deviation"
    assert slip("m+2*s/sqrt(n)", "50+2*7/30", **INTERVAL) == "n-for-root-n"


def test_a_share_for_a_percentage_is_found_with_one_more_slip():
    said = explained("(1-1/k^2)*100", "1-1/3", {"k": 3})[1].query.text("en")
    assert "multiplied by 100" in said
    assert "A power may be missing" in said


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("6*5/2", "30"),
        ("10^5-9^5", "50000"),
        ("1/2+1/3", "0.400"),
        ("1/2*1/3", "1/2"),
        ("3/4+1/8", "1/3"),
        ("(72-70)/(6/sqrt(36))", "0.333"),
    ],
)
def test_a_round_answer_or_one_with_two_causes_is_left_alone(key, answer):
    assert slip(key, answer) is None


def test_growth_is_not_taken_for_calculus():
    assert slip("100*exp(0.05*x)", "e^(0.05x)") not in catalogue()


@pytest.mark.parametrize("idea", catalogue().values(), ids=list(catalogue()))
def test_every_idea_is_well_formed(idea):
    for text in (idea.name, idea.says, idea.asks, idea.right, idea.wrong):
        assert text.keys() == set(LANGUAGES)
    assert all(free_names(way.instead) <= free_names(way.shape) | {"g"} for way in idea.ways)


def test_check_gives_the_explanation(ssaem):
    reply = ssaem("check", "5/12", "--key", "2/7+3/5", "--json").json
    assert (reply["mistake"], "(2 + 3)/(7 + 5)" in reply["hint"]) == ("slip", True)


def test_what_is_certain_is_said_where_nothing_fits(ssaem):
    reply = ssaem("check", "17.5", "--key", "12^4", "--json").json
    assert (reply["mistake"], "not a whole number" in reply["hint"]) == (None, True)
    part = 'prompt = "What is the probability of two sixes?"\nkey = "1/6^2"'
    Path("dice.toml").write_text(f'title = "Dice"\n[[parts]]\n{part}', encoding="utf-8")
    assert "1.7" in ssaem("answer", "dice.toml", "a", "1.7", "--json").json["hint"]


def test_a_file_of_wrong_answers_is_measured(tmp_path, capsys):
    lines = [{"key": "n^4", "params": {"n": 12}, "kind": "count", "answer": a} for a in (11880, 7)]
    (path := tmp_path / "wrong.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-8")
    wrong_answers.run(path)
    assert "explained: 1 of 2" in capsys.readouterr().out
