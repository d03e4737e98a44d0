"""A student across simulated days, in the bundled library and in a folder."""

from datetime import date
from pathlib import Path

import pytest

from exercises.generator import choose
from exercises.library import Library
from tests.library import LIBRARY, load
from tests.student import answer, learner, solve, spoken
from tutor_tui.teaching.dialogue import Act, Move
from tutor_tui.teaching.session import Session


def source(session):
    return session.dialogue.variant.compiled.source


def mastered(session):
    return [skill.id for skill in session.learner.skills() if skill.is_mastered]


def on_day(day, library=LIBRARY):
    return Session(learner(library, date(2027, 3, day)))


def test_a_quick_student_goes_through_in_order_and_is_told_when_it_is_finished():
    session, met = on_day(1), []
    answer(session, "1-0.05^4")
    while "last one" not in spoken(session.dialogue.lines):
        if not session.dialogue.coaching:
            session.go_on()
        met.append(source(session))
        solve(session)
    assert [*dict.fromkeys(met)] == [*LIBRARY.files][3:]
    assert len(met) <= len(set(met)) + 3
    said = spoken(session.dialogue.lines)
    assert "1 − pᴳ − (1 − p)ᴳ" in said.partition("take with you")[2]
    assert "I took away only “all wrong”" in said.partition("left behind")[2]
    assert "nothing is due" in session.up_next.text("en")


def test_the_textbooks_own_numbers_master_nothing():
    session = on_day(1)
    solve(session)
    assert mastered(session) == []
    session.new_variant()
    solve(session)
    assert mastered(session) == ["easy-quiz"]


@pytest.mark.parametrize("act", [Act.HINT, Act.EXPLORE])
def test_help_on_any_part_masters_nothing(act):
    session = Session(learner(), choose(load("more-samples"), 1, {}))
    answer(session, session.dialogue.coaching.part.key.typed)
    assert "explorer" not in spoken(session.dialogue.lines)
    session.play(Move(act))
    solve(session)
    assert mastered(session) == []
    assert "Now see it in the explorer" in spoken(session.dialogue.lines)


def test_numbers_whose_solution_was_just_read_are_not_fresh():
    for finish in (lambda s: [s.play(Move(Act.SOLUTION)) for _ in range(30)], solve, solve):
        finish(session := Session(learner(), choose(load("easy-quiz"), 1, {})))
    assert mastered(session) == []


def test_what_is_mastered_comes_due_and_then_waits_longer():
    session = Session(learner(), choose(load("easy-quiz"), 1, {}))
    solve(session)
    said = session.farewell.text("en")
    assert all(words in said for words in ("unaided: 3", "Mastered: Problem 5", "on 2027-03-03"))
    assert "Welcome back" not in spoken(on_day(2).opening)
    review = on_day(4)
    assert (source(review), "due for review" in spoken(review.opening)) == ("easy-quiz", True)
    assert review.dialogue.variant.identity != session.dialogue.variant.identity
    solve(review)
    assert review.learner.due_dates()["easy-quiz"] > date(2027, 3, 10)


def test_a_conversation_under_way_comes_before_what_is_due():
    solve(Session(learner(), choose(load("easy-quiz"), 1, {})))
    answer(Session(learner(), choose(load("more-samples"), None, {})), "0.785")
    later = on_day(9)
    assert (source(later), "Due for review now" in spoken(later.opening)) == ("more-samples", True)


def folder(name, *stems):
    Path(name).mkdir(parents=True)
    for stem in stems:
        text = 'title = "T"\nparams.n = { from = 2, to = 30 }\n[[parts]]\nprompt = "Twice {n}?"'
        Path(name, f"{stem}.toml").write_text(text + '\nkey = "2n"\nkind = "count"')
    return Library.named(name)


def test_a_folder_is_the_curriculum_and_is_remembered(ssaem):
    folder("course", "10-last", "2-first", "unnumbered")
    assert ssaem("--library", "course", "lint").code == ssaem("lint", "course").code == 0
    assert [row["id"] for row in ssaem("list", "--json").json] == ["first", "last", "unnumbered"]
    assert ssaem("show", "easy-quiz").code == 0
    assert ssaem("set", "new", "week", "--count", 1, "--no-pdf").code == 0
    assert ssaem("--library", "grpo", "set", "refresh", "week").code == 0
    assert len(ssaem("list", "--json").json) == len(LIBRARY.files)
    assert "neither a folder" in ssaem("--library", "nowhere", "list").err


def test_lint_finds_what_is_wrong_with_a_library_as_a_whole(ssaem):
    folder("course", "1-first", "2-second")
    Path("course/library.toml").write_text('opening = ["third"]')
    first = Path("course/1-first.toml")
    first.write_text('needs = ["second"]\n' + first.read_text())
    said = ssaem("lint", "course").out
    assert ("needs: “second”" in said, "opening: “third”" in said) == (True, True)


def test_a_file_linted_alone_may_need_one_before_it_in_its_folder(ssaem):
    folder("course", "1-first", "2-second")
    second = Path("course/2-second.toml")
    second.write_text('needs = ["first"]\n' + second.read_text())
    assert "needs:" not in ssaem("lint", str(second)).out


def test_each_library_has_its_own_progress_which_follows_a_move(ssaem):
    one, namesake = folder("a/course", "1-easy-quiz"), folder("b/course", "1-easy-quiz")
    answer(on_day(1), "0.185")
    solve(on_day(1, one))
    assert (mastered(on_day(1, one)), mastered(on_day(1, namesake))) == (["easy-quiz"], [])
    assert on_day(1).dialogue.coaching.part.id == "b"
    Path("a").rename("c")
    assert mastered(on_day(1, Library.named("c/course"))) == ["easy-quiz"]
