import json
from pathlib import Path
from random import Random

from tests.classroom import Week, read_table, write_table

ROSTER = [["id", "name"], *([f"S{n}", f"Student {n}"] for n in range(36))]
FRACTIONS = """title = "Adding fractions"
[params]
a = { default = 2, from = 1, to = 3 }
b = { default = 7, from = 4, to = 7 }
c = { default = 3, from = 1, to = 3 }
d = { default = 5, from = 5, to = 9 }
[[parts]]
prompt = "A jug holds {a}/{b} of a litre, and a cup {c}/{d}. How much do both hold?"
key = "a/b + c/d"
"""
ROOT = """title = "A square"
[params]
area = { default = 0.9, from = 0.85, to = 0.95, step = 0.002 }
[[parts]]
prompt = "A square has an area of {area}. How long is its side?"
key = "sqrt(area)"
"""


def graded(ssaem, exercise, answer_of):
    Path("own.toml").write_text(exercise, encoding="utf-8")
    week = Week(ssaem, "--exercise", "own.toml", roster=ROSTER)
    answers = [
        [row["student_id"], answer_of(n, **json.loads(row["params"])) or row["answer"]]
        for n, row in enumerate(read_table("week/key.csv"))
    ]
    return week.grade(write_table("answers.csv", [["id", "1a"], *answers]))


def added_across(a, b, c, d):
    return f"{int(a) + int(c)}/{int(b) + int(d)}"


def test_a_third_of_a_class_who_add_tops_and_bottoms_are_found(ssaem):
    random = Random(1)

    def answer(n, **numbers):
        guess = n < 20 and f"{random.randint(1, 9)}/{random.randint(2, 20)}"
        return added_across(**numbers) if n < 12 else guess

    (pattern,) = graded(ssaem, FRACTIONS, answer)["patterns"]
    assert pattern["formula"] == "(a + c)/(b + d)"
    assert {f"S{n}" for n in range(12)} <= {*pattern["students"]}
    report = Path("week/results/report.html").read_text("utf-8")
    assert report.count("Tops and bottoms added") == 2
    assert "key may be wrong" not in report


def test_a_missing_root_is_found_close_to_the_key(ssaem):
    found = graded(
        ssaem, ROOT, lambda n, area: f"{float(area):.3f}" if n < 8 else n == 8 and "0.61"
    )
    assert [(p["formula"], len(p["students"])) for p in found["patterns"]] == [("area", 8)]


def test_the_key_is_doubted_when_most_agree_against_it(ssaem):
    graded(ssaem, FRACTIONS, lambda n, **numbers: n < 25 and added_across(**numbers))
    assert "key may be wrong" in Path("week/results/report.html").read_text("utf-8")
