import shutil
from pathlib import Path

import pytest

from exercises.classroom.marking import assessing
from exercises.classroom.reviewing.cases import Typing
from exercises.classroom.reviewing.deciding import Marker
from exercises.classroom.reviewing.sitting import ReviewSitting
from grader import BadInput
from tests.classroom import PAST, QUESTIONS, WRONG, Week, read_table, write_text, written_week

TEXTS = ["It stays a length.", "No idea why.", "It stays  a length.", "Zeno says so."]


def opened(by="ta1", *folders):
    return ReviewSitting([*map(Path, folders or ["week"])], Marker(by))


def settle(sitting, settlement):
    return sitting.settle(sitting.case.open_set, settlement).text("en")


def press(sitting, key):
    case = sitting.case
    return settle(sitting, case.offers[key - 1] if isinstance(key, int) else case.shortcuts[key])


def enter(sitting, typing, text):
    return settle(sitting, sitting.case.interpreters[typing](text))


def offers(sitting):
    return [offer.label.text("en") for offer in sitting.case.offers]


def type_in(sitting, code, answers, is_late=False):
    sheet = sitting.paper_sheet(code)
    sheet.answers, sheet.is_late = dict(zip(QUESTIONS, answers, strict=True)), is_late
    sitting.hand_in(sheet)


def test_a_reading_is_taken_or_retyped_and_then_marked_as_usual(week, ssaem):
    a, _, *rest = week.right("007")
    week.hand_in([["007", f"After a long think my answer is {a}, thanks", "2027-07-08", *rest]])
    sitting = opened()
    assert sitting.case.offers[0].is_proposed
    press(sitting, 1)
    assert sorted(offer.split()[-1] for offer in offers(sitting)) == ["7/8", "8/7"]
    with pytest.raises(BadInput):
        enter(sitting, Typing.READING, "1 +")
    enter(sitting, Typing.READING, "0.011")
    assert sitting.case is None
    graded = week.grade()
    assert (graded.scores, graded["lapsed"]) == ({"007": 3}, [])
    assert graded.of("007")["answers"][1]["text"] == "2027-07-08"
    (line,) = [s for s in ssaem("explain", "week", "007").out.splitlines() if "Read 1b as" in s]
    assert line.startswith("ta1 ")


def test_the_same_text_for_another_key_is_another_case(week):
    assert week.right("007")[0] != week.right("012")[0]
    week.hand_in([[id, "2027-07-08", *WRONG[1:]] for id in ("007", "012")])
    assert len(opened().waiting) == 2


def test_written_answers_go_together_and_a_comment_is_used_again(ssaem):
    week, sitting = written_week(ssaem, TEXTS), opened()
    assert (len(sitting.waiting), sitting.case.size) == (3, 2)
    sitting.regroup()
    assert len(sitting.waiting) == 4
    sitting.regroup()
    press(sitting, "+")
    for line in ("3 too many", "nan", "well done", "1/2"):
        with pytest.raises(BadInput):
            enter(sitting, Typing.POINTS, line)
    enter(sitting, Typing.POINTS, "0,5 What is left each time?")
    assert offers(opened("ta2")) == ["0.5/2  What is left each time?"]
    press(sitting, 1)
    assert week.grade().scores == {"S000": 2, "S001": 0.5, "S002": 2, "S003": 0.5}
    assert sitting.sets[0].records["S003"].marks[1].comment == "What is left each time?"
    ssaem("set", "release", "week")
    assert "What is left" in read_table("week/results/feedback.csv")[3]["feedback"]


def test_the_late_penalty_comes_off_the_screens_points_but_not_an_overrides(ssaem):
    week = written_week(ssaem, TEXTS[:2], "--due", PAST, "--late-penalty", 25)
    press(opened(), "+")
    ssaem("override", "week", "S001", "1b", 2, "--reason", "x")
    assert week.grade().scores == {"S000": 1.5, "S001": 2}


def test_a_decision_marks_again_only_those_whom_it_concerns(ssaem, monkeypatch):
    written_week(ssaem, TEXTS)
    sitting, marked, mark_sheet = opened(), [], assessing.mark_sheet
    monkeypatch.setattr(
        assessing, "mark_sheet", lambda *args: marked.append(args[1].id) or mark_sheet(*args)
    )
    press(sitting, "+")
    assert marked == ["S000", "S002"]


def test_opening_marks_only_the_pending_unless_the_set_changed_since_grading(ssaem):
    written_week(ssaem, TEXTS)
    press(opened(), "+")
    sitting = opened()
    assert len(sitting.sets[0].records) == len(sitting.sets[0].problem_set.students)
    ssaem("grade", "week")
    again = opened()
    assert not {"S000", "S002"} & {*again.sets[0].records}
    assert [one.place for one in again.waiting] == [one.place for one in sitting.waiting]
    again.undo()
    assert again.case.size == 2


def test_undo_takes_back_ones_own_even_from_an_earlier_sitting(ssaem):
    week = written_week(ssaem, TEXTS)
    press(opened(), "+")
    press(opened("ta2"), "0")
    sitting = opened()
    sitting.undo()
    assert sitting.case.size == 2
    assert "nothing" in sitting.undo().text("en")
    assert week.grade().scores == {"S001": 0}


