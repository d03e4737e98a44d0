import threading

from textual.events import Paste

from exercises.generator import choose
from tests.library import load
from tests.student import learner
from tutor_tui.store import Store
from tutor_tui.teaching.lines import Heard, Reply
from tutor_tui.teaching.session import Session
from tutor_tui.terminal.app import Ssaem
from tutor_tui.terminal.screens.practice import PracticeScreen


def tutor(exercise="more-samples", lang="en"):
    return Ssaem(
        PracticeScreen(Session(learner(), choose(load(exercise), None, {}))),
        lang,
        Store.of_this_user(),
    )


def said(app):
    return app.screen.conversation.transcript


def reading(app):
    return str(app.screen.query_one(".reading").content)


def test_english_dark_at_80_by_24(snapshot_after):
    async def script(keys):
        await keys.enter("0.785", "0.9^16", "square")
        await keys.press(*"1-0.9^16")

    assert snapshot_after(tutor(), script)


def test_korean_light_at_60_by_20(snapshot_after):
    async def script(keys):
        await keys.press("f9")
        await keys.enter("1-0.05^4")
        await keys.press(*"아니요")

    assert snapshot_after(tutor("easy-quiz", "ko"), script, size=(60, 20))


def test_help(snapshot_after):
    assert snapshot_after(tutor(), lambda keys: keys.press("f1"))


def test_the_question_is_pinned_only_while_it_is_out_of_sight(drive):
    app = tutor("easy-quiz")

    async def script(keys):
        pinned = app.screen.query_one(".prompt")
        assert not pinned.display
        await keys.enter("0.7", "hint")
        assert pinned.display
        assert not app.screen.conversation.has_more_below
        await keys.enter("0.185")
        assert not pinned.display

    drive(app, script, size=(60, 20))


def test_every_key_in_the_footer_is_in_sight(drive):
    app = tutor()

    async def script(keys):
        shown = app.screen.query("FooterKey")
        assert "f7" in [key.key for key in shown]
        assert all(app.screen.region.contains_region(key.region) for key in shown)

    drive(app, script, size=(60, 20))


def test_live_reading_and_recall(drive):
    app = tutor()

    async def script(keys):
        await keys.press(*"sqrt(3)-0.9^16")
        assert reading(app).endswith("√3 − 0.9¹⁶")
        await keys.press("-")
        assert "missing" in reading(app)
        await keys.press("backspace", "enter", *"1-(", "up")
        assert app.focused.value == "sqrt(3)-0.9^16"
        await keys.press("down")
        assert app.focused.value == "1-("

    drive(app, script)


def test_language_changes_what_was_already_said_and_is_remembered(drive):
    app = tutor()

    async def script(keys):
        await keys.enter("0.785")
        await keys.press("f6")
        assert "16개가 모두 정답일" in said(app)[-1]
        assert app.screen.active_bindings["f2"].binding.description == "힌트"

    drive(app, script)
    assert Store.of_this_user().usual_language() == "ko"


def test_typed_words_do_what_the_keys_do(drive):
    app = tutor()

    async def script(keys):
        await keys.enter("힌트")
        assert "When does a group have none?" in said(app)[-1]
        await keys.enter("풀이", "전체 풀이")
        assert any("0.815" in line for line in said(app))
        before = app.screen.session.dialogue.variant.identity
        await keys.enter("new")
        assert app.screen.session.dialogue.variant.identity != before

    drive(app, script)


def test_choosing_from_the_list(drive):
    app = tutor()

    async def script(keys):
        await keys.press("f5", "home", "enter")
        assert app.screen.session.dialogue.variant.exercise.id != "more-samples"

    drive(app, script)


def test_typed_and_pasted_text_stays_text_and_whole(drive):
    app = tutor()

    async def script(keys):
        await keys.enter("[/bold] E[X] 2*p*q \x1b[2J")
        assert "[/bold] E[X] 2*p*q \ufffd[2J" in said(app)
        app.post_message(Paste("1-0.9^16\n-0.1^16\n"))
        await keys.press("end", "enter")
        assert app.screen.session.dialogue.coaching.part.id == "b"

    drive(app, script)


def test_typing_goes_on_while_an_answer_is_checked(drive, monkeypatch):
    app, release = tutor(), threading.Event()

    async def script(keys):
        monkeypatch.setattr(
            app.screen.session, "play", lambda move: release.wait(10) and Reply(Heard.CHAT, [])
        )
        await keys.pilot.press("1", "enter", "2", "3")
        assert app.focused.value == "23"
        release.set()

    drive(app, script)


def test_enter_shows_what_is_below_the_fold_before_it_goes_on(drive):
    app = tutor()

    async def script(keys):
        await keys.enter("0.815", "22", "5")
        assert "PgDn" in app.screen.query_one("AnswerBox").border_title
        while app.screen.conversation.has_more_below:
            await keys.press("enter")
        assert "To sum up" in said(app)[-1]
        await keys.press("enter")
        assert app.screen.session.dialogue.coaching

    drive(app, script, size=(60, 20))
