"""Whose row it is, and which of a student's rows counts."""

from pathlib import Path

import pytest

from tests.classroom import Week, contents, read_table

WRONG = ["0.011", "0.011", "0.011", "999"]
WHO = ("id", "name", "email", "sheet code")


@pytest.mark.parametrize(
    "who",
    [
        ["7", "", "", ""],
        ["7.0", "하늘 김", "", ""],
        ["", "김하늘", "", ""],
        ["", "", "Sky@Example.com ", ""],
        ["007", "Sky Kim", "private@example.org", ""],
        ["999", "", "sky@example.com", ""],
    ],
)
def test_matched(week, who):
    assert week.hand_in([[*who, *week.right("007")]], WHO).scores == {"007": 4}


@pytest.mark.parametrize(
    ("who", "doubt"),
    [
        (["012", "김하늘", "", ""], "conflict"),
        (["012", "", "sky@example.com", ""], "conflict"),
        (["", "박가람", "", ""], "namesakes"),
        (["999", "최누리", "", ""], "unknown-student"),
        (["999", "이바다", "", ""], "unknown-id"),
        (["012", "최누리", "", ""], "other-name"),
        (["012", "이바람", "", ""], "other-name"),
        (["012", "Sky Kim", "", ""], "other-name"),
        (["012", "", "", "ZZZ-ZZZ"], "unknown-code"),
    ],
)
def test_doubtful_row_goes_to_review_and_supersedes_nothing(week, who, doubt):
    grades = week.hand_in([["012", "", "", "", *week.right("012")], [*who, *WRONG]], WHO)
    assert grades.doubts == [doubt]
    assert grades.of("012")["score"] == 4


@pytest.mark.parametrize(
    ("header", "cell"), [("Username", "sky@example.com"), ("Name2", "김하늘"), ("이름2", "김하늘")]
)
def test_every_column_that_a_form_adds_is_heard(week, header, cell):
    assert week.hand_in([[cell, "012", *WRONG]], (header, "Student ID")).doubts == ["conflict"]


@pytest.mark.parametrize("time", ["", "2020/03/02 10:00:00 GMT+9"])
def test_fresh_download_does_not_bring_old_answers_back(week, time):
    old = [time, "007", *WRONG]
    week.hand_in([old], ("Timestamp", "id"))
    week.hand_in([["007", *week.right("007")]], name="mended.csv")
    assert week.hand_in([old, [time, "012", *WRONG]], ("Timestamp", "id")).scores["007"] == 4


def test_row_in_review_is_settled_for_good_by_accepting_or_dismissing_it(week, ssaem):
    rows = [["012", "김하늘", *week.right("007")], ["999", "", *WRONG]]
    mistyped, stranger = week.hand_in(rows, WHO[:2])["review"]
    assert read_table("week/results/lms.csv") == []
    ssaem("accept", "week", mistyped["row"], "007", "--reason", "mistyped")
    ssaem("dismiss", "week", stranger["row"], "--reason", "my own test")
    grades = week.hand_in([*rows, ["345", "", *WRONG]], WHO[:2], "second-download.csv")
    assert (grades.scores, grades["review"]) == ({"007": 4, "345": 0}, [])


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("2027/03/02 1:05:00 오후 GMT+9", "2027/03/02 12:26:28 오전 GMT+9"),
        ("2027/03/02 10:05:00 AM PST", "2027/03/03 1:05:00 AM GMT+9"),
        ("2027. 3. 10 오전 9:12:00", "2027. 3. 9 오후 11:12:00"),
        ("10/26/2027 13:06:10", "9/30/2027 14:00:00"),
        ("1/11/2027 13:06:10", "26/10/2027 14:00:00"),
        ("2 March 2027 1:05 PM", "2 March 2027 11:05 AM"),
    ],
)
def test_latest_by_parsed_time_counts_and_the_other_is_listed(week, later, earlier):
    rows = [[later, "007", *week.right("007")], [earlier, "007", *WRONG]]
    assert week.hand_in(rows, ("Timestamp", "id")).scores == {"007": 4}
    assert [row["time"] for row in read_table("week/results/superseded.csv")] == [earlier]


def test_date_order_is_asked_for_only_where_it_matters(week):
    rows = [["3/4/2027 10:00", "007", *week.right("007")], ["4/3/2027 10:00", "007", *WRONG]]
    rows.append(["3/4/2027 10:00", "012", *WRONG])
    grades = week.hand_in(rows, ("Timestamp", "id"))
    assert (set(grades.doubts), grades.scores) == ({"ambiguous-date"}, {"012": 0})
    assert week.grade("answers.csv", "--dates", "day-first").scores == {"007": 4, "012": 0}


def test_resubmission_that_blanks_answers_goes_to_review(week):
    week.hand_in([["007", *week.right("007")]])
    grades = week.hand_in([["007", week.right("007")[0], "", "", ""]], name="again.csv")
    assert (grades.doubts, grades.of("007")["score"]) == (["blanks"], 4)


def test_two_files_of_one_run_with_nothing_to_order_them_go_to_review(week):
    Path("007.txt").write_text("1a: 0.1")
    Path("007 (1).txt").write_text("1a: 0.2")
    assert week.grade("007.txt", "007 (1).txt").doubts == ["unordered"]


def test_files_accumulate_repeat_harmlessly_and_can_be_withdrawn(week, ssaem):
    week.hand_in([["007", *week.right("007")]])
    before = contents("week")
    week.grade("answers.csv")
    assert contents("week") == before
    late = week.hand_in([["012", *WRONG], ["007", *WRONG]], name="late.csv")
    assert late.scores == {"007": 0, "012": 0}
    assert late["changed"] == [{"id": "007", "before": 4, "after": 0}]
    assert "007 (0 → 4), 012 (0 → –)" in ssaem("withdraw", "week", "late.csv").out
    assert week.grade().scores == {"007": 4}


def test_late_work_goes_to_review_until_there_is_a_penalty_or_an_extension(ssaem):
    week = Week(ssaem, "--due", "2027-03-05 23:59 Asia/Seoul")
    rows = [
        ["2027. 3. 5 오후 11:59:30", "007", *week.right("007")],
        ["2027/03/05 3:30:00 PM GMT", "012", *week.right("012")],
        ["2027. 3. 5 오후 1:00:00", "345", *week.right("345")[:2], "", ""],
        ["2027. 3. 6 오후 1:00:00", "345", *week.right("345")],
    ]
    grades = week.hand_in(rows, ("타임스탬프", "id"))
    assert (grades.scores, grades.doubts) == ({"007": 4}, ["late", "late"])
    ssaem("set", "due", "week", "2027-03-05", "--late-penalty", 25)
    assert week.grade().scores == {"007": 4, "012": 3, "345": 3.5}
    ssaem("set", "due", "week", "2027-03-06", "--student", "12")
    assert week.grade().scores["012"] == 4
    assert week.hand_in([["2027/03/05 1:00 PM HST", "346", *WRONG]], ("time", "id")).doubts == [
        "unreadable-time"
    ]
