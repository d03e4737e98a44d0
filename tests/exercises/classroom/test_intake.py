"""Whatever the form of the file, the same answers earn the same marks."""

import datetime
import doctest
import importlib
import pkgutil
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

from exercises.classroom import intake
from tests.classroom import (
    QUESTIONS,
    Grades,
    Week,
    contents,
    read_table,
    typed,
    write_table,
    write_text,
    write_zip,
)

FULL = {"007": 4}


@pytest.mark.parametrize(
    "headers",
    [
        "Student ID|1a|1b|2a|2b",
        "학번|1-가|1-나|2-가|2-나",
        "id|Q1 (a)|Q1 (b)|Q2(a)|q2b",
        "학번을 입력하세요|문제 1 (가) 정답률이\n0.9일 때|문제 1 (나) 갈릴 확률|2번 (가)|2번(나)",
        "ID number|1.1|1.2|2-1|2(2)",
        "student_id|Question 1 part a|1B.|[2a]|Problem 2b: the least G",
        "1. Student ID|2. Q1 (a)|3. Q1 (b)|4. Q2 (a)|5. Q2 (b)",
        "student|1a|1b|2a|2b",
        "ID number|Response 1|Response 2|Response 3|Response 4",
    ],
)
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_headers_as_people_write_them(week, headers, name):
    rows = [["Week 3"], [], headers.split("|"), ["007", *week.right("007")]]
    assert week.grade(write_table(name, rows)).scores == FULL


def test_filled_responses_workbook_leaves_the_others_missing_and_not_zero(week):
    book = openpyxl.load_workbook("week/responses.xlsx")
    assert {cell.number_format for row in book.active for cell in row} == {"@"}
    for cell, answer in zip(book.active[2][2:], week.right("007"), strict=True):
        cell.value = answer
    book.save("week/responses.xlsx")
    grades = week.grade("week/responses.xlsx")
    assert (grades.scores, grades["missing"]) == (FULL, ["012", "345", "346"])
    assert [row["score"] for row in read_table("week/results/gradebook.csv")] == ["4", "", "", ""]
    assert [row["학번"] for row in read_table("week/results/lms.csv")] == ["007"]


def test_google_form_made_from_our_titles_in_quiz_mode_and_zipped(ssaem):
    week = Week(ssaem, "--lang", "ko")
    titles = Path("week/form-questions.txt").read_text(encoding="utf-8").splitlines()
    header = [
        column for title in titles for column in (title, f"{title} [점수]", f"{title} [의견]")
    ]
    cells = ["7", "김 하늘", week.code("007").lower(), *week.right("007")]
    row = [column for cell in cells for column in (cell, "-- / 0", "")]
    write_table(
        "f.csv", [["타임스탬프", "총점", *header], ["2027/03/02 9:39:21 오후 GMT+9", "0 / 0", *row]]
    )
    with zipfile.ZipFile("f.csv.zip", "w") as archive:
        archive.write("f.csv")
    assert week.grade("f.csv.zip").scores == FULL


