import functools
import itertools
import re
from random import Random

import pytest

from exercises.faults import templates
from exercises.generator import choose, variants
from grader import judge
from grader.judging.preview import concern
from grader.maths.digits import decimal_text, short_text
from grader.maths.printing import plain
from grader.text.messages import LANGUAGES
from tests.library import BUNDLED, LIBRARY, diagnosed, load, part
from tutor_tui.teaching.dialogue import Act, Dialogue, Move

IDS = [id for library in BUNDLED for id in library.files]
every_exercise = pytest.mark.parametrize("id", IDS)


@functools.cache
def some_variants(id):
    return [choose(load(id), None, {}), *itertools.islice(variants(load(id), 5), 4)]


@pytest.mark.parametrize(
    ("id", "name", "params", "printed"),
    [
        *(
            ("signal-chance", "a", {"p": p}, chance)
            for p, chance in zip(
                [0.05, 0.1, 0.3, 0.5, 0.7, 0.9, 0.95],
                "0.34 0.57 0.94 0.99 0.94 0.57 0.34".split(),
                strict=True,
            )
        ),
        ("easy-quiz", "a", {}, "0.185"),
        ("easy-quiz", "b", {}, "0.875"),
        ("more-samples", "a", {}, "0.815"),
        ("more-samples", "b", {}, "22"),
        ("more-samples", "cost", {}, "5"),
        ("doubling", "c", {}, "0.815"),
        ("power-inequality", "a", {}, "21.9"),
        ("advantages", "b", {}, "0.331"),
        ("advantages", "c", {}, "2.65"),
        ("advantages", "d", {}, "-0.38"),
        ("balance", "a", {}, "2.65"),
        ("balance", "c", {}, "5.29"),
        ("signal-per-rollout", "b", {}, "0.66"),
        ("signal-per-rollout", "c", {}, "0.44"),
        ("signal-per-rollout", "a", {"k": 4}, "0.50"),
        ("signal-per-rollout", "b", {"k": 4}, "1.0"),
        ("expected-signal", "a", {"p": 0.5}, "0.93"),
        ("expected-signal", "a", {}, "0.82"),
        ("expected-signal", "b", {}, "0.23"),
        ("sample-budget", "b", {}, "5"),
        ("confusion-matrix", "a", {}, "3/4"),
        ("base-rate", "b", {}, "0.208"),
        ("majority-vote", "b", {}, "0.874"),
        ("normal-tails", "a", {}, "1.38"),
        ("typical-value", "c", {}, "78.9"),
        ("seed-spread", "a", {}, "31.5"),
        ("outliers", "a", {}, "26"),
        ("correlation", "b", {}, "-0.793"),
    ],
)
def test_the_lessons_values(id, name, params, printed):
    assert part(id, name, **params).key.typed == printed


@pytest.mark.parametrize(
    ("id", "name", "formula"),
    [
        ("easy-quiz", "general", "1 − p^G − (1−p)^G"),
        ("doubling", "a", "(p^G)²"),
        ("signal-formulas", "a", "2μ(1−μ)"),
        ("signal-formulas", "b", "2√(μ(1−μ))"),
        ("expected-signal", "c", "2p(1−p)(G−1)/G"),
        ("expected-signal", "c", "sum(C(G,k) p^k (1-p)^(G-k) 2(k/G)(1-k/G), k, 0, G)"),
    ],
)
def test_the_lessons_formulas(id, name, formula):
    assert judge(part(id, name).key, formula).status == "correct"


def test_66_against_44_percent():
    variant = choose(load("signal-per-rollout"), None, {})
    assert re.search("66%.*44%", variant.filled(variant.exercise.summary).text("en"))


def test_the_textbooks_0_24_is_accepted_with_a_remark_and_only_there():
    posed = part("expected-signal", "b")
    verdict = judge(posed.key, "0.24")
    assert verdict.status == "correct"
    assert "0.2349" in posed.remark(verdict).text("en")
    assert judge(part("expected-signal", "b", p2=0.1).key, "0.24").status == "incorrect"


