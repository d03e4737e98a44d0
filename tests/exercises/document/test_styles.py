import pytest

from exercises.generator import choose
from tests.library import load


@pytest.mark.parametrize(
    ("field", "text", "printed"),
    [
        ("places = 2", "{key}", "2180.33"),
        ("digits = 5", "{key}", "2180.3"),
        ("", r"6.25\\% of $$5", "6.25% of $5"),
        ("", r"\\begin{equation} x = {n} \\end{equation}", "x = 3"),
        ("", "{-1/n:.1} and {2/n:/}", "−0.3 and 2/3"),
    ],
)
def test_a_value_is_printed_as_asked(tmp_path, field, text, printed):
    file = tmp_path / "share.toml"
    file.write_text(
        f"""title = "Share"
        params.n = {{ default = 3, of = [3, 7] }}
        [[parts]]
        prompt = "Share 6541 among {{n}}."
        key = "6541 / n"
        solution = "{text}"
        {field}"""
    )
    assert choose(load(str(file)), None, {}).parts[0].solution.text("en").strip() == printed
