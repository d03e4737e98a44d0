import itertools
from pathlib import Path

import pytest

from exercises.flaws import Sieve, flaw
from exercises.generator import candidates
from exercises.loading import load_file
from grader.maths.meter import StepMeter
from tests.authoring import asking, write_exercise
from tests.library import load

PARAMS = "\n".join(f"{name} = {{ from = 1, to = 4 }}" for name in "nmkj")
# Beside its key, each of its range, its other answer and its mistake uses a parameter of its own.
SCATTERED = """between = [0, "2m"]
also = [{ key = "n + 1", when = "j > 2" }]
[[mistakes]]
id = "other"
formula = "k"
reply = "Which?"
"""


def judged(compiled, judge):
    """Each variant's flaw, with the steps that it took to tell."""
    for variant in itertools.islice(candidates(compiled, compiled.grid.shuffled(1, {})), 256):
        meter = StepMeter()
        yield judge(variant), meter.steps


@pytest.mark.parametrize("id", ["easy-quiz", "more-samples", None])
def test_sieve_says_of_each_variant_what_is_said_of_it_alone(ssaem, id):
    own = write_exercise(asking("{n} {m} {k} {j}?", more=SCATTERED), params=PARAMS)
    compiled = load(id) if id else load_file(Path(own))
    alone = [*judged(compiled, flaw)]
    assert [*judged(compiled, Sieve(compiled).flaw)] == alone
    assert {problem is None for problem, _ in alone} == {True, False}
