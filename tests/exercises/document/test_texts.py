import subprocess
import sys

import pytest

from exercises.document.plots.shapes import Polyline
from exercises.document.template import Template
from exercises.document.tree import Display, Emphasis, maths_in
from grader import BadInput
from grader.judging.scope import Definitions, Scope, read_number

SCOPE = Scope(Definitions(["n"], {"half": "n/2"}), {"n": read_number(3)})


def document(source):
    return Template(source, SCOPE).document("en")


def plain(source):
    return Template(source, SCOPE).text("en").strip("\n")


def plot(fields):
    return f'~~~plot\nalt = "{{n}} things"\n{fields}\n~~~'


@pytest.mark.parametrize(
    "text",
    [
        "2*p*q and a_1 ... b_1, or 2 * p * q, z* and w*",
        "(1-p)*q*(1+p)",
        "1. First\n7. Seventh",
        "1) One\n\nThen",
        "- 3 is negative",
        "# of heads > 2 <b> &amp; [a](b) `c` \\* 5![1](2)",
        "One\n    two\n\nthree\n---",
        "P(A | B) = |x|",
    ],
)
def test_prose_stays_as_it_was_written(text):
    assert plain(text) == text


def test_two_dollar_signs_are_one_but_round_displayed_maths():
    assert plain("$${n} or $$5, in $$") == "$3 or $5, in $"
    for source in ("$$x^2$$", "$$\nx\n$$", r"so $$\frac12$$", r"\[ x \]"):
        assert isinstance(document(source)[-1], Display)


def test_a_particle_follows_emphasis():
    assert document("**{n}(μ)**은(는) *a*")[0].inlines == (
        Emphasis(("3(μ)",), strong=True),
        "는 ",
        Emphasis(("a",)),
    )


def test_a_gloss_in_brackets_follows_emphasis():
    assert plain("**범위**(IQR)와 *평균*(μ), 2 *p*(1-p)") == "범위(IQR)와 평균(μ), 2 *p*(1-p)"


def test_a_question_after_a_list_is_no_part_of_it():
    assert plain("- a\n  1. b\nWhy?") == "- a\n  1. b\n\nWhy?"


def test_rows_are_generated_and_bars_in_maths_part_no_cells():
    table = "| k | $P(A|B)$ |\n|---|--:|\n| {k} | {k*half} | for k from 1 to n−1"
    assert plain(table) == "k | P(A|B)\n- | ------\n1 |    1.5\n2 |      3"
    assert plain(table + " across") == "  k    |  1  | 2\nP(A|B) | 1.5 | 3"
    assert [*map(str, maths_in(document(table)))] == ["P(A|B)"]
    assert Template(table, SCOPE).placeholders() == []


def test_a_displayed_matrix_has_rows():
    lines = plain(r"\[A = \begin{bmatrix}1&-2\\{n}&4\\5&6\end{bmatrix}\]").splitlines()
    assert [line[4:] for line in lines] == ["    ⎡ 1  −2 ⎤", "A = ⎢ 3   4 ⎥", "    ⎣ 5   6 ⎦"]


@pytest.mark.parametrize(
    ("fields", "data"),
    [
        ('function = "n*x"\nx = [0, 10]', "(0, 0), (1, 3), (2, 6)"),
        ('scatter = { x = [1, 1], y = ["n", 0.5] }', "(1, 3), (1, 0.5)"),
        ('bars = { labels = ["a", "b"], heights = "k for k from 1 to 2" }', "a: 1, b: 2"),
        ("histogram = { data = [0, 1, 1, 2], breaks = [0, 1, 2] }", "[0, 1): 1, [1, 2]: 3"),
        ("histogram = { data = [0.1, 0.3, 0.3, 0.7] }", "[0.2, 0.4): 2"),
        ("box = [1, 2, 3, 4, 50]", "1 ├─[ 2 | 3 | 4 ]─┤ 4, o 50"),
    ],
)
def test_a_plots_plain_form_has_its_numbers(fields, data):
    assert document(plot(fields))[0].alt == "3 things"
    assert data in plain(plot(fields))


@pytest.mark.parametrize(("function", "runs"), [("1/(x-0.31)", 2), ("sqrt(x)", 1), ("9*x^3", 1)])
def test_a_curve_breaks_only_where_its_function_does(function, runs):
    (drawn,) = document(plot(f'function = "{function}"\nx = [-2, 2]\ny = [-5, 5]'))
    lines = (shape.points for shape in drawn.drawing.shapes if isinstance(shape, Polyline))
    assert sum(any(0 <= y <= 1 for _, y in points) for points in lines) == runs


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("| a |\n|---|\n| 1 | 2 |", "more cells"),
        ("| a |\n|---|\n| {k} | for k from 1 to 10^9", "more than 500"),
        ("| {n} | for k from 1 to 2", "no row of a table"),
        (plot('function = "q*x"\nx = [0, 1]'), "q"),
        (plot('function = "x"'), "its range"),
        (plot('function = "x"\nx = [1, 1]'), "axis"),
        (plot("scatter = { x = [1], y = [1, 2] }"), "differ in length"),
        (plot("histogram = { data = [5], breaks = [0, 1] }"), "cover"),
        (plot("pie = [1]"), "pie"),
        ("![A map](map.png)", "no picture"),
    ],
)
def test_what_cannot_be_drawn_is_refused(source, complaint):
    with pytest.raises(BadInput) as refusal:
        document(source)
    assert complaint in refusal.value.message.text("en")


def test_plain_texts_load_no_parser():
    script = (
        "import sys; from exercises.document.template import *; from grader.judging.scope import *;"
        "Template('*So* $x^{2}$ is {1}.', Scope(Definitions([], {}), {})).document('en');"
        "assert not {'markdown_it', 'math_core'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
