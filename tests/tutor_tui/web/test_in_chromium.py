"""The pages in a real browser: pip install ".[browser]", and then pytest -m browser"""

import os
import shutil

import pytest

from tests.classroom import FUTURE, write_text
from tests.serving import EVERY_INPUT

pytestmark = pytest.mark.browser

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
UNNAMED = """() => [...document.querySelectorAll("input:not([type=hidden]), textarea")]
    .filter((e) => !(e.labels.length || e.ariaLabel || e.ariaLabelledByElements?.length)).length"""


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright  # noqa: PLC0415 - only these tests need it

    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def expect():
    from playwright.sync_api import expect  # noqa: PLC0415

    expect.set_options(timeout=20_000)
    return expect


@pytest.fixture
def device(chromium, term):
    """Opens a page on a new device. None may meet a script's error, the policy or another host."""
    contexts, faults = [], []

    def opened(id="007", path="/week1", **traits):
        contexts.append(context := chromium.new_context(**(traits or PHONE)))
        context.on("weberror", faults.append)
        context.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        context.on("request", lambda sent: sent.url.startswith(term.url) or faults.append(sent.url))
        page = context.new_page()
        page.goto(term.link(id) + path)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


def field(page, label):
    return page.locator(f'[name="{label}"]')


def hand_in(page):
    page.locator("#hand-in button").first.click()


def compose_and_press_enter(page, syllable):
    """As an input method does: Enter arrives while the syllable is still open."""
    session = page.context.new_cdp_session(page)
    session.send(
        "Input.imeSetComposition", {"text": syllable, "selectionStart": 1, "selectionEnd": 1}
    )
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", **enter})
    session.send("Input.insertText", {"text": syllable})


@pytest.mark.parametrize(
    ("traits", "lang"),
    [(PHONE | {"color_scheme": "dark"}, "ko"), (LAPTOP, "en")],
    ids=["phone", "laptop"],
)
def test_every_page_fits_and_every_field_has_a_name(term, device, traits, lang):
    exercises = (write_text("inputs.toml", EVERY_INPUT), "undoing-a-layer", "outliers")
    term.week("week1", *(f"--exercise={one}" for one in exercises), due=FUTURE)
    page = device(path=f"?lang={lang}", **traits)

    def look(path):
        page.goto(term.link("007") + path)
        assert page.locator("html").get_attribute("lang") == lang
        assert page.evaluate("document.documentElement.scrollWidth") == traits["viewport"]["width"]
        assert page.evaluate(UNNAMED) == 0

    term.window("007").hand_in({"1a": "1" * 300, "1d": "길" * 300})
    for path in ("", "/week1", "/week1/receipt"):
        look(path)
    term.release()
    for path in ("/week1", "/week1/talk/1", "/week1/practice/2", "/week1/practice/3"):
        look(path)


def test_a_sheet_by_keyboard_alone(week, device, expect):
    page = device(**LAPTOP)
    for _ in range(3):
        page.keyboard.press("Tab")
    for answer in week.right("007"):
        page.keyboard.type(answer)
        page.keyboard.press("Enter")
    expect(page.get_by_text("Every question has an answer")).to_be_visible()
    assert week.grade().scores == {}
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Handed in")
    assert week.grade().scores == {"007": 4}


def test_typing_is_read_and_saved_on_a_phone(term, device, expect):
    term.week("week1", "--exercise", write_text("inputs.toml", EVERY_INPUT), due=FUTURE)
    page = device()
    field(page, "1a").fill("2")
    page.locator("#q1a .signs button", has_text="^").tap()
    expect(page.locator("#concern-1a")).to_contain_text("Something is missing")
    page.keyboard.type("5")
    expect(page.locator("#reading-1a")).to_contain_text("2⁵")
    page.get_by_label("a mile").tap()
    page.get_by_label("a metre").tap()
    expect(page.locator("#progress")).to_have_text("Saved")
    expect(page.locator("#concerns li:visible a")).to_have_text(["1b", "1d"])
    other = device()
    expect(field(other, "1a")).to_have_value("2^5")
    expect(other.locator(":checked")).to_have_count(2)


