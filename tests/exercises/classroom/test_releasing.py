import io
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random

import pytest

from exercises.classroom.making.compiling import PdfCompiler
from exercises.classroom.problem_set import ProblemSet
from tests.classroom import (
    FUTURE,
    PAST,
    WRONG,
    Week,
    contents,
    practising,
    read_table,
    write_table,
    write_text,
)
from tutor_tui.teaching.dialogue import Act, Move

ROOT = Path(__file__).parents[3]
OWN = """
title = "A field"
story = "A field is {a} m by {b} m."
params.a = { default = 11, from = 13, to = 49, step = 2 }
params.b = { default = 52, from = 54, to = 98, step = 2 }

[[parts]]
prompt = "What is its area?"
kind = "count"
key = "a * b"
hints = ["Multiply the sides."]
solution = "Side by side gives {key}."

[[parts]]
prompt = "Which is longer?"
kind = "choice"
key = "second"
options = [{ id = "first", label = "The width" }, { id = "second", label = "The depth" }]

[[mistakes]]
id = "added"
parts = ["a"]
formula = "a + b"
reply = "REPLY"

[[mistakes]]
id = "width"
parts = ["b"]
formula = "first"
reply = "It is the depth."
"""
RELEASING = """
import sys
import exercises.classroom.releasing, exercises.classroom.results.marked
from tutor_tui.cli.main import invoke
print(flush=True)
invoke(["set", "release", sys.argv[1]])
"""


def own_week(ssaem, reply="Is that an area?"):
    """007 added the sides and took the width. 012 left the area blank."""
    week = Week(ssaem, "--exercise", write_text("own.toml", OWN.replace("REPLY", reply)))
    numbers = ProblemSet.open(Path("week")).students[0].numbers[0]
    rows = [["007", f"{numbers['a']}+{numbers['b']}", "The width"], ["012", "", "The depth"]]
    week.grade(write_table("answers.csv", [["id", "1a", "1b"], *rows]))
    return week


def mail():
    return {row["student_id"]: row for row in read_table("week/results/feedback.csv")}


def told():
    return "".join(row["feedback"] for row in mail().values())


def with_pages():
    return sorted(path.name[:3] for path in Path("week/results/feedback").glob("*.pdf"))


@pytest.mark.parametrize(
    "reply",
    ["Aim for {key}.", "Aim for {key - 1} and one.", "Aim for $ab$.", "Aim for {a} × {b}."],
)
def test_nothing_gives_the_answer_away_before_release(ssaem, reply):
    own_week(ssaem, reply)
    ssaem("override", "week", "345", "1a", 0, "--reason", "Expected more")
    secrets = ["Aim for", "It is the depth", "Multiply", "Expected more", "ssaem practice"]
    assert [secret for secret in secrets if secret in told()] == []
    assert {Path(name).suffix for name in contents("week/results/feedback")} == {".txt"}
    ssaem("set", "release", "week")
    assert [secret for secret in secrets if secret not in told()] == []


def test_a_question_in_words_and_the_sheets_numbers_need_not_wait(ssaem):
    own_week(ssaem, "Would {a} strips cover so little?")
    assert "strips cover so little?" in told()


def test_a_slip_is_named_before_release_but_not_quoted(week):
    numbers = ProblemSet.open(Path("week")).students[0].numbers[1]
    p, more = numbers["p"], int(numbers["G"]) * int(numbers["factor"]) + 1
    week.hand_in([["007", "", "", f"1-{p}^{more}-(1-{p})^{more}", ""]])
    assert "Teacher:" in told()
    assert "I wonder" not in told()


def test_each_page_holds_its_own_keys_and_is_typeset_again_only_if_it_changes(ssaem, monkeypatch):
    week, pages, typeset = own_week(ssaem), [], PdfCompiler.start
    monkeypatch.setattr(
        PdfCompiler, "start", lambda *args: pages.append(str(args[1])) or typeset(*args)
    )
    scores = week.grade().scores
    assert ssaem("set", "release", "week").code == 0
    assert with_pages() == ["007", "012", "345", "346"]
    for text in ("A field is", "The width", "Is that an area?", f"gives {week.right('007')[0]}"):
        assert text in pages[0].replace("', '", "")
    assert all(Path("week/results", row["practice"]).is_file() for row in mail().values())
    assert (week.grade().scores, len(pages)) == (scores, 4)
    ssaem("override", "week", "007", "1a", 1, "--reason", "On appeal")
    assert (len(pages), "On appeal" in pages[-1]) == (5, True)
    shutil.rmtree("week/results")
    week.grade()
    assert len(with_pages()) == 4


def test_any_typed_text_can_be_typeset(week, ssaem):
    strange = '#panic("x") $ \ufeff\ue000' + "".join(map(chr, range(0x1F600, 0x1F608)))
    week.hand_in([["007", strange, "", "", ""]])
    assert ssaem("set", "release", "week").code == 0


