import pytest

from exercises.classroom.roster.reading import read_roster
from grader import BadInput
from tests.classroom import write_table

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
