import pytest

from exercises.generator import choose
from tests.library import LIBRARY, load
from tests.student import spoken
from tutor_tui.teaching.dialogue import Act, Dialogue, Move
from tutor_tui.teaching.typed import typed_command


class Student:
    def __init__(self, exercise, lang="en", seed=None):
        self.dialogue = Dialogue(choose(load(exercise), seed, {}), LIBRARY)
        self.lang = lang

    def does(self, move):
        return "\n".join(line.phrase.text(self.lang) for line in self.dialogue.play(move).lines[1:])

    def says(self, *texts):
        """The teacher's reply to the last of these."""
        return [self.does(Move(Act.ANSWER, text)) for text in texts][-1]

    @property
    def part(self):
        return self.dialogue.coaching and self.dialogue.coaching.part.id


def test_talked_from_halving_to_squaring_and_on_to_the_summary():
    student = Student("more-samples")
    assert "all 16 are right?" in student.says("0.785")
    assert "half of 0.9⁸, or its square?" in student.says("0.9^16")
    assert "try (a) again" in student.says("square")
    assert "now you have it" in student.says("0.815")
    assert "those 22 samples" in student.says("22")
    assert "dynamic sampling" in student.says("5")
    assert student.part is None


def test_the_same_walk_in_korean_sentences():
    student = Student("more-samples", "ko")
    assert "16개가 모두 정답일 확률은" in student.says("0.785예요")
    assert "0.9¹⁶은 0.9⁸의 절반일까요, 제곱일까요?" in student.says("0.9¹⁶ = (0.9⁸)²이네요")
    assert "(가)를 다시" in student.says("절반이 아니라 제곱이에요")
    student.says("0.43² ≈ 0.185니까 시그널 확률은 0.815요")
    assert student.part == "b"


def test_problem_5_goes_on_to_the_general_formula():
    student = Student("easy-quiz")
    assert "formula in p, G" in student.says("0.185", "7/8")
    assert "When p = 0" in student.says("1-p^G")
    assert "To sum up" in student.says("1-(1-p)^G-p^G")


@pytest.mark.parametrize("before", [["0.785"], ["0.785", "0.9^16"]])
def test_right_answer_in_the_middle_of_a_detour_is_right(before):
    student = Student("more-samples")
    student.says(*before, "0.815")
    assert student.part == "b"


@pytest.mark.parametrize("stuck", ["0.3", "I don't know"])
def test_side_question_gets_help_and_is_never_a_dead_end(stuck):
    student = Student("more-samples")
    assert "one factor of 0.9" in student.says("0.785", stuck)
    assert "or its square?" in student.says(stuck)
    assert "2 groups of 8" in student.says("half")
    assert "try (a) again" in student.says("1")


def test_same_mistake_again_gets_a_more_direct_reply_and_then_another():
    student = Student("more-samples")
    student.says("0.785", "0.9^16", "2")
    second, third = student.says("78.5%"), student.says("1-0.43/2")
    assert "It is raised to that power" in second
    assert third != second


def test_unknown_answer_hint_key_and_not_knowing_climb_one_ladder():
    student = Student("easy-quiz")
    assert "When does the quiz not split them?" in student.says("0.321")
    assert "someone right and someone wrong" in student.does(Move(Act.HINT))
    assert "all 4 get it right?" in student.says("모르겠어요")
    *_, worked_sibling = (student.does(Move(Act.HINT)) for _ in range(4))
    assert "other numbers" in worked_sibling
    assert "0.185" not in worked_sibling
    assert "0.185" in student.does(Move(Act.SOLUTION))
    assert student.part == "b"


def test_teacher_asks_which_of_two_coinciding_mistakes_it_was():
    student = Student("easy-quiz")
    question = student.says("0.185", "0.9375")
    assert "only “all wrong”" in question
    assert "only “all right”" in question
    assert "If all 4 get it wrong" in student.says("2")


def test_unreadable_and_imprecise_answers_cost_nothing():
    student = Student("easy-quiz")
    assert "never closed" in student.says("1-(0.95")
    assert "3 significant digits" in student.says("0.19")
    assert (
        student.dialogue.coaching.attempts.misses,
        student.dialogue.coaching.attempts.hints_taken,
    ) == (0, 0)


def test_going_on_from_a_right_but_rounded_answer_is_right():
    student = Student("advantages")
    assert "With no rounding on the way, it is 2.65" in student.says("0.125", "0.331", "2.64")
    assert student.part == "d"


def test_one_digit_does_not_pass_for_a_side_questions_answer():
    assert "3 significant digits" in Student("more-samples").says("0.815", "21", "0.9")


def test_another_try_at_the_part_during_a_side_question_gets_that_question_again():
    assert "First this small question. With more" in Student("more-samples").says("0.139", "0.82")


@pytest.mark.parametrize(
    "text",
    [
        "힌트 주세요",
        "힌트 좀 줘",
        "힌트요",
        "A hint, please.",
        "hint please",
        "Can I have a hint?",
        "could I get another hint",
        "I need a hint",
        "힌트 하나만 더 줄래요?",
        "힌트 좀 주실 수 있나요?",
    ],
)
def test_asking_politely(text):
    assert typed_command(text) == "hint"


def test_a_talk_recalls_the_part_before_and_what_was_written():
    variant = choose(load("more-samples"), None, {})
    said = spoken(Dialogue(variant, LIBRARY, missed={"b": "21"}).lines)
    assert said.index("You had that right: 0.815") < said.index("On the sheet you wrote:\n21")


def test_a_talk_goes_on_where_the_teacher_understands_what_a_sheet_did_not():
    variant = choose(load("more-samples"), None, {})
    talk = Dialogue(variant, LIBRARY, missed={"a": "you square it, so it's 0.815", "b": "21"})
    assert talk.coaching.part.id == "b"


def test_getting_it_right_is_not_failing_to_get_it():
    reply = Student("easy-quiz").says("0.05", "when they all get it right or all get it wrong")
    assert "Those are the only two" in reply
