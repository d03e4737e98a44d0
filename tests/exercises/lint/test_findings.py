import pytest

from tests.authoring import asking, write_exercise

FEW = "n = { from = 11, to = 19 }"


@pytest.mark.parametrize(
    ("prompt", "key", "unit"),
    [
        ("What percentage of 50 is {n}?", "2n", "%"),
        ("Write {n}/5000 as a percentage.", "100 * (n/5000)", "%"),
        ("50명 중 {n}명은 몇 %인가요?", "2n", "%"),
        ("Two angles are {n}° and 90°. Find the third angle.", "90 - n", "°"),
        ("직각삼각형의 한 각이 {n}도예요. 남은 각은 몇 도일까요?", "90 - n", "°"),
        ("A pen costs €{n}. How much do three cost?", "3n", "€"),
        ("You save {n} a week. What do you have after a year, in dollars?", "52n", "$"),
        ("한 개에 {n}원이에요. 세 개의 가격은 얼마일까요?", "3n", "원"),
        ("What percentage of 50 is {n}?", "n/50", None),
        ("The percentage is {n}%. How many of 400 is that?", "4n", None),
        ("A pen costs €{n}. How many can you buy with €100?", "floor(100/n)", None),
        ("한 개에 {n}원이에요. 하나를 고를 확률은 얼마일까요?", "1/n", None),
        ("A sample has {n} values. How many degrees of freedom are there?", "n - 1", None),
        ("Find the angle of {n}° in radians.", "n * pi/180", None),
    ],
)
def test_a_prompt_that_asks_for_a_unit_names_it(ssaem, prompt, key, unit):
    result = ssaem("lint", write_exercise(asking(prompt, key), params=FEW))
    assert f'Add unit = "{unit}"' in result.out if unit else result.code == 0
    named = write_exercise(asking(prompt, key, f'unit = "{unit}"'), params=FEW)
    assert ssaem("lint", named).code == 0


@pytest.mark.parametrize(
    ("shown", "key", "is_found"),
    [
        ("{p:2}", "p^9", True),
        ("{q:2}", "q^9", True),
        ("{100*p:2}%", "p^9", True),
        ("{p/7:%}", "(p/7)^9", True),
        ("{p}, so $p^2 ≈ {p^2:1}$", "1 - p^2", True),
        ("{p:4}", "p^9", False),
        ("{p}, or about {p:2}", "p^9", False),
        ("{p}, or about one in {1/p:1}", "p^9", False),
        ("{p:2}", "ceil(p)", False),
    ],
)
def test_a_rounded_number_that_the_key_depends_on(ssaem, shown, key, is_found):
    params = 'p = { of = [0.1437, 0.2561, 0.3349] }\n[values]\nq = "1 - p"'
    result = ssaem("lint", write_exercise(asking(f"It is {shown}. Go on.", key), params=params))
    assert (result.code, "is printed rounded" in result.out) == (is_found, is_found), result.out


def test_a_number_rounded_in_one_part_may_spoil_a_later_one(ssaem):
    parts = asking("It is {p:2}. Round it up.", "ceil(p)"), asking("And its ninth power?", "p^9")
    result = ssaem("lint", write_exercise(*parts, params="p = { of = [0.1437, 0.2561] }"))
    assert "parts[b].prompt: {p:2} is printed rounded" in result.out


@pytest.mark.parametrize(
    ("key", "form", "code"),
    [("(x + n)^2", "", 1), ("x^2 + 2n*x + n^2", "", 0), ("(x + n)^2", 'form = "any"', 0)],
)
def test_a_model_answer_that_would_be_unfinished(ssaem, key, form, code):
    more = f'kind = "formula"\nvariables = {{ x = "real" }}\n{form}'
    result = ssaem("lint", write_exercise(asking("Expand $(x + {n})^2$.", key, more), params=FEW))
    assert (result.code, "unfinished" in result.out) == (code, code), result.out


@pytest.mark.parametrize(
    ("maths", "is_found"),
    [
        (r"\sqrt{n^2-4m}", True),
        (r"\frac{n+m}{2}", True),
        (r"\sqrt{{n^2-4m}} + \sqrt{n^2-4m{}}", False),
        (r"\sqrt{n} + \frac{n-1}{2} + x^{n+m}", False),
    ],
)
def test_a_commands_argument_does_not_become_a_number_unawares(ssaem, maths, is_found):
    file = write_exercise(asking(f"{{n}}: ${maths}$", "7n"), params=FEW + "\nm = { default = 2 }")
    assert ("To keep the letters" in ssaem("lint", file).out) == is_found


def test_a_file_linted_alone_may_need_those_above_it_in_its_folder(ssaem):
    first = write_exercise(asking("{n}?", "7n"), params=FEW, top='needs = ["b"]', name="1-a.toml")
    second = write_exercise(asking("{n}?", "7n"), params=FEW, top='needs = ["a"]', name="2-b.toml")
    assert ssaem("lint", second).code == 0
    assert "needs" in ssaem("lint", first).out
