import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exercises.classroom.making.typst_maths import typst_maths
from exercises.document.maths import Maths
from exercises.document.maths.mathml import mathml
from exercises.document.template import Template
from grader import BadInput
from grader.judging.scope import Definitions, Scope, read_number
from tests.authoring import asking, write_exercise
from tests.classroom import write_table

SCOPE = Scope(Definitions(["n", "m"], {}), {"n": read_number(15), "m": read_number(-3)})
PRINTED = {
    "Var(X) = E[X^2] - E[X]^2": "Var(X) = E[X²] − E[X]²",
    r"(y - \hat y)^2 + \bar{x} + \hat\theta": "(y − ŷ)² + x̄ + θ̂",
    "f^-1(x) + f^(4)(x) + f(g(x+1))": "f⁻¹(x) + f⁽⁴⁾(x) + f(g(x + 1))",
    r"P(A|B) = P(A \cap B)/P(B)": "P(A|B) = P(A ∩ B)/P(B)",
    "log(x+1) + log_2(8) + sin^-1 x": "log(x + 1) + log₂(8) + sin⁻¹ x",
    "5 km/h + 1 1/2 + x^2 dx": "5 km/h + 1 1/2 + x² dx",
    "x ∈ [0, 1), x != 5": "x ∈ [0, 1), x ≠ 5",
    "(a + b) + c": "(a + b) + c",
    "{m}^2 - {m}x = {m}": "(−3)² − (−3)x = −3",
    "{n}2 + {n}*x + 1/2*x": "15 × 2 + 15x + 1/2 × x",
    "sqrt(2)x + sqrt(x)^2": "√(2)x + (√x)²",
    "101_2 + x₂ + a_(k+1)": "101₂ + x₂ + aₖ₊₁",
    "속력 = 거리/시간": "속력 = 거리/시간",
    "[[1, {m}], [3, 4]] + x_1": "[1, −3; 3, 4] + x₁",
    r"X \sim N({m}, \sigma^2)": "X ∼ N(−3, σ²)",
    r"X ~ N(mu, 1), \alpha <= 5%": "X ∼ N(μ, 1), α ≤ 5%",
    r"\frac{n}{2} + e^{-x} + x^{1/2} + \hat{n}": "15/2 + e⁻ˣ + x^(1/2) + n̂",
    r"\frac{1}{n{}-1} - \frac{{m}x}{2a}": "1/(n − 1) − (−3x)/(2a)",
    r"\sqrt{n-m} + \sqrt{{n-m}} + \sqrt{n-m{}}": "√18 + √18 + √(n − m)",
    r"\frac{6}{x(2 - x)} + \frac{1}{P(B)}": "6/(x(2 − x)) + 1/P(B)",
    "({n}, {m})": "(15, −3)",
    r"\frac12 x + \frac{dy}{dx} + \frac{a}{b}^2": "(1/2)x + dy/dx + (a/b)²",
    r"\sum_{i=1}^{n} x_i \cdot {m}": "∑ᵢ₌₁¹⁵ xᵢ ⋅ (−3)",
    r"\begin{pmatrix}{m} & 2 \\ 3 & {m}\end{pmatrix}": "(−3, 2; 3, −3)",
    r"\begin{cases}1 & \text{if }{m} < x \\ 0\end{cases}": "{1, if −3 < x; 0}",
    r"\{{m}, {n}\} \subset \mathbb{R}": "{−3, 15} ⊂ ℝ",
    r"\text{{n}개, 5%} + z^* + \sqrt[3]{x}": "15개, 5% + z* + ³√x",
    r"\operatorname{Var}(X) = \sin x \\ y": "Var(X) = sin x; y",
    r"\mu = sqrt(2)*x^10 + 1,000": "μ = √2 × x¹⁰ + 1,000",
    r"\overline{AB} \perp \vec v, \chi^2_{0.05}": "A̅B̅ ⟂ v⃗, χ²_0.05",
}


def filled(maths):
    return Template(f"${maths}$", SCOPE)


@pytest.mark.parametrize(("maths", "shown"), PRINTED.items())
def test_maths_is_printed_as_it_was_written(maths, shown):
    assert filled(maths).text("en") == shown


@pytest.mark.parametrize("maths", PRINTED)
def test_mathml_is_well_formed(maths):
    assert fromstring(mathml(filled(maths).document("en")[0].inlines[0])).tag == "math"


def test_the_pdf_prints_it_too(ssaem):
    prompt = " ".join(f"${maths}$" for maths in [*PRINTED, '#x; "a" @b & c'])
    file = write_exercise(asking(prompt), params="n = { default = 15 }\nm = { default = -3 }")
    assert ssaem("set", "new", "week", "--count", 1, "--exercise", file).code == 0


@pytest.mark.parametrize(
    ("maths", "is_stacked"),
    [
        ("2x/3", True),
        ("(a+b)/(c+d)", True),
        ("ln(x)/ln(2)", True),
        ("1/2x", False),
        ("sin x/x", False),
        ("|x - 1|/2", False),
        ("1,000/2", False),
    ],
)
def test_a_fraction_is_stacked_only_where_its_reach_is_plain(maths, is_stacked):
    assert ("frac" in typst_maths(Maths(maths))) == is_stacked


@given(st.lists(st.sampled_from([*"()[]|+-*/, 2xE'", "Var", "log"]), min_size=1).map("".join))
def test_nothing_is_lost_and_no_times_sign_is_made_up(maths):
    try:
        shown = str(filled(maths).document("en")[0].inlines[0])
    except BadInput:
        return
    kept = str.maketrans("", "", " *×+-−±/")
    assert shown.translate(kept) == maths.translate(kept)
    assert shown.count("×") <= maths.count("*")


@pytest.mark.parametrize(
    "maths",
    [
        r"\nosuch x",
        r"\input{file}",
        r"\frac{1}",
        r"\mu = {nq}",
        "z* + 1",
        "E[X",
        "x^",
        "(" * 99 + ")" * 99,
    ],
)
def test_what_cannot_be_printed_is_refused_everywhere(ssaem, maths):
    file = write_exercise(asking(f"Find ${maths}$ for {{n}}."))
    assert "parts[a].prompt: The maths" in ssaem("lint", file).out
    assert ssaem("show", file).code == 2
    assert ssaem("set", "new", "week", "--count", 1, "--exercise", file, "--no-pdf").code == 2


def test_a_set_that_holds_such_maths_still_grades(ssaem):
    file = write_exercise(asking("Find MATHS for {n}."), params="n = { default = 15 }")
    ssaem("set", "new", "week", "--count", 1, "--exercise", file, "--no-pdf")
    stored = Path("week/set.json")
    stored.write_bytes(
        stored.read_bytes().replace(b"MATHS", json.dumps(r"$\nosuch R$")[1:-1].encode())
    )
    graded = ssaem("grade", "week", write_table("a.csv", [["id", "1a"], ["001", "15"]]), "--json")
    assert graded.json["students"][0]["score"] == 1
