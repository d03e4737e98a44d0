from pathlib import Path

import pytest

from tests.classroom import FUTURE, PAST, ROSTER, Semester, Week, contents, read_table, write_table

JOINER = ["900", "최나래", "wing@example.com"]


def mailed(week):
    return [row["student_id"] for row in read_table(f"{week.name}/mail-merge.csv")]


def test_a_joiner_gets_the_open_sets_and_is_not_charged_for_the_others(term):
    past, undated = term.week("w1", s007=4), term.week("w2", due=None, s007=4, s012=4)
    due_later, unstarted = term.week("w3", due=FUTURE), term.week("w4", due=None)
    sheets = contents("term/w3/handouts")
    assert "Joined (2): 900 최나래, 901" in term.roster([*ROSTER, JOINER, ["901", "정다온"]]).out
    assert ["900" in mailed(w) for w in (past, undated, due_later, unstarted)] == [0, 0, 1, 1]
    assert sheets.items() < contents("term/w3/handouts").items()
    due_later.hand_in([["900", *due_later.right("900")]])
    joiner = term.marks()["900"]
    assert (joiner["total"], [*joiner["sets"].values()]) == (100, [None, 4, None, None])


def test_one_who_drops_keeps_their_work_leaves_the_lists_and_may_return(term):
    first, second, third = (
        term.week("w1", s007=3),
        term.week("w2", s012=4),
        term.week("w3", due=FUTURE),
    )
    assert "Dropped (1): 007" in term.roster([ROSTER[0], *ROSTER[2:]]).out
    dropped = term.marks()["007"]
    assert (dropped["state"], dropped["sets"]) == ("dropped", {"w1": 3, "w2": None, "w3": None})
    assert first.grade().scores == {"007": 3}
    assert "007" not in second.grade()["missing"] + mailed(third) + mailed(term.week("w4"))
    for table in ("results/gradebook.csv", "results/lms.csv", "w1/results/lms.csv"):
        assert "김하늘" not in Path("term", table).read_text("utf-8")
    assert "Came back (1): 007" in term.roster(ROSTER).out
    assert "007" in mailed(third)


def test_one_who_drops_is_mailed_no_feedback(term):
    week, table = term.week("w1", s007=3, s012=4), Path("term/w1/results/feedback.csv")
    before = table.read_bytes()
    term.roster([ROSTER[0], *ROSTER[2:]])
    struck = table.read_bytes()
    assert ("김하늘".encode() in struck, b"(012)" in struck) == (False, True)
    assert week.grade()["file_notes"] == []
    assert table.read_bytes() == struck
    term.roster(ROSTER)
    week.grade()
    assert table.read_bytes() == before


def test_the_same_class_saved_by_a_spreadsheet_changes_nothing(term):
    term.week("w1", due=FUTURE)
    before = contents("term/w1")
    resaved = [ROSTER[0], *([int(id), *rest] for id, *rest in reversed(ROSTER[1:]))]
    assert "as it was" in term.roster(resaved).out
    assert contents("term/w1") == before
    assert [*term.marks()] == ["346", "345", "012", "007"]


def test_a_corrected_id_is_still_the_same_student(term):
    term.week("w1", s007=4)
    assert "another id" in term.roster([ROSTER[0], ["70", *ROSTER[1][1:]], *ROSTER[2:]]).out
    assert term.totals() == {"007": 100, "012": 0, "345": 0, "346": 0}


def test_a_list_of_names_is_followed_by_name_and_not_by_line(ssaem):
    term = Semester(ssaem, [["김하늘"], ["이바다"], ["박가람"], ["박가람"]])
    term.week("w1", s002=4)
    term.roster([["최나래"], ["박가람"], ["박가람"], ["이바다"]])
    marks = term.marks()
    assert (marks["002"]["name"], marks["002"]["total"]) == ("이바다", 100)
    assert (marks["001"]["state"], marks["005"]["name"]) == ("dropped", "최나래")
    assert "003 박가람, 004 박가람" in term.roster([["이바다"], ["박가람"]]).err


def test_another_classes_roster_is_refused(term):
    term.week("w1", due=FUTURE)
    before = contents("term")
    assert "another class" in term.roster([ROSTER[0], JOINER]).err
    assert contents("term") == before


def test_a_set_on_its_own_can_be_moved_in(term, ssaem):
    week = Week(ssaem, "--due", PAST, roster=[["id"], ["7"], ["12"], ["555"]])
    week.hand_in(
        [[id, *week.right(id)] for id in ("7", "555")], ("id",), "a.csv", "--handed-in", "on-time"
    )
    Path("week").rename("term/early")
    assert term.totals() == {"007": 100, "012": 0, "345": None, "346": None, "555": 100}
    assert (
        "not on the roster, and so left out of the gradebook: 555"
        in ssaem("course", "marks", "term").out
    )


def test_a_course_may_start_in_a_folder_that_holds_sets(week, ssaem):
    week.hand_in([["007", *week.right("007")]])
    before = contents("week")
    assert Semester(ssaem, name=".").totals()["007"] == 100
    assert contents("week") == before


def test_a_set_takes_the_courses_language_zone_and_extra_time(term, ssaem, monkeypatch):
    term.settings('language = "ko"\n[extra_hours]\n7 = 48')
    monkeypatch.chdir("term")
    assert ssaem("set", "new", "w1", "--due", "2099-03-05", "--no-pdf").code == 0
    first, second, *_ = (row["questions"] for row in read_table("w1/mail-merge.csv"))
    assert "2099-03-07 23:59 Asia/Seoul" in first
    assert "2099-03-05 23:59 Asia/Seoul" in second
    assert "마감" in second


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("course new term --roster class.csv", "already a course"),
        ("course new class.csv --roster class.csv", "a set or a file"),
        ("course new other --roster class.csv --zone Seoul", "Seoul"),
        ("course marks .", "not a course"),
        ("set new term/Results", "its own files"),
        ("set new term/w1 --count 3", "the course's roster"),
    ],
)
def test_bad_commands_change_nothing(term, ssaem, command, told):
    before = contents(".")
    assert told in ssaem(*command.split()).err
    assert contents(".") == before


def test_any_title_stays_text(ssaem):
    title = 'Stats "A" \\ <b> 😀'
    ssaem("course", "new", "term", "--roster", write_table("c.csv", ROSTER), "--title", title)
    ssaem("course", "marks", "term")
    assert "\\ &lt;b&gt; 😀</h1>" in Path("term/results/report.html").read_text("utf-8")
