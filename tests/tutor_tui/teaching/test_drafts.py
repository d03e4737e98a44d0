import os
import time
from pathlib import Path

import pytest

from grader import BadInput
from tests.classroom import Week
from tests.student import learner
from tutor_tui.store import Store
from tutor_tui.teaching.homework import Homework
from tutor_tui.teaching.rehearsal import Rehearsal, first_path
from tutor_tui.teaching.windows import only_window_on

NEWER = b'{"kind": "%s", "format": 99}'


@pytest.fixture
def on(ssaem):
    """One handout, in a folder that several machines share, opened on one of them."""
    Week(ssaem)

    def on(machine):
        homework = Homework(next(Path("week/handouts").glob("007*.ssaem")), Store(Path(machine)))
        homework.saved_answers()
        return homework

    return on


def said(sheet):
    return " ".join(note.text("en") for note in sheet.notes)


def test_newer_hand_in_beats_an_old_draft_and_nothing_typed_is_lost(on):
    on("home").save({"1a": "old", "1b": "only here"})
    on("lab").hand_in({"1a": "new", "1b": "", "2a": "only there"})
    home = on("home")
    assert home.answers == {"1a": "new", "1b": "only here", "2a": "only there"}
    home.save(home.answers)
    assert "“old”" in said(on("home"))
    home.hand_in(home.answers)
    assert (on("lab").answers, said(on("home"))) == (home.answers, "")


def test_work_after_a_hand_in_stands(on):
    home = on("home")
    home.hand_in({"1a": "1", "1b": "2"})
    home.save({"1a": "3", "1b": ""})
    assert (on("home").answers, said(on("home"))) == ({"1a": "3", "1b": ""}, "")


def test_draft_that_is_later_than_an_unseen_hand_in_stands(on):
    home = on("home")
    on("lab").hand_in({"1a": "old"})
    home.save({"1a": "new"})
    os.utime(home.draft_path, (time.time() + 60,) * 2)
    assert on("home").answers == {"1a": "new"}
    assert "“old”" in said(on("home"))


def test_damaged_homework_draft_is_kept_and_a_newer_one_is_not_touched(on):
    home = on("home")
    home.hand_in({"1a": "1"})
    home.draft_path.write_bytes(b'{"answ')
    again = on("home")
    (kept,) = Path("home/drafts").glob("*.damaged")
    assert (again.answers, kept.read_bytes()) == ({"1a": "1"}, b'{"answ')
    assert str(kept) in said(again)
    home.draft_path.write_bytes(NEWER % b"answers")
    with pytest.raises(BadInput, match="newer ssaem"):
        on("home")


def test_draft_is_open_in_one_window_at_a_time(tmp_path):
    draft = tmp_path / "drafts" / "one.json"
    with only_window_on(draft):
        with pytest.raises(BadInput, match="another window"), only_window_on(draft):
            pass
        with only_window_on(draft.with_stem("other")):
            pass
    with only_window_on(draft):
        pass


def test_another_rehearsal_leaves_the_unfinished_one_to_come_back():
    Rehearsal(learner(), count=2, seed=1).keep({"1a": "first"})
    other = Rehearsal(learner(), count=1)
    other.keep({"1a": "second"})
    assert "is kept" in said(other)
    assert Rehearsal(learner(), count=2, seed=1).answers == {"1a": "first"}
    other.hand_in({})
    assert Rehearsal(learner()).answers == {"1a": "first"}


@pytest.mark.parametrize(
    "data",
    [
        b'{"kind": "rehe',
        b"\xff\xfe\x00",
        b'{"kind": "rehearsal", "format": 1, "problems": [], "answers": {"1a": "\xff"}}',
        NEWER % b"rehearsal",
        b'{"kind": "rehearsal", "format": 1, "problems": [["gone", {}]], "answers": {"1a": "1"}}',
    ],
)
def test_rehearsal_that_cannot_be_opened_is_left_as_it_is(data):
    path = first_path(Store.of_this_user())
    path.parent.mkdir(parents=True)
    path.write_bytes(data)
    Rehearsal(learner(), count=1).keep({"1a": "1"})
    again = Rehearsal(learner())
    assert again.answers == {"1a": "1"}
    assert str(path) in said(again)
    again.hand_in({})
    assert path.read_bytes() == data