def test_long_table_and_moodle_cloze(week):
    a, b, c, d = week.right("007")
    long = [
        ["이름", "문항", "답"],
        ["김하늘", "1가", a],
        ["", "1-나", b],
        ["", "2a", c],
        ["", "2b", d],
    ]
    assert week.grade(write_table("long.csv", long, ";", "cp949")).scores == FULL
    a, b, *_ = week.right("012")
    moodle = [
        [
            "Surname",
            "First name",
            "Email address",
            "Grade/4.00",
            "Question 1",
            "Response 1",
            "Response 2",
        ],
        ["이", "바다", "SEA@example.com", "-", "text", f"part 1: {a}; part 2: {b}", "-"],
    ]
    assert week.grade(write_table("moodle.csv", moodle)).scores == FULL | {"012": 2}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("x.txt", "id: 007\n1a: {0}\n1b: {1}\n2a: {2}\n2b: {3}"),
        (
            "x.txt",
            "학번: 007 이름: 김하늘\nProblem 1: (a) {0}\nb:{1}\n2) 가.{2}\n나) {3}\n감사합니다",
        ),
        ("007.txt", "Worked with 이바다\nAnswer to 1a: {0}\n**1b:** {1}\n- 2a: {2}\n2(b) - {3}"),
        ("007.txt", "1-① {0}\n1-② {1}\n2-(1) {2}\n2-(2) '={3}"),
        ("007.txt", "1a) {0}\r\n\r\n1B = {1}\r\nQ2 (a) {2}\r\n2b {3}개\r\n"),
        ("hw.txt", "007 김하늘\n1-가: {0}\n1-나:\n0.5+{1}-0.5\n= {1}\n2-가. {2}\n2-나: G = {3}"),
        ("김하늘_과제.txt", "문제 1\n(가) {0}\n(나) {1}\n2. 답을 더 뽑으면\n(가) {2}\n(나) {3}"),
        ("x.txt", "학번\t007\n1a\t{0}\n1b\t{1}\n2a\t{2}\n2b\t1,000-1,000+{3}"),
    ],
)
def test_typed_files(week, name, text):
    Path("in").mkdir()
    Path("in", name).write_text(text.format(*week.right("007")), encoding="utf-8")
    Path("in/.DS_Store").write_bytes(b"\0\1")
    assert week.grade("in").scores == FULL


@pytest.mark.parametrize(
    ("name", "text", "doubt"),
    [
        ("007.txt", "id: 012\n1a: 0.5", "conflict"),
        ("007.txt", "the first one is 0.5\n1b: 0.5", "unplaced-line"),
        ("007.txt", "1a: 0.5\nsecond: 0.7", "unplaced-line"),
    ],
)
def test_typed_file_that_cannot_be_trusted_goes_to_review(week, name, text, doubt):
    Path(name).write_text(text)
    assert week.grade(name).doubts == [doubt]


def test_student_whose_file_was_refused_stays_pending_until_another_comes(week, ssaem):
    Path("007_김하늘.pdf").write_bytes(b"%PDF-1.4")
    assert ssaem("grade", "week", "007_김하늘.pdf").code == 2
    assert week.grade().of("007")["state"] == "pending"
    assert week.hand_in([["007", *week.right("007")]]).scores == FULL


def test_identical_typed_files_from_two_students_both_count(week):
    for id in ("007", "012"):
        Path(f"{id}.txt").write_text("1a: 0.123")
    assert week.grade("007.txt", "012.txt").scores == {"007": 0, "012": 0}


def test_cells_read_as_what_was_typed(week):
    a, b, c, d = week.right("007")
    book = openpyxl.Workbook()
    book.active.append(["id", *QUESTIONS])
    book.active.append([7, float(a), f"=2*{b}-{b}", f"'+{c}", int(d)])
    book.active["B2"].number_format = "0.0%"
    book.save("a.xlsx")
    student = week.grade("a.xlsx").of("007")
    assert student["score"] == 4
    assert student["answers"][0]["text"].endswith("%")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("a.xlsx", datetime.datetime(2027, 7, 8)),
        *(("a.csv", text) for text in ("2027-07-08", "7/8/2027", "07월 08일", "8-Jul", "46576")),
    ],
)
def test_fraction_made_a_date_goes_to_review_with_the_cause(week, name, cell):
    grades = week.hand_in([["007", cell, *week.right("007")[1:]]], name=name)
    assert grades.of("007")["state"] == "pending"
    assert "date" in grades["review"][0]["reason"]


def test_comma_that_shifts_a_row_goes_to_review(week):
    Path("a.csv").write_text("id,1a,1b,2a,2b\n007,0,185,0.875,0.815,22\n")
    assert week.grade("a.csv").doubts == ["ragged"]


