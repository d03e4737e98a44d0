"""Lays a student's expression beside the key, to find the few pieces in which they differ."""

import itertools
import math
from collections.abc import Iterator, Sequence

from grader.diagnosis.alignment import Alignment, Mismatch, differing, weight_of
from grader.diagnosis.edits import is_editable
from grader.diagnosis.meaning import by_meaning
from grader.diagnosis.operands import (
    MINUS_ONE,
    Operand,
    factors,
    has_op,
    is_one,
    product_of,
    sum_of,
    terms,
)
from grader.diagnosis.probe import Probe, agree
from grader.maths.columns import Column, as_float
from grader.maths.digits import written_digits, written_unit
from grader.maths.printing import plain
from grader.maths.tree import Apply, Expr, Number, children, size

_LARGEST = 60
_MOST_OPERANDS = 8
_GROUPINGS = ((1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3))
"""So many of the key's operands may equal so many of the student's, as `2*6` does `12`."""
_ENOUGH = {1: 1.5, 2: 2.5}
"""The weight that must agree, for so many differences."""
_NEGLIGIBLE = 1e-6


def line_up(key: Expr, answer: Expr) -> Alignment | None:
    """None unless enough agrees for the student to have been on the key's own road."""
    if max(size(key), size(answer)) > _LARGEST or not (is_editable(key) and is_editable(answer)):
        return None
    probe = Probe(key, answer)
    spellings = dict.fromkeys([(key, answer), (by_meaning(key, probe), by_meaning(answer, probe))])
    for wanted, given in spellings:
        found = _Aligner(probe).of(wanted, given, given)
        if _is_enough(found, wanted, given) and _can_be_quoted(found, answer):
            return found
    return None


def _is_enough(found: Alignment, key: Expr, answer: Expr) -> bool:
    """A third of the key for each difference, and half of a short answer."""
    count = len(found.differences)
    of_key, of_answer = count * weight_of(key) / 3, min(weight_of(answer) / 2, _ENOUGH[2])
    return found.weight >= max(of_key, of_answer, _ENOUGH.get(count, math.inf))


def _can_be_quoted(found: Alignment, answer: Expr) -> bool:
    """Factors picked from here and there, or a P(10, 7) made of `10!/3!`, were never typed."""
    typed = plain(answer)
    return all(plain(d.piece) in typed and plain(d.within) in typed for d in found.differences)


class _Aligner:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe

    def of(
        self, key: Expr, answer: Expr, within: Expr, fault: Mismatch = Mismatch.PIECE
    ) -> Alignment:
        if self._probe.same(key, answer) or self._is_rounded(key, answer):
            return Alignment(max(weight_of(key), weight_of(answer)), (answer,))
        is_plain = isinstance(answer, Number) or MINUS_ONE in (key, answer)
        telling = (a for a in (() if is_plain else self._inside(key, answer)) if a.is_telling)
        best = max(telling, key=lambda a: a.weight - len(a.differences), default=None)
        return best or differing(fault, answer, within, Operand(key))

    def _is_rounded(self, key: Expr, answer: Expr) -> bool:
        """0.33 stands for 1/3, and 3.14 for π, but 0.34 does not stand for 0.35."""
        if isinstance(key, Number) or not isinstance(answer, Number) or answer.value.q == 1:
            return False
        error = abs(as_float(answer.value) - (self._probe.constant(key) or math.inf))
        return written_digits(answer) > 1 and error < 0.99 * as_float(written_unit(answer))

    def _inside(self, key: Expr, answer: Expr) -> Iterator[Alignment]:
        if has_op(key, "add") or has_op(answer, "add"):
            yield from _Operands(self, self._probe, answer, is_sum=True).against(key)
        if has_op(key, "mul", "div", "neg") or has_op(answer, "mul", "div", "neg"):
            yield from _Operands(self, self._probe, answer, is_sum=False).against(key)
        if not isinstance(key, Apply) or has_op(key, "add", "mul", "div", "neg"):
            return
        if has_op(answer, key.op) and len(key.args) == len(children(answer)):
            faults = (
                (Mismatch.PIECE, Mismatch.EXPONENT)
                if key.op == "pow"
                else itertools.repeat(Mismatch.PIECE)
            )
            pairs = zip(key.args, children(answer), faults, strict=False)
            yield sum((self.of(k, a, answer, fault) for k, a, fault in pairs), Alignment(0.5))
        if (key.op == "pow" or len(key.args) == 1) and self._probe.same(key.args[0], answer):
            yield Alignment(weight_of(answer)) + differing(Mismatch.NO_STEP, answer, answer)


