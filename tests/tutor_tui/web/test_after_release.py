import re
from pathlib import Path

import pytest

from exercises.classroom.reviewing.cases import Typing
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.sitting import ReviewSitting
from tests.classroom import FUTURE, write_text
from tests.serving import server_in_a_thread, words

FEW_VARIANTS = """
id = "few"
title = "Few"
story = "The number is {n}."
params.n = { default = 101, from = 111, to = 131, step = 2 }
parts = [{ prompt = "What is its square?", kind = "count", key = "n^2", solution = "It is {key}." }]
"""


@pytest.fixture
def marked(term, week):
    """The student 007, who missed 2a."""
    right = week.right("007")
    term.window("007").hand_in([*right[:2], "0.011", right[3]])
    term.release()
    return term.window("007")


def say(window, path, text="", **fields):
    window.page = window.get(path)
    return window.post(path, turn=window.hidden("turn"), text=text, **fields)


def test_marks_keys_and_solutions_show_and_the_sheet_is_closed(term, week, marked):
    assert "Score: 3/4" in words(term.http.get(term.link("007")))
    assert f"Answer {week.right('007')[2]} Solution" in words(marked.page)
    assert re.findall(r"talk/\d", marked.page.text) == ["talk/2"]
    assert marked.post("", **{"2a": week.right("007")[2]}).status_code == 410
    assert week.grade().scores == {"007": 3}


def test_a_talk_starts_from_the_miss_and_survives_a_restart(term, week, marked):
    assert "On the sheet you wrote: You: 0.011" in words(marked.get("/talk/2"))
    before = words(say(marked, "/talk/2", "what is a signal?"))
    assert "A signal" in before
    with server_in_a_thread(term.name, []) as other:
        marked.url = marked.url.replace(term.url, other)
        assert words(marked.get("/talk/2")) == before
        assert "Practise 2" in words(say(marked, "/talk/2", week.right("007")[2]))


def test_a_line_sent_twice_is_heard_once_and_an_old_windows_is_kept(marked):
    marked.page = marked.get("/talk/2")
    turn = marked.hidden("turn")
    pages = [marked.post("/talk/2", turn=turn, text=text) for text in ("0.77", "0.77", "0.88")]
    assert [words(page).count("You: 0.77") for page in pages] == [1, 1, 1]
    assert (pages[2].status_code, 'value="0.88"' in pages[2].text) == (409, True)


def test_practice_has_fresh_numbers_that_stay_until_others_are_asked_for(marked):
    def numbers(page):
        return re.findall(r"<mn>([\d.]+)", page.text)[:3]

    first = numbers(marked.get("/practice/2"))
    assert (
        first
        == numbers(say(marked, "/practice/2", command="hint"))
        != numbers(marked.get("/talk/2"))
    )
    assert numbers(say(marked, "/practice/2", "new")) != first
    assert "Read as" in marked.post("/practice/2/read", text="1/3").json()["text"]["says"]
    assert marked.post("/practice/2/read", text="no idea why").json()["text"]["says"] == ""
    assert [marked.get(path).status_code for path in ("/practice/3", "/other/1")] == [404, 404]


def test_the_teacher_never_works_the_numbers_of_an_unreleased_sheet(term):
    exercise = "--exercise", write_text("few.toml", FEW_VARIANTS)
    first = term.week("week1", *exercise)
    second = term.week("week2", *exercise, "--seed", 2, due=FUTURE)
    term.release()
    window, seen = term.window("007"), set()
    for _ in range(12):
        for command in ("new_variant", "hint", "whole_solution"):
            page = window.post("/practice/1", command=command)
        seen |= {*re.findall(r"It is (\d+)", page.text)}
    withheld = {second.right(id)[0] for id in ("007", "012", "345", "346")} - {*first.right("007")}
    assert len(seen) > 2
    assert withheld and seen.isdisjoint(withheld)


def test_a_query_is_in_review_and_holds_up_no_mark(term, week, marked):
    for _ in range(2):
        page = marked.post("/query", question="2a", text="I rounded <b>early</b>.")
    assert "It is with your instructor" in words(page)
    grades = week.grade()
    (item,) = grades["review"]
    assert (item["kind"], item["id"], item["question"]) == ("query", "007", "2a")
    assert (grades.scores, term.totals()["007"]) == ({"007": 3}, 75)
    term.ssaem("dismiss", week.name, item["row"], "--reason", "Rounding cannot give that.")
    assert "Rounding cannot give that." in words(marked.load())
    assert "has replied about 2a" in words(term.http.get(term.link("007")))
    assert week.grade().doubts == []


@pytest.mark.parametrize(("typing", "score"), [(Typing.POINTS, 4), (Typing.REPLY, 3)])
def test_a_query_is_settled_on_the_screen(week, marked, typing, score):
    marked.post("/query", question="2a", text="Please look.")
    sitting = ReviewSitting([Path(week.name)], Marker("ta"))
    assert sitting.case.facts[0][1].text("en") == "Please look."
    sitting.settle(sitting.case.open_set, sitting.case.interpreters[typing]("1 word for you"))
    assert sitting.case is None
    page = words(marked.load())
    assert f"Score: {score}/4" in page
    assert "word for you" in page
    marked.post("/query", question="2a", text="And again?")
    assert week.grade().doubts == ["query"]


def test_one_who_handed_in_nothing_may_query_too(term, week, marked):
    term.window("012").post("/query", question="1a", text="I gave you paper.")
    sitting = ReviewSitting([Path(week.name)], Marker("ta"))
    sitting.settle(sitting.case.open_set, sitting.case.shortcuts["+"])
    assert week.grade().scores == {"007": 3, "012": 1}


def test_one_who_only_saved_is_not_told_that_they_handed_in(term, week):
    term.window("007").save({"1a": "0.4321"})
    term.release()
    page = words(term.window("007").page)
    assert "did not hand them in" in page
    assert "You saved 0.4321" in page


def test_queries_have_limits(marked):
    given = [("9z", "Why?"), ("2a", ""), ("2a", "a" * 1001), *(("2a", f"{n}?") for n in range(4))]
    statuses = [marked.post("/query", question=q, text=text).status_code for q, text in given]
    assert statuses == [400, 422, 422, 200, 200, 200, 422]


def test_a_new_due_time_after_release_is_warned_of(term, week, marked):
    assert "already released" in term.ssaem("set", "due", week.name, FUTURE, "--student", "007").out
