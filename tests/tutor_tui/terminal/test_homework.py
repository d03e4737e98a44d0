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
        await keys.press("down", "down")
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