@pytest.mark.parametrize(
    ("id", "name", "text", "mistake"),
    [
        ("normal-tails", "a", "0.06", "divided-by-variance"),
        ("normal-tails", "c", "200 ± 1.645*24", "one-tail"),
        ("advantages", "b", "0.109", "variance-for-sigma"),
        ("advantages", "b", "0.354", "n-minus-one"),
        ("advantages", "c", "0.875", "no-division"),
        ("advantages", "d", "0.38", "lost-sign"),
        ("expected-signal", "a", "2sqrt(0.3*0.7)", "plugged-in-p"),
        ("expected-signal", "c", "2p-2p^2", "plugged-in-p"),
        ("dynamic-sampling", "a", "1, 2, 5", "kept-an-end"),
    ],
)
def test_the_usual_mistakes(id, name, text, mistake):
    assert diagnosed(part(id, name), text).mistake == mistake


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("1, 5", "correct"),
        ("5번과 1번이요", "correct"),
        ("①⑤", "correct"),
        ("1", "incorrect"),
        ("1, 3, 5", "incorrect"),
        ("1, 9", "unreadable"),
        ("not 2", "unreadable"),
    ],
)
def test_several_choices(text, status):
    assert judge(part("dynamic-sampling", "a").key, text).status == status


def test_no_id_stands_in_two_libraries():
    assert len(set(IDS)) == len(IDS)


@pytest.mark.parametrize("library", BUNDLED, ids=lambda library: library.name)
def test_teaching_order_puts_each_exercise_after_what_it_needs(library):
    seen = set()
    for compiled in library:
        assert seen >= set(compiled.exercise.needs)
        seen.add(compiled.source)
    assert seen >= set(library.opening)


@every_exercise
def test_every_sentence_is_filled_in_both_languages(id):
    for variant in some_variants(id):
        for (field, template), lang in itertools.product(templates(variant), LANGUAGES):
            assert not re.search(r"[{}$]|\*\*|[은이을과로]\([는가를와로]\)", template.text(lang)), (
                field
            )


@every_exercise
def test_every_part_has_hints_and_a_mistake(id):
    variant = choose(load(id), None, {})
    assert variant.exercise.reading
    for posed in variant.parts:
        assert len(posed.hints) >= 2
        assert posed.mistakes or posed.part.kind == "written"


def ways_to_go_wrong(posed):
    answer_key = posed.key
    if not answer_key.kind.keys_are_formulas:
        return []
    if answer_key.kind.letters:
        return [(mistake, plain(key.expr)) for mistake, key in answer_key.mistake_formulas]
    digits = answer_key.digits
    return [
        (mistake, decimal_text(value, digits) if digits else short_text(value))
        for mistake, value in answer_key.mistake_values
    ]


@every_exercise
def test_every_mistake_is_talked_through_and_leads_back_to_the_part(id):
    for variant in some_variants(id)[1:3]:
        for posed in variant.parts:
            for mistake, text in ways_to_go_wrong(posed):
                if judge(posed.key, text).status != "incorrect":
                    assert "key" in posed.mistakes[mistake].may_equal
                    continue
                assert mistake in diagnosed(posed, text).mistakes
                dialogue = Dialogue(variant, LIBRARY, missed={posed.id: text})
                coaching = dialogue.coaching
                while not coaching.attempts.is_over:
                    dialogue.play(Move(Act.ANSWER, coaching.key.typed or "1"))
                assert (coaching.attempts.is_solved, coaching.attempts.misses) == (True, 1)


@every_exercise
def test_no_run_of_moves_upsets_the_teacher_or_the_live_reading(id):
    random = Random(id)
    for variant in some_variants(id):
        dialogue = Dialogue(variant, LIBRARY)
        while coaching := dialogue.coaching:
            texts = [text for _, text in ways_to_go_wrong(coaching.part)] * 2
            texts += [
                "1",
                "2",
                "3",
                "0.875",
                "yes",
                "네",
                "p^2",
                "mu",
                "1, 2",
                "?",
                "(",
                "-0.31",
                ".",
            ]
            text = random.choice(texts)
            acts = random.choices(list(Act), [25, 3, 2, 1, 1])
            said = [concern(coaching.key.kind, text)]
            said += [line.phrase for line in dialogue.play(Move(acts[0], text)).lines]
            for phrase, lang in itertools.product(filter(None, said), LANGUAGES):
                assert not re.search(r"our fault|[{}$]", phrase.text(lang)), text


def test_one_decimal_place_is_singular():
    assert part("typical-value", "a").kind.instruction.text("en") == "Round to 1 decimal place."
