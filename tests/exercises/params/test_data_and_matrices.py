import itertools
import json
import statistics
from pathlib import Path

import pytest

from exercises.generator import choose, variants
from exercises.variant import Variant
from grader import BadInput
from tests.authoring import asking, write_exercise
from tests.classroom import Week, practising, read_table, write_table

PAIRED = """n = { from = 4, to = 7 }
x = { length = "n", from = 100, to = 300, sorted = true, distinct = true }
y = { paired_with = "x", mean = "2x - 300", sd = 3, places = 1 }"""
EVERY_SORT = f"""{PAIRED}
A = {{ rows = 2, from = -3, to = 3 }}
who.words = ["O'Neil", "Bo Ra"]
t.cases = [{{ k = "1/3", r = "sqrt(2)" }}, {{ k = 2, r = 1 }}]"""
OF_ALL = asking("{who}: {x}; {y}; ${A}$; {k}; {r:6}", "mean(y) + k*r")


def drawn(compiled, name, count=40):
    return [json.loads(v.settings[name]) for v in itertools.islice(variants(compiled, 3), count)]


def test_paired_data_follow_their_partner(exercise):
    compiled = exercise(asking("{x}; {y}", "mean(y)"), params=PAIRED)
    xs, ys = drawn(compiled, "x"), drawn(compiled, "y")
    assert {*map(len, xs)} == {4, 5, 6, 7}
    assert all(x == sorted({*x}) for x in xs)
    pairs = [pair for x, y in zip(xs, ys, strict=True) for pair in zip(x, y, strict=True)]
    noise = [y - (2 * x - 300) for x, y in pairs]
    assert abs(statistics.mean(noise)) < 0.6
    assert 2.6 < statistics.stdev(noise) < 3.4


def test_a_normal_list_keeps_within_its_ends_and_keeps_its_zeros(exercise):
    params = "x = { length = 100, mean = 0, sd = 2, from = -1, to = 3, places = 2 }"
    compiled = exercise(asking("{x}", "sd(x)"), params=params)
    entries = choose(compiled, 1, {}).settings["x"].strip("[]").split(", ")
    assert all(-1 <= float(entry) <= 3 and entry[-3] == "." for entry in entries)


def test_a_seed_draws_the_same_everywhere(exercise):
    assert choose(exercise(OF_ALL, params=EVERY_SORT), 7, {}).settings == {
        "n": "4",
        "x": "[151, 165, 274, 287]",
        "y": "[0.8, 27.1, 250.3, 272.3]",
        "A": "[[2, -3], [2, -3]]",
        "who": "Bo Ra",
        "k": "2",
        "r": "1",
    }


def test_few_lists_are_each_drawn_once(exercise):
    compiled = exercise(asking("{x}", "sum(x)"), params="x = { length = 2, of = [1, 2] }")
    assert sorted(drawn(compiled, "x")) == [[1, 1], [1, 2], [2, 1], [2, 2]]


def test_a_matrix_has_its_shape_and_meets_its_conditions(exercise):
    params = 'A = { rows = 2, from = -3, to = 3, shape = "symmetric" }'
    compiled = exercise(asking("${A}$", "det(A)"), params=params, top='require = ["det(A) > 0"]')
    assert all(b == c and a * d > b * c for (a, b), (c, d) in drawn(compiled, "A", 10))
    assert choose(compiled, None, {"A": "2 1; 1 3"}).parts[0].key.value == 5
    with pytest.raises(BadInput, match="size 3"):
        choose(compiled, None, {"A": "[[1, 2, 3], [4, 5, 6]]"})


def test_an_entry_is_named_by_its_place_and_keeps_its_zeros(exercise):
    part = asking("{y[n]}, {2A[1, min(2, n)]}, {n[2]}; {y}")
    given = {"x": "1 2 3", "y": "-1 2.5 3", "A": "1 2; 3 4"}
    variant = choose(exercise(part, params=EVERY_SORT), None, given)
    assert variant.parts[0].prompt.text("en") == "3.0, 4, 6; −1.0, 2.5, 3.0"


def test_every_sort_comes_back_from_what_is_stored(exercise):
    compiled = exercise(OF_ALL, params=EVERY_SORT)
    for variant in itertools.islice(variants(compiled, 1), 8):
        assert Variant.restored(compiled, variant.stored).params == variant.params
        assert choose(compiled, None, variant.settings).params == variant.params
    assert choose(compiled, None, {"x": "100,200,300"}).settings["n"] == "3"


def test_the_practice_file_brings_back_the_same_sheet(ssaem):
    week = Week(ssaem, "--exercise", write_exercise(OF_ALL, params=EVERY_SORT))
    row = read_table("week/key.csv")[0]
    week.grade(write_table("answers.csv", [["id", "1a"], [row["student_id"], "0.123"]]))
    ssaem("set", "release", "week")
    session = practising(next(Path("week").rglob(f"{row['student_id']}*.practice.ssaem")))
    assert session.dialogue.variant.settings == json.loads(row["params"])


def test_a_class_is_found_to_divide_by_n(ssaem):
    params = "x = { length = 6, from = 10, to = 99 }"
    week = Week(
        ssaem, "--exercise", write_exercise(asking("{x}", "sd(x)"), params=params), roster=14
    )
    data = {r["student_id"]: json.loads(r["params"])["x"] for r in read_table("week/key.csv")}
    rows = [[id, f"{statistics.pstdev(json.loads(x)):.4g}"] for id, x in data.items()]
    week.grade(write_table("answers.csv", [["id", "1a"], *rows]))
    assert "stdev.p(x)" in next(Path("week").rglob("report.html")).read_text("utf-8")


def test_lint_finds_a_list_that_is_not_shown(ssaem):
    assert ssaem("lint", write_exercise(asking("{x}; {y}", "sum(y)/n"), params=PAIRED)).code == 0
    assert (
        "depends on y" in ssaem("lint", write_exercise(asking("{x}", "sum(y)"), params=PAIRED)).out
    )


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ("length = 5", "where the entries come from"),
        ("length = 5, mean = 1", "where the entries come from"),
        ("mean = 1, sd = 2", "Add `length` or `rows`"),
        ("length = 5, from = 1, to = 3, distinct = true", "too little room"),
        ("length = 1000000000, from = 1, to = 3", "from 1 to 100"),
        ('length = "m", from = 1, to = 3', "params.x"),
        ('paired_with = "x", from = 1, to = 3', "not a list of data"),
        ("length = 2, from = 1, to = 3, default = [1, 2, 3]", "size 3"),
        ('rows = 2, columns = 3, from = 1, to = 3, shape = "upper"', "square"),
        ("rows = 2, from = 1, to = 3, default = [[1, 2], [3]]", "rows of one length"),
    ],
)
def test_a_slip_of_the_author_is_named(exercise, fields, said):
    with pytest.raises(BadInput, match=said):
        exercise(asking("What?", "1"), params=f"x = {{ {fields} }}")
