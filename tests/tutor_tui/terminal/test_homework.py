from pathlib import Path

from tests.classroom import Week
from tutor_tui.store import Store
from tutor_tui.teaching.homework import Homework
from tutor_tui.terminal.app import Ssaem
from tutor_tui.terminal.screens.homework import HomeworkScreen


def opened(lang="en"):
    return Ssaem(
        HomeworkScreen(
            Homework(next(Path("week/handouts").glob("007*.ssaem")), Store.of_this_user())
        ),
        lang,
        Store.of_this_user(),
    )


def test_sheet(ssaem, snapshot_after):
    Week(ssaem)
    assert snapshot_after(opened("ko"), lambda keys: keys.enter("1-0.9^4"))


def test_answers_are_kept_looked_over_handed_in_and_graded(ssaem, drive):
    week = Week(ssaem)
    a, b, *_ = week.right("007")
    drive(opened(), lambda keys: keys.enter(a, b))
    app = opened()

    async def finish(keys):
        await keys.enter("0.5", "8!/3!5!")
        concerns = str(app.screen.query_one("Words").content)
        assert "2a  This has fewer than 3" in concerns
        assert "2b  This can be read in two ways" in concerns
        assert "1a" not in concerns
        await keys.press("left", "enter")

    drive(app, finish)
    (answer_file,) = Path("week/handouts").glob("*.answers.json")
    assert answer_file.name in app.return_value.text("en")
    assert week.grade(answer_file).scores == {"007": 2}
    Week(ssaem, name="next")
    assert "another set" in ssaem("grade", "next", answer_file).err


def notice(app):
    return str(app.screen.query_one(".aside").content)


def values(app):
    return [box.value for box in app.screen.query("Input")]


def test_typing_on_a_resumed_sheet_spoils_no_answer(ssaem, drive):
    Week(ssaem, "--due", "2027-03-05 23:59 Asia/Seoul")
    drive(opened(), lambda keys: keys.enter("1", "", "3", "4"))
    for _ in range(2):
        app = opened()

        async def type_on(keys, app=app):
            await keys.press("2")
            assert values(app) == ["1", "2", "3", "4"]
            assert "Due 2027-03-05 23:59 Asia/Seoul" in notice(app)

        drive(app, type_on)


def test_hand_in_made_elsewhere_while_the_sheet_is_open_is_shown_first(ssaem, drive):
    Week(ssaem)
    app = opened()

    async def script(keys):
        await keys.enter("1")
        handout = next(Path("week/handouts").glob("007*.ssaem"))
        Homework(handout, Store(Path("elsewhere"))).hand_in({"1b": "2"})
        await keys.press("f2", "left", "enter")
        assert (values(app), app.return_value) == (["1", "2", "", ""], None)
        await keys.press("f2", "left", "enter")

    drive(app, script)
    assert "Your answers are in" in app.return_value.text("en")
