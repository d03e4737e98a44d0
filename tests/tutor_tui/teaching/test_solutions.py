"""A solution told in steps."""

import itertools
import sqlite3

import pytest

from exercises.generator import choose, shows, variants
from tests.library import LIBRARY, load, part
from tests.student import answer, learner, spoken, store
from tutor_tui.teaching.dialogue import Act, Move
from tutor_tui.teaching.lines import Heard
from tutor_tui.teaching.session import Session

STEP = Move(Act.STEP)


def in_hand(session):
    return session.dialogue.coaching.part.id


def scores(session):
    return session.learner.progress.scores("grpo/easy-quiz")


def test_each_request_tells_one_step_and_the_last_ends_the_part():
    session = Session(learner())
    said = [spoken(session.play(STEP).lines) for _ in range(4)]
    assert [f"Step {n}/4." in words for n, words in enumerate(said, 1)] == [True] * 4
    assert ["0.185" in words for words in said] == [False, False, False, True]
    assert (in_hand(session), scores(session)) == ("b", [0])


def test_a_student_may_finish_but_scores_nothing_from_the_first_step_on():
    session = Session(learner())
    session.play(STEP)
    assert scores(session) == [0]
    assert "That's it" in answer(session, "0.185")
    assert (in_hand(session), scores(session)) == ("b", [0])
    assert "unaided: 0" in session.farewell.text("en")


def test_a_step_ends_the_teachers_side_question():
    session = Session(learner())
    answer(session, "1 - 0.05^4")
    session.play(STEP)
    assert session.dialogue.coaching.key is session.dialogue.coaching.part.key


@pytest.mark.parametrize("text", ["next", "OK, go on.", "and then?", "다음은요?", "계속해 주세요"])
def test_words_ask_for_the_next_step_but_never_open_a_solution(text):
    session = Session(learner())
    assert "Step" not in answer(session, text)
    session.play(STEP)
    reply = session.play(Move(Act.ANSWER, text))
    assert (reply.heard, "Step 2/4." in spoken(reply.lines)) == (Heard.COMMAND, True)


def test_the_whole_solution_is_what_is_left_of_it():
    session = Session(learner())
    session.play(STEP)
    said = spoken(session.play(Move(Act.SOLUTION)).lines)
    assert [f"Step {n}/4." in said for n in (1, 2, 3, 4)] == [False, True, True, True]
    assert in_hand(session) == "b"


def test_it_resumes_between_two_steps():
    Session(learner()).play(STEP)
    assert "Step 2/4." in spoken(Session(learner()).play(STEP).lines)


@pytest.mark.parametrize(("parts", "then"), [("a", "b"), ("ab", "general")])
def test_one_stored_solution_move_ends_a_part_as_it_did_in_0_1_0(parts, then):
    Session(learner())
    with sqlite3.connect(store()) as db:
        query = "INSERT INTO moves VALUES (1, ?, ?, '', 'solution', '', '2026-01-01')"
        db.executemany(query, enumerate(parts))
    db.close()
    session = Session(learner())
    assert in_hand(session) == then
    assert "0.185" in spoken(session.opening)


def test_the_recap_has_every_step():
    session = Session(learner())
    recap = answer(session, "0.185", "0.875", "1 - p^G - (1-p)^G")
    assert all(step.text("en") in recap for step in part("easy-quiz", "a").solution_steps)


def test_show_gives_every_step(ssaem):
    shown = ssaem("show", "expected-signal", "--solution", "--json").json["parts"][0]
    assert all(step in shown["solution"] for step in shown["steps"])
    assert shown["solution"] in ssaem("show", "expected-signal", "--solution").out
    rows = [row.split("|") for row in shown["solution"].splitlines() if "|" in row][2:]
    assert [int(row[0]) for row in rows] == [1, 2, 3, 4, 5, 6, 7]
    assert sum(float(row[-1]) for row in rows) == pytest.approx(shown["value"], abs=0.001)


@pytest.mark.parametrize("id", LIBRARY.files)
def test_the_librarys_solutions_have_steps_and_keep_the_answer_for_the_last(id):
    few = [choose(load(id), None, {}), *itertools.islice(variants(load(id), 5), 2)]
    for posed in zip(*(variant.all_parts for variant in few), strict=True):
        assert len(posed[0].solution_steps) >= 2
        if posed[0].key.value is not None:
            assert all(shows(p.solution_steps[-1], p.key.typed) for p in posed)
            # A number on the way may equal the answer by chance.
            assert not all(
                any(shows(step, p.key.typed) for step in p.solution_steps[:-1]) for p in posed
            )
