"""Simulated wrong answers. The slips are made here afresh, and not from the product's table."""

import itertools
from random import Random

from flint import fmpq

from exercises.generator import variants
from grader import BadInput, Status, judge
from grader.diagnosis.clues import clue_of
from grader.diagnosis.patterns import PatternFinder, formulas_in
from grader.errors import Unreadable
from grader.maths.calculator import Calculator
from grader.maths.digits import decimal_text, short_text
from grader.maths.printing import plain
from grader.maths.tree import Apply, Name, call, free_names, map_children, minus, walk, whole
from tests.library import load


def slips_at(node, names):
    """The kinds of slip that teachers meet, as (kind, what stands there instead)."""
    match node:
        case Name(name) if name in names:
            yield "complement", minus(whole(1), node)
            yield from (("other parameter", Name(other)) for other in names if other != name)
        case Apply("add", terms):
            for n, term in enumerate(terms):
                rest = terms[:n] + terms[n + 1 :]
                yield "term dropped", call("add", *rest) if len(rest) > 1 else rest[0]
                yield "sign flipped", call("add", *terms[:n], call("neg", term), *terms[n + 1 :])
        case Apply("pow", (base, exponent)):
            yield "exponent off", call("pow", base, call("add", exponent, whole(1)))
            yield "exponent off", call("pow", base, minus(exponent, whole(1)))
            yield "power as product", call("mul", base, exponent)
        case Apply("sqrt", (inner,)):
            yield "root left out", inner
        case Apply("div", (top, bottom)):
            yield "reciprocal", call("div", bottom, top)


def replaced(expr, old, new):
    return new if expr is old else map_children(expr, lambda child: replaced(child, old, new))


def slips_of(key, names):
    yield "reciprocal", call("div", whole(1), key)
    for node in walk(key):
        yield from ((kind, replaced(key, node, new)) for kind, new in slips_at(node, names))


def typed_slips(answer_key):
    """Each as a student would type it, in the variant's numbers."""
    key = answer_key.formula
    for kind, expr in slips_of(
        key, [n for n in answer_key.rubric.params if n in answer_key.scope.params]
    ):
        yield kind, plain(answer_key.scope.with_numbers(expr))
    text = plain(answer_key.scope.with_numbers(key))
    for start in (
        n for n, symbol in enumerate(text) if symbol == "(" and not text[n - 1].isalpha()
    ):
        depths = itertools.accumulate((c == "(") - (c == ")") for c in text[start:])
        end = start + list(depths).index(0)
        yield "bracket left out", text[:start] + text[start + 1 : end] + text[end + 1 :]


def value_of(formula, answer_key):
    try:
        return Calculator().fraction(formula, answer_key.scope.params)
    except (Unreadable, BadInput, KeyError):
        return None


def written(value, answer_key):
    digits = answer_key.digits
    return decimal_text(value, digits or 4) if digits or value.q != 1 else short_text(value)


def noise(answer_key, random):
    """A near miss, a round guess, or any number at all."""
    key, luck = answer_key.scope.value("key"), random.random()
    if answer_key.digits is None:
        near, round_guess = key + random.choice([-3, -2, -1, 1, 2, 3]), 5 * random.randint(1, 10)
        return str(near if luck < 1 / 3 else round_guess if luck < 2 / 3 else random.randint(2, 99))
    if luck < 1 / 3:
        return written(key + fmpq(random.randint(-200, 200), 10_000), answer_key)
    if luck < 2 / 3:
        return random.choice(
            "0.1 0.2 0.25 0.3 0.4 0.5 0.5 0.6 0.7 0.75 0.8 0.9 0.95 0.99 1".split()
        )
    return written(max(abs(key), 1) * fmpq(random.randint(10, 999), 1000), answer_key)


def odd_formula(answer_key, random):
    """Two slips at once, or a small formula in the key's own pieces."""
    key = answer_key.formula
    names = sorted(free_names(key) & answer_key.scope.params.keys())
    if random.random() < 0.5:
        for _ in range(2):
            key = random.choice(list(slips_of(key, names)))[1]
        return key
    pieces = [*map(Name, names * 3), whole(1), whole(2)]
    pieces += [n for n in walk(key) if isinstance(n, Apply) and n.op != "neg" and n is not key]
    formula = random.choice(pieces)
    for _ in range(random.randint(1, 2)):
        pair = random.sample([formula, random.choice(pieces)], 2)
        op = random.choice(["add", "minus", "mul", "div", "pow"])
        formula = minus(*pair) if op == "minus" else call(op, *pair)
    return minus(whole(1), formula) if random.random() < 0.4 else formula


class Classroom:
    """A tenth of the class follows one formula, a fifth guesses, and the rest are right."""

    def __init__(self, exercise, part, size=200):
        drawn = list(itertools.islice(variants(load(exercise), 0), 2 * size))
        self.answer_keys = [variant.part(part).key for variant in drawn]
        self.size = size

    def is_visible(self, formula):
        """Varying, of a size that one would write, and unlike the key and the listed mistakes."""
        answer_keys = self.answer_keys[:20]
        values = [value_of(formula, answer_key) for answer_key in answer_keys]
        if any(value is None or not fmpq(1, 1000) < abs(value) < 10_000 for value in values):
            return False
        texts = [
            written(value, answer_key)
            for value, answer_key in zip(values, answer_keys, strict=True)
        ]
        verdicts = [
            judge(answer_key, text) for answer_key, text in zip(answer_keys, texts, strict=True)
        ]
        is_apart = [
            v.status is Status.INCORRECT
            and not answer_key.mistakes_in(v)
            and abs(v.value - answer_key.scope.value("key")) > fmpq(1, 50)
            for v, answer_key in zip(verdicts, answer_keys, strict=True)
        ]
        return sum(is_apart) >= 16 and len(set(texts)) >= 5

    def patterns(self, formula, seed):
        """Each pattern found, and how many of the formula's followers it names."""
        random = Random(seed)
        followers = self.size // 10 if formula else 0
        clues, is_follower = [], []
        for place, answer_key in enumerate(
            random.choices(self.answer_keys, k=followers + self.size // 5)
        ):
            value = value_of(formula, answer_key) if place < followers else None
            text = noise(answer_key, random) if value is None else written(value, answer_key)
            verdict = judge(answer_key, text)
            if not answer_key.mistakes_in(verdict) and (clue := clue_of(answer_key, verdict)):
                clues.append(clue)
                is_follower.append(place < followers)
        finder = PatternFinder(clues)
        return [
            (found.formula, sum(is_follower[n] for n in found.members) / max(sum(is_follower), 1))
            for found in finder.patterns(*formulas_in([finder.sample]))
        ]
