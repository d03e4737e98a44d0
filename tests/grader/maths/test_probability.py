"""Distributions and data. The decimals are SciPy's."""

import pytest
from flint import fmpq

from grader import BadInput, Status, check
from grader.judging.scope import Definitions, Scope, read_number
from grader.maths.columns import Columns
from grader.maths.printing import plain

DATA = "[2, 4, 4, 4, 5, 5, 7, 9]"
KNOWN = {
    "dnorm(1, 0, 2)": 0.17603266338214976,
    "pnorm(1.96)": 0.9750021048517795,
    "qnorm(0.975, 100, 15)": 129.3994597681008,
    "dt(1, 5)": 0.21967979735098059,
    "pt(-2, 9)": 0.03827641188535047,
    "qt(0.975, 9)": 2.262157162798205,
    "dchisq(2, 4)": 0.18393972058572114,
    "pchisq(3.84, 1)": 0.9499564787512949,
    "qchisq(0.95, 10)": 18.307038053275146,
    "qchisq(0.975, 5000)": 5197.883771923797,
    "df(1, 2, 2)": 0.25,
    "pf(3, 2, 2)": 0.75,
    "qf(0.95, 3, 10)": 3.7082648190468435,
    "dexp(1, 2)": 0.2706705664732254,
    "pexp(1, 2)": 0.8646647167633873,
    "qexp(0.5)": 0.6931471805599453,
    "dpois(2, 3)": 0.22404180765538775,
    "ppois(50368, 50000)": 0.9501910081914076,
    "erf(1)": 0.8427007929497149,
    "gamma(1/2)^2": 3.141592653589793,
    f"sd({DATA})": 2.138089935299395,
    "cor([1, 2, 3], [1, 2, 4])": 0.9819805060619657,
}
EXACT = {
    "dbinom(3, 10, 0.5)": "15/128",
    "dbinom(8, 3)": "56",
    "pbinom(3.5, 10, 1/2)": "11/64",
    "qbinom(11/64, 10, 1/2)": "3",
    "qpois(0.95, 3)": "6",
    "dgeom(2, 1/3)": "4/27",
    "pgeom(2, 1/3)": "19/27",
    "qgeom(19/27, 1/3)": "2",
    "dhyper(2, 5, 7, 4)": "14/33",
    "phyper(1, 5, 7, 4)": "14/33",
    "qhyper(0, 6, 2, 5)": "3",
    "pnorm(0) + pt(0, 3) + qt(0.5, 3)": "1",
    "gamma(5) + prod(k, k, 1, 5) + prod(2, 3)": "150",
    "if(0 < 1 <= 1 and 2 != 3, 7, 1/0)": "7",
    "if(sqrt(2)^2 = 2, 1, 0)": "1",
    f"mean({DATA}) + median({DATA})": "9.5",
    f"var({DATA})": "32/7",
    f"popsd({DATA})": "2",
    f"quantile({DATA}, 0.75)": "5.5",
    "cov([1, 2, 3], [1, 2, 4]) + popcov([1, 2, 3], [1, 2, 4])": "2.5",
    "sum([1, 2, 3]*[0.2, 0.3, 0.5])": "2.3",
    f"max({DATA}) - min({DATA})": "7",
}


@pytest.mark.parametrize(("text", "value"), KNOWN.items())
def test_known_values(text, value):
    assert float(read_number(text)) == pytest.approx(value, rel=1e-11)


@pytest.mark.parametrize(("text", "value"), EXACT.items())
def test_exact_values(text, value):
    assert read_number(text) == read_number(value)


@pytest.mark.parametrize("text", [*KNOWN, *(text for text in EXACT if "sqrt" not in text)])
def test_floating_point_and_printing_agree(text):
    expr, value = Definitions((), {}).formula(text).expanded, read_number(text)
    assert read_number(plain(expr)) == value
    if not text.startswith("q") or text in KNOWN:
        assert Columns({}, 1)(expr) == [pytest.approx(float(value))]


def test_a_thin_tail_keeps_its_digits():
    assert float(read_number("1 - pnorm(20)")) == pytest.approx(2.7536241186e-89, rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("answer", "key"),
    [
        ("1 - Φ(1.5)", "1 - pnorm(1.5)"),
        (r"\Phi\left(\frac{3}{2}\right)", "pnorm(1.5)"),
        ("pnorm(110, sd=15, mean=100, lower.tail=FALSE)", "1 - pnorm(2/3)"),
        ("P = pnorm(110, mean=100, sd=15)", "pnorm(2/3)"),
        ("=NORM.DIST(110,100,15,TRUE)", "pnorm(2/3)"),
        ("=BINOM.DIST(3;10;0,3;FALSE)", "dbinom(3, 10, 0.3)"),
        ("=T.INV.2T(0.05,9)", "qt(0.975, 9)"),
        ("=HYPGEOM.DIST(2,4,5,12,FALSE)", "14/33"),
        ("normalcdf(-1E99,1.5,0,1)", "pnorm(1.5)"),
        ("tcdf(2,1E99,9)", "pt(-2, 9)"),
        ("binomcdf(10,.3,3)", "pbinom(3, 10, 0.3)"),
        ("geometpdf(0.2,3)", "0.128"),
        ("sd(c(1,2,6))", "sqrt(7)"),
        ("=STDEV.P(1,2,6)", "sqrt(14/3)"),
        ("np.std([1,2,6])", "sqrt(14/3)"),
        (r"\prod_{k=1}^{4} (1 - k/10)", "0.3024"),
    ],
)
def test_as_students_write_them(answer, key):
    assert check(answer, key).status is Status.CORRECT


@pytest.mark.parametrize(
    "answer",
    [
        *("qnorm(1)", "pnorm(1, 0, 0)", "pbinom(3, 0.5, 10)", "pt(2)", "var([1])", "[1, 2]"),
        *("pnorm(1, rate=2)", "dhyper(1, 2, 2, 9)", "qchisq(0.5, 1e9)", "Phi(1,96)"),
        *("sum(qf(1/k, 9000, 9000), k, 2, 999)", "diff(2, 2)", "det([[1, 2], [3, 4]])"),
        "normalcdf(0, 1, " * 20 + "1" + ")" * 20,
    ],
)
def test_what_has_no_value_is_unreadable(answer):
    assert check(answer, "0.5").status is Status.UNREADABLE


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("pt(1 + t) + qf + df(2)", 2 * 3 * 4 + 5 * 7 + 11 * 2),
        ("mean(2) + gamma(3) + sd*var", 13 * 2 + 17 * 3 + 19 * 23),
        ("pexp(0)", 2),
        ("pt(0, df) + mean([0, 1])", 1),
    ],
)
def test_declared_names_keep_their_meaning(text, value):
    names = zip(
        "p t q f df mean gamma sd var".split(), (2, 3, 5, 7, 11, 13, 17, 19, 23), strict=True
    )
    numbers = {name: fmpq(number) for name, number in names}
    assert Scope(Definitions(numbers, {}), numbers).value(text) == value


def test_a_formula_may_hold_them():
    variables = {"k": "0..10", "p": "(0, 1)"}
    assert check("C(10,k) p^k (1-p)^(10-k)", "dbinom(k, 10, p)", variables=variables).basis
    assert check("if(x < 0, -x, x)", "abs(x)", variables={"x": "real"}).basis
    assert check("if(x < 50, x, 0)", "x", variables={"x": "real"}).status is Status.INCORRECT
    with pytest.raises(BadInput, match="same length"):
        read_number("sum([1, 2]*[1, 2, 3])")
