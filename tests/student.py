"""A student with a history of their own."""

from datetime import date

from tests.library import LIBRARY
from tutor_tui.store import Store
from tutor_tui.teaching.dialogue import Act, Move
from tutor_tui.teaching.learner import Learner


def store():
    return Store.of_this_user().progress


def learner(library=LIBRARY, today=date(2027, 3, 1)):
    return Learner(library, Store.of_this_user(), seed=1, today=lambda: today)


def answer(session, *texts):
    """What the teacher says to the last of these."""
    return [spoken(session.play(Move(Act.ANSWER, text)).lines) for text in texts][-1]


def spoken(lines):
    return "\n".join(line.phrase.text("en") for line in lines)


def solve(session):
    while coaching := session.dialogue.coaching:
        answer(session, coaching.part.key.typed)
        assert coaching.attempts.is_solved
