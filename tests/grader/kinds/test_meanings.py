"""A number that would be right if it meant something else is asked about, wherever it stands."""

import pytest

from grader import check


@pytest.mark.parametrize(
    ("answer", "key", "options", "said"),
    [
        ("(cos 30, sin 30)", "(sqrt(3)/2, 1/2)", {"kind": "tuple"}, "30°"),
        ("1.250, 40", "{40, 1250}", {"kind": "set"}, "thousands"),
        ("x > 1.250", "x > 1250", {"kind": "interval"}, "thousands"),
        ("20 sin 35 = -8.56", "20*sin(35*pi/180)", {}, "35°"),
        ("30% = 0.3", "30", {}, "unit"),
        ("1.250%", "1250", {"unit": "%"}, "thousands"),
    ],
)
def test_we_ask(answer, key, options, said):
    verdict = check(answer, key, **options)
    assert verdict.status == "unreadable" and said in verdict.message


@pytest.mark.parametrize("answer", ["(cos 31, sin 31)", "(1.250, 2)", "(0.866, 5.000)"])
def test_what_is_wrong_either_way_is_wrong(answer):
    assert check(answer, "(sqrt(3)/2, 1/2)", kind="tuple").status == "incorrect"
