"""Talks about a sheet that was handed in."""

import pytest

from exercises.generator import choose
from exercises.library import Library
from tests.library import LIBRARY
from tests.student import spoken
from tutor_tui.teaching.dialogue import Act, Dialogue, Move
from tutor_tui.teaching.lines import Heard
from tutor_tui.teaching.typed import move_for

STATS = Library.bundled("stats")


def talk(exercise, **missed):
    library = LIBRARY if exercise in LIBRARY.files else STATS
    return Dialogue(choose(library.load(exercise), None, {}), library, missed=missed)


def says(dialogue, text):
    return dialogue.play(Move(Act.ANSWER, text))


@pytest.mark.parametrize(
    "text",
    ["맞는데 왜 0점이에요?", "왜 틀렸어요?", "why did I get 0?", "why only half?", "what's wrong?"],
)
def test_a_question_about_the_mark_gets_what_was_the_matter(text):
    dialogue = talk("flat-points", a="6x^2-18x-24")
    says(dialogue, "인수분해 어떻게 해요?")
    assert "it is still a sum" in spoken(says(dialogue, text).lines)
    assert (dialogue.misses, dialogue.coaching.attempts.hints_taken) == (0, 1)


@pytest.mark.parametrize(
    ("written", "matter"),
    [("0.785", "raised to that power"), ("", "no answer"), ("coffee lol", "do not know")],
)
def test_whatever_was_written_has_its_matter(written, matter):
    dialogue = talk("more-samples", a=written)
    assert matter in spoken(says(dialogue, "why did I get 0?").lines)


@pytest.mark.parametrize(
    "text",
    [
        "아 1에서 빼는 걸 깜빡했어요",
        "oh, I forgot to subtract from 1",
        "I used 8 instead of 16",
        "4제곱을 안 했네요",
    ],
)
def test_owning_a_slip_is_no_answer(text):
    dialogue = talk("more-samples", a="0.321")
    assert "Put that right" in spoken(says(dialogue, text).lines)
    assert dialogue.misses == 1


@pytest.mark.parametrize(
    ("exercise", "written", "text"),
    [
        ("more-samples", "0.185", "I forgot to subtract, so 0.815"),
        ("more-samples", "0.185", "1에서 빼는 걸 깜빡했어요 0.815요"),
        ("doubling", "P^2g", "I meant p to the power 2G"),
        ("doubling", "P^2g", "p의 2G제곱이요"),
        ("doubling", "P^2g", "I meant p to the G, squared"),
    ],
)
def test_an_answer_put_right_in_words(exercise, written, text):
    assert says(talk(exercise, a=written), text).status == "correct"


@pytest.mark.parametrize("text", ["all of them", "전부 다요", "all four"])
def test_all_of_them_ticks_every_option(text):
    assert "choice 1, 2, 3, 4" in spoken(says(talk("curriculum", c=""), text).lines)


@pytest.mark.parametrize("text", ["both", "둘 다요"])
@pytest.mark.parametrize(("exercise", "part"), [("curriculum", "c"), ("more-samples", "a")])
def test_both_does_not_say_which(exercise, part, text):
    assert "spell out" in spoken(says(talk(exercise, **{part: ""}), text).lines)


def test_an_answer_that_reads_two_ways_is_recalled_as_typed():
    assert "Your answer was p^2G." in spoken(says(talk("doubling", a="p^2G"), "why 0?").lines)


def test_a_written_answer_is_an_answer_however_it_reads():
    assert "Compare yours" in spoken(talk("base-rate", c="노트북에서 쓴 긴 설명입니다.").lines)


@pytest.mark.parametrize(
    ("exercise", "part", "text"),
    [
        ("outliers", "c", "the fences are 107 and 211"),
        ("outliers", "c", "I did 146 - 39 = 107"),
        ("outliers", "c", "64도요"),
        ("flat-points", "b", "답이 2개예요?"),
        ("flat-points", "c", "y = -36x + b right?"),
        ("flat-points", "c", "x = 1"),
        ("normal-tails", "c", "z = 1.96"),
        ("gradient-step", "a", "x 편미분은 6이에요"),
        ("undoing-a-layer", "b", "the first row is 0.4, -0.2"),
        ("undoing-a-layer", "b", "how do I type a matrix?"),
        ("decision-boundary", "b", "Phi(0) = 0.5"),
    ],
)
def test_talk_on_the_way_to_an_answer_with_members_costs_nothing(exercise, part, text):
    assert says(talk(exercise, **{part: ""}), text).heard not in {Heard.ANSWER, Heard.CHAT}


@pytest.mark.parametrize("text", ["64, 191", "my answer is 64 and 191", "I think it's 63 and 270"])
def test_a_wrong_set_is_still_wrong(text):
    assert says(talk("outliers", c=""), text).status == "incorrect"


@pytest.mark.parametrize("text", ["so between 107 and 211", "107부터 211까지요"])
def test_an_interval_in_words_is_asked_about_even_during_a_side_question(text):
    dialogue = talk("outliers", b="[146, 172]")
    assert "Is your answer [107, 211]?" in spoken(says(dialogue, text).lines)
    assert says(dialogue, "yes").status == "correct"


def test_an_empty_line_is_a_move_only_between_steps():
    dialogue = talk("more-samples")
    assert move_for("", dialogue) is None
    dialogue.play(move_for("풀이", dialogue, "solution"))
    assert move_for("", dialogue) == Move(Act.STEP)
