import itertools
import re

import pytest

from exercises.generator import choose, variants
from exercises.lint.guessing import best_guess, class_of, marked
from tests.authoring import asking, write_exercise
from tests.library import LIBRARY, load

TWO_OPTIONS = (
    'kind = "choice"\noptions = [{ id = "up", label = "Up" }, { id = "down", label = "Down" }]'
)
NOISE = 0.12
"""How far above chance the luckiest number gets in a class of this size."""


def sheets_of(id, size):
    return class_of([*itertools.islice(variants(load(id), 0), size)], size)


def share_reported(result):
    return int(re.search(r"earns (\d+)% of the points", result.out)[1])


@pytest.mark.parametrize("id", LIBRARY.files)
def test_in_the_library_one_row_earns_under_a_fifth_with_choices_at_chance(id):
    sheets = sheets_of(id, 120)
    guess = best_guess(sheets)
    shares = dict(zip(sheets[0].parts, guess.shares, strict=True))
    for part in filter(lambda part: part.options, sheets[0].parts):
        assert shares.pop(part) < 1 / len(part.options) + NOISE
    if shares:
        assert sum(shares.values()) / len(shares) < 0.2
        assert guess.share < 0.2


@pytest.mark.parametrize(
    ("id", "row"), [("advantages", ("0.5", "0.5", "1", "-1")), ("power-inequality", ("1", "1"))]
)
def test_a_trivial_start_earns_next_to_nothing(id, row):
    assert marked(row, sheets_of(id, 30)).share < 0.05


@pytest.mark.parametrize(
    ("id", "stored", "name", "answer"),
    [
        ("curriculum", {"G": "6", "easy": "0.93", "middling": "0.4", "hard": "0.02"}, "a", "2"),
        ("signal-formulas", {"G": "9", "k": "2"}, "a", "2*mu*(1 - mu)"),
    ],
)
def test_a_variant_stored_before_a_parameter_came_keeps_its_answers(id, stored, name, answer):
    assert choose(load(id), None, stored).part(name).key.typed == answer


def test_a_fixed_formula_and_few_variants_are_reported_and_are_no_finding(ssaem):
    formula = asking("The area?", "x^2", 'kind = "formula"\nvariables = { x = "real" }')
    file = write_exercise(formula, asking("Twice {n}?", "2n"), params="n = { of = [3, 11] }")
    result = ssaem("lint", file)
    assert (result.code, share_reported(result)) == (0, 75)


def test_half_marks_count(ssaem):
    file = write_exercise(asking("Add {n}/10000 to 0.81.", "0.81 + n/10000"))
    assert share_reported(ssaem("lint", file)) >= 50


def test_carrying_counts(ssaem):
    first, second = (
        asking("Add {n} to 700.", "m"),
        asking("Triple it.", "3m", 'carry = { m = "a" }'),
    )
    file = write_exercise(
        first, second, params='n = { from = 3, to = 30 }\n[values]\nm = "700 + n"'
    )
    assert share_reported(ssaem("lint", file)) >= 50


@pytest.mark.parametrize(
    ("more", "key", "code", "said"),
    [
        (TWO_OPTIONS, "up", 0, "shuffling moves it"),
        (TWO_OPTIONS.replace("Down", "Down for each of these numbers"), "up", 0, "shuffling"),
        (TWO_OPTIONS + "\nordered = true", "up", 1, "right on every sheet"),
        (TWO_OPTIONS.replace("Down", "None of these"), "up", 1, "right on every sheet"),
        ('kind = "yes-no"', "n > 0", 1, "right on every sheet"),
        ('kind = "yes-no"', "n > 20", 0, "No findings"),
    ],
)
def test_an_option_that_is_always_right(ssaem, more, key, code, said):
    result = ssaem("lint", write_exercise(asking("And {n}?", key, more)))
    assert (result.code, said in result.out) == (code, True), result.out


def test_with_one_variant_a_fixed_place_is_only_reported(ssaem):
    result = ssaem("lint", write_exercise(asking("Is it?", "no", 'kind = "yes-no"'), params=""))
    assert (result.code, "option 2 is always" in result.out) == (0, True)