def test_columns_that_cannot_be_told_stop_the_file_until_an_option_settles_them(week, ssaem):
    write_table("a.csv", [["Who", "First go", "1b", "2a", "2b"], ["007", *week.right("007")]])
    assert "--column 1=id" in ssaem("grade", "week", "a.csv").err
    assert '--column "First go=1a"' in ssaem("grade", "week", "a.csv", "--column", "Who=id").err
    assert week.grade("a.csv", "--column", "1=id", "--column", "First go=1a").scores == FULL
    assert week.grade().scores == FULL


def bomb():
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.csv", "0")
        archive.infolist()[0].file_size = 10**9
    return "bomb.zip"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: "nowhere.csv", "cannot be read"),
        (lambda: "week/key.csv", "is the key"),
        (lambda: "week", "whole folder"),
        (lambda: write_table("g.csv", [["id", "1a", "score", "out_of", "state"]]), "gradebook"),
        (lambda: "other/responses.xlsx", "another set"),
        (lambda: next(Path("week/handouts").iterdir()), "is a handout, not an answer file"),
        (
            lambda: write_table("b.csv", [["id", "1a", "7c"], ["012", "1", "2"]]),
            "none of this set's",
        ),
        (lambda: write_table("b.csv", [["id", "1a", "Q1(a)"], ["012", "1", "2"]]), "both hold 1a"),
        (lambda: write_table("b.txt", [["Dear teacher"]]), "no line such as"),
        (lambda: write_table("b.pdf", [["%PDF-1.4"]]), "PDF file"),
        (lambda: write_table("b.xlsx.zip", [["PK broken"]]), "damaged"),
        (lambda: write_text("long.txt", "1a: 0.5\n" * 20_000), "100,000 characters"),
        (bomb, "limit of 500 MB"),
    ],
)
def test_one_bad_file_is_named_and_stops_no_other(week, ssaem, make, cause):
    Week(ssaem, name="other")
    good = write_table("a.csv", [["id", *QUESTIONS], ["007", *week.right("007")]])
    result = ssaem("grade", "week", make(), good, "--json")
    assert (result.code, result.json["students"][0]["score"]) == (2, 4)
    assert cause in result.err
    assert sum(name.endswith(".csv") for name in contents("week/submissions")) == 1


@pytest.mark.parametrize(
    "last",
    [
        *("2027-03-05", "3/5/2027", "27. 3. 5.", "2027년 3월 5일 (금)", "Date: 5 March 2027"),
        *("March 5, 2027 9:30 PM", "010-1234-5678", "김하늘", "007 김하늘"),
    ],
)
def test_what_stands_under_the_last_typed_answer_is_no_answer(week, last):
    assert week.grade(write_text("007.txt", typed(week.right("007")) + last)).scores == FULL


def test_a_second_header_in_another_order(week):
    rows = [["id", *QUESTIONS], ["007", *week.right("007")], [], ["Section B"]]
    rows += [
        [*QUESTIONS[::-1], "학번"],
        [*week.right("012")[::-1], "012"],
        ["2", "", "", "", "합계"],
    ]
    grades = week.grade(write_table("a.csv", rows))
    assert (grades.scores, grades.doubts) == (FULL | {"012": 4}, [])


def test_a_hidden_sheet_is_named(week, ssaem):
    book = openpyxl.load_workbook(write_table("a.xlsx", [["id", *QUESTIONS]]))
    book.create_sheet("Section B").append(["id", *QUESTIONS])
    book["Section B"].sheet_state = "hidden"
    book.save("a.xlsx")
    assert "“Section B” is hidden" in ssaem("grade", "week", "a.xlsx").out


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_our_own_files_are_nobodys_work(ssaem, lang):
    week = Week(ssaem, "--lang", lang)
    week.hand_in([["007", *week.right("007")]])
    shutil.copytree("week", "backup/week")
    shutil.copytree("week/results", "sent")
    zipped = shutil.make_archive("all", "zip", "week")
    before = contents("week")
    for ours in ("backup", zipped, "sent", "backup/week/submissions", "backup/week/handouts"):
        assert ssaem("grade", "week", ours).code == 2
    assert contents("week") == before


