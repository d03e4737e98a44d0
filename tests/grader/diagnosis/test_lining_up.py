import pytest

from tests.benchmarks.wrong_answers import explained

HAND = "C(4,2)*C(48,3)/C(52,5)"


@pytest.mark.parametrize(
    ("key", "answer", "said"),
    [
        ("1-1/2^8", "1-8/2^8", ["Your 2⁸ is right", "the 8 on top in 8/2⁸"]),
        ("0.5/(12/3)^2", "(3/12)^2", ["(3/12)² still has to be multiplied"]),
        (HAND, "6*C(50,3)/C(52,5)", ["the 50 in C(50, 3)", "The rest is right"]),
        (HAND, "C(4,1)*C(50,3)/C(52,5)", ["the 1 in C(4, 1)", "the 50 in C(50, 3)"]),
        ("C(10,3)*0.2^3*0.8^7", "120*0.008*0.8^10", ["the exponent in 0.8¹⁰"]),
        ("7*(1/3)^4", "9*0.3333^4", ["the 9 in"]),
    ],
)
def test_the_piece_that_differs_is_quoted(key, answer, said):
    text = explained(key, answer)[1].query.text("en")
    assert all(words in text for words in said), text


@pytest.mark.parametrize("answer", ["2/52", "(4/52)*(3/51)*(2/50)", "0.3*0.11", "-(-(-1))"])
def test_another_road_is_not_lined_up(answer):
    assert explained(HAND, answer)[1].slip is None


def test_a_right_frame_does_not_show_that_the_numbers_were_ones_own():
    found = explained("1-p^G", "1-0.7^16", {"p": "0.9", "G": 16})[1]
    assert (found.mistake, found.follows_from_the_numbers) == ("slip", False)
