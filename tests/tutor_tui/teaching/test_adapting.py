import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.generator import choose
from tests.library import load
from tests.student import answer, learner, solve, spoken
from tutor_tui.teaching import mastery
from tutor_tui.teaching.dialogue import Act, Move
from tutor_tui.teaching.rehearsal import Rehearsal
from tutor_tui.teaching.session import Session


def chance(session, id):
    return next(skill.chance for skill in session.learner.skills() if skill.id == id)


def source(session):
    return session.dialogue.variant.compiled.source


def give_up(session):
    while session.dialogue.coaching:
        session.play(Move(Act.SOLUTION))


def test_trouble_leads_to_a_prerequisite_and_says_why():
    session = Session(learner())
    give_up(session)
    assert "builds on it" in session.up_next.text("en")
    session.go_on()
    assert source(session) == "complement"


@pytest.mark.parametrize(
    ("move", "score"),
    [
        (Move(Act.ANSWER, "1-(0.9"), 1),
        (Move(Act.ANSWER, "0.19"), 1),
        (Move(Act.HINT), 0.6),
        (Move(Act.ANSWER, "0.321"), 0.6),
        (Move(Act.SOLUTION), 0),
    ],
)
def test_what_counts_against_mastery(move, score):
    session = Session(learner())
    session.play(move)
    answer(session, "0.185")
    assert session.learner.progress.scores("grpo/easy-quiz") == [score]


@given(st.lists(st.floats(0, 1), max_size=12))
def test_a_success_never_lowers_the_estimate_below_a_failure(scores):
    failed, solved = (mastery.estimate([newest, *scores], 0.5) for newest in (0, 1))
    assert 0 < failed < solved < 1


def test_a_mistake_comes_back_in_a_variant_that_would_show_it_until_it_stays_away():
    session = Session(learner())
    answer(session, "0.185", "0.9375", "2")
    solve(session)
    returns = 0
    for _ in range(12):
        why = session.up_next.text("en")
        session.go_on()
        if source(session) == "easy-quiz":
            returns += 1
            assert "mistake came up" in why
            assert session.dialogue.variant.part("b").key.exposes("forgot-all-wrong")
        solve(session)
    assert returns == 2
    assert not session.learner.open_mistakes()


@pytest.mark.parametrize(("first", "is_carried"), [("0.25", True), ("0", False), ("7", False)])
def test_a_plausible_slip_costs_once(first, is_carried):
    session = Session(learner(), choose(load("advantages"), None, {}))
    answer(session, first)
    session.play(Move(Act.SOLUTION))
    reply = answer(session, f"sqrt(abs({first}*(1-{first})))")
    assert ("Your method is right" in reply) == is_carried
    assert session.dialogue.coaching.attempts.misses == (not is_carried)


def test_an_exam_is_scored_and_then_each_miss_is_talked_over():
    exam = Rehearsal(learner(), count=14, seed=3)
    answers = {
        f"{number}{part.id}": part.key.typed
        for number, variant in enumerate(exam.variants, 1)
        for part in variant.parts
    }
    answers["2a"] = str(exam.variants[1].parts[0].key.scope.value("1 - p^G/factor"))
    score, talks = exam.hand_in(answers)
    assert f"{len(answers) - 1} of {len(answers)}" in score.total.text("en")
    assert [mistake.id for mistake in exam.learner.open_mistakes()] == ["halved"]
    session = Session(exam.learner, talks=talks)
    assert "How would you write the chance" in spoken(session.opening)
    assert spoken(Session(learner()).opening) == spoken(session.opening)


def test_an_unfinished_exam_comes_back_until_it_is_handed_in():
    first = Rehearsal(learner(), count=2, seed=1)
    first.keep({"1a": "0.5"})
    second = Rehearsal(learner())
    assert (second.problems, second.answers) == (first.problems, {"1a": "0.5"})
    assert Rehearsal(learner(), count=2, seed=2).answers == {}
    second.hand_in(second.answers)
    assert Rehearsal(learner()).answers == {}


def test_one_part_does_not_master_an_exercise():
    session = Session(learner())
    answer(session, "0.185")
    assert "not yet been through" in session.learner.offer().why.text("en")
