"""Whose row it is, and which of a student's rows counts."""

from pathlib import Path

import pytest

from tests.classroom import (
    QUESTIONS,
    WRONG,
    Week,
    contents,
    read_table,
    typed,
    write_table,
    write_text,
    write_zip,
)

ROSTER_NAMES = {"007": "김하늘", "012": "이바다"}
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


def test_a_blank_in_a_later_table_or_typed_file_leaves_the_earlier_answer(week):
    a, b, c, d = week.right("007")
    week.hand_in([["007", a, "0.011", "", ""]], name="one-assistant.xlsx")
    assert week.hand_in([["007", "", "-", c, d]], name="another.xlsx").scores == {"007": 3}
    grades = week.grade(write_text("007.txt", f"1b: {b}"))
    assert (grades.scores, grades["rows"]["marked"]) == ({"007": 4}, 3)


def test_two_halves_in_one_run_need_no_order(week):
    a, b, c, d = week.right("007")
    halves = {"a.csv": [a, b, "", ""], "b.csv": ["", "", c, d]}
    files = (write_table(n, [["id", *QUESTIONS], ["007", *half]]) for n, half in halves.items())
    assert week.grade(*files).scores == {"007": 4}


def test_an_answer_file_that_blanks_answers_goes_to_review(week):
    week.hand_in([["007", *week.right("007")]])
    grades = week.grade(week.answer_file("007", [week.right("007")[0], "", "", ""], None))
    assert (grades.doubts, grades.of("007")["score"]) == (["blanks"], 4)


@pytest.mark.parametrize("names", ["abc", "aaa", "aab"])
@pytest.mark.parametrize("suffix", ["txt", "csv"])
def test_going_back_to_the_first_answers_counts(week, names, suffix):
    for name, answers in zip(names, [week.right("007"), WRONG, week.right("007")], strict=True):
        table = f"id,{','.join(QUESTIONS)}\n007,{','.join(answers)}"
        text = table if suffix == "csv" else "id: 007\n" + typed(answers)
        grades = week.grade(write_text(f"{name}.{suffix}", text))
    assert grades.scores == {"007": 4}


def test_giving_every_version_again_changes_nothing(week):
    week.grade(old := write_text("old/007.txt", typed(WRONG)))
    week.grade(new := write_text("new/007.txt", typed(week.right("007"))))
    assert week.grade(old, new).scores == {"007": 4}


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


@pytest.mark.parametrize(
    ("first", "later", "doubts"),
    [
        (["007", "", "", "CODE"], ["007", "", "who@example.org", ""], ["less-sure"]),
        (["007", "", "", ""], ["007", "김하늘", "who@example.org", ""], ["less-sure"]),
        (["007", "", "me@example.org", ""], ["007", "", "who@example.org", ""], ["less-sure"]),
        (["007", "", "sky@example.com", ""], ["007", "", "", ""], ["less-sure"]),
        (["007", "", "", ""], ["", "김하늘", "", ""], ["less-sure"]),
        (["007", "", "me@example.org", ""], ["007", "", "me@example.org", ""], []),
        (["007", "", "", "CODE"], ["007", "", "me@example.org", "CODE"], []),
        (["007", "", "", "CODE"], ["007", "", "sky@example.com", ""], []),
        (["", "김하늘", "", ""], ["007", "", "", ""], []),
    ],
)
def test_a_less_sure_row_replaces_nothing(week, first, later, doubts):
    rows = [[*first, *week.right("007")], [*later, *WRONG]]
    rows = [[cell.replace("CODE", week.code("007")) for cell in row] for row in rows]
    grades = week.hand_in(rows, WHO)
    assert (grades.doubts, grades.of("007")["score"]) == (doubts, 4 if doubts else 0)


@pytest.mark.parametrize(
    ("folder", "doubt"),
    [
        ("이바다_9_assignsubmission_file", "conflict"),
        ("최누리_9_assignsubmission_file", "other-name"),
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.json"])
def test_an_id_inside_a_classmates_folder_goes_to_review(week, folder, doubt, name):
    week.hand_in([["007", *week.right("007")]])
    texts = {
        "a.csv": "id,1a,1b,2a,2b\n007," + ",".join(WRONG),
        "a.txt": "id: 007\n" + typed(WRONG),
        "a.json": Path(week.answer_file("007", WRONG, None)).read_text(),
    }
    grades = week.grade(write_zip("lms.zip", {f"{folder}/{name}": texts[name]}))
    assert (grades.doubts, grades.of("007")["score"]) == ([doubt], 4)


def test_two_students_in_one_typed_file(week):
    blocks = (f"name: {n}\nid: {id}\n{typed(week.right(id))}" for id, n in ROSTER_NAMES.items())
    assert week.grade(write_text("both.txt", "\n".join(blocks))).scores == {"007": 4, "012": 4}
    assert week.grade(write_text("x.txt", "id: 345\n1a: 0.5\nid: 346")).doubts == ["conflict"]


def test_rows_with_no_id_do_not_replace_the_student_above(week):
    mine = zip(["007", "", "", ""], QUESTIONS, week.right("007"), strict=True)
    strays = [["", question, "0.011"] for question in QUESTIONS[:2]]
    rows = [["id", "question", "answer"], *mine, *strays, ["Total", "", "6"], ["", "", "6"]]
    grades = week.grade(write_table("long.csv", rows))
    assert (grades.scores, grades.doubts) == ({"007": 4}, ["unknown-student"] * 2)


def test_a_row_counter_is_no_id(ssaem):
    week = Week(ssaem, roster=3)
    rows = [[n, week.code(id), *week.right(id)] for n, id in enumerate(["003", "001"], 1)]
    assert week.hand_in(rows, ("No", "Sheet code")).scores == {"001": 4, "003": 4}
    write_table("b.csv", [["No", "Name", *QUESTIONS], [1, "A", *WRONG], [2, "B", *WRONG]])
    assert '--column "No=id"' in ssaem("grade", "week", "b.csv").err
    assert week.hand_in([["002", *week.right("002")]], ("No",), "c.csv").scores["002"] == 4


def test_a_ruling_outlives_a_spreadsheets_saving(week, ssaem):
    header = ("Timestamp", "id")
    rows = [
        ["2021/03/04 1:05:30 PM", "0999", "=1-0.1", "7/8", "81.5%", "1e-5"],
        ["2021/03/04 1:06:30 PM", "007", *week.right("007")],
        ["2021/03/04 1:07:30 PM", "007", *WRONG],
    ]
    stranger = week.hand_in(rows, header)["review"][0]["row"]
    test = ssaem("explain", "week", "007").out.rpartition("[")[2][:9]
    for row in (stranger, test):
        assert ssaem("dismiss", "week", row, "--reason", "a test").code == 0
    saved = [
        ["3/4/2021 13:05", "999", "0.9", "8-Jul", "81.50%", "1.00E-05"],
        ["3/4/2021 13:06", "7", *week.right("007")],
        ["3/4/2021 13:07", "7", *WRONG],
    ]
    grades = week.hand_in(saved, header, "saved.csv")
    assert (grades.scores, grades.doubts, grades["rows"]["dismissed"]) == ({"007": 4}, [], 4)


def test_a_row_mended_in_a_spreadsheet_counts_though_it_lost_its_seconds(week):
    rest = week.right("007")[1:]
    week.hand_in([["2021-03-04 10:00:30", "007", "2021-07-08", *rest]], ("time", "id"))
    mended = [["2021-03-04 10:00", "7", *week.right("007")]]
    assert week.hand_in(mended, ("time", "id"), "mended.csv").scores == {"007": 4}
