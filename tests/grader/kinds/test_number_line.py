"""Unions, intersections and linear inequalities, beside what SymPy makes of them."""

from random import Random

import pytest
import sympy

from grader import check

JOINTS = {"∪": sympy.Union, "∩": sympy.Intersection, "∖": sympy.Complement}


def interval(random):
    low, high = sorted(random.choices(range(4), k=2))
    opening, closing = random.choice("(["), random.choice(")]")
    meant = sympy.Interval(low, high, opening == "(", closing == ")")
    return f"{opening}{low}, {high}{closing}", meant


@pytest.mark.parametrize("joint", JOINTS)
def test_two_intervals_combine_as_sets_do(joint):
    random = Random(0)
    for _ in range(40):
        (one, first), (other, second) = interval(random), interval(random)
        answer, key = f"{one} {joint} {other}", JOINTS[joint](first, second)
        assert check(answer, key, kind="interval").status == "correct", answer


@pytest.mark.parametrize("sign", ["<", "<=", ">", ">=", "!=", "=="])
@pytest.mark.parametrize("side", ["2*x + 1", "1 - x/3", "3*(x - 2) - 5*x"])
def test_a_linear_inequality_is_divided_through(side, sign):
    x = sympy.Symbol("x")
    key = sympy.solveset(sympy.Rel(sympy.sympify(side), 4, sign), x, sympy.Reals)
    assert check(f"{side} {sign} 4", key, kind="interval", digits=None).status == "correct"
    assert check(f"{side} {sign} 5", key, kind="interval", digits=None).status == "incorrect"
