import json
from collections import Counter
from pathlib import Path

import pypdf
import pytest

from exercises.classroom.handout import Handout
from exercises.classroom.making import publishing
from grader.judging.preview import concern
from tests.classroom import Week, contents, read_table, write_table

AREA = """
title = "Area"
params.r = {{ from = 2, to = 9 }}
[[parts]]
prompt = "The area of a circle of radius {{r}}?"
key = "{key}"
{more}
"""
FORGOT_SQUARE = '[[mistakes]]\nid = "no-square"\nformula = "pi*r"\nreply = "In what units?"'


def write_area(key="pi*r^2", more=""):
    Path("area.toml").write_text(AREA.format(key=key, more=more))


def text_of(pdf):
    return [" ".join(page.extract_text().split()) for page in pypdf.PdfReader(pdf).pages]


def test_each_student_has_their_own_variant_and_mostly_their_own_keys(ssaem):
    ssaem("set", "new", "week", "--count", 60, "--seed", 5, "--repeat", 2, "--no-pdf")
    rows = read_table("week/key.csv")
    assert len({(row["exercise"], row["params"]) for row in rows}) == 60 * 4
    assert max(Counter((row["question"], row["answer"]) for row in rows).values()) <= 6
    for row in rows[:8]:
        params = [
            a for pair in json.loads(row["params"]).items() for a in ("--param", "=".join(pair))
        ]
        assert ssaem("answer", row["exercise"], row["part"], row["answer"], *params).code == 0


def test_same_inputs_and_seed_give_the_same_set_and_the_seed_is_otherwise_random(ssaem):
    for name, seed in (("a", ["--seed", 3]), ("b", ["--seed", 3]), ("c", []), ("d", [])):
        ssaem("set", "new", name, "--count", 2, "--title", "T", *seed)
    assert contents("a") == contents("b")
    assert len({json.loads(contents(name)["set.json"])["seed"] for name in "acd"}) == 3


def test_handouts_hold_no_key_and_no_seed(ssaem):
    ssaem("set", "new", "week", "--count", 1, "--seed", 987654321)
    handout = next(Path("week/handouts").glob("*.ssaem")).read_text(encoding="utf-8")
    sheet = "".join(text_of(next(Path("week/handouts").glob("*.pdf"))))
    keys = [row["answer"] for row in read_table("week/key.csv")[:3]]
    assert not any(secret in handout + sheet for secret in (*keys, "987654321", "^"))
    assert all(key in "".join(text_of("week/solutions.pdf")) for key in keys)


def test_names_stay_text_on_every_page_and_in_file_names(ssaem):
    names = ["#panic() $x$ <b>", "../x", "김하늘", "CON", "Al", "al", "Zoë 😀"]
    ids = ["1", "2", "3", "/", "a.", "A,", "7"]
    roster = write_table("c.csv", [["id", "name"], *zip(ids, names, strict=True)])
    made = ssaem("set", "new", "w", "--roster", roster, "--repeat", 2, "--title", "*$#\\")
    assert "😀" in made.out
    assert len({name.casefold() for name in contents("w/handouts")}) == 2 * len(names)
    for row in read_table("w/mail-merge.csv"):
        pages = text_of(Path("w", row["pdf"]))
        assert len(pages) == 2
        name = row["name"].replace("😀", "[U+1F600]")
        assert all(name in page and row["sheet_code"] in page for page in pages)


def test_existing_set_is_never_overwritten_and_an_interrupted_one_leaves_nothing(
    ssaem, monkeypatch
):
    Week(ssaem)
    before = contents("week")
    assert ssaem("set", "new", "week", "--count", 1).code == 2
    assert contents("week") == before

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(publishing, "write_xlsx", interrupt)
    assert ssaem("set", "new", "next", "--count", 1, "--no-pdf").code == 130
    assert sorted(path.name for path in Path().iterdir()) == ["class.csv", "week"]