def test_a_sheet_without_javascript(week, device, expect):
    page = device(java_script_enabled=False)
    field(page, "1a").fill(week.right("007")[0])
    page.get_by_role("button", name="Save and check").click()
    expect(page.locator("#concerns li:visible a")).to_have_text(["1b", "2a", "2b"])
    hand_in(page)
    expect(page.locator("h1")).to_have_text("Handed in")
    assert week.grade().scores == {"007": 1}


def test_text_outlasts_a_dropped_network_and_a_closed_page(term, week, device, expect):
    page = device()
    page.context.set_offline(True)
    field(page, "1a").fill(week.right("007")[0])
    expect(page.locator("#trouble")).to_contain_text("No connection")
    hand_in(page)
    expect(page.locator("#trouble")).to_contain_text("Not handed in")
    context, url = page.context, page.url
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    expect(page.locator("#progress")).to_have_text("Saved")
    assert term.window("007").texts["1a"] == week.right("007")[0]


def test_a_save_whose_reply_is_lost_is_no_conflict(term, week, device, expect):
    page = device()
    page.route("**/save", lambda route: (route.fetch(), route.abort()), times=1)
    field(page, "1a").fill("0.1")
    expect(page.locator("#trouble")).to_contain_text("No connection")
    field(page, "1a").fill("0.12")
    expect(page.locator("#progress")).to_have_text("Saved")
    assert term.window("007").texts["1a"] == "0.12"


@pytest.mark.parametrize(("choice", "kept"), [("Use that", "0.5"), ("Keep this one", "0.1")])
def test_an_old_tab_asks(term, week, device, expect, choice, kept):
    page = device()
    term.window("007").save({"1a": "0.5", "1b": "0.6"})
    field(page, "1a").fill("0.1")
    expect(page.locator("#q1a .rival")).to_contain_text("0.5")
    expect(field(page, "1b")).to_have_value("0.6")
    hand_in(page)
    expect(page.get_by_text("Not handed in yet")).to_be_visible()
    assert term.window("007").texts["1a"] == "0.5"
    page.locator("#q1a").get_by_role("button", name=choice).click()
    hand_in(page)
    expect(page.locator("h1")).to_have_text("Handed in")
    assert [a["text"] for a in week.grade().of("007")["answers"][:2]] == [kept, "0.6"]


def test_enter_in_a_hangul_syllable_sends_nothing(term, week, device, expect):
    page = device()
    field(page, "1a").focus()
    compose_and_press_enter(page, "한")
    expect(field(page, "1a")).to_be_focused()
    term.release()
    page.goto(f"{page.url}/practice/1")
    field(page, "text").fill("몰라")
    compose_and_press_enter(page, "요")
    page.keyboard.type("?")
    page.keyboard.press("Enter")
    expect(page.locator(".line.student p")).to_have_text(["몰라요?"])


def test_a_query_and_a_talk_keep_their_text_until_they_are_sent(term, week, device, expect):
    term.window("007").hand_in({"1a": "0.011"})
    term.release()
    page = device()
    page.get_by_text("Ask about the mark for 1a").click()
    page.locator("textarea:visible").fill("Why?")
    page.reload()
    page.get_by_role("button", name="Send the query").click()
    expect(page.get_by_text("It is with your instructor")).to_be_visible()
    page.get_by_role("link", name="Talk over problem 1").click()
    page.wait_for_url("**/talk/1")
    page.context.set_offline(True)
    field(page, "text").fill(week.right("007")[0])
    page.keyboard.press("Enter")
    expect(page.locator("#trouble")).to_contain_text("Not sent")
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator(".line.praise")).to_have_count(1)
    expect(field(page, "text")).to_have_value("")
    lines = page.get_by_role("log").inner_text()
    page.reload()
    assert page.get_by_role("log").inner_text() == lines
