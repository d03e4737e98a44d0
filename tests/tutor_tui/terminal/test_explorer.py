from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.generator import choose
from tests.library import load
from tests.student import learner
from tutor_tui.store import Store
from tutor_tui.teaching.rehearsal import Rehearsal
from tutor_tui.teaching.session import Session
from tutor_tui.terminal.app import Ssaem
from tutor_tui.terminal.explorer import signal
from tutor_tui.terminal.explorer.screen import ExplorerScreen
from tutor_tui.terminal.screens.practice import PracticeScreen
from tutor_tui.terminal.screens.rehearsal import RehearsalScreen


def shown(app, id):
    return str(app.screen.query_one(f"#{id}").content)


@given(st.integers(1, 99), st.integers(2, 24))
def test_its_figures_are_the_librarys(percent, group):
    p, params = percent / 100, {"p": f"{percent}/100", "G": str(group)}
    for quantity, id, part in [
        (signal.signal_chance, "signal-chance", "a"),
        (signal.expected_with_sigma, "expected-signal", "a"),
        (signal.expected_without_sigma, "expected-signal", "c"),
    ]:
        key = choose(load(id), None, params).part(part).scope.value("key")
        assert quantity(p, group) == pytest.approx(int(key.p) / int(key.q))


def test_picture(snapshot_after):
    app = Ssaem(ExplorerScreen({"p": 0.3, "G": 8}, Random(1)), "en", Store.of_this_user())
    assert snapshot_after(app, lambda keys: keys.press("space"))


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (40, 16)])
def test_keys_and_mouse_reach_every_end(drive, size):
    app = Ssaem(ExplorerScreen({"p": 0.8, "G": 8}), "ko", Store.of_this_user())

    async def script(keys):
        await keys.press("shift+right", "pageup", *["up"] * 4)
        assert "0.9015" in shown(app, "figures")
        await keys.pilot.click("Slider", offset=(0, 0))
        await keys.press("space")
        assert "22개 중 정답 0개" in shown(app, "drawn")
        await keys.pilot.click(app.screen.query("Slider").last(), offset=(size[0] - 3, 0))
        await keys.press("space")
        assert "256개 중" in shown(app, "drawn")

    drive(app, script, size)


def test_opens_on_the_problems_numbers_and_goes_back_to_the_same_place(drive):
    app = Ssaem(
        PracticeScreen(Session(learner(), choose(load("more-samples"), None, {}))),
        "en",
        Store.of_this_user(),
    )

    async def script(keys):
        await keys.enter("0.815")
        await keys.press("2", "f7")
        assert "0.5695" in shown(app, "figures")
        await keys.press("escape", "2", "enter")
        assert app.screen.session.dialogue.coaching.part.id == "cost"

    drive(app, script)


def test_from_an_exam_to_the_teacher(drive):
    rehearsal = Rehearsal(learner(), count=1, seed=1)
    app = Ssaem(RehearsalScreen(rehearsal), "en", Store.of_this_user())

    async def script(keys):
        await keys.enter("1")
        await keys.press("f2", "left", "enter")
        assert "Your score" in str(app.screen.query_one(".title").content)
        part = rehearsal.variants[0].parts[0]
        _, question, written, right = (
            str(words.content) for words in app.screen.query(".missed").first().query("Words")
        )
        assert question == part.prompt.text("en")
        assert written == "Your answer:  1"
        assert right == f"Right answer: {part.answer.text('en')}"
        await keys.press("enter")
        assert "1" in app.screen.conversation.transcript

    drive(app, script)
