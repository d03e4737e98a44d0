from tests.student import learner, spoken
from tutor_tui.store import Store
from tutor_tui.teaching.session import Session
from tutor_tui.terminal.app import Ssaem
from tutor_tui.terminal.screens.practice import PracticeScreen


def tutor(exercise=None):
    student = learner()
    screen = PracticeScreen(Session(student, exercise and student.variant_of(exercise)))
    return Ssaem(screen, "en", Store.of_this_user()), screen


def test_a_first_run_offers_the_lesson_and_comes_back_to_the_answer_in_hand(drive):
    app, practice = tutor()

    async def script(keys):
        assert "F8" in practice.conversation.transcript[-2]
        await keys.press("1", "f8")
        assert "What GRPO is" in app.screen.page.title.text("en")
        await keys.press("right", "f8")
        assert (app.screen, app.focused.value) == (practice, "1")

    drive(app, script, size=(60, 20))
    practice.session.start("balance")
    assert "F8" not in spoken(Session(learner()).opening)


def test_the_links_of_an_exercises_page(drive):
    app, practice = tutor("signal-chance")
    session = practice.session

    async def script(keys):
        await keys.enter("수업")
        assert app.screen.page.number == 3
        await keys.press("tab", "enter")
        assert [meaning.display for meaning in app.screen.query(".meaning")] == [True, False, False]
        await keys.press("f7", "escape")
        assert session.dialogue.coaching.attempts.hints_taken == 1
        await keys.press("tab", "tab", "tab", "tab", "enter")
        assert (app.screen, session.dialogue.variant.exercise.id) == (practice, "easy-quiz")

    drive(app, script)


def test_enter_goes_on_with_a_solution_and_opens_none(drive):
    app, practice = tutor("complement")

    async def script(keys):
        await keys.press("f3", "enter", "enter", "enter")
        dialogue = practice.session.dialogue
        assert (dialogue.coaching.part.id, dialogue.is_between_steps) == ("b", False)

    drive(app, script, size=(80, 40))
