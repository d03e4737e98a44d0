import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.listening.acts import Answer
from exercises.listening.features import StudentLine
from exercises.listening.replies import says_yes
from exercises.listening.steps import examine
from exercises.listening.terms import term_in
from exercises.listening.utterance import utterance_of
from tests.grader.test_properties import PIECES
from tests.library import TERMS
from tests.listening.lines import landmarks


def line(text, exercise="more-samples", part="a"):
    return StudentLine(text, landmarks(exercise, part))


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("so 22 (0.9015) - I think!", ["22", "(0.9015)"]),
        ("1 minus 0.9 to the 16th, ok", ["1 - 0.9^16"]),
        ("22 cos 21 is too few", ["22", "21"]),
        ("the sum is C(8, 3) * 2 x 0.5.", ["C(8, 3) * 2 x 0.5"]),
        ("seven eighths or twenty-two", ["7/8", "22"]),
        ("8분의 7이요, 아니 마이너스 0.38", ["7/8", "-0.38"]),
        ("스물두 개, 영 점 일팔오, 57퍼", ["22", "0.185", "57%"]),
        ("1에서 0.9 세제곱이랑 1-0.9 빼면 돼요", ["1 - 0.9^3 - (1-0.9)"]),
        ("0.9를 열여섯번 곱해요", ["0.9^16"]),
        ("네 알겠어요 한번 해 볼게요", ["1"]),
    ],
)
def test_what_could_be_an_answer(text, mentions):
    assert [mention.typed for mention in line(text).mentions] == mentions


@pytest.mark.parametrize(
    "text",
    [
        "my answer is half of 0.815",
        "답은 0.815의 절반이에요",
        "절반 아닌가요?",
        "0.5 0.6 0.815 lol",
        "is it 0.815, 0.79 or 0.81?",
        "0.7인가요, 0.815인가요?",
        "my answer is one over that",
        "1학년이 풀 수 있는 거 맞아요?",
        "모두 정답일 확률은 1-0.57 해서 0.43이죠?",
    ],
)
def test_part_of_a_value_is_never_taken_for_the_answer(text):
    assert not isinstance(utterance_of(line(text)), Answer)


@pytest.mark.parametrize(
    ("part", "text", "bearing"),
    [
        ("a", "0.9^8 = 0.43", "piece"),
        ("a", "0.9^8은 0.34예요", "false"),
        ("a", "0.9^16 = (0.9^8)^2", "piece"),
        ("a", "0.9^16 = 0.9^8/2", "false"),
        ("a", "1-p^G-(1-p)^G", "method"),
        ("a", "1-p*G", "in-letters"),
        ("a", "G = 16", "given"),
        ("a", "2 + 2 = 4", "aside"),
        ("a", "the old group was all right 43% of the time", "piece"),
        ("b", "0.9^G <= 0.1", "settles"),
        ("b", "1 - p^G ≥ 0.9", "settles"),
        ("b", "G >= ln(0.1)/ln(0.9)", "settles"),
        ("b", "0.9^G >= 0.1", "turned-round"),
        ("b", "G > 5", "unchecked"),
        ("b", "G=15 gives 0.794", "trial"),
        ("b", "G=15 gives 0.749", "failed-trial"),
        ("b", "20 only gets 0.878", "trial"),
        ("b", "1-0.9^20 = 0.878", "trial"),
    ],
)
def test_what_a_step_is_worth(part, text, bearing):
    assert examine(line(text, part=part)).bearing == bearing


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("what does signal mean", "signal"),
        ("what does the mean mean", "mean"),
        ("standard deviaton tells you what?", "standard deviation"),
        ("in this group of answers, what is an advantage?", "advantage"),
        ("표준 편차가 뭐예요", "표준편차"),
        ("√ 이건 무슨 기호죠", "square root"),
    ],
)
def test_which_term_is_asked_about(text, word):
    assert word in term_in(text, TERMS).words


@pytest.mark.parametrize(
    ("text", "is_yes"),
    [
        *((text, True) for text in ("yes!", "um, yeah", "네", "넵 맞아요", "ㅇㅇ", "I think so")),
        *((text, False) for text in ("no", "nah not really", "아니요, 못 가르죠", "it doesn't")),
        *(
            (text, None)
            for text in ("no idea", "I don't know", "네 명이요", "맞힐 확률이요", "0.5")
        ),
    ],
)
def test_yes_and_no(text, is_yes):
    assert says_yes(text) is is_yes


WORDS = "so not is or the half twenty 답은 아니고 개 면 <= > G p x mu ? 0.815 22".split()


@given(
    st.lists(st.sampled_from([*PIECES, *WORDS, " ", " ", " "]), max_size=14).map("".join)
    | st.text(),
    st.sampled_from([("more-samples", "b"), ("easy-quiz", "general"), ("dynamic-sampling", "a")]),
)
def test_no_line_raises(text, where):
    heard = line(text, *where)
    assert utterance_of(heard)
    assert examine(heard).bearing


@pytest.mark.parametrize("text", ["everything except 2 and 4", "2번 4번 빼고 다요", "all but 2, 4"])
def test_options_may_be_named_by_the_ones_left_out(text):
    assert [m.typed for m in line(text, "curriculum", "c").mentions] == ["1, 3"]