def test_late_student_gets_a_new_variant_of_the_exercise_as_it_was(ssaem):
    write_area()
    week = Week(ssaem, "--exercise", "area.toml")
    handouts, key = contents("week/handouts"), read_table("week/key.csv")
    filled = write_table(
        "week/responses.xlsx", [["id", "name", "1a"], ["007", "", "1"]]
    ).read_bytes()
    Path("area.toml").unlink()
    assert "left alone" in ssaem("set", "add", "week", "999", "최누리").out
    assert ssaem("set", "add", "week", "7", "Again").code == 2
    *same, added = read_table("week/key.csv")
    assert same == key
    assert added["params"] not in {row["params"] for row in key}
    assert handouts.items() < contents("week/handouts").items()
    assert Path("week/responses.xlsx").read_bytes() == filled
    assert week.grade(write_table("a.csv", [["id", "1"], ["999", added["answer"]]])).scores == {
        "999": 1
    }


def test_only_refresh_takes_in_a_mended_key(ssaem):
    write_area(key="2*pi*r")
    week = Week(ssaem, "--exercise", "area.toml")
    radii = [json.loads(row["params"])["r"] for row in read_table("week/key.csv")]
    rows = [["id", "1a"], ["007", f"pi*{radii[0]}^2"], ["012", f"pi*{radii[1]}"]]
    write_area(more=FORGOT_SQUARE)
    assert week.grade(write_table("a.csv", rows)).scores == {"007": 0, "012": 0}
    said = ssaem("set", "refresh", "week").out
    assert "answer of 4 students" in said
    assert "new mistake no-square" in said
    grades = week.grade()
    assert grades["changed"] == [{"id": "007", "before": 0, "after": 1}]
    assert grades.of("012")["answers"][0]["mistake"] == "no-square"
    assert [json.loads(row["params"])["r"] for row in read_table("week/key.csv")] == radii
    assert "Nothing" in ssaem("set", "refresh", "week").out


@pytest.mark.parametrize(
    ("key", "more", "cause"),
    [
        ("r", '[[parts]]\nprompt = "?"\nkey = 1', "other parameters, parts"),
        ("sqrt(2-r)", "", "no value"),
    ],
)
def test_refresh_that_would_break_the_sheets_changes_nothing(ssaem, key, more, cause):
    write_area()
    Week(ssaem, "--exercise", "area.toml")
    before = contents("week")
    write_area(key, more)
    assert cause in ssaem("set", "refresh", "week").err
    assert contents("week") == before


def test_due_time_is_on_every_form_of_the_sheet_and_follows_set_due(ssaem):
    def assert_due(*times):
        rows, printed = read_table("w/mail-merge.csv"), text_of("w/print.pdf")
        for row, page, time in zip(rows, printed, times, strict=True):
            handout = Handout.open(Path("w", row["handout"])).due.text("en")
            forms = row["questions"], page, text_of(Path("w", row["pdf"]))[0], handout
            assert all(f"Due {time}" in text for text in forms)

    ssaem("set", "new", "w", "--count", 2, "--due", "2027-03-05 23:59 America/Chicago")
    usual = "2027-03-05 23:59 America/Chicago (UTC-06:00)"
    assert_due(usual, usual)
    Path("w/solutions.pdf").unlink()
    ssaem("set", "due", "w", "2027-03-20 09:00 +09:00", "--student", "2")
    assert_due(usual, "2027-03-19 19:00 America/Chicago (UTC-05:00), with your extension")
    ssaem("set", "due", "w", "2027-04-01 12:00 +05:30")
    assert_due("2027-04-01 12:00 UTC+05:30", "2027-04-01 12:00 UTC+05:30")
    assert not Path("w/kept").exists()


def test_handout_knows_that_decimal_places_are_asked(ssaem):
    write_area(key="r/12", more="places = 2")
    Week(ssaem, "--exercise", "area.toml")
    kind = Handout.open(next(Path("week/handouts").iterdir())).problems[0].parts[0].kind
    assert concern(kind, "0.75") is None
    assert "2 decimal places" in concern(kind, "0.7").text("en")
