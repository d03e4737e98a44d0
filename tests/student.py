"""A student with a history of their own."""

from grader.wording import typed_answer
from tutor_tui.settings import home
from tutor_tui.teaching.course import Course
from tutor_tui.teaching.dialogue import Act, Move
from tutor_tui.teaching.progress import Progress


def store():
    return home() / "progress.sqlite"


def course():
    return Course(Progress(store()), seed=1)


def answer(session, *texts):
    """What the teacher says to the last of these."""
    return [spoken(session.play(Move(Act.ANSWER, text))) for text in texts][-1]


def spoken(lines):
    return "\n".join(line.phrase.text("en") for line in lines)


def solve(session):
    while coaching := session.dialogue.coaching:
        answer(session, typed_answer(coaching.part.task))
        assert coaching.is_solved
