"""Answers that have members, from the exercise file to the marks."""

import io
import itertools
import json
from pathlib import Path

import pytest

from exercises.classroom.handout import Handout
from exercises.classroom.marking.marks import mark_problem, share_of
from exercises.classroom.tables.reading import Numeric
from exercises.flaws import flaw
from exercises.generator import choose
from exercises.loading import read_exercise
from grader.judging.preview import concern
from tests.authoring import asking, write_exercise
from tests.classroom import Week

EXERCISE = """
title = "Two roots"
story = "Let $f(x) = (x - {a})(x - {b})$."
require = ["a < b"]
[params]
a = { default = 2, from = -9, to = 9 }
b = { default = 5, from = -9, to = 9 }
[[parts]]
prompt = "Solve $f(x) = 0$."
kind = "set"
key = "{a, b}"
exact = true
[[parts]]
prompt = "Where is $f(x) < 0$?"
kind = "interval"
key = "a < x < b"
exact = true
[[parts]]
prompt = "Find the vertex."
kind = "tuple"
key = "((a + b)/2, -(b - a)^2/4)"
places = 2
[[parts]]
prompt = "Give the companion matrix."
kind = "matrix"
key = "[0, -a*b; 1, a + b]"
exact = true
[[mistakes]]
id = "signs"
parts = ["a"]
formula = "{-a, -b}"
reply = "Which x makes the first bracket zero?"
"""


@pytest.fixture
def roots(ssaem):
    Path("roots.toml").write_text(EXERCISE, encoding="utf-8")
    return read_exercise(Path("roots.toml"))


def test_model_answers_are_worked_out_and_right(roots):
    parts = choose(roots, None, {}).parts
    shown = ["{2, 5}", "(2, 5)", "(3.5, −2.25)", "[[0, −10], [1, 7]]"]
    assert [part.answer.text("en") for part in parts] == shown
    for part in (part for seed in range(5) for part in choose(roots, seed, {}).parts):
        for answer in (part.key.typed, part.answer.text("ko")):
            assert part.judge(answer).status == "correct"


def test_a_variant_in_which_a_mistake_gives_the_key_is_dropped(roots):
    assert flaw(choose(roots, None, {"a": "-3", "b": "3"})).key == "gives-key"


def test_the_dialogue_hears_answers_whole(roots, ssaem, monkeypatch):
    lines = {
        "(x-2)(x-5) = 0": ("step", None, None),
        "x = -2 또는 x = -5": ("answer", "incorrect", "signs"),
        "I think it's 2 and 5 because the brackets are zero there": ("answer", "correct", None),
        "(x-2)(x-5) < 0": ("answer", "unfinished", None),
        "[2, 5]": ("answer", "incorrect", None),
        "2 < x < 5요": ("answer", "correct", None),
        "<3.5, -2.25>": ("answer", "correct", None),
    }
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    out = ssaem("practice", "roots.toml", "--plain", "--json").out
    turns = [*map(json.loads, out.splitlines())][1:]
    assert [(t["heard"], t["status"], t["mistake"]) for t in turns] == [*lines.values()]
    assert turns[1]["says"] == "Which x makes the first bracket zero?"
    assert "should be open" in turns[4]["says"]


def test_a_set_is_handed_out_marked_and_explained(roots, ssaem):
    week = Week(ssaem, "--exercise", "roots.toml")
    right = week.right("007")
    handout = Handout.open(next(Path("week").rglob("007*.ssaem")))
    for part, answer in zip(handout.problems[0].parts, right, strict=True):
        assert part.kind.preview(answer)
    one_root = max(right[0].strip("{}").split(", "), key=lambda root: abs(int(root)))
    rows = ["id\t1a\t1b\t1c\t1d", "\t".join(["007", one_root, *right[1:]])]
    Path("in.tsv").write_text("\n".join(rows), encoding="utf-8")
    assert week.grade("in.tsv").scores == {"007": 3.5}
    feedback = next(Path("week").rglob("feedback/007*")).read_text("utf-8")
    for text in (feedback, ssaem("explain", "week", "007").out):
        assert "50% of the points" in text
        assert "something is missing" in text


def test_members_that_a_spreadsheet_joined_go_to_review(roots):
    variant = choose(roots, None, {"b": "500"})
    (_, credit), *_ = mark_problem(variant, [Numeric("2500"), "", "", ""])
    assert credit == "review"


def test_a_sheet_warns_of_too_few_digits(roots):
    kind = choose(roots, None, {}).parts[2].kind
    assert concern(kind, "(3.5, -2.25)")
    assert not concern(kind, "(3, -2.25)")


def test_lint_finds_a_hint_that_tells_and_a_key_that_is_a_list(ssaem):
    hinted = asking("Solve it for {n}.", "{n, 2n}", 'kind = "set"\nhints = ["Try {n} and {2n}."]')
    assert "hints[1]" in ssaem("lint", write_exercise(hinted)).out
    listed = ssaem("lint", write_exercise('prompt = "{n}?"\nkind = "set"\nkey = ["n", "2n"]'))
    assert "a list of keys" in listed.out + listed.err


@pytest.mark.parametrize(("partial", "most"), [("", 0), ("partial = true", 0.44)])
def test_several_choices_earn_a_share_only_if_asked_and_guessing_earns_little(ssaem, partial, most):
    options = ", ".join(f'{{ id = "{id}", label = "option {id}" }}' for id in "abcde")
    part = f'prompt = "?"\nkind = "choices"\nkey = ["a", "b"]\noptions = [{options}]\n{partial}'
    (posed,) = choose(read_exercise(Path(write_exercise(part))), None, {}).parts
    ticks = (", ".join(t) for n in range(1, 6) for t in itertools.combinations("12345", n))
    shares = {ticked: share_of(posed.judge(ticked)) for ticked in ticks}
    assert (shares["1, 2"], shares["1, 2, 3"], shares["1, 2, 3, 4, 5"]) == (1, most, 0)
    assert sum(shares.values()) / len(shares) < 0.12


@pytest.mark.parametrize(
    ("key", "answer", "status"),
    [
        ("[2 4; 6 8]", "2[1 2; 3 4]", "unfinished"),
        ("[1 3; 2 4]", "[1 2; 3 4]^T", "unfinished"),
        ("[-2 1; 3/2 -1/2]", "-1/2 [4 -2; -3 1]", "correct"),
    ],
)
def test_a_matrix_copied_from_the_question_is_unfinished(ssaem, key, answer, status):
    part = asking("Let A = [1 2; 3 4].", key, 'kind = "matrix"')
    assert ssaem("answer", write_exercise(part), "a", answer, "--json").json["status"] == status
