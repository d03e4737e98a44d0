from pathlib import Path

import pytest


@pytest.fixture
def edited(ssaem):
    """The starter file, with some of its text replaced."""

    def edited(*pairs, more=""):
        assert ssaem("new", "own.toml").code == 0
        text = Path("own.toml").read_text(encoding="utf-8")
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        Path("own.toml").write_text(text + more, encoding="utf-8")
        return "own.toml"

    return edited


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_starter_is_clean_and_works_wherever_an_id_does(ssaem, lang):
    assert ssaem("--lang", lang, "new", "own.toml").code == 0
    assert ssaem("lint", "own.toml").code == 0
    assert ssaem("show", "own.toml", "--solution", "--json").json["parts"][0]["value"] == 92
    assert ssaem("answer", "own.toml", "a", "12", "--json").json["mistake"] == "rise-only"
    assert ssaem("set", "new", "week", "--count", 2, "--exercise", "own.toml", "--no-pdf").code == 0


def test_new_overwrites_nothing(ssaem):
    Path("own.toml").write_text("mine")
    assert ssaem("new", "own.toml").code == 2
    assert Path("own.toml").read_text() == "mine"


KEY = 'key = "price * (1 + rise/100)"'
TITLE = 'title = "A price rise"'


@pytest.mark.parametrize(
    ("old", "new", "field", "mend"),
    [
        (TITLE, "title = “A price rise”", "TOML", "straight"),
        (TITLE, "", "TOML", "“title” is missing"),
        ("format = 1", "format = 2", "format", "Upgrade"),
        ("hints =", "hint =", "parts[1]", "Did you mean hints?"),
        ("digits = 3", 'digits = "three"', "parts[1].digits", "Write it as 123"),
        (KEY, 'key = "prize * 2"', "parts[a].key", "price"),
        (KEY, 'key = "price / (rise - 20)"', "key", "rise=20"),
        ('"price * rise/100"', '"price + price*rise/100"', "mistakes[rise-only]", "never gives"),
        ("It is {rise}% of {price}.", "It comes to {key:3}.", "hints[1]", "shows the answer"),
        ("costs {price}", "costs {cost}", "parts[a].prompt", "{cost}"),
        (TITLE, 'title = { en = "Rise", ko = "인상" }', "prompt", "translation is missing"),
        (TITLE, TITLE + '\nrequire = ["price < 0"]', "params", "price < 0"),
        (TITLE, TITLE + '\nprefer = ["price < 0"]', "params", "No variant survives"),
        ("to = 40", "to = 1e12", "params.rise", "narrower range"),
        ("to = 40", "to = 1", "params.rise", "must not be above"),
        ('id = "rise-only"', 'id = "slip"', "mistakes[slip].id", "Choose another"),
        ("costs {price} and", "is dear and", "parts[a].prompt", "Put {price} in"),
        ("costs {price}", "costs {price/7}", "parts[a].prompt", "[figures]"),
        ("costs {price}", "costs {price:.2f}", "parts[a].prompt", "is no format"),
        ("costs {price}", "costs ${price} or ${rise}", "parts[a].prompt", "write $$"),
        (KEY, 'key = "price/2rise"', "parts[a].key", "Use brackets"),
        ("Is that the new price,", "It is {key:3},", "reply", "shows the answer"),
        ("from = 5", "min = 5", "params", "Did you mean from?"),
        ("digits = 3", 'carry = { x = "z" }', "parts[a].carry", "not defined"),
    ],
)
def test_lint_names_the_file_the_field_and_the_mend(ssaem, edited, old, new, field, mend):
    result = ssaem("lint", edited(old, new))
    assert result.code == 1
    findings = (line for line in result.out.splitlines() if line.startswith("own.toml: "))
    assert any(field in line and mend in line for line in findings), result.out


def test_lint_says_how_many_variants_survive_and_why_the_others_fell(ssaem, edited):
    result = ssaem("lint", edited(TITLE, TITLE + '\nprefer = ["rise > 10"]'))
    assert "1,110 of 1,332 variants survive" in result.out
    assert "222 fell because the condition rise > 10" in result.out


def test_impossible_constraints_on_a_vast_grid_end_with_a_message(ssaem, edited):
    file = edited("to = 40", "to = 900000", TITLE, TITLE + '\nprefer = ["rise < 0"]')
    result = ssaem("show", file, "--seed", 1)
    assert (result.code, "no usable variant" in result.err) == (2, True)


def test_decimal_places(ssaem, edited):
    file = edited("digits = 3", "places = 2", KEY, 'key = "price * (1 + rise/100)^30"')
    assert "Round to 2 decimal places" in ssaem("show", file).out
    verdicts = [
        ssaem("answer", file, "a", text, "--json") for text in ("5296.94", "5297", "5296.91")
    ]
    assert [v.json["status"] for v in verdicts] == ["correct", "imprecise", "incorrect"]


def test_a_decimal_range_steps_by_its_last_digit(ssaem, edited):
    file = edited("from = 5, to = 40", "from = 0.1, to = 0.9")
    assert " of 333 variants" in ssaem("lint", file).out


def test_options_that_are_numbers(ssaem):
    def choice(kind, key, *labels):
        options = ", ".join(
            f'{{ id = "o{n}", label = "{label}" }}' for n, label in enumerate(labels, 1)
        )
        part = f'prompt = "Which?"\nkind = "{kind}"\nkey = {key}\noptions = [{options}]'
        Path("own.toml").write_text(f'title = "T"\n[[parts]]\n{part}')
        return "own.toml"

    assert "another option's number" in ssaem("show", choice("choice", '"o2"', 2, 3, 4)).err
    file = choice("choices", '["o1", "o2"]', 11, 13, 12)
    assert ssaem("answer", file, "a", "1, 2").code == 0
    assert ssaem("answer", file, "a", "12", "--json").json["status"] == "unreadable"


@pytest.mark.parametrize(
    ("maths", "shown"),
    [
        ("f(x) = {rise}x^2", "f(x) = 15x²"),
        ("f'(2) = dy/dx", "f'(2) = dy/dx"),
        ("P(A) = C(8, 3)", "P(A) = C(8, 3)"),
        ("speed = distance/time", "speed = distance/time"),
        ("2{rise}", "2 × 15"),
        ("v_0 + log(x)", "v₀ + log(x)"),
        ("{6*10^24} + sin(x)", "6×10²⁴ + sin(x)"),
    ],
)
def test_maths_is_shown_as_it_was_meant(ssaem, edited, maths, shown):
    file = edited("What does", f"${maths}$ What does")
    assert f" {shown} What" in ssaem("show", file).out
    assert ssaem("set", "new", "week", "--count", 1, "--exercise", file).code == 0
