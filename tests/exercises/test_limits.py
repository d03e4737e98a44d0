import pytest

from grader.maths.meter import StepMeter
from tests.authoring import asking, write_exercise

WIDE = "n = { from = 1, to = 3000 }"
LONG_SUM = "sum(1/(k + n), k, 1, 900)"
FORMULA = 'kind = "formula"\nvariables = { x = "real" }'


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    for module in ("exercises.generator", "exercises.classroom.making.dealing"):
        monkeypatch.setattr(f"{module}.MAX_STEPS_PER_SEARCH", 100_000)


@pytest.mark.parametrize(
    ("part", "count", "said"),
    [
        (asking("{n}?", LONG_SUM), 1, None),
        (asking("{n}?", f"x * {LONG_SUM}", FORMULA), 1, None),
        (asking("{n}?", LONG_SUM), 26, "too much work"),
        (asking("{n}?", f"x * {LONG_SUM}", FORMULA), 26, "too much work"),
        (asking("{n}?", f"{LONG_SUM}/0"), 1, "divides by zero"),
    ],
)
def test_long_sums_get_through_or_are_refused_within_counted_work(ssaem, part, count, said):
    file, meter = write_exercise(*[part] * count, params=WIDE), StepMeter()
    linted = ssaem("lint", file)
    made = ssaem("set", "new", "week", "--count", 3, "--exercise", file, "--no-pdf")
    assert (linted.code, made.code) == ((1, 2) if said else (0, 0))
    assert not said or (said in linted.out and said in made.err)
    assert meter.steps < 3_000_000
