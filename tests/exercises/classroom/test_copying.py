from pathlib import Path
from random import Random

from exercises.classroom.marking.copying import likenesses
from tests.benchmarks import copying
from tests.classroom import Week, contents, read_table, write_table, write_text

ROSTER = [["id", "name"], *([f"S{n:02}", f"Student {n}"] for n in range(30))]
IDS = [id for id, _ in ROSTER[1:]]
ALGEBRA = """
title = "Roots"
require = ["a < b"]
params.a = { default = 2, from = 2, to = 30 }
params.b = { default = 5, from = 3, to = 40 }

[[parts]]
prompt = "Solve $x^2 - {a+b}x + {a*b} = 0$."
kind = "set"
exact = true
key = "{a, b}"

[[parts]]
prompt = "Differentiate ${a}x^{b}$."
kind = "formula"
variables = { x = "(0, 2)" }
key = "a*b*x^(b-1)"
"""


def test_a_classmates_answers_are_listed_for_the_instructor_alone(ssaem):
    week = Week(ssaem, roster=ROSTER)
    theirs = week.right("S07")
    grades = week.hand_in([[id, *(theirs if id == "S21" else week.right(id))] for id in IDS])
    assert grades["alike"] == [{"id": "S21", "like": "S07", "questions": ["1a", "1b", "2a", "2b"]}]
    assert (grades.scores["S07"], grades.scores["S21"], grades["review"]) == (4, 0, [])
    assert [row["their_key"] for row in read_table("week/results/alike.csv")] == theirs
    assert "fit the sheet of S07" in ssaem("grade", "week").out
    assert "fit the sheet of S07" in Path("week/results/report.html").read_text("utf-8")
    assert [name for name, text in contents("week/results/feedback").items() if b"S07" in text] == [
        "S07_Student-7.txt"
    ]
    assert week.hand_in([["S21", *week.right("S21")]], name="again.csv")["alike"] == []
    assert not Path("week/results/alike.csv").exists()


def test_sets_and_formulas_fit_a_sheet_whose_owner_handed_in_nothing(ssaem):
    week = Week(ssaem, "--exercise", write_text("own.toml", ALGEBRA), "--repeat", 3, roster=ROSTER)
    header = ["id", *(f"{number}{part}" for number in (1, 2, 3) for part in "ab")]
    (found,) = week.grade(write_table("a.csv", [header, ["S03", *week.right("S04")]]))["alike"]
    assert (found["like"], found["questions"]) == ("S04", header[1:])


def test_one_problem_worked_with_other_numbers_may_be_a_misreading(ssaem):
    week = Week(ssaem, roster=ROSTER)
    assert week.hand_in([["S01", *week.right("S02")[:2], *week.right("S01")[2:]]])["alike"] == []


def test_honest_classes_get_no_flag_and_planted_copies_are_found():
    problem_set, random = copying.dealt(copying.SHEETS["10 questions"], 20, seed=1), Random(1)
    for _ in range(3):
        records = copying.honest_class(problem_set, random)
        assert list(likenesses(problem_set, records)) == []
    assert copying.found_of_planted(problem_set, records, random) >= copying.PLANTED - 1
