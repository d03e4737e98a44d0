"""What 0.2.0 stored opens whole. The files in `format-2/` were written by it, and never change."""

import json
import shutil
from pathlib import Path

import httpx
import pytest

from exercises.classroom.course.links import Links
from exercises.classroom.handout import Handout
from tests.classroom import Grades, practising
from tests.serving import Window, server_in_a_thread, words
from tests.student import learner, spoken
from tutor_tui.teaching.session import Session


@pytest.fixture(autouse=True)
def as_it_was_left(ssaem):
    shutil.copytree(Path(__file__).with_name("format-2"), Path(), dirs_exist_ok=True)


def test_a_course_with_its_hand_ins_decisions_and_queries(ssaem):
    graded = Grades(ssaem("grade", "term/week1", "--json").json)
    assert (graded.scores, graded.doubts) == ({"0101": 4, "0102": 5}, ["query"])
    marks = ssaem("course", "marks", "term", "--json").json
    assert marks == json.loads(Path("marks.json").read_text())


def test_a_link_with_its_draft_its_reply_and_its_conversation():
    with server_in_a_thread("term", []) as url, httpx.Client(trust_env=False) as http:
        link = f"{url}/s/{Links.of(Path('term')).tokens['0101']}"
        assert Window(http, f"{link}/week2").texts["1a"] == "1-0.9^8"
        assert "No, the method." in words(http.get(f"{link}/week1"))
        assert "You: what is a signal?" in words(http.get(f"{link}/week1/talk/1"))


def test_a_students_own_files():
    assert "or its square?" in spoken(Session(learner()).opening)
    assert [len(problem.parts) for problem in Handout.open(Path("0101.ssaem")).problems] == [2, 3]
    assert "0.011" in spoken(practising("0101.practice.ssaem").opening)