def test_release_warns_of_a_set_that_is_not_due(ssaem):
    Week(ssaem, "--due", FUTURE)
    assert "time is not up for 007 김하늘" in ssaem("set", "release", "week").out
    assert len(with_pages()) == 4


def test_one_with_time_left_and_a_newcomer_wait_for_the_next_release(ssaem):
    week = Week(ssaem, "--due", PAST)
    ssaem("set", "due", "week", FUTURE, "--student", "012")
    week.hand_in([["012", "2021-03-04 10:00", *WRONG]], ["id", "Timestamp"])
    assert "time is not up for 012 이바다" in ssaem("set", "release", "week").out
    ssaem("set", "add", "week", "999", "Newcomer")
    ssaem("set", "due", "week", "2021-03-09", "--student", "012")
    week.grade()
    assert (with_pages(), mail()["012"]["pdf"]) == (["007", "345", "346"], "")
    assert "Warning" not in ssaem("set", "release", "week").out
    assert len(with_pages()) == 5


def test_the_practice_file_alone_opens_the_misses_and_then_fresh_variants(ssaem, monkeypatch):
    area = own_week(ssaem).right("007")[0]
    ssaem("set", "release", "week")
    file = Path("week/results", mail()["007"]["practice"]).rename("mine.ssaem")
    assert str(Path.cwd()) not in file.read_text("utf-8")
    shutil.rmtree("week")
    Path("own.toml").unlink()
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{area}\n"))
    assert "Is that an area?" in ssaem("practice", file, "--plain").out

    session = practising(file.rename("moved.ssaem"))
    sheet = session.dialogue.variant
    assert session.dialogue.coaching.part.id == "b"
    session.play(Move(Act.SOLUTION))
    session.go_on()
    fresh = session.dialogue.variant.params
    assert fresh not in (sheet.params, sheet.compiled.grid.defaults)
    assert practising("moved.ssaem").dialogue.variant.params == fresh


def test_a_handout_and_a_practice_file_are_told_apart(week, ssaem):
    ssaem("set", "release", "week")
    handout = next(Path("week/handouts").glob("*.ssaem"))
    assert "is a handout, not a practice file" in ssaem("practice", handout, "--plain").err
    assert "is a practice file" in ssaem("work", f"week/results/{mail()['007']['practice']}").err


def release_apart(folder, seconds=None):
    """How long it ran, once it had started up."""
    command = [sys.executable, "-c", RELEASING, Path(folder).resolve()]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        start = time.perf_counter()
        try:
            process.wait(seconds)
        except subprocess.TimeoutExpired:
            process.kill()
    return time.perf_counter() - start


def test_killed_at_random_moments_it_loses_nothing_and_leaves_nothing_half_made(ssaem):
    own_week(ssaem)
    write_text("week/results/notes.txt", "mine")
    before = contents("week/results")
    whole_run = release_apart(shutil.copytree("week", "whole"))
    after, random = contents("whole/results"), Random(1)

    def told_in(results):
        """A workbook holds the time of its making."""
        return {name: data for name, data in results.items() if not name.endswith(".xlsx")}

    for attempt in range(4):
        folder = shutil.copytree("week", Path(f"killed{attempt}"))
        release_apart(folder, random.uniform(attempt, attempt + 1) / 4 * whole_run)
        released = {student.is_released for student in ProblemSet.open(folder).students}
        found = contents(folder / "results") or contents(folder / ".results.old")
        assert released in ({True}, {False})
        assert told_in(found) in map(told_in, [after] if True in released else [before, after])
        assert ssaem("set", "release", folder).code == 0
        assert told_in(contents(folder / "results")) == told_in(after)
        assert contents(folder / "submissions") == contents("week/submissions")


@pytest.mark.parametrize(
    ("time", "state"), [("2099-01-01 9:00", "pending"), ("2020-01-01 9:00", "graded")]
)
def test_work_from_after_release_goes_to_review(week, ssaem, time, state):
    assert ssaem("set", "release", "week", "--yes").code == 0
    graded = week.hand_in([[time, "007", *week.right("007")]], ("Timestamp", "id"))
    assert graded.of("007")["state"] == state


@pytest.mark.parametrize("answer", ["1 - 16/2^8", "1 - 0.5^3 - 7"])
def test_feedback_before_release_quotes_no_piece_of_a_lined_up_answer(ssaem, answer):
    exercise = 'title = "Coins"\n[[parts]]\nprompt = "At least one head?"\nkey = "1 - 1/2^8"'
    week = Week(ssaem, "--exercise", write_text("coins.toml", exercise))
    week.grade(write_table("a.csv", [["id", "1a"], ["007", answer]]))
    assert "is right" not in next(Path("week/results/feedback").glob("007*.txt")).read_text("utf-8")
