"""Opens the installed tutor with no terminal, and fails unless the teacher speaks."""

from exercises.library import Library
from tutor_tui.store import Store
from tutor_tui.teaching.learner import Learner
from tutor_tui.teaching.session import Session
from tutor_tui.terminal.app import Ssaem
from tutor_tui.terminal.screens.practice import PracticeScreen


async def look(pilot):
    await pilot.pause()
    pilot.app.exit(pilot.app.screen.conversation.transcript[-1])


screen = PracticeScreen(Session(Learner(Library.bundled(), Store.of_this_user())))
assert "How likely is a split" in Ssaem(screen, "en", Store.of_this_user()).run(
    headless=True, auto_pilot=look
)
