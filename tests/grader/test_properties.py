from concurrent.futures import ThreadPoolExecutor
from decimal import ROUND_HALF_UP, Context, Decimal

from flint import fmpq
from hypothesis import assume, given
from hypothesis import strategies as st

from grader import BadInput, check
from grader.maths.digits import decimal_text
from grader.maths.printing import plain, pretty
from grader.maths.tree import Name, call, whole
from grader.notation.tokens import number

VARIABLES = {"x": "real", "p": "(0, 1)", "G": "2..9"}

leaves = st.sampled_from(
    [*map(Name, VARIABLES), *map(number, ["1", "2", "7", "0.25", "1.5e-3"]), call("pi"), call("e")]
)


def branches(inner):
    return st.one_of(
        st.builds(call, st.sampled_from(["add", "mul", "div", "min", "max"]), inner, inner),
        st.builds(call, st.sampled_from("neg abs sqrt sin atan floor percent".split()), inner),
        st.builds(call, st.just("pow"), inner, st.sampled_from([whole(2), whole(-1), Name("G")])),
    )


expressions = st.recursive(leaves, branches, max_leaves=6)

SAME_VALUE = [
    "({0})+x-x",
    "3({0})/3",
    "-(-({0}))",
    "({0})(p+1)-p({0})",
    "({0})(sin(x)^2+cos(x)^2)",
    "({0})*exp(ln(p))/p",
    "({0})*(G+1)!/G!/(G+1)",
    "max({0},0)+min({0},0)",
]
OTHER_VALUE = ["({0})+10^-30", "({0})+(1-(-1)^G)", "({0})-p^200", "({0})+|x|+1"]


def status(answer, expr):
    try:
        return check(answer, plain(expr), variables=VARIABLES).status
    except BadInput:
        assume(False)


@given(expressions, st.sampled_from(SAME_VALUE))
def test_equivalent_rewrite_is_never_refused(expr, rewrite):
    assert status(rewrite.format(plain(expr)), expr) == "correct"


@given(expressions, st.sampled_from(OTHER_VALUE))
def test_value_changing_edit_is_never_accepted(expr, edit):
    assert status(edit.format(plain(expr)), expr) == "incorrect"


@given(expressions)
def test_printing_then_reading_gives_the_same_value(expr):
    assert status(pretty(expr), expr) == "correct"


PIECES = r"""0 1 9 0.5 ,5 x p G e C P + - * / ^ ( ) [ ] { } | ! % = , . ; _ ² √ ½ ⌊ ⌋ sum sin log
\frac \sum_{k=1}^ k about 약 개 not 분의""".split()


@given(st.text() | st.lists(st.sampled_from([*PIECES, " ", "\n"]), max_size=12).map("".join))
def test_no_text_raises_or_finds_a_fault_of_ours(text):
    for verdict in (check(text, "0.5"), check(text, "x^G", variables=VARIABLES)):
        assert "our fault" not in verdict.message
        assert verdict.reading != ""


@given(st.integers(-(10**9), 10**9).filter(bool), st.integers(-30, 30), st.integers(1, 6))
def test_rounding_agrees_with_the_decimal_module_and_is_accepted(mantissa, exponent, digits):
    expected = Context(digits, ROUND_HALF_UP).create_decimal(f"{mantissa}e{exponent}")
    text = decimal_text(mantissa * fmpq(10) ** exponent, digits)
    assert Decimal(text) == expected
    assert check(text, f"{mantissa}e{exponent}", digits=digits).status == "correct"


def test_threads_that_need_different_precisions_do_not_disturb_each_other():
    def wrong_by(digits):
        return check(f"sqrt(p)+10^-{digits}", "sqrt(p)", variables={"p": "(0, 1)"}).status

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(wrong_by, [5, 900, 40, 2000] * 20)) == {"incorrect"}
