"""Finds a shape such as `a/b + c/d` in a formula, whatever the order of terms and factors."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from grader.diagnosis.operands import Operand, factors, has_op, product_of, sum_of, terms
from grader.diagnosis.probe import Probe
from grader.maths.tree import Apply, Expr, Name, children, free_names, substitute

Bound: TypeAlias = dict[str, Expr]
"""What each of a shape's letters stands for."""
Join: TypeAlias = Callable[[Sequence[Operand]], Expr]

_MOST_OPERANDS = 7
_letters_of = lru_cache(maxsize=512)(free_names)


class Matcher:
    """A piece whose letters are all known is compared by value, so `m*(m - 1)` fits `5*4`."""

    def __init__(self, probe: Probe) -> None:
        self._probe = probe

    def whole(self, shape: Expr, node: Expr, bound: Bound) -> Iterator[Bound]:
        if _letters_of(shape) <= bound.keys():
            if self._probe.same(substitute(shape, bound), node):
                yield bound
        elif isinstance(shape, Name):
            yield bound | {shape.name: node}
        elif opened := _opened(shape, node):
            yield from (found for found, left in self._among(*opened, bound, True) if not left)
        elif _is_the_same_function(shape, node):
            yield from self._in_order(children(shape), children(node), bound)

    def within(self, shape: Expr, node: Expr) -> Iterator[tuple[Bound, Callable[[Expr], Expr]]]:
        """In some of the node's terms or factors, with the way to put something else there."""
        if opened := _opened(shape, node):
            for bound, left in self._among(*opened, {}, False):
                if left:
                    yield bound, _beside(left, opened[2])
        yield from ((bound, lambda new: new) for bound in self.whole(shape, node, {}))

    def _in_order(
        self, shapes: Sequence[Expr], nodes: Sequence[Expr], bound: Bound
    ) -> Iterator[Bound]:
        if not shapes:
            yield bound
            return
        for found in self.whole(shapes[0], nodes[0], bound):
            yield from self._in_order(shapes[1:], nodes[1:], found)

    def _among(
        self, shapes: list[Operand], nodes: list[Operand], join: Join, bound: Bound, takes_all: bool
    ) -> Iterator[tuple[Bound, list[Operand]]]:
        """Each way to give the shapes an operand each, and the operands left over.

        With `takes_all`, a letter that comes last on its side takes all that is left there.
        """
        if not shapes:
            yield bound, nodes
            return
        shape, *others = shapes
        is_signed = join is product_of or shape.is_inverse or not isinstance(shape.expr, Name)
        places = [
            n for n, o in enumerate(nodes) if not is_signed or o.is_inverse == shape.is_inverse
        ]
        is_last = all(other.is_inverse != shape.is_inverse for other in others)
        takes_rest = takes_all and is_last and isinstance(shape.expr, Name)
        if takes_rest and others:
            places = [n for n in places if nodes[n].is_inverse == shape.is_inverse]
        for taken in [places] if takes_rest and places else [[n] for n in places]:
            piece = join([nodes[n].turned if shape.is_inverse else nodes[n] for n in taken])
            left = [node for n, node in enumerate(nodes) if n not in taken]
            for found in self.whole(shape.expr, piece, bound):
                yield from self._among(others, left, join, found, takes_all)


def _is_the_same_function(shape: Expr, node: Expr) -> bool:
    is_alike = isinstance(shape, Apply) and has_op(node, shape.op)
    return is_alike and not has_op(shape, "add", "mul", "div")


def _opened(shape: Expr, node: Expr) -> tuple[list[Operand], list[Operand], Join] | None:
    """The operands of two sums, or of two products."""
    join: Join
    if has_op(shape, "add") and has_op(node, "add"):
        shapes, nodes, join = terms(shape), terms(node), sum_of
    elif has_op(shape, "mul", "div") and has_op(node, "mul", "div"):
        shapes, nodes = (list(factors(e, opens_divisors=False)) for e in (shape, node))
        join = product_of
    else:
        return None
    return (shapes, nodes, join) if len(shapes) <= len(nodes) <= _MOST_OPERANDS else None


def _beside(left: list[Operand], join: Join) -> Callable[[Expr], Expr]:
    return lambda new: join([*left, Operand(new)])
