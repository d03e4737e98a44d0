"""Opens the installed tutor with no terminal, and fails unless the teacher speaks."""

from tutor_tui.app import Ssaem
from tutor_tui.screens.practice import PracticeScreen
from tutor_tui.settings import home
from tutor_tui.teaching.course import Course
from tutor_tui.teaching.progress import Progress
from tutor_tui.teaching.session import Session


async def look(pilot):
    await pilot.pause()
    pilot.app.exit(pilot.app.screen.conversation.transcript[-1])


screen = PracticeScreen(Session(Course(Progress(home() / "progress.sqlite"))))
assert "What do you get" in Ssaem(screen, "en").run(headless=True, auto_pilot=look)
