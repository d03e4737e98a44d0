import re
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.classroom import FUTURE, ROSTER, WRONG
from tests.serving import AS_A_SCRIPT, ServedTerm, server_process, words
from tutor_tui.web import allowance

MARKUP = '"><script>alert(1)</script></textarea>{{ 7*7 }}'
AFTER_RELEASE = ["/talk/1", "/practice/1"]


def test_a_link_opens_one_students_work_and_nothing_else(term, week):
    mine, theirs = term.window("007"), term.window("012")
    theirs.hand_in({"1a": "0.424242"})
    assert mine.post("", sheet=theirs.hidden("sheet"), **{"1a": "1"}).status_code == 410
    pages = [mine.get(path).text for path in ("", "/receipt", "?student=012")]
    assert not any(
        other in "".join(pages) for other in ("0.424242", "이바다", term.link("012")[-32:])
    )
    link = term.link("007")
    for url in (
        link[:-1],
        term.url,
        f"{term.url}/s/",
        f"{link}/..%2Fweek1",
        f"{link}/week1/set.json",
    ):
        assert term.http.get(url).status_code == 404
    assert term.http.get(f"{term.url}/static/..%2Fapp.py").status_code == 404


def test_a_replaced_link_stops_at_once_and_the_work_stays(term, week):
    old, others = term.window("007"), term.link("012")
    old.save({"1a": "0.5"})
    assert "New links (1): 007" in term.links("--replace", "7").out
    assert [old.get().status_code, old.save({"1a": "1"}).status_code] == [404, 404]
    assert (term.window("007").texts["1a"], term.link("012")) == ("0.5", others)


def test_one_who_has_dropped_is_told_so(term, week):
    link = term.link("346")
    term.roster(ROSTER[:-1])
    assert "no longer on this course's list" in words(term.http.get(link))


def test_before_release_nothing_tells_a_right_answer_from_a_wrong_one(term):
    week = term.week("week1", "--seed", 987654321, due=FUTURE)
    window, right = term.window("007"), week.right("007")
    assert not any(secret in window.page.text for secret in (*right[:3], "987654321"))

    def everything_said(answer):
        window.load()
        replies = window.read({"2a": answer}), window.save({"2a": answer}), window.load()
        replies += window.hand_in({}), window.load(), term.http.get(term.link("007"))
        return [re.sub(r"\d", "", reply.text) for reply in replies]

    everything_said("0.123")
    assert everything_said(right[2]) == everything_said("0.111")


def test_what_is_for_after_release_waits_for_each_students_own(term):
    week = term.week("week1")
    term.ssaem("set", "due", week.name, FUTURE, "--student", "007")
    term.release()
    waiting, released = term.window("007"), term.window("012")
    for path in AFTER_RELEASE:
        assert [waiting.get(path).status_code, released.get(path).status_code] == [403, 200]
    for path in (*AFTER_RELEASE, "/talk/1/read", "/query"):
        assert waiting.post(path, command="solution", question="1a", text="1").status_code == 403
    assert week.right("007")[0] not in waiting.page.text


def test_a_hidden_set_shows_only_once_it_is_shown_or_released(term):
    week = term.week("week1", "--hidden", s007=4)
    shutil.copytree(week.name, "term/week1-copy")
    assert "week1" not in term.http.get(term.link("007")).text
    assert term.window("007").post("", **{"1a": "1"}).status_code == 404
    for command, status in (("show", 200), ("hide", 404)):
        term.ssaem("set", command, week.name)
        assert term.window("007").page.status_code == status
    term.release()
    assert "Score: 4/4" in words(term.window("007").page)


def test_typed_text_stays_text_under_a_strict_policy(term):
    term.roster([*ROSTER, ["900", MARKUP, ""]])
    term.links()
    term.week("week1", "--title", MARKUP, due=FUTURE)
    window = term.window("900")
    pages = [window.hand_in({"1a": MARKUP}), window.load(), term.http.get(term.link("900"))]
    term.release()
    pages += [
        window.post("/query", question="1a", text=MARKUP),
        window.post("/talk/1", text=MARKUP),
    ]
    for page in pages:
        assert "&lt;script&gt;alert(1)" in page.text
        assert "<script>" not in page.text
    for page in (*pages, term.http.get(term.url), window.post("", text="a" * 1_000_001)):
        policy = page.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert page.headers["referrer-policy"] == "no-referrer"
        assert page.headers["cache-control"] == "no-store"


