from pathlib import Path

from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.sitting import ReviewSitting
from tests.classroom import Week, written_week
from tutor_tui.store import Store
from tutor_tui.terminal.app import Ssaem
from tutor_tui.terminal.review.screen import ReviewScreen

TEXTS = ["It stays a length.", "[/b] E[X] 2*p*q", "Zeno says so.", "So."]


def opened(lang="en"):
    sitting = ReviewSitting([Path("week")], Marker("ta1"))
    return Ssaem(ReviewScreen(sitting), lang, Store.of_this_user())


def test_written_answers_are_marked_with_single_keys(ssaem, drive):
    week = written_week(ssaem, TEXTS)

    async def mark(keys):
        await keys.press("enter", "1", "f2", "0", "f4", "f3", "1", "escape", "f3")
        await keys.enter("1.5 [b]Why?")
        await keys.press("1", "f6", "f1", "escape", "slash", "plus", "plus", "right")

    drive(opened(), mark)
    assert week.grade().scores == {"S000": 1.5, "S001": 1.5, "S002": 1, "S003": 2}


def test_a_row_a_reading_an_explanation_and_a_paper_sheet(ssaem, drive):
    week = Week(ssaem)
    a, *rest = week.right("007")
    week.hand_in([["999", f"After a long think my answer is {a}, thanks", *rest]])
    app = opened("ko")

    async def settle(keys):
        await keys.press("f2")
        await keys.enter("007")
        await keys.press("f5", "enter")
        assert any("ta1" in str(words.content) for words in app.screen.query("Words"))
        await keys.press("escape", "enter", "f7")
        first, *others = week.right("012")
        await keys.enter(week.code("012"), first)
        await keys.press("escape", "f7")
        await keys.enter("012", *others)
        await keys.press("enter")
        assert isinstance(app.screen, ReviewScreen)

    drive(app, settle)
    assert week.grade().scores == {"007": 4, "012": 4}


def test_a_decision_that_cannot_be_saved_is_said_and_its_case_stays(ssaem, drive):
    written_week(ssaem, TEXTS)
    app = opened()
    Path("week/decisions").touch()

    async def fail(keys):
        await keys.press("plus")
        assert "Not saved" in str(app.screen.query_one(".notice").content)
        assert "S000" in str(app.screen.query_one(".title").content)

    drive(app, fail)