@pytest.mark.parametrize("name", ["007.csv", "007.txt"])
def test_a_truncated_copy_stops_the_grading_until_the_original_comes_again(week, ssaem, name):
    right = week.right("007")
    week.grade(
        write_text(name, typed(right) if "txt" in name else "id,1a,1b,2a,2b\n7," + ",".join(right))
    )
    copy = next(Path("week/submissions").glob(f"*{name}"))
    copy.write_bytes(copy.read_bytes()[:-2])
    assert f"Give the original ({name})" in ssaem("grade", "week").err
    assert week.grade(name).scores == FULL
    assert week.grade().scores == FULL


def test_explain_writes_nothing(week, ssaem):
    week.hand_in([["007", *week.right("007")]])
    Path("week/.lock").unlink(missing_ok=True)
    Path("week/.lock").mkdir()
    assert "4/4" in ssaem("explain", "week", "007").out


def test_a_pattern_is_expanded_where_the_shell_left_it(week, ssaem):
    for id in ("007", "012"):
        write_text(f"{id}.txt", typed(week.right(id)))
    assert week.grade("0*.txt").scores == FULL | {"012": 4}
    write_text("213", "")
    assert ssaem("check", "2*3", "--key", "6").code == 0


@pytest.mark.parametrize(
    ("separator", "text", "state"),
    [(";", "1.250", "pending"), (";", "1.350", "graded"), (",", "1.250", "pending")],
)
def test_a_dot_may_group_thousands(ssaem, separator, text, state):
    exercise = 'id = "sum"\ntitle = "Sum"\n[[parts]]\nid = "a"\nprompt = "How many?"\nkey = "1250"'
    week = Week(ssaem, "--exercise", write_text("sum.toml", exercise))
    table = write_table("a.csv", [["id", "1a"], ["007", text]], separator)
    assert week.grade(table).of("007")["state"] == state


@pytest.mark.parametrize("place", [0, 4])
def test_a_correction_in_words_goes_to_review(week, place):
    lines = typed(week.right("007")).splitlines()
    lines.insert(place, "Correction: 1b should be 26")
    assert week.grade(write_text("007.txt", "\n".join(lines))).of("007")["state"] == "pending"


@pytest.mark.parametrize("gap", ["-", " -"])
def test_a_dash_after_the_label_may_be_no_minus_sign(week, gap):
    text = typed(week.right("007")).replace(": ", gap)
    assert week.grade(write_text("007.txt", text)).of("007")["state"] == "pending"


def test_answers_on_one_line_from_a_phone(week):
    text = ", ".join(typed(week.right("007")).splitlines()) + "\n\nSent from my phone"
    assert week.grade(write_text("007.txt", text)).scores == FULL


def test_work_split_between_text_and_a_scan_is_pending(week, ssaem):
    first = typed(week.right("007")).splitlines()[0]
    parcel = write_zip("all.zip", {"007/one.txt": first.encode(), "007/two.pdf": b"%PDF-1.4"})
    graded = Grades(ssaem("grade", "week", parcel, "--json").json)
    assert graded.of("007")["state"] == "pending"


def test_a_mistyped_id_replaces_no_classmates_answers(week, ssaem):
    ssaem("set", "add", "week", "008", "Student Eight")
    rows = [["Timestamp", "id", "1a", "1b", "2a", "2b"]]
    rows += [
        [f"2027-01-0{day} 10:00", "007", *week.right(id)]
        for day, id in enumerate(["007", "008"], 1)
    ]
    graded = week.grade(write_table("form.csv", rows))
    assert [graded.of(id)["state"] for id in ("007", "008")] == ["pending", "pending"]
    assert graded.of("007")["score"] == 4


def test_the_examples_in_the_docstrings():
    for found in pkgutil.iter_modules(intake.__path__, f"{intake.__name__}."):
        assert not doctest.testmod(importlib.import_module(found.name)).failed
