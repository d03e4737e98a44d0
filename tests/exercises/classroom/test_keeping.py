import errno
import shutil
from pathlib import Path

import pytest

from exercises.classroom.folders import claiming
from tests.classroom import Week, contents, read_table, write_table

RELEASED = Path(__file__).parents[2] / "releases" / "format-1" / "week"
DUE = "2027-03-05 23:59 Asia/Seoul"


def edit(path):
    path = Path(path)
    path.write_bytes(edited := path.read_bytes() + b"\nedited\n")
    return edited


def kept():
    return {name.partition("/")[2]: data for name, data in contents("week/kept").items()}


def feedback_of(id):
    return next(Path("week/results/feedback").glob(f"{id}*"))


def addresses(table):
    return {row["student_id"]: row["email"] for row in read_table(f"week/{table}")}


@pytest.fixture
def graded(week):
    week.hand_in([["007", *week.right("007")], ["012", "0.011", "", "", ""]])
    return week


def test_untouched_files_are_replaced_with_no_copy(graded, ssaem):
    ssaem("set", "add", "week", "9", "Student Nine")
    ssaem("set", "due", "week", DUE)
    ssaem("set", "refresh", "week")
    ssaem("withdraw", "week", "answers.csv")
    assert contents("week/results/feedback") == {}
    assert not Path("week/kept").exists()


def test_edit_stays_in_place_until_it_is_out_of_date_and_is_then_kept_once(graded, ssaem):
    gradebook, praise = edit("week/results/gradebook.csv"), edit(feedback_of("007"))
    graded.grade()
    assert (Path("week/results/gradebook.csv").read_bytes(), kept()) == (gradebook, {})
    ssaem("override", "week", "012", "1a", 1, "--reason", "x")
    graded.grade()
    assert kept() == {"gradebook.csv": gradebook}
    assert read_table("week/results/gradebook.csv")[1]["score"] == "1"
    assert feedback_of("007").read_bytes() == praise


def test_edited_feedback_on_withdrawn_work_is_kept_but_no_longer_there_to_send(graded, ssaem):
    praise = edit(feedback_of("007"))
    ssaem("withdraw", "week", "answers.csv")
    assert (contents("week/results/feedback"), [*kept().values()]) == ({}, [praise])


def test_own_files_stay_at_any_depth_even_after_a_run_was_killed_in_the_swap(graded):
    Path("week/results/feedback/sent").mkdir()
    for name in ("notes.txt", "feedback/to all.txt", "feedback/sent/목록.txt"):
        Path("week/results", name).write_text("mine")
    before = contents("week/results")
    Path("week/results").rename("week/.results.old")
    graded.grade()
    assert contents("week/results") == before


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("add", "week", "9", "Student Nine"), "key.csv"),
        (("add", "week", "9", "Student Nine"), "responses.xlsx"),
        (("due", "week", DUE), "handouts/007_김하늘.ssaem"),
        (("due", "week", DUE), "mail-merge.csv"),
    ],
)
def test_set_commands_keep_what_they_replace_and_say_where(week, ssaem, command, name):
    edited = edit(f"week/{name}")
    said = ssaem("set", *command).out
    assert kept() == {name: edited}
    assert f"{next(Path('week/kept').iterdir())}: {name}" in said


def test_set_commands_leave_an_edited_file_that_is_up_to_date(week, ssaem):
    form = edit("week/form-questions.txt")
    assert "form-questions.txt" in ssaem("set", "add", "week", "9", "Student Nine").out
    key = edit("week/key.csv")
    assert "Nothing" in ssaem("set", "refresh", "week").out
    assert [contents("week")[name] for name in ("form-questions.txt", "key.csv")] == [form, key]


def test_set_with_no_record_loses_nothing_and_is_copied_only_once(ssaem):
    shutil.copytree(RELEASED, "week")
    edits = {edit(path) for path in ("week/results/lms.csv", feedback_of("0101"), "week/key.csv")}
    ssaem("withdraw", "week", "0104.answers.json")
    ssaem("set", "add", "week", "0106", "Student Six")
    assert edits <= {*contents("week").values()}
    assert not any("0104" in name for name in contents("week") if "feedback/" in name)
    before = kept()
    ssaem("override", "week", "0102", "1a", 1, "--reason", "x")
    ssaem("set", "add", "week", "0107", "Student Seven")
    assert kept() == before


@pytest.mark.parametrize("saved_as", [(",", "utf-8-sig"), (";", "utf-8"), ("\t", "utf-16")])
@pytest.mark.parametrize("first", [("grade", "week"), ("set", "add", "week", "9", "Student Nine")])
def test_corrected_address_reaches_all_later_mail(graded, ssaem, first, saved_as):
    rows = read_table("week/mail-merge.csv")
    rows[0] |= {"email": "right@example.com", "student_id": "7"}
    write_table("week/mail-merge.csv", [rows[0], *(r.values() for r in rows[::-1])], *saved_as)
    ssaem(*first)
    Path("week/mail-merge.csv").unlink()
    ssaem("set", "add", "week", "10", "Student Ten")
    grades = graded.hand_in([["sky@example.com", *graded.right("007")]], ["email"], "again.csv")
    assert grades.scores["007"] == 4
    for table in ("mail-merge.csv", "results/feedback.csv"):
        assert [*addresses(table).values()][:2] == ["right@example.com", "sea@example.com"]


def test_correction_can_be_undone(graded):
    table = Path("week/mail-merge.csv")
    original = table.read_bytes()
    for data in (original.replace(b"sky@", b"test@"), original):
        table.write_bytes(data)
        graded.grade()
        assert addresses("results/feedback.csv")["007"] == addresses("mail-merge.csv")["007"]


def test_one_command_at_a_time_makes_a_set(ssaem):
    with claiming(Path("week").resolve()):
        assert "Another ssaem command" in ssaem("set", "new", "week", "--count", 1).err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("grade", "week"), "results/gradebook.xlsx"),
        (("set", "add", "week", "9", "Student Nine"), "mail-merge.csv"),
        (("set", "refresh", "week"), "key.csv"),
    ],
)
def test_folder_in_a_files_place_is_named_and_nothing_changes(graded, ssaem, command, name):
    path = Path("week", name)
    path.unlink()
    path.mkdir()
    (path / "mine.txt").write_text("mine")
    before = contents("week")
    assert ssaem(*command).err.startswith(f"{path}: ")
    assert contents("week") == before


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("grade", "week"), "results/gradebook.xlsx"),
        (("set", "add", "week", "9", "X"), "handouts/9_X.ssaem"),
        (("set", "due", "week", DUE), "set.json"),
    ],
)
def test_full_disk_is_reported_with_the_real_path(ssaem, monkeypatch, command, name):
    Week(ssaem)
    before, write = contents("week"), Path.write_bytes

    def fill_up(path, data):
        if Path(name).name in path.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    assert ssaem(*command).err == f"{Path('week', name)}: No space left on device.\n"
    assert contents("week") == before


def test_grade_says_where_edits_are(graded, ssaem):
    edit("week/results/lms.csv")
    assert "lms.csv" in graded.grade()["file_notes"][0]
    said = ssaem("override", "week", "012", "1a", 1, "--reason", "x").out
    assert f"{next(Path('week/kept').iterdir())}: lms.csv" in said
