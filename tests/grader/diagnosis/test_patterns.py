import json
from pathlib import Path

import pytest

from grader.maths.printing import plain
from grader.notation.reader import read_formula
from grader.notation.tokens import vocabulary_of
from tests.classroom import Week, read_table, write_table
from tests.planting import Classroom

THIRTY = [["id", "name"], *([f"S{n}", f"Student {n}"] for n in range(30))]


@pytest.mark.parametrize(
    ("exercise", "part", "planted"),
    [
        ("easy-quiz", "a", "1 - p^(G + 2)"),
        ("easy-quiz", "a", "p^G*(1 - p^G)"),
        ("easy-quiz", "b", "1 - p2^(G/2) - (1 - p2)^(G/2)"),
        ("more-samples", "b", "ceil(ln(1 - target)/ln(p)) + G"),
    ],
)
def test_a_planted_formula_is_found_among_noise_in_its_simplest_form(exercise, part, planted):
    room = Classroom(exercise, part)
    formula = read_formula(planted, vocabulary_of(room.answer_keys[0].rubric.params, strict=True))
    assert [(plain(found), named) for found, named in room.patterns(formula, 1)] == [(planted, 1)]


@pytest.mark.parametrize("part", "ab")
def test_noise_yields_nothing(part):
    room = Classroom("more-samples", part)
    assert not any(room.patterns(None, seed) for seed in range(3))


def hand_in(week, question, answer_of):
    """The answer of each student, from their place in the class and their numbers."""
    rows = [row for row in read_table("week/key.csv") if row["question"] == question]
    answers = [
        [
            row["student_id"],
            answer_of(n, **{k: float(v) for k, v in json.loads(row["params"]).items()})
            or row["answer"],
        ]
        for n, row in enumerate(rows)
    ]
    return week.grade(write_table("answers.csv", [["id", question], *answers]))


def test_a_pattern_is_reported_and_its_block_makes_it_a_listed_mistake(ssaem):
    week = Week(ssaem, "--exercise", "easy-quiz", roster=THIRTY)
    graded = hand_in(week, "1a", lambda n, p, G, **_: n < 9 and f"{1 - p ** (G + 2):.3g}")
    (pattern,) = graded["patterns"]
    assert (pattern["question"], pattern["formula"]) == ("1a", "1 - p^(G + 2)")
    assert pattern["students"] == [f"S{n}" for n in range(9)]
    assert "9 students seem to have computed" in Path("week/results/report.html").read_text("utf-8")

    assert ssaem("new", "own.toml", "--from", "easy-quiz").code == 0
    with Path("own.toml").open("a", encoding="utf-8") as file:
        file.write(pattern["block"].replace("Take me through", "Show me"))
    assert ssaem("lint", "own.toml").code == 0
    assert ssaem("set", "refresh", "week", "--exercise", "own.toml").code == 0
    regraded = week.grade()
    assert regraded["patterns"] == []
    assert regraded.of("S0")["answers"][0]["mistake"].startswith("seen-")
    assert "Show me your steps" in read_table("week/results/feedback.csv")[0]["feedback"]


def test_one_number_copied_round_the_class_is_no_pattern(ssaem):
    week = Week(ssaem, roster=THIRTY)
    assert hand_in(week, "1a", lambda n, **_: "0.437")["patterns"] == []


def test_two_misconceptions_are_told_apart(ssaem):
    week = Week(ssaem, roster=THIRTY)
    graded = hand_in(
        week, "1a", lambda n, p, G, **_: f"{(1 - p**G) / G if n % 2 else 1 - p**G / 2:.3g}"
    )
    assert {pattern["formula"] for pattern in graded["patterns"]} == {"(1 - p^G)/G", "1 - p^G/2"}


def test_a_shared_wrong_formula_is_a_pattern_too(ssaem):
    week = Week(ssaem, "--exercise", "signal-formulas", roster=THIRTY)
    graded = hand_in(week, "1a", lambda n, **_: n < 8 and ["2mu-mu^2", "mu(2-mu)"][n % 2])
    assert [len(pattern["students"]) for pattern in graded["patterns"]] == [8]


def test_a_slip_reaches_the_students_feedback(ssaem):
    week = Week(ssaem, roster=THIRTY)
    graded = hand_in(week, "1a", lambda n, p, G, **_: n == 0 and f"1-{p}^{G + 1}-(1-{p})^{G + 1}")
    assert graded.of("S0")["answers"][0]["mistake"] == "slip"
    assert "check the exponent" in read_table("week/results/feedback.csv")[0]["feedback"]
    assert "slip: exponent" in ssaem("explain", "week", "S0").out


def test_tiny_answers_are_not_taken_for_zero(ssaem):
    week = Week(ssaem, roster=THIRTY)
    graded = hand_in(week, "1a", lambda n, p, G, **_: f"{(1 - p**G) / 1e9:.3g}" if n % 3 else "0")
    assert [len(pattern["students"]) for pattern in graded["patterns"]] == [20]
