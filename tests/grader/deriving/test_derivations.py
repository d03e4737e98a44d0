"""What SymPy works out for an author."""

import pytest
from flint import fmpq

from grader import BadInput, Status, check
from grader.deriving import asking, deriver
from grader.deriving.deriver import Deriver
from grader.judging.scope import Definitions, Scope
from grader.maths.printing import pretty

VALUES = {"f": "a*x^3 + b*x^2 + c*x + c", "A": "[[a, 1], [1, a]]"}
NUMBERS = {"a": fmpq(2), "b": fmpq(-9), "c": fmpq(0)}


@pytest.fixture
def scope():
    return Scope(Definitions(NUMBERS, VALUES, deriver=Deriver("x")), NUMBERS)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("f", "2x³ − 9x²"),
        ("-f + 1", "−2x³ + 9x² + 1"),
        ("diff(f, x)", "6x² − 18x"),
        ("diff(f, x, 2)", "12x − 18"),
        ("diff(x^a, x)", "2x"),
        ("diff(ln(abs(x)), x)", "1/x"),
        ("integrate(f, x)", "x⁴/2 − 3x³"),
        ("integrate(1/(x + b), x)", "ln(|x − 9|)"),
        ("expand((x + b)^a)", "x² − 18x + 81"),
        ("factor(-a*x - 4)", "−2(x + 2)"),
        ("solve(diff(f, x) = 0, x)", "{0, 3}"),
        ("solve(x^2 = b, x)", "{}"),
        ("solve((a*x + 1)^2*(x - 0.75) = 0, x)", "{−1/2, 3/4}"),
        ("solve(x^3 = a*x, x)", "{−√2, 0, √2}"),
        ("solve(c*x = 1, x)", "{}"),
        ("solve(sqrt(x) = x - a, x)", "{4}"),
        ("solve(sin(x) = 1/a, x, 0, pi)", "{π/6, 5π/6}"),
        ("eigenvalues(A)", "{1, 3}"),
        ("inverse(A)", "[[2/3, −1/3], [−1/3, 2/3]]"),
        ("A^2*[1, 0]", "[5, 4]"),
    ],
)
def test_formulas(scope, text, shown):
    assert pretty(scope.spelt_out(text)) == shown


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("subs(diff(f, x), x, a)", -12),
        ("subs(diff(x^a, x), x, c)", 0),
        ("diff(a^3, a)", 12),
        ("integrate(f, x, 0, a)", -16),
        ("integrate(2*a, a, 0, a + 1)", 9),
        ("limit(sin(a*x)/x, x, 0)", 2),
        ("limit(if(x < 1, x, 5), x, 1, -1)", 1),
        ("limit(b*x/(x + 1), x, inf)", -9),
        ("max(solve(x^2 + b, x))", 3),
        ("det(A) + rank(A - [[1, 0], [0, 1]])", 4),
    ],
)
def test_values(scope, text, value):
    assert scope.value(text) == value


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("integrate(1/x^2, x, b, a)", "no finite value"),
        ("limit(abs(x)/x, x, 0)", "no finite value"),
        ("solve(sin(x), x)", "give a range"),
        ("eigenvalues([[0, -1], [1, 0]])", "no real result"),
        ("diff(pnorm(x), x)", "no real result"),
        ("inverse([[a, a], [1, 1]])", "no inverse"),
        ("A + 1", "shapes"),
        ("diff(f, 2)", "must be a letter"),
        ("f", "x is a variable"),
        ("A", "one number is needed"),
    ],
)
def test_refusals(scope, text, reason):
    with pytest.raises(BadInput, match=reason):
        scope.value(text)


def test_a_derivative_is_taken_once(scope):
    for a in range(5):
        Scope(scope.definitions, NUMBERS | {"a": fmpq(a)}).spelt_out("diff(f, x)")
    assert len(scope.definitions.deriver.results) == 1


def test_work_is_bounded(scope, monkeypatch):
    monkeypatch.setattr(deriver, "MOST_WORK", 50_000)
    with pytest.raises(BadInput, match="did not finish"):
        scope.spelt_out("integrate(sqrt(tan(x))/(x^5 + x + a), x)")


def test_a_vast_number_is_given_up(scope, monkeypatch):
    monkeypatch.setattr(asking, "PATIENCE", 0.5)
    with pytest.raises(BadInput, match="did not finish"):
        scope.value("limit(x^x^x, x, 999)")


def test_only_a_key_may_derive():
    variables = {"x": "real"}
    assert check("3x^2", "diff(x^3, x)", variables=variables).status is Status.CORRECT
    assert check("diff(x^3, x)", "3x^2", variables=variables).status is Status.UNREADABLE


def test_a_matrix_of_fractions_needs_no_sympy(scope, monkeypatch):
    monkeypatch.delattr(asking, "ask")
    assert pretty(scope.spelt_out("inverse([[a, 0.5], [0, -1]])")) == "[[1/2, 1/4], [0, −1]]"
    assert scope.value("rank([[a, 1, b], [2a, 2, 2b]]) + det([[1/2, 0], [3, 4]])") == 3
