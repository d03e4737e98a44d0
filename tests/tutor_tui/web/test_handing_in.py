import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.sitting import ReviewSitting
from tests.classroom import FUTURE, PAST, ROSTER, WRONG, Week, write_text
from tests.serving import EVERY_INPUT, words
from tutor_tui.web import visit
from tutor_tui.web.editing import MAX_HAND_INS

DUE = datetime.fromisoformat("2021-03-05 23:59:59+09:00")


@pytest.fixture
def at(monkeypatch):
    """Sets the server's clock, in seconds from the due time."""

    def set_clock(seconds):
        class Stopped(datetime):
            @classmethod
            def now(cls, zone):
                return (DUE + timedelta(seconds=seconds)).astimezone(UTC)

        monkeypatch.setattr(visit, "datetime", Stopped)

    return set_clock


def test_a_hand_in_is_graded_beside_files(term, week):
    receipt = term.window("007").hand_in(week.right("007"))
    assert "Handed in at" in words(receipt)
    assert "UTC+09:00" in words(receipt)
    assert week.hand_in([["012", *WRONG]]).scores == {"007": 4, "012": 0}
    assert term.totals()["007"] == 100


def test_the_latest_hand_in_counts_and_a_cleared_answer_is_blank(term, week):
    term.window("007").hand_in(WRONG)
    assert term.totals()["007"] == 0
    term.window("007").hand_in(week.right("007"))
    assert term.totals()["007"] == 100
    term.window("007").hand_in({"1a": ""})
    grades = week.grade()
    assert (grades.scores, grades.doubts) == ({"007": 3}, [])


def test_a_blank_leaves_what_came_by_another_way(term, week):
    first, *rest = week.right("007")
    week.hand_in([["007", first, "", "", ""]])
    assert "Your instructor has your answers" in words(term.http.get(term.link("007")))
    term.window("007").hand_in(["", *rest])
    assert week.grade().scores == {"007": 4}


def test_the_last_second_is_on_time_and_the_next_is_late(term, at):
    week = term.week("week1", "--late-penalty", 50, due=PAST)
    at(0.999)
    assert "after the due time" not in words(term.window("007").hand_in(week.right("007")))
    at(1)
    assert "after the due time" in words(term.window("012").hand_in(week.right("012")))
    term.window("007").hand_in({"1a": ""})
    assert week.grade().scores == {"007": 4, "012": 2}


def test_an_extension_needs_no_restart(term):
    week = term.week("week1", due=PAST)
    assert "past due" in words(term.window("007").page)
    term.ssaem("set", "due", week.name, FUTURE, "--student", "007")
    assert "with your extension" in words(term.window("007").page)
    for id in ("007", "012"):
        term.window(id).hand_in(week.right(id))
    grades = week.grade()
    assert (grades.scores, grades.doubts) == ({"007": 4}, ["late"])


def test_a_draft_is_in_review_but_holds_up_no_total_before_it_is_due(term, week):
    term.week("earlier", s007=4)
    term.window("007").save(week.right("007"))
    assert week.grade().doubts == ["unfinished"]
    assert term.totals()["007"] == 100
    sitting = ReviewSitting([Path(week.name)], Marker("ta"))
    sitting.settle(sitting.case.open_set, sitting.case.offers[0])
    assert week.grade().scores == {"007": 4}


def test_a_draft_that_adds_nothing_troubles_nobody(term, week):
    term.window("007").hand_in(week.right("007"))
    term.window("007").save({"1a": ""})
    term.window("012").save({"1a": "1"})
    term.window("012").save({"1a": ""})
    grades = week.grade()
    assert (grades.scores, grades.doubts) == ({"007": 4}, [])
    assert "saved, but not handed in" in words(term.window("007").page)


def test_what_was_saved_in_time_outlasts_later_changes(term, at):
    week = term.week("week1", due=PAST)
    at(-60)
    term.window("007").save(week.right("007"))
    at(60)
    (row,) = week.grade()["review"]
    assert term.ssaem("accept", week.name, row["row"], "007", "--reason", "forgot").code == 0
    term.window("007").save({"1a": "0.1"})
    term.window("007").save({"1a": "0.2"})
    grades = week.grade()
    assert (grades.of("007")["score"], grades.doubts) == (4, ["unfinished-late"])


def test_an_old_window_overwrites_nothing_and_hands_in_nothing_unseen(term, week):
    old, new = term.window("007"), term.window("007")
    new.save({"1a": "0.5", "1b": "0.6"})
    assert old.save({"1a": "0.1"}).json()["rivals"] == ["1a"]
    old.page = old.hand_in({"1a": "0.1", "2a": "0.7"})
    assert old.page.status_code == 409
    assert 'value="0.1"' in old.page.text
    assert term.window("007").texts == {"1a": "0.5", "1b": "0.6", "2a": "0.7", "2b": ""}
    assert week.grade().doubts == ["unfinished"]
    old.hand_in({"1a": "0.1"})
    assert [a["text"] for a in week.grade().of("007")["answers"]] == ["0.1", "0.6", "0.7", ""]


