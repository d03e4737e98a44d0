"""Going on from one's own earlier answer earns points. Going on from anyone's does not."""

import itertools

import pytest

from exercises.classroom.marking.marks import mark_problem, share_of
from exercises.generator import choose, variants
from tests.library import load


def marks(variant, *texts):
    padded = [*texts, *[""] * (len(variant.parts) - len(texts))]
    return [*mark_problem(variant, padded)][: len(texts)]


def credits(variant, *texts):
    return [credit for _, credit in marks(variant, *texts)]


def shares_of(variant, *texts):
    return [share_of(verdict) for verdict, _ in marks(variant, *texts)]


def going_on_from(mean):
    sigma = f"sqrt(abs(({mean})*(1-({mean}))))"
    return mean, sigma, f"(1-({mean}))/{sigma}", f"-({mean})/{sigma}"


@pytest.mark.parametrize(
    ("mean", "later"),
    [
        pytest.param("3/8", "carried", id="a listed mistake"),
        pytest.param("4/11", "carried", id="one too many"),
        pytest.param("3/10", "carried", id="one too few"),
        pytest.param("0.28", "carried", id="carelessly rounded"),
        pytest.param("0.613", "review", id="from nowhere that we can see"),
        pytest.param("0.9", "none", id="a round guess"),
        pytest.param("0", "none", id="nothing"),
        pytest.param("1.5", "none", id="no mean of zeros and ones"),
    ],
)
def test_what_a_wrong_start_leads_to(mean, later):
    variant = choose(load("advantages"), None, {"G": "11", "k": "3"})
    assert credits(variant, *going_on_from(mean)[:2])[1] == later


def test_an_honest_slip_costs_once_however_far_it_is_carried():
    variant = choose(load("advantages"), None, {"G": "11", "k": "3"})
    assert credits(variant, *going_on_from("4/11")) == ["none", *["carried"] * 3]


@pytest.mark.parametrize(
    ("exercise", "row"),
    [("advantages", ["0.5", "0.5", "1", "-1"]), ("power-inequality", ["1", "1"])],
)
def test_a_start_that_leaves_nothing_to_do_is_never_carried(exercise, row):
    for variant in itertools.islice(variants(load(exercise), 1), 100):
        assert not {"carried", "review"} & {*credits(variant, *row)}


def test_a_classmates_right_answers_are_seldom_carried():
    theirs, *others = itertools.islice(variants(load("advantages"), 1), 80)
    row = [part.key.typed for part in theirs.parts]
    shares = [share for variant in others for share in shares_of(variant, *row)]
    assert sum(shares) < len(shares) / 5


@pytest.mark.parametrize("row", [("0.9", "0.300", "0.333", "-3.0"), ("0.2", "0.4", "2", "-0.5")])
def test_a_round_start_seldom_passes_for_a_mistake(row):
    drawn = itertools.islice(variants(load("advantages"), 1), 100)
    shares = [share for variant in drawn for share in shares_of(variant, *row)]
    assert sum(shares) < len(shares) / 7


@pytest.mark.parametrize(
    ("row", "later"),
    [(("0.01", "0.01"), "none"), (("0.1", "0.11"), "none"), (("70", "75.6"), "carried")],
)
def test_a_wild_start_is_carried_only_where_the_answer_shows_the_sheet(tmp_path, row, later):
    file = tmp_path / "tax.toml"
    file.write_text("""title = "Tax"
        params = { price = { default = 80, from = 50, to = 99 }, t = { default = 8, of = [8, 9] } }
        values = { sale = "price / 4" }
        [[parts]]
        prompt = "What is a quarter of {price}?"
        key = "sale"
        places = 2
        [[parts]]
        prompt = "Add {t}% to it."
        key = "sale * (1 + t/100)"
        places = 2
        carry = { sale = "a" }""")
    assert credits(choose(load(str(file)), None, {}), *row)[1] == later
