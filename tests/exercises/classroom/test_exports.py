"""Submissions as Moodle, Canvas and Google Forms pack them."""

import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from exercises.classroom.intake.filing import filing_of
from exercises.classroom.intake.matching import ClassIndex
from exercises.classroom.problem_set import Student
from tests.classroom import FUTURE, PAST, WRONG, Week, typed, write_table, write_zip

CANVAS = [
    ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"],
    ["One, Student", "48101", "20270001", "one@example.edu", "A"],
    ["Two, Student", "48102", "20270002", "stwo", "A"],
]
NAMES = {"3": "김하늘", "101": "Pupil One", "103": "Pupil Two", "007": "Pupil Two Jr", "S-20": ""}


@pytest.mark.parametrize(
    ("path", "ids"),
    [
        ("MATH-Week 3-4821.zip/Pupil One_103_assignsubmission_file/answers.txt", {"101"}),
        ("MATH 101-Week-3.zip/김 하늘_90211_assignsubmission_file_hw 101 notes.txt", {"3"}),
        ("x.zip/Group 3-Pupil One_7_assignsubmission_file/3.txt", {"101"}),
        ("x.zip/onepupil_LATE_103_900001_hw3-1.txt", {"101"}),
        ("x.zip/Pupil One_7_assignsubmission_file/Pupil Two.txt", {"101", "103"}),
        ("Week 3/Pupil Two Jr (3).txt", {"007"}),
        ("Section 007/MATH 101/hw_3.txt", set()),
        ("Homework 101.zip/김하늘.txt", {"3"}),
        ("MATH-200-007.txt", set()),
        ("Calculus 101.txt", set()),
        ("2027-03-3.txt", set()),
        ("in/101/answers.txt", {"101"}),
        ("3_hw.txt", {"3"}),
        ("week3_103.txt", {"103"}),
        ("pupil_101.txt", {"101"}),
        ("hw_007_2_final.txt", {"007"}),
        ("notes s-20.txt", {"S-20"}),
    ],
)
def test_whom_a_path_names(path, ids):
    index = ClassIndex(
        Student(id=id, name=name, code="", file_stem="", numbers=[]) for id, name in NAMES.items()
    )
    assert {id for claim in filing_of(path, index).claims for id in claim.students} == ids


@pytest.mark.parametrize("due", [PAST, FUTURE])
def test_canvas_says_who_was_late(ssaem, due):
    week = Week(ssaem, "--due", due, "--late-penalty", 25, roster=CANVAS)
    members = {
        "onestudent_48101_900001_a.txt": typed(week.right("20270001")),
        "renamed_LATE_48102_900002_a.txt": typed(week.right("20270002")),
    }
    assert week.grade(write_zip("s.zip", members)).scores == {"20270001": 4, "20270002": 3}
    ssaem("set", "due", "week", "2099-04-01", "--student", "20270002")
    assert week.grade().scores["20270002"] == 4


def test_answers_typed_in_a_text_box(ssaem):
    week = Week(ssaem, roster=CANVAS)
    one, two = (typed(week.right(id)).splitlines() for id in ("20270001", "20270002"))
    members = {
        "onestudent_48101_text.html": "<!DOCTYPE html><html><head><title>Week 3: One</title>"
        f"</head><body><h1>Week 3: One</h1><p>{'<br>'.join(one[:3])}</p></body></html>",
        "Student Two_9_assignsubmission_onlinetext/onlinetext.html": "<p>"
        + "</p><p>".join(two).replace(" ", "&nbsp;")
        + "*2<sup>0</sup></p>",
    }
    assert week.grade(write_zip("s.zip", members)).scores == {"20270001": 3, "20270002": 4}


def test_canvas_student_analysis_and_logins(ssaem):
    week = Week(ssaem, roster=CANVAS)
    titles = [
        c
        for n, q in enumerate(["1 (a)", "1 (b)", "2 (a)", "2 (b)"])
        for c in (f"7700{n}: Q{q}", "1.0")
    ]
    cells = [cell for answer in week.right("20270001") for cell in (answer, "0.0")]
    rows = [["name", "id", "sis_id", *titles], ["Student One", "48101", "20270001", *cells]]
    assert week.grade(write_table("analysis.csv", rows)).scores == {"20270001": 4}
    rows = [["ONE@example.edu", *WRONG], ["stwo", *week.right("20270002")]]
    assert week.hand_in(rows, ("Username",)).scores == {"20270001": 0, "20270002": 4}


@pytest.mark.parametrize(
    ("header", "done", "begun", "time"),
    [
        ("ID number|Status|Started|Completed", "Finished", "In progress", "{} March 2021  9:30 PM"),
        ("id 번호|상태|시작|종료", "종료됨", "진행 중", "{} 3월 2021  9:30 오후"),
    ],
)
def test_moodle_attempts(ssaem, header, done, begun, time):
    week = Week(ssaem, "--due", PAST, "--late-penalty", 25)
    rows = [
        ["007", done, time.format(5), time.format(5), *week.right("007")],
        ["007", done, time.format(4), time.format(4), *WRONG],
        ["012", done, time.format(5), time.format(8), *week.right("012")],
        ["345", begun, time.format(8), "-", *week.right("345")],
    ]
    grades = week.hand_in(rows, header.split("|"))
    assert (grades.scores, grades.doubts) == ({"007": 4, "012": 3}, ["unfinished"])
    ssaem("accept", "week", grades["review"][0]["row"], "345", "--reason", "cut off")
    assert week.grade().scores["345"] == 3


@pytest.mark.parametrize("has_second_name", [True, False])
def test_hangul_names_in_a_zip_from_korean_windows(week, has_second_name):
    name, member = "김하늘.txt", zipfile.ZipInfo("XXXXXX.txt")
    field = b"\1" + struct.pack("<L", zlib.crc32(name.encode("cp949"))) + name.encode()
    member.extra = struct.pack("<HH", 0x7075, len(field)) + field if has_second_name else b""
    path = Path(write_zip("a.zip", {member: typed(week.right("007"))}))
    path.write_bytes(path.read_bytes().replace(b"XXXXXX.txt", name.encode("cp949")))
    assert week.grade(path).scores == {"007": 4}
