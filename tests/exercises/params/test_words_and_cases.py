import pytest

from exercises.generator import choose, variants
from grader import BadInput
from tests.authoring import asking, write_exercise
from tests.classroom import Week, read_table

FRUIT = """n = { from = 1, to = 3 }
fruit.words = [
  { en = "apple", ko = "사과", plural.en = "apples" },
  { en = "melon", ko = "수박", plural.en = "melons" },
]"""
LEVELS = """s = { from = 2, to = 9 }
test.cases = [
  { level = 90, z = 1.645, side = "upper" },
  { level = 95, z = 1.69, side = "upper" },
  { level = 95, z = 1.69, side = "lower" },
]"""
BOUND = asking("The {side} bound at {level}% for {s}?", "if(side = 'upper', z, -z) * s")


@pytest.mark.parametrize(
    ("text", "lang", "fruit", "n", "filled"),
    [
        ("{n} {fruit:n}", "en", "apple", 1, "1 apple"),
        ("{n} {fruit:n}", "en", "수박", 3, "3 melons"),
        ("{Fruit.plural}, {{fruit}}", "en", "apple", 1, "Apples, {fruit}"),
        ("{n|one {fruit}|# {fruit.plural}}", "en", "apple", 2, "2 apples"),
        ("{fruit.plural}을(를)", "ko", "apple", 2, "사과를"),
        ("{fruit}을(를), {fruit}으로(로)", "ko", "melon", 2, "수박을, 수박으로"),
    ],
)
def test_a_word_takes_its_form(exercise, text, lang, fruit, n, filled):
    variant = choose(exercise(asking(text), params=FRUIT), None, {"fruit": fruit, "n": str(n)})
    assert variant.parts[0].prompt.text(lang) == filled


def test_two_words_may_be_required_to_differ(exercise):
    names = """{ words = ["O'Neil", "Bo", "Cy"] }"""
    compiled = exercise(
        asking("{one} and {other}?", "2"),
        params=f"one = {names}\nother = {names}",
        top="""require = ["one != other", "one != \\"O'Neil\\""]""",
    )
    assert len([*variants(compiled, 1)]) == 4


def test_a_case_gives_its_names_together(exercise):
    compiled = exercise(BOUND, params=LEVELS)
    drawn = [*variants(compiled, 1)]
    assert len(drawn) == 3 * 8
    assert all((v.parts[0].key.value < 0) == (v.params["side"] == "lower") for v in drawn)
    assert choose(compiled, 5, {"level": "90"}).settings["z"] == "1.645"
    with pytest.raises(BadInput, match="No case has level = 99"):
        choose(compiled, None, {"level": "99"})


def test_a_cell_that_is_a_formula_stays_exact(exercise):
    params = 't.cases = [{ a = 30, c = "sqrt(3)/2" }, { a = 60, c = 0.5 }]'
    compiled = exercise(asking("4 cos² {a}?", "4c^2", 'kind = "count"'), params=params)
    assert [choose(compiled, None, {"a": a}).parts[0].key.typed for a in ("30", "60")] == ["3", "1"]


@pytest.mark.parametrize(
    ("params", "key", "said"),
    [
        (FRUIT, "2 * fruit", "is a word"),
        (FRUIT, "if(fruit = 'appel', 1, 2)", "apple, melon"),
        (FRUIT.replace(', plural.en = "melons"', ""), "n", "lacks the form `plural`"),
        ('t.cases = [{ n = 0.5 }, { n = "0.7.1" }]', "n", "0.7.1"),
        ("t.cases = [{ n = 1, m = 2 }, { n = 3 }]", "n", "Case 2 has no m"),
        ("n = { of = [1] }\nt.cases = [{ n = 2 }]", "n", "stands twice"),
        ('t.cases = [{ n = 1 }, { n.formula = "2q" }]', "n", "params.n"),
        ('n = { words = ["a"], from = 1 }', "1", "does not go with"),
        ('n = { words = ["a"], default = "b" }', "1", "params.n.default"),
    ],
)
def test_a_slip_of_the_author_is_named(exercise, params, key, said):
    with pytest.raises(BadInput, match=said):
        exercise(asking("What?", key), params=params)


def test_lint_finds_a_cell_that_the_sheet_does_not_tell(ssaem):
    assert ssaem("lint", write_exercise(BOUND, params=LEVELS)).code == 0
    hiding = write_exercise(BOUND.replace("{side} ", ""), params=LEVELS)
    assert "depends on side" in ssaem("lint", hiding).out


def test_refreshing_takes_a_mended_cell_unless_it_was_printed(ssaem):
    Week(ssaem, "--exercise", write_exercise(BOUND, params=LEVELS), roster=24)
    mended = LEVELS.replace("1.69", "1.96").replace("90", "91").replace("side =", "k = 2, side =")
    write_exercise(BOUND, params=mended)
    assert ssaem("set", "refresh", "week").code == 2
    write_exercise(BOUND, params=mended.replace("91", "90"))
    assert "16" in ssaem("set", "refresh", "week").out
    write_exercise(BOUND, params=mended)
    assert ssaem("set", "refresh", "week").code == 0
    settings = "".join(row["params"] for row in read_table("week/key.csv"))
    assert [settings.count(f'"{text}"') for text in ("1.96", "1.69", "90", "91")] == [16, 0, 8, 0]


def test_a_word_on_a_sheet_may_be_respelt_but_not_lost(ssaem):
    part = asking("{n} {fruit:n}?")
    Week(ssaem, "--exercise", write_exercise(part, params=FRUIT), roster=6)
    write_exercise(part, params=FRUIT.replace('en = "melon"', 'en = "watermelon"'))
    assert 'id = "melon"' in ssaem("set", "refresh", "week").err
    write_exercise(part, params=FRUIT.replace('en = "melon"', 'id = "melon", en = "watermelon"'))
    assert ssaem("set", "refresh", "week").code == 0
