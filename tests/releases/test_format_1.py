"""What 0.1.0 stored opens whole. The files in `format-1/` were written by it, and never change."""

import json
import shutil
from pathlib import Path

import pytest

from exercises.classroom.handout import Handout
from exercises.classroom.problem_set import ProblemSet
from grader.judging.preview import preview
from tests.classroom import Grades, read_table
from tests.library import load
from tests.student import answer, learner, spoken
from tutor_tui.store import Store
from tutor_tui.teaching import progress
from tutor_tui.teaching.homework import Homework
from tutor_tui.teaching.rehearsal import Rehearsal
from tutor_tui.teaching.session import Session

PINNED = Path(__file__).with_name("format-1")
HANDOUT = Path("week/handouts/0101_Student-One.ssaem")


@pytest.fixture(autouse=True)
def as_it_was_left(ssaem):
    shutil.copytree(PINNED, Path(), dirs_exist_ok=True)


def assert_marks_are_as_they_were(ssaem):
    graded = Grades(ssaem("grade", "week", "--json").json)
    marks = {
        student["id"]: {a["question"]: [a["points"], a["mistake"]] for a in student["answers"]}
        for student in graded["students"]
        if student["answers"]
    }
    assert marks == json.loads(Path("marks.json").read_text())
    assert (graded["review"], graded["changed"], graded["rows"]["dismissed"]) == ([], [], 1)


def test_a_set_with_its_submissions_and_decisions(ssaem):
    assert_marks_are_as_they_were(ssaem)
    assert ssaem("grade", "week", "0104.answers.json").code == 0
    assert_marks_are_as_they_were(ssaem)
    assert ssaem("set", "release", "week").code == 0
    assert_marks_are_as_they_were(ssaem)
    feedback = read_table("week/results/feedback.csv")[1]["feedback"]
    assert "How would you write the chance" in feedback
    assert "Is there more water to lose?" in feedback


def test_a_set_takes_a_late_student_and_is_then_stored_in_the_new_format(ssaem):
    key = read_table("week/key.csv")
    assert ssaem("set", "add", "week", "0106", "Student Six").code == 0
    assert json.loads(Path("week/set.json").read_bytes())["format"] == 2
    assert read_table("week/key.csv")[: len(key)] == key
    assert_marks_are_as_they_were(ssaem)


def test_a_set_is_refreshed_from_the_exercise_that_it_was_made_with(ssaem):
    said = ssaem("set", "refresh", "week", "--exercise", "every-field.toml")
    assert said.code == 0
    assert [line for line in said.out.splitlines() if line.startswith(("2", "Problem 2"))] == []


def test_a_set_asks_what_its_handout_asked():
    problem_set, handout = ProblemSet.open(Path("week")), Handout.open(HANDOUT)
    posed = [posed for _, posed in problem_set.posed_parts(problem_set.students[0])]
    printed = [part for problem in handout.problems for part in problem.parts]
    for now, then in zip(posed, printed, strict=True):
        assert now.full_prompt.text("ko") == then.prompt["ko"]
        assert [label.text("en") for label in now.options] == [o["en"] for o in then.options]
        assert type(now.kind) is type(then.kind)
        assert preview(then.kind, now.key.typed).is_readable


def test_a_homework_draft():
    saved = Homework(HANDOUT, Store.of_this_user()).saved_answers()
    assert saved == {"1a": "1-0.9^", "2g": "t"}


def test_a_rehearsal_draft():
    rehearsal = Rehearsal(learner())
    assert rehearsal.answers == {"1a": "0.5", "2a": "1/"}
    assert rehearsal.variants[0].identity == "G=3 p=0.75 p2=0.09 reward=1"


@pytest.mark.parametrize("is_read_only", [False, True])
def test_progress_in_the_middle_of_a_conversation(monkeypatch, is_read_only):
    connect = progress._connect

    def opened(path):
        db = connect(path)
        db.execute(f"PRAGMA query_only = {is_read_only and path != ':memory:'}")
        return db

    monkeypatch.setattr(progress, "_connect", opened)
    session = Session(learner())
    assert "or its square?" in spoken(session.opening)
    assert "try (a) again" in answer(session, "square")
    history = session.learner.progress
    assert history.scores("grpo/easy-quiz") == [1, 0.6, 0.6]
    assert history.scores("files/every-field") == [0.6]
    assert {m.id for m in session.learner.open_mistakes()} == {"at-least-one-right", "halved"}


def test_an_exercise_with_every_field(ssaem):
    assert load("every-field.toml").exercise.id == "tank"
    shown = ssaem("show", "every-field.toml", "--solution", "--json").json["parts"]
    assert [part["value"] for part in shown[:3]] == pytest.approx([0.47458321, 109.1541383, 4])
    assert [part["key"] for part in shown[3:]] == ["2", "1", "1", "230*0.83^t"]
    said = ssaem("answer", "every-field.toml", "a", "0.344", "--json").json
    assert (said["mistake"], "three hours" in said["hint"]) == ("halved", True)
