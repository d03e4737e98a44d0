"""Sets, tuples, matrices and intervals, as people write them."""

import subprocess
import sys
from pathlib import Path

import pytest
import sympy

from grader import BadInput, check

CASES = Path(__file__).parents[1] / "cases"
X = {"x": "real"}


def cases(kind):
    """Each line is a status, and then answers with `;;` between. A line with `:` sets the key."""
    for line in (CASES / f"{kind}.txt").read_text("utf-8").splitlines():
        head, _, rest = line.partition(" ")
        if head == "key:":
            key = rest
        else:
            yield from (
                (key, answer.strip().replace("⏎", "\n"), head) for answer in rest.split(";;")
            )


@pytest.mark.parametrize("kind", ["set", "tuple", "matrix", "interval"])
@pytest.mark.parametrize("variables", [None, X])
def test_answers_as_people_write_them(kind, variables):
    verdicts = (
        (key, answer, status, check(answer, key, kind=kind, digits=None, variables=variables))
        for key, answer, status in cases(kind)
    )
    wrong = [f"{k} | {a} | {v}" for k, a, s, v in verdicts if v.status != s or "fault" in v.message]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("kind", "key", "answer", "options", "status"),
    [
        ("tuple", "(12.13, 13.42)", "[12.1, 13.4]", {}, "correct"),
        ("tuple", "(12.13, 13.42)", "[12, 13.4]", {}, "imprecise"),
        ("tuple", "(1234, 5)", "(1230, 5)", {}, "incorrect"),
        ("tuple", "(1234, 5)", "(1230, 5)", {"digits": 3}, "correct"),
        ("tuple", "(3, 4)", "(3 km, 4km)", {"unit": "km"}, "correct"),
        ("set", "{30, 150}", "30°, 150°", {"unit": "°"}, "correct"),
        ("set", "{±sqrt(2)}", "±1.41", {}, "correct"),
        ("set", "{x, 1/3}", "0.333, 2x - x", {"variables": X}, "correct"),
        ("tuple", "(2x, 1)", "(x + x, sin(x)^2 + cos(x)^2)", {"variables": X}, "correct"),
        ("tuple", "(2x, 1)", "(2, x)", {"variables": X}, "incorrect"),
        ("matrix", "[cos(x), -sin(x); 0, 1]", "[cos(x) -sin(x); 0 1]", {"variables": X}, "correct"),
        ("interval", "(0, sqrt(2)]", "0 < t <= 1.41", {}, "correct"),
        ("interval", "(0, sqrt(2)]", "(0, 1.4]", {}, "imprecise"),
        ("interval", "(0, sqrt(2)]", "(0, 1.4)", {}, "incorrect"),
        ("interval", "(a, 2a)", "a < x < a + a", {"variables": X | {"a": "real"}}, "correct"),
    ],
)
def test_members_are_judged_as_lone_answers_are(kind, key, answer, options, status):
    assert check(answer, key, kind=kind, **options).status == status


@pytest.mark.parametrize(
    ("kind", "key", "answer", "said", "share"),
    [
        ("set", "{2, 7}", "2", "something is missing", 0.5),
        ("set", "{2, 7}", "2, 7, 5", "5 does not belong", 0.5),
        ("set", "{2, 7}", "-2, -7", "signs", 0),
        ("set", "{2, 7}", "2, 3, 4, 5, 6, 7", "does not belong", 0),
        ("set", "{0, 7}", "0", "missing", 0),
        ("tuple", "(2, 7)", "(7, 2)", "order", 0),
        ("tuple", "(2, 7, 9)", "(2, 5, 9)", "position 2", 0.67),
        ("matrix", "[2 3; 4 7]", "[2 4; 3 7]", "transposed", 0.5),
        ("matrix", "[2 3; 4 7]", "[2 3; 4 5]", "row 2, column 2", 0.75),
        ("matrix", "[7 0 0; 0 1 0; 0 0 1]", "[1 0 0; 0 1 0; 0 0 1]", "row 1", 0),
        ("interval", "(2, 7)", "[2, 7)", "should be open", 0),
        ("interval", "[2, 7)", "(2, 7)", "should be closed", 0),
        ("interval", "x > 7", "x < 7", "which side", 0),
        ("interval", "(2, 7)", "(2, 5)", "upper one", 0),
        ("interval", "x < 2 or x > 7", "x < 2", "missing", 0),
    ],
)
def test_a_wrong_answer_hears_what_is_true_and_earns_its_share(kind, key, answer, said, share):
    verdict = check(answer, key, kind=kind)
    assert (verdict.status, verdict.share) == ("incorrect", share)
    assert said in verdict.message
    assert "7" not in verdict.message


x = sympy.Symbol("x")


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        (sympy.Rational(-7, 8), "-0.875"),
        (sympy.sqrt(2) / 2 + sympy.pi, "3.85"),
        (sympy.Float(1.5e-20), "1.5e-20"),
        (sympy.diff(sympy.log(x**2 + 1) * sympy.exp(-x), x), "(2x/(x^2+1) - ln(x^2+1))/e^x"),
        (sympy.tan(x) - abs(x) ** sympy.Rational(-1, 3), "tan(x) - 1/cbrt(|x|)"),
        (sympy.solve(x**2 - 2 * x - 1), "1 ± √2"),
        (sympy.FiniteSet(), "none"),
        (sympy.Tuple(1, x), "<1, x>"),
        (sympy.Matrix([[1, 2], [3, 4]]).inv(), "[-2 1; 1.5 -0.5]"),
        (sympy.Interval.open(0, 1) | sympy.Interval(2, sympy.oo), "0 < x < 1 or x >= 2"),
        (sympy.Reals - sympy.FiniteSet(0), "x ≠ 0"),
        (sympy.Reals, "R"),
        (((x > 1) & (x <= 2)) | (x < 0), "(-inf, 0) U (1, 2]"),
    ],
    ids=str,
)
def test_a_key_may_be_a_sympy_object(key, answer):
    assert check(answer, key).status == "correct"


@pytest.mark.parametrize(
    ("key", "options"),
    [
        (sympy.I, {}),
        (sympy.Function("f")(x), {}),
        (sympy.Integers, {}),
        (None, {}),
        ("{1, 1/0}", {"kind": "set"}),
        ("{1, y}", {"kind": "set"}),
        ("1", {"kind": "tuple"}),
        ("[1 2; 3]", {"kind": "matrix"}),
        ("(2, 1)", {"kind": "interval"}),
        ("{1}", {"kind": "set", "digits": 0}),
    ],
    ids=str,
)
def test_a_bad_key_is_refused(key, options):
    with pytest.raises(BadInput):
        check("1", key, **options)


def test_ordinary_answers_load_no_sympy():
    script = (
        "import sys; from grader import check;"
        "[check('1, 2', '(1, 2)', kind=kind) for kind in ('set', 'tuple', 'matrix')];"
        "check('2x < 6 or x = 5', '(-inf, 3) U {5}', kind='interval');"
        "assert 'sympy' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