class _Operands:
    """Two sums or two products. What is accounted for is struck off both lists."""

    def __init__(self, aligner: _Aligner, probe: Probe, answer: Expr, *, is_sum: bool) -> None:
        self._aligner, self._probe, self._answer, self._is_sum = aligner, probe, answer, is_sum
        self._join = sum_of if is_sum else product_of
        self._given = self._of(answer)
        self._wanted: list[Operand] = []

    def against(self, key: Expr) -> Iterator[Alignment]:
        """First with all that is left as one difference, and then with that looked into."""
        self._wanted = self._of(key)
        if max(len(self._wanted), len(self._given)) > _MOST_OPERANDS:
            return
        equal = sum(self._equal(), Alignment())
        yield equal + self._rest()
        yield sum((*self._turned(), *self._alike()), equal) + self._rest()

    def _of(self, expr: Expr) -> list[Operand]:
        """Less the terms too small to matter, and the 1 of `1/2*x`."""
        if self._is_sum:
            least = _NEGLIGIBLE * abs(self._probe.constant(expr) or 0)
            return [t for t in terms(expr) if not abs(self._probe.values(t.expr)[0]) < least]
        found = list(factors(expr))
        others = [factor for factor in found if not is_one(factor.expr)]
        return found if all(factor.is_inverse for factor in others) else others

    def _strike(self, wanted: Sequence[Operand], given: Sequence[Operand]) -> None:
        for operands, struck in ((self._wanted, wanted), (self._given, given)):
            for operand in struck:
                operands.remove(operand)

    def _groups(
        self, operands: list[Operand], count: int
    ) -> list[tuple[Sequence[Operand], Column]]:
        groups = itertools.combinations(operands, count)
        return [(group, self._probe.values(self._join(group))) for group in groups]

    def _equal(self) -> Iterator[Alignment]:
        for counts in _GROUPINGS:
            while pair := self._equal_groups(*counts):
                self._strike(*pair)
                weight = max(sum(weight_of(o.expr) for o in group) for group in pair)
                yield Alignment(weight, tuple(o.expr for o in pair[1] if len(pair[1]) == 1))

    def _equal_groups(self, of_key: int, of_answer: int) -> tuple[Sequence[Operand], ...] | None:
        pairs = itertools.product(
            self._groups(self._wanted, of_key), self._groups(self._given, of_answer)
        )
        return next(((one, other) for (one, a), (other, b) in pairs if agree(a, b)), None)

    def _turned(self) -> Iterator[Alignment]:
        for given in list(self._given):
            opposite = (w for w in self._wanted if w.is_inverse != given.is_inverse)
            if wanted := next((w for w in opposite if self._probe.same(w.expr, given.expr)), None):
                self._strike([wanted], [given])
                fault = Mismatch.SIGN if self._is_sum else Mismatch.SIDE
                found = differing(fault, given.expr, self._answer, wanted)
                yield Alignment(weight_of(given.expr) / 2) + found

    def _alike(self) -> Iterator[Alignment]:
        pairs = [
            (self._aligner.of(wanted.expr, given.expr, self._answer), wanted, given)
            for wanted, given in itertools.product(self._wanted, self._given)
            if wanted.is_inverse == given.is_inverse
        ]
        for found, wanted, given in sorted(pairs, key=lambda pair: -pair[0].weight):
            if found.weight and wanted in self._wanted and given in self._given:
                self._strike([wanted], [given])
                yield found

    def _rest(self) -> Alignment:
        wanted, given, answer = self._wanted, self._given, self._answer
        if not wanted and not given:
            return Alignment()
        if [operand.expr for operand in (*wanted, *given)] == [MINUS_ONE]:
            return differing(Mismatch.SIGN, terms(answer)[0].expr, answer)
        is_inverse = all(operand.is_inverse for operand in (*wanted, *given))

        def upright(operands: list[Operand]) -> Expr:
            return self._join([operand.turned if is_inverse else operand for operand in operands])

        if not wanted:
            return differing(Mismatch.SPARE, upright(given), answer)
        instead = Operand(upright(wanted), is_inverse)
        if not given:
            in_product = Mismatch.NO_DIVISOR if is_inverse else Mismatch.NO_FACTOR
            return differing(
                Mismatch.NO_TERM if self._is_sum else in_product, answer, answer, instead
            )
        is_one_side = is_inverse or not any(operand.is_inverse for operand in (*wanted, *given))
        its_side = list(factors(children(answer)[is_inverse])) if has_op(answer, "div") else []
        is_in_fraction = is_one_side and all(Operand(o.expr) in its_side for o in given)
        side = Mismatch.BOTTOM if is_inverse else Mismatch.TOP
        return differing(
            side if is_in_fraction and not self._is_sum else Mismatch.PIECE,
            upright(given),
            answer,
            instead,
        )
