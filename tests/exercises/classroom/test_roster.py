import csv
import doctest
import importlib
import pkgutil
from pathlib import Path

import openpyxl
import pytest

from exercises.classroom import roster, tables
from exercises.classroom.roster.reading import read_roster
from grader import BadInput
from tests.classroom import Week, write_table

CLASS = [("007", "김하늘"), ("012", "똠방각")]
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (12)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Kim, Sky",91,007,sky,A,9.00
"Student, Test",99,,0a1b,A,
"""


def people(path, id_column=None):
    return [(person.id, person.name) for person in read_roster(path, id_column).people]


@pytest.mark.parametrize(
    ("name", "separator", "encoding"),
    [
        ("c.csv", ",", "utf-8-sig"),
        ("c.csv", ";", "cp949"),
        ("c.txt", "\t", "utf-16"),
        ("c.tsv", "\t", "utf-8"),
        ("c.xlsx", None, None),
    ],
)
@pytest.mark.parametrize(
    "rows",
    [
        [["학번", "이름"], *CLASS],
        [
            ["2027학년도 1학기, 수강생 명단"],
            [],
            ["번호", " 학 번 ", "성명"],
            [1, *CLASS[0]],
            [],
            [2, *CLASS[1]],
        ],
        [["Student ID", "Last name", "First name"], ["007", "김", "하늘"], ["012", "똠", "방각"]],
        [["성", "이름", "학번 (Student ID)"], ["김", "하늘", "007"], ["똠", "방각", "012"]],
        CLASS,
    ],
)
def test_same_class_however_it_was_saved(tmp_path, rows, name, separator, encoding):
    assert people(write_table(tmp_path / name, rows, separator, encoding)) == CLASS


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CANVAS, [("007", "Kim, Sky")]),
        (
            "First name,Last name,Email address\nSky,Kim,s@example.com\n",
            [("s@example.com", "Sky Kim")],
        ),
        (CANVAS + '"Lee, Sea",92,,sea,A,\n', [("007", "Kim, Sky"), ("sea", "Lee, Sea")]),
        ("1반 명단\n007 김하늘\n012 똠방각\n총 2명\n", CLASS),
        ("김하늘\n\n김하늘\n", [("001", "김하늘"), ("002", "김하늘")]),
        ("Kim, Sky\nLee, Sea\n", [("001", "Kim, Sky"), ("002", "Lee, Sea")]),
    ],
)
def test_lms_exports_and_bare_names(tmp_path, text, expected):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    assert people(path) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,name\n1,A\n2,B\n1,C\n", "row 2 and again in row 4"),
        ("id,name\n1,A\n,B\n", "row 3 has no id"),
        ("name,badge\nA,x1\nB,x2\n", "--id-column"),
        ("No,name,badge\n1,A,x1\n2,B,x2\n", "--id-column"),
        ("학번,Student ID,name\n1,7,A\n", "--id-column"),
        ("id,name\n2.02E+11,A\n", "Format that column as Text"),
        ('id,name\n1,"A\n2,B\n', "row 2 has a quotation mark"),
        ("Name,Email,Matrikel\nA,a@example.com,4711\n", "--id-column"),
        ("Ada,aq\nBen,br\n", "--id-column"),
        ("007,A\n,B\n012,C\n", "row 2 has no id"),
        ("id,name\n", "no students"),
        ("%PDF-1.7", "PDF"),
    ],
)
def test_unusable_roster_names_its_cause(tmp_path, text, cause):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput, match=cause):
        read_roster(path)


@pytest.mark.parametrize("column", ["Badge", "2"])
def test_option_settles_the_id_column(tmp_path, column):
    path = write_table(tmp_path / "c.csv", [["name", "badge"], ["A", "x1"]])
    assert people(path, column) == [("x1", "A")]


def saved(tmp_path, text):
    (path := tmp_path / "class.csv").write_text(text, encoding="utf-8")
    return path


def notes(path):
    return " ".join(note.text("en") for note in read_roster(path).notes)


BY_NUMBER = [("1001", "Ada Quill"), ("1002", "Ben Rook")]
BY_EMAIL = [("a@example.com", "Ada Quill"), ("b@example.com", "Ben Rook")]
BY_ORDER = [("001", "Ada Quill"), ("002", "Ben Rook")]
WORKSHEET = """\
Identifier,Full name,Email address,Status,Grade,Maximum Grade,Last modified (grade)
Participant 91,Ada Quill,a@example.com,No submission,3.00,4.00,-
Participant 92,Ben Rook,b@example.com,No submission,,4.00,-
"""
KOREAN_WORKSHEET = """\
식별자,전체 이름,id 번호,이메일 주소,상태,성적
참가자91,Ada Quill,1001,a@example.com,미제출,3.00
참가자92,Ben Rook,1002,b@example.com,미제출,
"""
GRADE_EXPORT = """\
First name,Last name,ID number,Email address,Quiz: 2 (Real),Last downloaded from this course
Ada,Quill,,a@example.com,3.00,1804000000
Ben,Rook,,b@example.com,4.00,1804000001
"""
CLASSROOM = """\
Last Name,First Name,Email Address,,Name,ID
Date,,,,1-Mar-2027,8-Mar-2027
Points,,,,100,100
Quill,Ada,a@example.com,90%,90,80
Rook,Ben,b@example.com,80%,70,60
Class average,,,85%,80,70
"""
BLACKBOARD = """\
Last Name,First Name,Username,Student ID,Last Access,Number [Total Pts: 10 Score] |77
Quill,Ada,aq,1001,2027-03-01 10:00:00,5
Rook,Ben,br,1002,2027-03-01 11:00:00,6
Lee_PreviewUser,Tam,tl_previewuser,,2027-03-01 12:00:00,
"""
CANVAS_WITH_ODD_TITLES = """\
Student,ID,SIS User ID,SIS Login ID,Section,Code (55),Student ID (56),Email (57)
Ada Quill,91,1001,aq,A,3.00,1.00,2.00
Ben Rook,92,1002,br,A,4.00,2.00,2.00
"학생, 테스트",99,,0a1b,A,,,
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (WORKSHEET, BY_EMAIL),
        (KOREAN_WORKSHEET, BY_NUMBER),
        (GRADE_EXPORT, BY_EMAIL),
        (CLASSROOM, BY_EMAIL),
        (BLACKBOARD, BY_NUMBER),
        (CANVAS_WITH_ODD_TITLES, BY_NUMBER),
        ("이름,성,사용자 아이디,모둠\n하늘,김,007,\n방각,똠,012,1반 명단\n", CLASS),
        ("성명,성,학번\n김하늘,김,007\n똠방각,똠,012\n", CLASS),
        ("Name,ID,Groups\nAda Quill,1001,Total 3\nBen Rook,1002,Late roster\n", BY_NUMBER),
        ("ID,Name,Role\n9,Tam Lee,Teacher\n1001,Ada Quill,Student\n1002,Ben Rook,\n", BY_NUMBER),
        ("ID,Name\nTuesday\n1001,Ada Quill\n,Group B\n1002,Ben Rook\nTotal,2\n", BY_NUMBER),
        ("Name,ID\nAda Quill,1001\nBen Rook,1002\nPrinted: 1 March\n2 students\n", BY_NUMBER),
        ("No,학번,성명\n1,007,김하늘\n2,012,똠방각\n3,,\n합계,,2명\n※ 휴학생 제외\n", CLASS),
        ("번호,학번,성명,,번호,학번,성명\n1,007,김하늘,,2,012,똠방각\n", CLASS),
        ("ID,Name\n1001,Ada Quill\nName,ID\nBen Rook,1002\n", BY_NUMBER),
        ("1001,Ada Quill\nID,Name\n1002,Ben Rook\n", BY_NUMBER),
        ("1001,Ada Quill\n1002,Ben Rook\nID,Name\n", BY_NUMBER),
        ("ID,Learner,Day\n1001,Ada Quill,Monday\n1002,Ben Rook,Monday\n", BY_NUMBER),
        ("Name,ID\nAda Quill,1001.0\nBen Rook,1002.0\nTotal,2003.0\n", BY_NUMBER),
        (CLASSROOM.replace("Date,", "Datum,").replace(",Name,ID", ",HW 1,HW 2"), BY_EMAIL),
        ("Name,HW 1\nAda Quill,9\nBen Rook,8\n", BY_ORDER),
        ("Name,ID\nAda Quill,1001\nBen Rook,1002\nNumber of students,2\n", BY_NUMBER),
        ("Spring term\n1,1001,Ada Quill\n2,1002,Ben Rook\n", BY_NUMBER),
        ("Name,Notes,Quiz\nAda Quill,sits in front,3.5\nBen Rook,left handed,4.5\n", BY_ORDER),
        ("MATH 101\n1. Ada Quill\n2. Ben Rook\n", BY_ORDER),
        ("Ada Quill <a@example.com>\nBen Rook <b@example.com>\n", BY_EMAIL),
    ],
)
def test_students_are_told_from_what_surrounds_them(tmp_path, text, expected):
    assert people(saved(tmp_path, text)) == expected


