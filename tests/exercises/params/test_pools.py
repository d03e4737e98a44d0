from collections import Counter

import pytest

from exercises.generator import choose
from grader import BadInput, Status
from tests.authoring import write_exercise
from tests.classroom import Week, read_table, write_table

NUMBERS = [11, 12, 13, 14, 15, 16, 17, 18]


def pool(kind="choice", show=4, more=""):
    options = "".join(
        f'{{ id = "n{k}", label = "{k}", when = "mod({k}, n) = 0" }},' for k in NUMBERS
    )
    asked = f'prompt = "Which does {{n}} divide?"\nkind = "{kind}"\nshow = {show}'
    return f"{asked}\noptions = [{options}{more}]"


SMALL = "n = { from = 2, to = 5 }"


def test_a_choice_shows_one_right_option_at_any_place(exercise):
    compiled = exercise(pool(), params=SMALL)
    parts = [choose(compiled, seed, {}).parts[0] for seed in range(80)]
    for part in parts:
        labels, n = [int(label.text("en")) for label in part.options], int(part.variant.params["n"])
        assert len({*labels}) == 4
        assert [str(place) for place, k in enumerate(labels, 1) if k % n == 0] == [part.key.typed]
    assert max(Counter(part.key.typed for part in parts).values()) < 30


def test_several_choices_are_judged_on_those_shown(exercise):
    compiled = exercise(pool("choices", 3), params=SMALL)
    for seed in range(30):
        part = choose(compiled, seed, {}).parts[0]
        assert part.judge(part.key.typed).status is Status.CORRECT
        assert part.judge("1, 2, 3").status is not Status.CORRECT


def test_none_of_these_is_always_there_and_last(exercise):
    none = '{ id = "none", label = "None of these", always = true, when = "n = 10" }'
    compiled = exercise(pool(more=none), params="n = { of = [3, 10] }")
    for seed in range(12):
        part = choose(compiled, seed, {}).parts[0]
        assert part.options[-1].text("en") == "None of these"
        assert (part.key.typed == "4") == (part.variant.params["n"] == 10)


def test_a_wrong_option_that_reads_like_a_right_one_is_left_out(exercise):
    compiled = exercise(pool(more='{ id = "twin", label = "{4n}" }'), params="n = { of = [3] }")
    assert not any("twin" in choose(compiled, seed, {}).orders["order.a"] for seed in range(20))


def test_the_options_shown_are_stored_by_name(exercise):
    compiled = exercise(pool(), params=SMALL)
    assert choose(compiled, None, {"n": "3"}).settings["order.a"] == "n11,n12,n13,n14"
    drawn = choose(compiled, 4, {})
    assert choose(compiled, None, drawn.settings).stored == drawn.stored
    with pytest.raises(BadInput, match="cannot be set"):
        choose(compiled, None, {"n": "2", "order.a": "n11,n13,n15,n17"})
    with pytest.raises(BadInput, match="must list 4"):
        choose(compiled, None, {"order.a": "n11,n12"})


def test_a_class_is_marked_on_its_own_options(ssaem):
    file = write_exercise(pool(), pool("choices"), params=SMALL)
    assert ssaem("lint", file).code == 0
    week = Week(ssaem, "--exercise", file, roster=12)
    keys = read_table("week/key.csv")
    assert len({row["params"] for row in keys}) == 12
    rows = [[id, *week.right(id)] for id in {row["student_id"] for row in keys}]
    assert {*week.grade(write_table("a.csv", [["id", "1a", "1b"], *rows])).scores.values()} == {2}


@pytest.mark.parametrize(("show", "said"), [(1, "from 2 to 8"), (9, "from 2 to 8"), (6, "too few")])
def test_a_pool_must_be_large_enough(exercise, show, said):
    with pytest.raises(BadInput, match=said):
        exercise(pool(show=show), params="n = { of = [2] }")
