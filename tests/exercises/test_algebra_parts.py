"""Forms, equations, antiderivatives, examples and written answers, from the file to the marks."""

import io
import json
from pathlib import Path

import msgspec
import pytest

from exercises.classroom.handout import HandoutProblem, handout_problem
from exercises.classroom.marking.marks import mark_problem, share_of
from exercises.flaws import flaw
from exercises.generator import choose
from exercises.loading import read_exercise
from grader.judging.preview import concern, preview
from tutor_tui.teaching.score import Score, ScoredPart, ScoredProblem

EXERCISE = """
title = "A parabola"
story = "Let $y = x^2 - {a + b}x + {a*b}$."
[params]
a = { default = 2, from = 0, to = 5 }
b = { default = 7, from = 6, to = 12 }
[[parts]]
prompt = "Factor it."
kind = "formula"
variables = { x = "real" }
form = "factored"
key = "x^2 - (a + b)*x + a*b"
[[parts]]
prompt = "Find the tangent at its larger root."
kind = "equation"
variables = { x = "real", y = "real" }
key = "y = (b - a)*(x - b)"
[[parts]]
prompt = "Integrate its derivative."
kind = "antiderivative"
variables = { x = "real" }
key = "x^2 - (a + b)*x + C"
[[parts]]
prompt = "Give a point on it below the axis."
kind = "example"
unknowns = ["u", "v"]
conditions = ["v = (u - a)*(u - b)", "v < 0"]
key = "(b - 1/2, (1/2 + a - b)/2)"
[[parts]]
prompt = "Estimate the root of the larger root."
key = "sqrt(b)"
tolerance = 0.05
[[parts]]
prompt = "Why is there a lowest point?"
kind = "written"
key = "The square term is positive."
solution = "It falls until {(a + b)/2}, and then rises."
[[mistakes]]
id = "slope"
parts = ["b"]
formula = "y = b*(x - b)"
reply = "Did you differentiate the middle term too?"
[[mistakes]]
id = "above"
parts = ["d"]
formula = "v > 0"
reply = "On which side of the axis is that?"
"""
ANSWERS = ["(x-7)(x-2)", "5x - y = 35", "x^2 - 9x + k", "(3, -4)", "2.6", "Because x^2 wins."]


@pytest.fixture
def parabola(ssaem):
    Path("parabola.toml").write_text(EXERCISE, encoding="utf-8")
    return read_exercise(Path("parabola.toml"))


@pytest.fixture
def variant(parabola):
    return choose(parabola, None, {})


def test_model_answers_are_tidy_and_right(parabola, variant):
    typed = ["(x - 7)*(x - 2)", "y = 5*(x - 7)", "x^2 - 9*x + C", "(6.5, -2.25)", "2.65"]
    assert [part.key.typed for part in variant.parts[:5]] == typed
    for part in (part for seed in range(3) for part in choose(parabola, seed, {}).parts[:5]):
        assert part.judge(part.key.typed).status == "correct"


def test_a_variant_in_which_a_mistake_gives_the_key_is_dropped(parabola):
    assert flaw(choose(parabola, None, {"a": "0"})).key == "gives-key"


@pytest.mark.parametrize(
    ("part", "answer", "status", "mistake"),
    [
        ("b", "y/7 + 7 = x", "incorrect", "slope"),
        ("d", "v = -4, u = 3", "correct", None),
        ("d", "(sqrt(5), 19 - 9sqrt(5))", "correct", None),
        ("d", "(2.24, -1.12)", "correct", None),
        ("d", "(2.2, -1.1)", "imprecise", None),
        ("d", "(1, 6)", "incorrect", "above"),
        ("d", "(2, 0)", "incorrect", None),
        ("d", "3", "incorrect", None),
        ("f", "모르겠어요", "blank", None),
    ],
)
def test_verdicts_and_listed_mistakes(variant, part, answer, status, mistake):
    verdict = variant.part(part).judge(answer)
    assert (verdict.status, variant.part(part).diagnose(verdict).mistake) == (status, mistake)


def test_a_handout_reads_answers_and_holds_no_condition(variant):
    stored = msgspec.json.encode(handout_problem(variant))
    assert b"conditions" not in stored
    parts = msgspec.json.decode(stored, type=HandoutProblem).parts
    assert all(preview(p.kind, text).is_readable for p, text in zip(parts, ANSWERS, strict=True))
    assert "no constant" in concern(parts[2].kind, "x^2").text("en")


def test_a_written_answer_goes_to_review_and_stays_out_of_a_rehearsals_score(variant):
    marks = list(mark_problem(variant, ANSWERS))
    assert [credit for _, credit in marks] == ["full"] * 5 + ["review"]
    rows = zip(variant.parts, ANSWERS, marks, strict=True)
    parts = [ScoredPart(part, text, mark[1], share_of(mark[0])) for part, text, mark in rows]
    score = Score([ScoredProblem(variant, parts)])
    assert (score.total.text("en"), score.is_perfect) == ("Your score: 5 of 5", True)
    assert "until 4.5" in parts[-1].right_answer.text("en")


def test_the_tutor_hears_each_as_an_answer(parabola, ssaem, monkeypatch):
    lines = [
        ("x^2 - 9x + 14", "unfinished"),
        (ANSWERS[0], "correct"),
        ("y = 2x", "incorrect"),
        ("y = 5x - 35", "correct"),
        ("x^2 - 9x", "unfinished"),
        ("x^2 - 9x + C (C는 적분상수)", "correct"),
        ("u = 3, v = -4", "correct"),
        ("2.6", "correct"),
        ("I'm lost", None),
        (ANSWERS[5], "unmarked"),
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{text}\n" for text, _ in lines)))
    output = ssaem("practice", "parabola.toml", "--plain", "--json").out
    _, *replies = map(json.loads, output.splitlines())
    assert [reply["status"] for reply in replies] == [status for _, status in lines]
    assert replies[-1]["says"].count("until 4.5") == 1
    assert replies[-1]["misses"] == 1
