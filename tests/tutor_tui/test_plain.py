"""The whole tutor, through `ssaem practice --plain`."""

import io
import itertools
import json
from pathlib import Path

import pytest

from tests.library import LIBRARY


@pytest.fixture
def talk(ssaem, monkeypatch):
    """The teacher's reply to each line."""

    def talk(exercise, *lines, lang="en"):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        result = ssaem("--lang", lang, "practice", exercise, "--plain", "--json")
        opening, *replies = map(json.loads, result.out.splitlines())
        assert (opening["heard"], len(replies)) == (None, len(lines))
        return replies

    return talk


def heard(replies):
    return [reply["heard"] for reply in replies]


def test_students_who_reason_aloud_are_followed_through_problem_6(talk):
    replies = talk(
        "more-samples",
        "전부 정답일 확률 0.43이 반으로 줄어서 0.215가 되니까 신호 확률은 0.785예요",
        "아 0.9^16은 0.9^8의 제곱이구나. 0.43^2 = 0.185라서 답은 0.815요",
        "21개면 0.891이고 22개면 0.9015라서 22개요. 생각보다 많네요",
        "다섯 개쯤이요. G = 4짜리 다섯 묶음이면 20개니까요",
        lang="ko",
    )
    assert [(r["status"], r["mistake"], r["part"], r["misses"]) for r in replies] == [
        ("incorrect", "halved", "a", 1),
        ("correct", None, "b", 1),
        ("correct", None, "cost", 1),
        ("correct", None, None, 1),
    ]
    assert "0.785" in replies[0]["says"]


def test_talk_that_is_no_answer_costs_nothing(talk):
    lines = {
        "what is a signal?": "question",
        "0.9^8 = 0.43": "step",
        "1-p^G-(1-p)^G": "step",
        "either 0.785 or 0.815, no idea which": "unsure",
        "nice weather today": "chat",
        "I don't understand": "lost",
        "help": "command",
    }
    replies = talk("more-samples", *lines)
    assert heard(replies) == [*lines.values()]
    assert {(r["part"], r["status"], r["misses"]) for r in replies} == {("a", None, 0)}
    assert not any("▸" in reply["says"] for reply in replies)


@pytest.mark.parametrize(("reply", "status"), [("yes", "incorrect"), ("아니요", None)])
def test_a_guess_of_ours_is_marked_only_once_it_is_confirmed(talk, reply, status):
    asked, settled = talk("more-samples", "0.57*1.3 = 0.741", reply)
    assert ("Is your answer 0.741?" in asked["says"], asked["misses"]) == (True, 0)
    assert (settled["status"], settled["misses"]) == (status, bool(status))


def test_a_small_case_and_a_slip_can_be_answered(talk):
    *_, case, reply = talk("easy-quiz", "0.185", "0.875", "p^2", "0")
    assert "What should happen there?" in case["says"]
    assert (reply["heard"], reply["misses"], reply["says"][:12]) == ("side", 1, "That's right")
    slip, reply = talk("more-samples", "0.794", "sixteen of them")
    assert "How many factors" in slip["says"]
    assert (reply["heard"], reply["says"][:12]) == ("side", "That's right")


def test_a_wrong_reply_to_a_side_question_is_diagnosed(talk):
    *_, reply = talk("easy-quiz", "1-0.05^4", "no, they all got full marks", "0.95*4")
    assert (reply["heard"], reply["misses"], "0.95 × 4" in reply["says"]) == ("side", 1, True)


def test_a_hint_in_words_is_answered_in_words_and_bit_by_bit(talk):
    _, half, whole = talk("more-samples", "hint", "when they are all right", "or all wrong")
    assert ("What else?" in half["says"], whole["says"][:12]) == (True, "That's right")


def test_a_value_that_cannot_be_is_remarked_on(talk):
    assert "never be more than 1" in talk("more-samples", "1.14")[0]["says"]


def test_someone_lost_never_hears_the_same_line_twice_running(talk):
    replies = talk("easy-quiz", *["why?"] * 6, *["say it more simply"] * 10)
    assert set(heard(replies)) == {"lost"}
    assert all(one["says"] != other["says"] for one, other in itertools.pairwise(replies))


def test_a_missing_topic_leads_to_its_warm_up(talk):
    offer, opened = talk("more-samples", "we never did logs", "warm-up")
    assert "logarithm" in offer["says"]
    assert LIBRARY.load("power-inequality").exercise.title["en"] in opened["says"]


def test_a_complaint_quotes_only_what_was_typed(talk):
    assert "1−▸(0.9¹⁶ " in talk("more-samples", "1−(0.9¹⁶")[0]["says"]


OWN = """
title = "Ride"
params = { out = { default = 12 }, back = { default = 30 } }
terms = [{ id = "speed", words = ["average speed"], meaning = "All the way over all the time." }]
[[parts]]
prompt = "Up at {out} km/h and back at {back} km/h. What is the average speed?"
key = "2 / (1/out + 1/back)"
unit = "km/h"
hints = ["How long does 1 km take on the way up?"]
[[mistakes]]
id = "mean"
formula = "(out + back) / 2"
reply = "Do you spend as long at each?"
"""


def test_the_teacher_listens_on_anyones_exercise(talk):
    Path("ride.toml").write_text(OWN)
    lines = {
        "what does average speed mean?": "question",
        "what is a fraction?": "question",
        "hint": "command",
        "1/12": "step",
        "1/12 + 1/30 = 0.1167": "step",
        "halfway between 12 and 30 so my answer is 21 km/h": "answer",
        "no, the slow part is longer": "side",
        "oh not 21, it's 17.1 km/h": "answer",
    }
    replies = talk("ride.toml", *lines)
    assert heard(replies) == [*lines.values()]
    assert "all the time" in replies[0]["says"]
    assert (replies[5]["mistake"], replies[-1]["status"], replies[-1]["misses"]) == (
        "mean",
        "correct",
        1,
    )


def test_in_plain_text_it_reads_the_problem_and_goes_on(ssaem, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("solution\n" * 9 + "\nquit\nunread\n"))
    said = ssaem("practice", "--plain").out
    assert said.startswith("Problem 5: The quiz that everyone aces\nA one-question quiz")
    assert "Warm-up:" in said.rpartition("Next:")[2]


def test_it_prints_the_lesson_and_keeps_its_place(talk):
    page, named, unknown, back = talk("balance", "lesson", "수업 10", "lesson 99", "")
    assert page["says"].startswith("Lesson 5/12")
    assert "open balance" in page["says"]
    assert named["says"].startswith("Lesson 10/12")
    assert (unknown["heard"], unknown["misses"]) == ("command", 0)
    assert back["says"].startswith("(a)")


def test_an_empty_line_goes_on_with_a_solution(talk):
    replies = talk("easy-quiz", "solution", "", "whole solution", "풀이 전체")
    assert [reply["part"] for reply in replies] == ["a", "a", "b", "general"]
    assert replies[1]["says"].startswith("Step 2/4.")
