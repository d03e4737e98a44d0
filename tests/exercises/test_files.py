import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.files import decoded
from grader import BadInput


@given(st.text("aZ9 ,\nëöâçüî×÷√²−≈é김하늘개漢😀"))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decoded(text.encode(), "file") == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1,Naë Tönâ-Foçsüdî", "utf-8"),
        ("1,김솔", "utf-8-sig"),
        ("1,김솔", "cp949"),
        ("1,똠방각하", "cp949"),
        ("1a: 2×3 ÷ √2", "cp949"),
        ("1,José Müller", "cp1252"),
        ("1\t김솔", "utf-16"),
        pytest.param("1,0.815\n" * 50_000 + "2,22개", "cp949", id="Korean only at the end"),
    ],
)
def test_text_as_people_save_it(text, encoding):
    assert decoded(text.encode(encoding), "file") == text


def test_what_is_not_text_is_refused():
    with pytest.raises(BadInput, match="not text"):
        decoded(bytes(range(256)), "file")