def test_a_row_is_assigned_or_dismissed(week):
    week.hand_in([["998", *week.right("012")], ["999", *WRONG]])
    sitting = opened()
    with pytest.raises(BadInput):
        enter(sitting, Typing.OWNER, "박가람")
    assert "4 of 4" in enter(sitting, Typing.OWNER, "이바다")
    press(sitting, "0")
    graded = week.grade()
    assert (graded.scores, graded["rows"]["dismissed"], sitting.case) == ({"012": 4}, 1, None)
    sitting.undo()
    sitting.undo()
    assert (len(sitting.waiting), sitting.sets[0].records["012"].marks) == (2, [])


def test_a_mistyped_id_is_offered_to_those_with_a_like_one(week):
    week.hand_in([["3456", *week.right("346")]])
    assert offers(opened())[0].startswith("Count it for 346 박가람: 4 of 4")


def test_rows_with_no_time_are_counted_together(ssaem):
    week = Week(ssaem, "--due", PAST)
    week.hand_in([[id, *week.right(id)] for id in ("007", "012")])
    press(opened(), 1)
    assert week.grade().scores == {"007": 4, "012": 4}


def test_two_at_once_who_differ_leave_a_conflict_until_someone_chooses(ssaem):
    week = written_week(ssaem, TEXTS)
    one, other = opened(), opened("ta2")
    press(one, "+")
    assert "ta1 had just settled" in press(other, "/")
    assert other.position != one.position + 1
    graded = week.grade()
    assert (graded.scores, graded.of("S000")["state"]) == ({}, "pending")
    assert "ta1" not in read_table("week/results/feedback.csv")[0]["feedback"]
    judge = opened("prof")
    assert (judge.conflicts, judge.case.size) == (1, 2)
    assert [offer.split()[0] for offer in offers(judge)] == ["ta1", "ta2"]
    press(judge, 2)
    assert week.grade().scores == {"S000": 1, "S002": 1}
    judge.undo()
    assert judge.case.is_conflict
    other.undo()
    assert week.grade().scores == {"S000": 2, "S002": 2}


def test_two_who_agree_have_no_conflict_and_keep_both_comments(ssaem):
    written_week(ssaem, TEXTS[:1])
    for sitting, line in [(opened(), "1 Why?"), (opened("ta2"), "1 Go on.")]:
        enter(sitting, Typing.POINTS, line)
    assert sitting.sets[0].records["S000"].marks[1].comment == "Why? / Go on."


def test_copies_are_merged_with_their_conflicts(week, ssaem):
    week.hand_in([["999", *week.right("012")], ["007", "?!(", *week.right("007")[1:]]])
    shutil.copytree("week", "copy")
    here, there = opened(), opened("ta2", "copy")
    press(here, "0")
    enter(there, Typing.OWNER, "012")
    press(there, "+")
    type_in(here, week.code("345"), WRONG)
    type_in(there, week.code("345"), week.right("345"))
    for count in (3, 0):
        assert f"copy: {count}." in ssaem("review", "week", "--merge", "copy").out
    graded = week.grade()
    assert (graded.scores, {*graded.doubts}) == ({"007": 4}, {"disputed"})
    judge = opened("prof")
    assert judge.conflicts == 2
    press(judge, 2)
    press(judge, 2)
    assert week.grade().scores == {"007": 4, "012": 4, "345": 4}
    Week(ssaem, roster=2, name="other")
    assert "not a copy" in ssaem("review", "week", "--merge", "other").err


def test_an_old_decision_is_overruled_and_its_file_left_alone(ssaem):
    shutil.copytree(Path(__file__).parents[3] / "releases/format-1/week", "week")
    old = Path("week/decisions.json").read_bytes()
    for points in (1, 0):
        ssaem("override", "week", "0101", "1b", points, "--reason", "x", "--by", "prof")
        graded = ssaem("grade", "week", "--json").json
        assert (graded["review"], graded["students"][0]["answers"][1]["points"]) == ([], points)
    assert Path("week/decisions.json").read_bytes() == old


def test_a_paper_sheet_stands_for_a_photograph_and_can_be_mended(ssaem):
    week = Week(ssaem, "--due", PAST, "--late-penalty", 50)
    Path("007.pdf").write_bytes(b"%PDF-1.4 \0")
    ssaem("grade", "week", "007.pdf")
    sitting = opened()
    assert offers(sitting) == []
    type_in(sitting, week.code("007").lower(), WRONG)
    type_in(sitting, week.code("007"), week.right("007"))
    type_in(sitting, "012", week.right("012"), is_late=True)
    assert (sitting.case, week.grade().scores) == (None, {"007": 4, "012": 2})


def test_a_sitting_goes_through_several_sets(ssaem):
    weeks = [written_week(ssaem, TEXTS[:1], name=name) for name in ("week1", "week2")]
    sitting = opened("ta1", "week1", "week2")
    press(sitting, "+")
    press(sitting, "0")
    assert [week.grade().scores for week in weeks] == [{"S000": 2}, {"S000": 0}]


def test_a_damaged_decision_stops_grading_and_is_not_passed_over(week, ssaem):
    write_text("week/decisions/cut.json", '{"kind": "deci')
    assert "cut.json is damaged" in ssaem("grade", "week").err
