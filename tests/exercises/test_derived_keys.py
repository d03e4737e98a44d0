"""An exercise whose keys SymPy derives, from its file to a stored set."""

import pytest

from exercises.classroom.making.composing import Plan, new_set
from exercises.classroom.problem_set import ProblemSet
from exercises.classroom.roster.reading import read_roster
from exercises.generator import choose
from exercises.loading import load_file
from grader import Status
from grader.deriving import asking

EXERCISE = """
title = "A cubic"
story = "Let $f(x) = {f}$, so that $2f(x) = 2{f}$ and $f'(x) = {diff(f, x)}$."
params = { a = { from = 1, to = 3, default = 2 }, b = { from = -9, to = -4, default = -9 } }
values = { f = "a*x^3 + b*x^2", A = "[[a, 1], [0, b]]" }
parts = [
  { prompt = "f''?", kind = "formula", variables = { x = "real" }, key = "diff(f, x, 2)" },
  { prompt = "Where is it flat?", kind = "set", key = "solve(diff(f, x) = 0, x)" },
  { prompt = "The area?", key = "integrate(abs(t), t, b, a)", hints = ["{limit(f/x^2, x, 0)}"] },
  { prompt = "Invert {A}.", kind = "matrix", exact = true, key = "inverse(A)" },
  { prompt = "∫f?", kind = "antiderivative", variables = { x = "real" }, key = "integrate(f, x)" },
]
mistakes = [{ id = "roots", parts = ["b"], formula = "solve(f, x)", reply = "Its roots!" }]
"""


@pytest.fixture
def compiled(tmp_path):
    (path := tmp_path / "cubic.toml").write_text(EXERCISE, encoding="utf-8")
    return load_file(path)


def test_a_variant_shows_and_marks_what_was_derived(compiled):
    variant = choose(compiled, None, {})
    story = variant.story.text("en")
    assert story == "Let f(x) = 2x³ − 9x², so that 2f(x) = 2(2x³ − 9x²) and f'(x) = 6x² − 18x."
    answers = ["6(2x - 3)", "x = 3 or x = 0", "42.5", "[1/2 1/18; 0 -1/9]", "x^4/2 - 3x^3 + C"]
    for part, answer in zip(variant.parts, answers, strict=True):
        assert part.judge(answer).status is Status.CORRECT
    flat = variant.part("b")
    assert flat.diagnose(flat.judge("0, 4.5")).mistakes == ("roots",)


def test_a_set_is_marked_without_sympy(compiled, tmp_path, monkeypatch):
    (roster := tmp_path / "class.csv").write_text("id,name\n1,A\n2,B\n3,C\n")
    new_set(
        tmp_path / "set", read_roster(roster), Plan(exercises=[compiled], seed=1, with_pdfs=False)
    )
    monkeypatch.delattr(asking, "ask")
    stored = ProblemSet.open(tmp_path / "set")
    for student in stored.students:
        for _, part in stored.posed_parts(student):
            assert part.judge(part.key.typed).status is Status.CORRECT
            part.reply_to(part.diagnose(part.judge("7")))
            assert all("{" not in hint.text("en") for hint in part.hints)


def test_an_entry_of_a_matrix_is_found_without_sympy(tmp_path, monkeypatch):
    monkeypatch.delattr(asking, "ask")
    (file := tmp_path / "entry.toml").write_text(
        'title = "T"\nparams.A = { rows = 2, from = 1, to = 9, default = [[1, 2], [3, 4]] }\n'
        '[[parts]]\nprompt = "{A}"\nkey = "A[2, 1]"\n'
    )
    assert choose(load_file(file), None, {}).parts[0].key.value == 3


def test_a_falling_exponential_stays_above_the_line(tmp_path):
    (file := tmp_path / "decay.toml").write_text(
        'title = "T"\nparams.w = { default = 2 }\nvalues.f = "diff(1 - exp(-w*x), x)"\n'
        '[[parts]]\nprompt = "${f}$"\nkind = "formula"\nvariables.x = "real"\nkey = "f"\n'
    )
    assert "2e⁻²ˣ" in choose(load_file(file), None, {}).parts[0].prompt.text("en").replace(" ", "")
