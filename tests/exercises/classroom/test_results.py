import json
import re
import statistics
from pathlib import Path

import openpyxl
import pytest

from exercises.classroom.results import writing
from tests.classroom import ROSTER, Week, contents, read_table, write_table

HOSTILE = "=1+1 <script>x</script> \x1b[2J"


def numbers_of(id, problem):
    rows = read_table("week/key.csv")
    row = next(r for r in rows if r["student_id"] == id and r["question"][0] == str(problem))
    return json.loads(row["params"])


def test_points_half_credit_mistakes_and_feedback(ssaem):
    week = Week(ssaem, "--points", "2", "--points", "2b=3")
    a, b, _, d = week.right("007")
    halved = "1-{p}^{G}/{factor}".format(**numbers_of("007", 2))
    grades = week.hand_in([["007", a, b[:-1], halved, d], ["012", "0.4321", "", "?", "1"]])
    answers = [(x["status"], x["mistake"], x["points"]) for x in grades.of("007")["answers"]]
    assert answers == [
        ("correct", None, 2),
        ("imprecise", None, 1),
        ("incorrect", "halved", 0),
        ("correct", None, 3),
    ]
    feedback = next(Path("week/results/feedback").glob("007*")).read_text(encoding="utf-8")
    assert halved in feedback
    assert "How would you write the chance" in feedback
    assert "its chance is" not in feedback
    assert "0.4321" not in feedback
    assert week.right("007")[2] not in feedback
    assert read_table("week/results/feedback.csv")[0]["feedback"] == feedback


def test_override_survives_regrading_and_lapses_when_the_answer_changes(week, ssaem):
    rest = week.right("007")[1:]
    assert week.hand_in([["007", "0.8.15", *rest]]).scores == {}
    assert ssaem("override", "week", "7", "1a", 2, "--reason", "x").code == 2
    ssaem("override", "week", "7", "1-가", 0.5, "--reason", "a slip of the finger")
    assert week.grade().scores == {"007": 3.5}
    explained = ssaem("explain", "week", "007").out
    assert all(
        text in explained for text in ("0.8.15", week.right("007")[0], "a slip of the finger")
    )
    grades = week.hand_in([["007", "0.011", *rest]], name="again.csv")
    assert (grades.scores, grades["lapsed"]) == ({"007": 3}, [{"id": "007", "question": "1a"}])


def test_students_text_stays_text(ssaem):
    week = Week(ssaem, "--title", HOSTILE, roster=[*ROSTER, ["../x", HOSTILE, ""]])
    week.hand_in([["../x", HOSTILE, "", "", ""]])
    assert "\x1b" not in ssaem("grade", "week").out + ssaem("explain", "week", "../x").out
    assert "<script" not in Path("week/results/report.html").read_text(encoding="utf-8")
    for table in Path("week").rglob("*.csv"):
        cells = [c for row in read_table(table) for c in (*row, *row.values())]
        assert table.parent.name == "submissions" or not any(c.startswith("=") for c in cells)
    for book in ("week/responses.xlsx", "week/results/gradebook.xlsx"):
        assert all(c.data_type != "f" for row in openpyxl.load_workbook(book).active for c in row)
    assert sorted(path.name for path in Path().iterdir()) == ["answers.csv", "class.csv", "week"]


def test_canvas_gets_its_own_identity_columns_back(ssaem):
    identity = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    roster = [[*identity, "HW (1)"], ["Kim, Sky", "91", "007", "sky", "A", "9"]]
    week = Week(ssaem, "--title", "Final Score", roster=roster)
    ssaem("set", "add", "week", "008", "Sea Lee")
    week.hand_in([["007", *week.right("007")], ["008", "", "", "", "1"]])
    assert Path("week/results/lms.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Final",
        "    Points Possible,,,,,4",
        '"Kim, Sky",91,007,sky,A,4',
        "Sea Lee,,008,,,0",
    ]


def interrupt(*_):
    raise KeyboardInterrupt


def refuse(*_):
    raise PermissionError


@pytest.mark.parametrize(
    ("owner", "name", "failure", "code"),
    [(writing, "report", interrupt, 130), (Path, "rename", refuse, 2)],
)
def test_failed_run_leaves_the_last_results_whole(
    week, ssaem, monkeypatch, owner, name, failure, code
):
    week.hand_in([["007", *week.right("007")]])
    Path("week/results/my notes.txt").write_text("mine")
    before = contents("week/results")
    Path("012.txt").write_text("1a: 0.011")
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, failure)
        assert ssaem("grade", "week", "012.txt").code == code
    assert contents("week/results") == before
    assert week.grade().scores == {"007": 4, "012": 0}
    assert Path("week/results/my notes.txt").read_text() == "mine"


def test_report_says_when_the_class_is_too_small(week):
    week.hand_in([["007", *week.right("007")]])
    assert "too small" in Path("week/results/report.html").read_text(encoding="utf-8")


def test_report_figures_match_the_gradebook(ssaem):
    assert "simulated" in ssaem("demo", "trial").out
    page = Path("trial/results/report.html").read_text(encoding="utf-8")
    rows = read_table("trial/results/gradebook.csv")
    points = [float(row["2b"]) for row in rows if row["2b"]]
    rate = statistics.mean(points)
    graded = [(float(r["2b"]), float(r["score"]) - float(r["2b"])) for r in rows if r["score"]]
    discrimination = statistics.correlation(*zip(*graded, strict=True))
    cells = re.findall('figure">(.*?)<', page.partition("<b>2b</b>")[2])[1:3]
    assert cells == [f"{rate:.1%}", f"{discrimination:.2f}"]
    assert not re.search(r"(src|href)=", page)


def test_newer_set_is_refused_and_not_touched(week, ssaem):
    path = Path("week/set.json")
    path.write_bytes(newer := path.read_bytes().replace(b'"format": 2', b'"format": 99', 1))
    assert "newer ssaem" in ssaem("set", "add", "week", "9", "X").err
    assert path.read_bytes() == newer


def test_going_on_from_ones_own_right_but_rounded_answers_earns_full_points(ssaem):
    roster = [["id", "name"], *([f"S{n}", f"Student {n}"] for n in range(30))]
    week, rows = Week(ssaem, "--exercise", "advantages", roster=roster), []
    for id, _ in roster[1:]:
        mean, sigma = map(float, week.right(id)[:2])
        rows.append([id, mean, sigma, f"{(1 - mean) / sigma:#.3g}", f"{-mean / sigma:#.2g}"])
    graded = week.grade(write_table("answers.csv", [["id", "1a", "1b", "1c", "1d"], *rows]))
    assert list(graded.scores.values()) == [4] * 30


def test_an_answer_inside_prose_goes_to_review_with_a_proposed_reading(week):
    a, *rest = week.right("007")
    (item,) = week.hand_in([["007", f"I took both ends away, so my answer is {a}, I hope", *rest]])[
        "review"
    ]
    assert item["reason"].endswith(f"We would read it as {a}.")
