"""A submission's time is known, bounded or unknown, and unknown is never on time by default."""

import pytest

from tests.classroom import FUTURE, PAST, WRONG, Week, typed, write_text

TIMED = ("Timestamp", "id")


@pytest.fixture
def past(ssaem):
    return Week(ssaem, "--due", PAST, "--late-penalty", 25)


def untimed_files(week):
    write_text("in/007.txt", typed(week.right("007")))
    week.answer_file("012", week.right("012"), None, "in/a.answers.json")
    write_text("in/form.csv", "time,id,1a,1b,2a,2b\n,345," + ",".join(week.right("345")))
    return "in"


def test_work_taken_in_before_the_due_time_is_on_time(ssaem):
    week = Week(ssaem, "--due", FUTURE)
    assert [*week.grade(untimed_files(week)).scores.values()] == [4] * 3


@pytest.mark.parametrize(
    ("said", "score"), [("on-time", 4), ("late", 3), ("2021-03-05 18:00", 4), ("2021-03-06", 3)]
)
def test_work_with_no_time_is_asked_about_once(past, said, score):
    grades = past.grade(untimed_files(past))
    assert (grades.scores, grades.doubts, grades["rows"]["review"]) == ({}, ["unknown-time"], 3)
    assert "--handed-in" in grades["review"][0]["reason"]
    past.grade("in", "--handed-in", said)
    assert [*past.grade().scores.values()] == [score] * 3


def test_accepted_work_with_no_time_is_said_to_count_as_on_time(past, ssaem):
    write_text("007.txt", typed(past.right("007")))
    row = past.grade("007.txt")["review"][0]["row"]
    assert "Counted as on time" in ssaem("accept", "week", row, "007", "--reason", "x").out
    assert (past.grade().scores, past.grade()["untimed"]) == ({"007": 4}, ["007"])
    grades = past.grade("007.txt", "--handed-in", "late")
    assert (grades.scores, grades["untimed"]) == ({"007": 3}, [])


def test_a_table_that_grows_is_asked_about_only_for_its_new_rows(past):
    rows = [["007", *WRONG], ["007", *past.right("007")], ["012", *past.right("012")]]
    past.hand_in(rows[:1])
    assert past.hand_in(rows[:2], ("id",), "answers.csv", "--handed-in", "on-time").doubts == []
    assert past.hand_in(rows).scores == {"007": 4}
    assert past.grade("answers.csv", "--handed-in", "late").scores == {"007": 4, "012": 3}


@pytest.mark.parametrize(
    ("zone", "header", "time", "score"),
    [
        ("Asia/Seoul", "Submitted At (UTC)", "2021-03-05 15:30:00", 3),
        ("Asia/Seoul", "Time (GMT-5)", "2021-03-05 09:30:00", 4),
        ("America/Chicago", "submitted_at_utc", "2021-03-06 03:00", 4),
        ("Asia/Seoul", "time", "21-03-09 10:00", 3),
        ("Asia/Seoul", "time", "21. 3. 9. 오후 11:58", 3),
        ("Asia/Seoul", "time", "21. 3. 5. 오후 11:58", 4),
        ("Asia/Seoul", "time", "26/02/21 10:00", 4),
        ("Asia/Seoul", "time", "2021년 3월 5일(금) 오후 11시 58분", 4),
        ("Asia/Seoul", "time", "토요일, 6 3월 2021, 12:05 오전", 3),
        ("Asia/Seoul", "time", "44261.01", 3),
        ("Asia/Shanghai", "time", "2021/03/05 11:00:00 PM CST", 4),
        ("America/Chicago", "time", "2021/03/06 1:00:00 AM CST", 3),
        ("Asia/Seoul", "time", "2021/04/08 3:49:20 PM AST", 3),
        ("Asia/Seoul", "time", "2021/03/01 3:49:20 PM XYZT", 4),
    ],
)
def test_times_as_they_are_written(ssaem, zone, header, time, score):
    week = Week(ssaem, "--due", f"2021-03-05 23:59 {zone}", "--late-penalty", 25)
    assert week.hand_in([[time, "007", *week.right("007")]], (header, "id")).scores == {
        "007": score
    }


def test_a_zone_is_asked_for_once_where_it_matters(past):
    rows = [["2021/03/05 3:00:00 PM AST", id, *past.right(id)] for id in ("007", "012")]
    (question,) = past.hand_in(rows, TIMED)["review"]
    assert "--zone" in question["reason"]
    assert past.grade("answers.csv", "--zone", "Asia/Riyadh").scores == {"007": 4, "012": 4}
    assert past.grade("answers.csv", "--zone", "-04:00").scores == {"007": 3, "012": 3}


def test_a_day_alone_does_not_say_which_side_of_noon(ssaem):
    week = Week(ssaem, "--due", "2021-03-05 12:00 Asia/Seoul")
    grades = week.hand_in([["2021-03-04", "007", *WRONG], ["2021-03-05", "012", *WRONG]], TIMED)
    assert (grades.scores, grades.doubts) == ({"007": 0}, ["unknown-time"])


def test_an_answer_file_from_the_future_does_not_beat_later_ones(week):
    week.grade(week.answer_file("007", WRONG, "2099-01-01T00:00:00Z"))
    later = week.answer_file("007", week.right("007"), "2021-03-01T00:00:00Z", "b.json")
    assert week.grade(later).scores == {"007": 4}


@pytest.mark.parametrize("penalty", [(), ("--late-penalty", 25)])
def test_the_same_value_sent_again_late_is_not_penalised(ssaem, penalty):
    week = Week(ssaem, "--due", PAST, *penalty)
    a, b, c, d = week.right("007")
    rows = [
        ["2021-03-05 10:00", "007", a, b, "1/2", d],
        ["2021-03-09 10:00", "007", f"{a}0", f"{float(b):.1%}", "0.5", f"{d}.0"],
    ]
    assert week.hand_in(rows, TIMED).scores == {"007": 3}
    rows.append(["2021-03-10 10:00", "007", a, b, c, d])
    assert week.hand_in(rows, TIMED).of("007")["score"] == (3.75 if penalty else 3)


def test_an_extension_must_extend(past, ssaem):
    refused = ssaem("set", "due", "week", "2021-03-04", "--student", "007")
    assert (refused.code, "before the class's due time" in refused.err) == (2, True)


@pytest.mark.parametrize(
    "options", [["a", "--zone", "Mars"], ["a", "--handed-in", "soon"], ["--zone", "UTC"]]
)
def test_options_that_settle_nothing_are_refused(past, ssaem, options):
    write_text("a", "id: 007\n1a: 0.5")
    assert ssaem("grade", "week", *options).code == 2
