import pytest

from tests.student import learner
from tutor_tui import say
from tutor_tui.store import Store
from tutor_tui.teaching.rehearsal import Rehearsal
from tutor_tui.terminal.app import Ssaem
from tutor_tui.terminal.explorer.screen import ExplorerScreen
from tutor_tui.terminal.screens.rehearsal import RehearsalScreen


@pytest.mark.parametrize(
    ("screen", "action"),
    [
        (lambda: ExplorerScreen({}), "move-p"),
        (lambda: RehearsalScreen(Rehearsal(learner(), count=1, seed=1)), "hand-in"),
    ],
)
def test_each_screen_lists_its_own_keys(drive, screen, action):
    first = screen()
    app = Ssaem(first, "ko", Store.of_this_user())

    async def script(keys):
        await keys.press("f1")
        table = app.screen.query(".page > Static").last().content
        tips = [*map(str, table.columns[-1].cells)]
        assert say(f"tip-{action}").text("ko") in tips
        assert say("tip-hint").text("ko") not in tips
        await keys.press("f1")
        assert app.screen is first

    drive(app, script)