def test_any_text_comes_back_as_it_was_saved(term, week, monkeypatch):
    monkeypatch.setattr(allowance, "REQUESTS_AT_ONCE", 10_000)
    window = term.window("012")

    @settings(max_examples=25, suppress_health_check=[*HealthCheck])
    @given(st.text(max_size=40))
    def saving_twice_is_no_conflict(text):
        held = window.save({"1a": text}).json()["answers"].get("1a", "")
        assert window.save({"1a": text}).json()["rivals"] == []
        window.load()
        assert window.texts["1a"] == held

    saving_twice_is_no_conflict()


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"data": {"1a": "1" * 1_000_001}}, 413),
        ({"json": {"1a": "1"}}, 415),
        ({"data": {"1a": "1", "seen": "[1"}}, 400),
        (
            {
                "content": b"1a=\xff",
                "headers": {"content-type": "application/x-www-form-urlencoded"},
            },
            400,
        ),
    ],
)
def test_a_request_that_is_too_large_or_no_form_changes_nothing(term, week, request_, status):
    assert term.http.post(term.window("007").url, **request_).status_code == status
    assert week.grade()["rows"]["all"] == 0


@pytest.mark.parametrize(
    "limits",
    [
        {"REQUESTS_AT_ONCE": 6, "REQUESTS_A_SECOND": 0.001},
        {"SECONDS_AT_ONCE": 0.02, "SHARE_OF_A_CORE": 1e-6},
    ],
)
def test_one_who_asks_too_much_waits_alone_and_can_still_hand_in(term, week, monkeypatch, limits):
    for name, limit in limits.items():
        monkeypatch.setattr(allowance, name, limit)
    window = term.window("007")
    heavy = (window.read({"1a": f"sum(k^2, k, 1, {n})" + "+1" * 500}) for n in range(900, 1_100))
    assert "Wait a few seconds" in next(r for r in heavy if r.status_code == 429).json()["says"]
    other = term.http.post(
        f"{term.link('012')}/week1/read", data={"1a": "1/2"}, headers=AS_A_SCRIPT
    )
    assert other.status_code == 200
    assert "Handed in at" in words(window.hand_in(week.right("007")))
    assert week.grade().scores == {"007": 4}


def test_every_acknowledged_hand_in_survives_a_kill(ssaem):
    term = ServedTerm(ssaem, [["id"], *([f"S{n}"] for n in range(30))])
    week, acknowledged = term.week("week1", due=FUTURE), []

    def hand_in(id):
        try:
            reply = term.http.post(
                f"{term.link(id)}/week1", data={"1a": "0.5"}, follow_redirects=False
            )
        except httpx.TransportError:
            return
        acknowledged.extend([id] * (reply.status_code == 303))
        if len(acknowledged) >= 15:
            process.kill()

    with server_process(term.name) as (process, url), ThreadPoolExecutor(8) as pool:
        term.open_at(url)
        list(pool.map(hand_in, (f"S{n}" for n in range(30))))
    assert len(acknowledged) >= 15
    assert week.grade().scores.keys() >= {*acknowledged}


def test_it_listens_on_loopback_alone_and_logs_no_link(ssaem):
    term = ServedTerm(ssaem)
    week = term.week("week1", due=FUTURE)
    with server_process(term.name) as (process, url):
        assert url.startswith("http://127.0.0.1:")
        assert "already being served" in ssaem("serve", term.name, "--port", 0).err
        term.open_at(url)
        window = term.window("007")
        window.hand_in(WRONG)
        Path(week.name, "online.sqlite").write_text("damaged" * 100)
        assert [window.get(path).status_code for path in ("", "/nothing")] == [503, 404]
        process.send_signal(signal.SIGTERM)
        log = process.stdout.read()
    assert "online.sqlite cannot be used" in log
    assert term.link("007")[-32:] not in log


def test_a_newer_ledger_is_reported_and_left_alone(term, week):
    term.window("007").hand_in(WRONG)
    with sqlite3.connect(f"{week.name}/online.sqlite") as ledger:
        ledger.execute("PRAGMA user_version = 2")
    ledger.close()
    assert "needs a newer ssaem" in term.ssaem("grade", week.name).err
