"""Every variant of problems 5 and 6, against calculations that share no code with them."""

import itertools
from fractions import Fraction
from functools import cache

import pytest

from exercises.generator import choose, shows, variants
from exercises.variant import param_texts
from grader import BadInput, judge
from tests.library import diagnosed, load


@cache
def every_variant(exercise):
    return list(variants(load(exercise), seed=0))


def fraction(value):
    return Fraction(int(value.p), int(value.q))


def signal(p, size):
    return 1 - p**size - (1 - p) ** size


def numbers_of(variant):
    return [fraction(value) for value in variant.numbers.values()]


@pytest.mark.parametrize("exercise", ["easy-quiz", "more-samples"])
def test_a_thousand_distinct_variants(exercise):
    assert len({variant.identity for variant in every_variant(exercise)}) >= 1000


def test_keys_of_problem_5():
    for variant in every_variant("easy-quiz"):
        size, *chances = numbers_of(variant)
        for part, p in zip(variant.parts, chances, strict=True):
            assert fraction(part.scope.value("key")) == signal(p, size)
            assert 0.01 < float(part.key.typed) < 1


def test_keys_of_problem_6():
    for variant in every_variant("more-samples"):
        p, size, factor, target, printed = numbers_of(variant)
        a, b = variant.parts
        assert fraction(a.scope.value("key")) == signal(p, factor * size)
        least = next(n for n in itertools.count(1) if signal(p, n) >= target)
        assert b.scope.value("key") == least > size
        from_the_figure = 1 - (1 - printed) ** factor
        assert judge(a.key, str(from_the_figure)).status == "correct"
        assert judge(a.key, f"{float(from_the_figure):.3g}").status == "correct"


def mistakes_in_5(variant):
    size, *chances = map(float, numbers_of(variant))
    for part, p in zip(variant.parts, chances, strict=True):
        yield part, "at-least-one-right", f"1-{1 - p:.2f}^{size}", 1 - (1 - p) ** size
        yield part, "forgot-all-wrong", f"1-{p}^{size}", 1 - p**size
        yield part, "complement", f"{p}^{size}+{1 - p:.2f}^{size}", 1 - signal(p, size)
        one_right = size * p * (1 - p) ** (size - 1)
        yield part, "only-one-right", f"{size}*{p}*{1 - p:.2f}^{size - 1}", one_right
        yield part, "multiplied", f"1-{size}*{p}", 1 - size * p


def mistakes_in_6(variant):
    p, size, factor, _, printed = map(float, numbers_of(variant))
    a, b = variant.parts
    yield a, "halved", f"1-{1 - printed:.6g}/{factor}", 1 - (1 - printed) / factor
    yield a, "halved", f"1-{p}^{size}/{factor}", 1 - p**size / factor
    yield a, "scaled", f"{factor}*{printed}", factor * printed
    yield a, "kept-old-size", f"1-{p}^{size}-(1-{p})^{size}", printed
    yield a, "complement", f"{p}^{size * factor}", p ** (size * factor)
    yield a, "at-least-one-right", f"1-(1-{p})^{size * factor}", 1 - (1 - p) ** (size * factor)
    yield b, "rounded-down", f"{b.scope.value('key')}-1", None
    yield b, "not-whole", f"ln(1-{variant.params['target']})/ln({p})", None


@pytest.mark.parametrize(
    ("exercise", "mistakes"), [("easy-quiz", mistakes_in_5), ("more-samples", mistakes_in_6)]
)
def test_each_mistake_is_recognised_in_every_variant_however_it_is_typed(exercise, mistakes):
    for variant in every_variant(exercise):
        for part, mistake, expression, value in mistakes(variant):
            rounded = [f"{value:#.3g}", f"{100 * value:#.3g}%"] if value else []
            for text in (expression, *rounded):
                verdict = part.judge(text)
                is_harmless = mistake == "forgot-all-wrong" and verdict.status == "correct"
                assert is_harmless or mistake in part.key.mistakes_in(verdict), (
                    variant.identity,
                    text,
                )


@pytest.mark.parametrize(
    ("exercise", "part", "text", "status", "mistake"),
    [
        ("easy-quiz", "a", "0.185", "correct", None),
        ("easy-quiz", "b", "0.875", "correct", None),
        ("easy-quiz", "a", "1-0.05^4", "incorrect", "at-least-one-right"),
        ("easy-quiz", "a", "nearly 1", "incorrect", "at-least-one-right"),
        ("easy-quiz", "a", "0.815", "incorrect", "complement"),
        ("easy-quiz", "a", "18.5", "incorrect", "percent-without-sign"),
        ("easy-quiz", "general", "1-p^G", "incorrect", "forgot-all-wrong"),
        ("more-samples", "a", "1-0.43^2", "correct", None),
        ("more-samples", "a", "0.785", "incorrect", "halved"),
        ("more-samples", "a", "0.78", "incorrect", "halved"),
        ("more-samples", "a", "1.14", "incorrect", "scaled"),
        ("more-samples", "a", "0.8", "imprecise", None),
        ("more-samples", "a", "0.321", "incorrect", None),
        ("more-samples", "b", "22", "correct", None),
        ("more-samples", "b", "21", "incorrect", "rounded-down"),
        ("more-samples", "b", "21.85", "incorrect", "not-whole"),
        ("more-samples", "b", "21.9", "incorrect", "not-whole"),
        ("more-samples", "cost", "5.5", "correct", None),
        ("more-samples", "cost", "다섯 개 남짓이요", "correct", None),
    ],
)
def test_with_the_textbooks_numbers(exercise, part, text, status, mistake):
    posed = choose(load(exercise), None, {}).part(part)
    assert (posed.judge(text).status, diagnosed(posed, text).mistake) == (status, mistake)


def test_remark_only_where_the_expression_shows_the_missing_term():
    part = choose(load("easy-quiz"), None, {}).part("a")
    remarks = [part.remark(judge(part.key, t)) for t in ("1-0.95^4", "0.185", "1-0.95^4-0.05^4")]
    assert "0.05⁴" in remarks[0].text("en")
    assert remarks[1:] == [None, None]


def test_no_hint_shows_the_answer():
    for variant in every_variant("easy-quiz")[:200] + every_variant("more-samples")[:200]:
        for part in variant.parts:
            assert not any(shows(hint, part.key.typed) for hint in part.hints)


def test_a_seed_gives_the_same_variant_everywhere():
    assert param_texts(choose(load("easy-quiz"), 7, {}).params) == {
        "G": "7",
        "p": "0.98",
        "p2": "0.38",
    }
    assert param_texts(choose(load("more-samples"), 7, {}).params) == {
        "p": "0.92",
        "G": "7",
        "factor": "2",
        "target": "0.8",
    }


def test_numbers_for_which_the_shortcut_fails_are_refused():
    with pytest.raises(BadInput, match="does not hold"):
        choose(load("more-samples"), None, {"p": "0.63"})
