from tests.student import answer, learner, solve, spoken
from tutor_tui.teaching.rehearsal import Rehearsal
from tutor_tui.teaching.session import Session


def missed_variants():
    rehearsal = Rehearsal(learner(), count=2, seed=1)
    rehearsal.hand_in({"1a": "0.4321"})
    return [variant.settings for variant in rehearsal.variants]


def drafts():
    return sorted(learner().store.drafts.glob("talk*"))


def test_it_goes_on_after_quitting_until_every_miss_is_talked_over():
    first, second = missed_variants()
    session = Session(learner())
    assert session.dialogue.variant.settings == first
    answer(session, "0.1234")
    again = Session(learner())
    assert spoken(again.opening) == spoken(session.dialogue.lines)
    solve(again)
    last = Session(learner())
    assert last.dialogue.variant.settings == second
    solve(last)
    assert not drafts()


def test_it_waits_while_another_exercise_is_in_hand():
    first, _ = missed_variants()
    Session(learner()).start("more-samples")
    session = Session(learner())
    assert session.dialogue.variant.exercise.id == "more-samples"
    solve(session)
    session.go_on()
    assert Session(learner()).dialogue.variant.settings == first


def test_a_damaged_one_is_passed_over_and_left_alone():
    _, second = missed_variants()
    drafts()[-1].write_text("{")
    assert Session(learner()).dialogue.variant.settings == second
    assert drafts()[-1].read_text() == "{"
