import contextlib
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from exercises.generator import choose
from tests.library import load
from tests.student import answer, learner, solve, spoken, store
from tutor_tui.teaching import progress
from tutor_tui.teaching.session import Session


def begin(source):
    return Session(learner(), choose(load(source), None, {}))


def sql(script):
    with contextlib.closing(sqlite3.connect(store())) as db:
        db.executescript(script)


def test_resumes_in_the_middle_of_a_detour():
    first = begin("more-samples")
    answer(first, "0.785", "0.9^16")
    second = Session(learner())
    assert spoken(second.opening) == spoken(first.dialogue.lines)
    assert "try (a) again" in answer(second, "square")


def test_resuming_a_finished_exercise_offers_the_next_and_counts_nothing_twice():
    solve(begin("easy-quiz"))
    session = Session(learner())
    assert "Problem 6" in session.up_next.text("en")
    assert session.learner.progress.scores("grpo/easy-quiz") == [1, 1, 1]


def test_an_edited_part_starts_again_and_the_parts_before_it_stand(tmp_path):
    file = tmp_path / "own.toml"
    parts = 'title = "T"\n[[parts]]\nprompt = "A"\nkey = 1\n[[parts]]\nprompt = "B"\nkey = {}\n'
    file.write_text(parts.format(2))
    answer(begin(str(file)), "1", "7")
    file.write_text(parts.format(7))
    session = Session(learner())
    assert "has been edited" in spoken(session.opening)
    assert (session.dialogue.coaching.part.id, session.dialogue.coaching.attempts.misses) == (
        "b",
        0,
    )
    file.unlink()
    assert Session(learner()).dialogue.variant.exercise.id == "easy-quiz"


def test_an_answer_survives_a_kill_while_it_is_being_judged():
    script = """
import os
from tests.student import answer, learner
from tutor_tui.teaching.session import Session
session = Session(learner())
session.dialogue.play = lambda move: os._exit(9)
answer(session, "0.185")
"""
    killed = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], check=False
    )
    assert killed.returncode == 9
    session = Session(learner())
    assert session.dialogue.coaching.part.id == "b"
    assert session.learner.progress.scores("grpo/easy-quiz") == [1]


def test_two_tutors_at_once_keep_their_own_conversations():
    one, other = Session(learner()), Session(learner())
    answer(one, "0.185")
    answer(other, "0.815")
    answer(one, "0.875")
    answer(other, "same")
    reading, _lesson_offer, *talk = other.dialogue.lines
    assert spoken(Session(learner()).opening) == spoken([reading, *talk])
    assert learner().progress.scores("grpo/easy-quiz") == [1, 1]


@pytest.mark.parametrize(
    ("spoil", "report"),
    [
        (lambda: store().write_bytes(b"not a database" * 100), "cannot be used"),
        (lambda: store().write_bytes(store().read_bytes()[:5000]), "cannot be used"),
        (lambda: sql("DROP TABLE moves"), "cannot be used"),
        (lambda: sql("UPDATE sittings SET params = '{'"), "cannot be used"),
        (lambda: sql("PRAGMA user_version = 0"), "not a ssaem store"),
        (lambda: sql("PRAGMA user_version = 99"), "newer ssaem"),
    ],
)
def test_a_store_that_cannot_be_used_is_reported_and_left_alone(spoil, report):
    answer(Session(learner()), "0.185")
    spoil()
    before = store().read_bytes()
    session = Session(learner())
    assert report in spoken(session.opening)
    solve(session)
    assert store().read_bytes() == before


def test_a_read_only_store_is_still_read(monkeypatch):
    answer(Session(learner()), "0.185")
    connect = progress._connect

    # File modes do not bind every user, so SQLite is asked to refuse.
    def read_only(path):
        db = connect(path)
        db.execute(f"PRAGMA query_only = {path == store()}")
        return db

    monkeypatch.setattr(progress, "_connect", read_only)
    session = Session(learner())
    assert "will not be saved" in spoken(session.opening) + answer(session, "0.875")
    assert session.learner.progress.scores("grpo/easy-quiz") == [1, 1]