def test_each_kind_has_its_input_and_is_marked(term):
    week = term.week("week1", "--exercise", write_text("inputs.toml", EVERY_INPUT), due=FUTURE)
    window, (half, choice, choices, _) = term.window("007"), week.right("007")
    for markup in ('type="radio"', 'type="checkbox"', "<textarea", "<math", "<table"):
        assert markup in window.page.text
    window.hand_in({"1a": half, "1b": choice, "1c": choices.split(", "), "1d": "So\r\nit is."})
    answers = week.grade().of("007")["answers"]
    assert [answer["status"] for answer in answers] == [*["correct"] * 3, "unmarked"]
    assert window.load().text.count(" checked") == 3
    unticked = window.post("", seen=window.hidden("seen"), **{"1a": half})
    assert words(unticked).count("No answer was given") == 2


def test_the_sheet_lists_what_is_blank_or_unreadable(term, week):
    window = term.window("007")
    listed = words(window.post("/save", **{"1a": "(1+", "1b": "0.123"})).partition("Before you")[2]
    assert "1a Something is missing" in listed
    assert "1b 2a No answer was given" in listed


@pytest.mark.parametrize(("answers", "status"), [({}, 422), ({"1a": "1" * 4001, "1b": "0.4"}, 413)])
def test_a_refused_hand_in_keeps_its_text_and_counts_for_nothing(term, week, answers, status):
    refused = term.window("007").hand_in(answers)
    assert refused.status_code == status
    assert all(f'value="{text}"' in refused.text for text in answers.values())
    assert week.grade().scores == {}


def test_a_disk_that_fails_acknowledges_nothing(term, week):
    window = term.window("007")
    write_text(f"{week.name}/online.sqlite", "not a database" * 100)
    refused = window.hand_in({"1a": "0.4"})
    assert (refused.status_code, 'value="0.4"' in refused.text) == (503, True)
    assert "online.sqlite cannot be used" in term.reports[-1].text("en")


def test_past_the_most_hand_ins_the_answers_are_still_kept(term, week, monkeypatch):
    monkeypatch.setattr("tutor_tui.web.editing.MAX_HAND_INS", 1)
    term.window("007").hand_in(WRONG)
    assert f"{MAX_HAND_INS} times" in words(term.window("007").hand_in(week.right("007")))
    assert week.grade().doubts == ["unfinished"]


def test_work_moves_with_its_set_and_never_into_another(term, week):
    window = term.window("007")
    window.hand_in(week.right("007"))
    shutil.move(week.name, "term/첫째 주")
    assert term.window("007", "첫째 주").texts["1a"] != ""
    assert window.get().status_code == 404
    remade = term.week("week1", "--title", "Another", due=FUTURE)
    assert window.hand_in(WRONG).status_code == 410
    assert remade.grade().scores == {}


def test_a_joiner_gets_a_link_and_nobody_elses_changes(term, week):
    before = term.link("007")
    assert "no link yet: 900" in term.roster([*ROSTER, ["900", "새봄", "new@example.com"]]).out
    term.links()
    assert term.link("007") == before
    term.window("900").hand_in(week.right("900"))
    assert week.grade().scores == {"900": 4}


def test_a_set_that_was_made_before_the_course_finds_its_students(term):
    week = Week(term.ssaem, roster=[["id", "name"], ["7", "김하늘"]])
    right, week.name = week.right("7"), shutil.move(week.name, "term/week1")
    term.window("007").hand_in(right)
    assert week.grade().scores == {"7": 4}
    assert term.window("012").page.status_code == 404


def test_a_slip_in_the_settings_stops_nobody(term, week):
    window = term.window("007")
    term.settings("drop_lowest = ")
    assert window.hand_in(week.right("007")).status_code == 200
    assert len(term.reports) == 1
    term.settings("")
    assert week.grade().scores == {"007": 4}


def test_the_review_writes_results_for_hand_ins_that_need_no_decision(term, week):
    term.window("007").hand_in(week.right("007"))
    assert ReviewSitting([Path(week.name)], Marker("ta")).sets[0].has_news
    week.grade()
    assert not ReviewSitting([Path(week.name)], Marker("ta")).sets[0].has_news


def test_a_late_change_is_shown_beside_what_it_would_replace(term, at):
    week = term.week("week1", due=PAST)
    for seconds, answers in ((-60, {"1a": "0.1", "1b": "0.2"}), (60, {"1a": "0.3"})):
        at(seconds)
        term.window("007").hand_in(answers)
    facts = ReviewSitting([Path(week.name)], Marker("ta")).case.facts
    assert {name.text("en"): fact.text("en") for name, fact in facts}["Replaces"] == "1a: 0.1"


def test_a_sheet_with_blanks_counts_once_it_is_released(term, week):
    term.window("007").hand_in({"1a": week.right("007")[0]})
    assert term.totals()["007"] is None
    term.release()
    assert term.totals()["007"] == 25