@pytest.mark.parametrize("name", ["Ada Roster", "Test Student", "No, Min", "Date", "Total, Tom"])
@pytest.mark.parametrize("shape", ['Name,ID\n"{}",1001\nBen,1002\n', "Ben, Jo\n{}\n"])
def test_no_name_costs_a_student_their_place(tmp_path, shape, name):
    assert name in dict(people(saved(tmp_path, shape.format(name)))).values()


def test_whoever_has_no_number_is_kept_under_their_email_and_named(tmp_path):
    path = saved(tmp_path, "Name,ID number,Email\nAda,1001,a@example.com\nTam,-,t@example.com\n")
    assert people(path) == [("1001", "Ada"), ("t@example.com", "Tam")]
    assert "3 “Tam → t@example.com”" in notes(path)


def test_rows_that_are_left_out_are_named(tmp_path):
    assert "4 “Lee_PreviewUser Tam”" in notes(saved(tmp_path, BLACKBOARD))
    assert not notes(saved(tmp_path, CANVAS.removesuffix('"Student, Test",99,,0a1b,A,\n')))


def test_hidden_sheet_is_skipped_and_named(tmp_path):
    book = openpyxl.load_workbook(
        path := write_table(tmp_path / "c.xlsx", [["id", "name"], *CLASS])
    )
    old = book.copy_worksheet(book.active)
    old.title, old.sheet_state = "Last year", "hidden"
    book.save(path)
    assert people(path) == CLASS
    assert "“Last year” is hidden" in notes(path)


@pytest.mark.parametrize(
    ("text", "upload"),
    [
        (
            CANVAS_WITH_ODD_TITLES,
            "Student,ID,SIS User ID,SIS Login ID,Section,week\n"
            "    Points Possible,,,,,4\nAda Quill,91,1001,aq,A,4\n",
        ),
        (
            WORKSHEET,
            "Identifier,Full name,Email address,Last modified (grade),Grade\n"
            "Participant 91,Ada Quill,a@example.com,,4\n",
        ),
        (BLACKBOARD, "Last Name,First Name,Username,Student ID,week\nQuill,Ada,aq,1001,4\n"),
    ],
    ids=["Canvas", "Moodle worksheet", "Blackboard"],
)
def test_lms_gets_back_what_it_needs_and_no_other_scores(ssaem, text, upload):
    week = Week(ssaem, roster=[*csv.reader(text.splitlines())])
    id = people(Path("class.csv"))[0][0]
    week.hand_in([[id, *week.right(id)]])
    assert Path("week/results/lms.csv").read_text(encoding="utf-8-sig") == upload


@pytest.mark.parametrize("package", [roster, tables])
def test_examples_in_docstrings_hold(package):
    for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        assert not doctest.testmod(importlib.import_module(found.name)).failed
