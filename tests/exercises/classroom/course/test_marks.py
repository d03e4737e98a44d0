import re
import tomllib
import unicodedata
from pathlib import Path

import msgspec
import pytest

from exercises.classroom.course.settings import CourseSettings, starter
from tests.classroom import FUTURE, WRONG, Semester, read_table, typed, write_zip

TIMED = ("Timestamp", "id")
DAILY = "[late]\ngrace_minutes = 15\npercent_per_day = 10\n"


def test_weights_the_lowest_and_excuses(term):
    term.week("w1", s007=4, s012=1)
    term.week("w2", "--points", 10, s007=2)
    term.week("exam", s007=1, s012=4)
    for settings, totals in {
        "": (58.33, 41.67),
        "[weights]\nexam = 2\nw1 = 0": (33.33, 66.67),
        "drop_lowest = 1": (75, 62.5),
        "drop_lowest = 9": (100, 100),
        'drop_lowest = 1\nnever_drop = ["exam"]': (62.5, 62.5),
        'drop_lowest = 2\nnever_drop = ["exam"]': (62.5, 100),
        '[excused]\n"012" = ["w2"]': (58.33, 62.5),
    }.items():
        term.settings(settings)
        assert tuple(term.totals().values())[:2] == totals, settings
    assert read_table("term/results/gradebook.csv")[1]["notes"] == "excused: w2"
    assert "012" not in term.ssaem("grade", "term/w2", "--json").json["missing"]


def test_only_work_that_is_past_due_and_known_to_be_missing_is_a_zero(term):
    term.settings('[extra_hours]\n"346" = 24')
    graded = term.week("graded", s007=4)
    term.ssaem("set", "due", graded.name, FUTURE, "--student", "345")
    term.week("ungraded")
    early = term.week("early", due=FUTURE, s007=2)
    early.hand_in([["012", early.right("012")[0], "", "", ""]])
    assert {id: [*s["sets"].values()] for id, s in term.marks().items()} == {
        "007": [4, None, 2],
        "012": [0, None, None],
        "345": [None, None, None],
        "346": [0, None, None],
    }
    assert term.totals() == {"007": 75, "012": 0, "345": None, "346": 0}


def test_nothing_pending_reaches_a_total_or_the_lms(term, ssaem):
    term.week("w1", s007=4, s012=4, s345=4, s346=4)
    week = term.week("w2", s012=4)
    rows = [["007", "2027-07-08", *WRONG[1:]], ["3450", *week.right("345")]]
    review = week.hand_in(rows, ("id",), "more.csv", "--handed-in", "on-time")["review"]
    assert term.totals() == {"007": None, "012": 100, "345": None, "346": None}
    assert [row["학번"] for row in read_table("term/results/lms.csv")] == ["012"]
    ssaem("accept", week.name, review[0]["row"], "345", "--reason", "mistyped")
    ssaem("override", week.name, "007", "1a", 1, "--reason", "a date")
    assert term.totals() == {"007": 62.5, "012": 100, "345": 100, "346": 50}


def test_late_work_costs_by_the_day_after_the_grace(term, ssaem):
    week = term.week("w1")
    times = {"007": "03/06 00:02", "012": "03/06 00:20", "345": "03/08 09:00", "346": "03/21 09:00"}
    graded = week.hand_in([[f"2021/{t}:00", id, *week.right(id)] for id, t in times.items()], TIMED)
    assert graded.doubts == ["late"] * 4
    term.settings(DAILY)
    assert [*term.totals().values()] == [100, 90, 70, 0]
    assert "Late: 100% off" in ssaem("explain", week.name, "346").out
    term.settings(DAILY + 'most_percent = 50\n[extra_hours]\n"345" = 48')
    assert [*week.grade().scores.values()] == [4, 3.6, 3.6, 2]
    ssaem("set", "due", week.name, "2021-03-05", "--late-penalty", 25)
    assert [*term.totals().values()] == [100, 75, 75, 75]


@pytest.mark.parametrize(("told", "score"), [("late", 3.6), ("2021-03-08", 2.8), ("on-time", 4)])
def test_canvas_does_not_say_how_late_so_the_instructor_is_asked(ssaem, told, score):
    roster = [["Student", "ID", "SIS User ID", "Section"], ["One, S", "81", "007", "A"]]
    term = Semester(ssaem, [*roster, ["Two, S", "82", "012", "A"]])
    term.settings(DAILY)
    week = term.week("w1")
    files = {"ones_81_5501_a.txt": "007", "twos_LATE_82_5502_a.txt": "012"}
    write_zip("canvas.zip", {name: typed(week.right(id)) for name, id in files.items()})
    assert week.grade("canvas.zip").doubts == ["unknown-time"]
    assert week.grade("canvas.zip", "--handed-in", told).scores == {"007": 4, "012": score}
    term.marks()
    assert [row["term"] for row in read_table("term/results/lms.csv")][:2] == ["100", "100"]


def test_the_report_names_who_is_behind_and_what_persists(term, ssaem):
    for name in ("w1", "w2"):
        week = term.week(name, s007=4, s012=4, s345=4)
        keys = read_table(f"{week.name}/key.csv")
        params = next(
            k["params"] for k in keys if (k["student_id"], k["question"]) == ("012", "2a")
        )
        halved = "1 - ({p})^({G})/({factor})".format(**msgspec.json.decode(params))
        week.hand_in([["2021/03/02 09:00:00", "012", "", "", halved, ""]], TIMED)
    assert "Falling behind: 346 박가람\n" in ssaem("course", "marks", "term").out
    page = Path("term/results/report.html").read_text("utf-8")
    assert "Handed in nothing for w1, w2." in page
    assert "In more than one set (1): 012" in page.partition("<h3>halved")[2]


def test_a_folder_named_on_a_mac_has_its_weight(term):
    term.week("w1", s007=0)
    term.week(unicodedata.normalize("NFD", "중간"), s007=4)
    term.settings('[weights]\n"중간" = 3')
    assert term.totals()["007"] == 75


def test_an_edited_gradebook_is_kept(term):
    term.marks()
    Path("term/results/gradebook.csv").write_text("mine")
    term.week("w1", s007=4)
    term.marks()
    assert [path.read_text() for path in Path("term/kept").rglob("*.csv")] == ["mine"]


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ("drop_lowst = 1", "Did you mean drop_lowest?"),
        ("[late]\ndrop_lowest = 1", "wrong place"),
        ('[late]\npercent_per_day = "10%"', "percent_per_day takes a number"),
        ("[weights]\nw1 = nan", "weights takes"),
        ('[excused]\n007 = "w1"', "excused takes"),
        ("[weights]\n중간 = 2", "not valid TOML"),
        ('[excused]\n"008" = ["w1"]', "not on the roster: 008"),
        ("[weights]\nmidtrem = 2", "does not have, or not yet: midtrem"),
    ],
)
def test_a_slip_in_the_settings_is_named(term, ssaem, settings, told):
    term.settings(settings)
    assert told in ssaem("course", "marks", "term", "--json").err


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_starter_shows_every_setting_with_an_example_that_works(lang):
    uncommented = re.sub(r"(?m)^# (\S+ = )", r"\1", starter("A", lang, "UTC").decode())
    table = tomllib.loads(uncommented)
    assert msgspec.convert(table, CourseSettings).late.percent_per_day == 10
    assert table.keys() == {*CourseSettings.__struct_fields__}
