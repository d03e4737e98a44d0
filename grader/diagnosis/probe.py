"""Whether two pieces of a formula mean the same, told from their values at two odd points."""

import math
from collections.abc import Sequence

from grader.maths.columns import Column, Columns
from grader.maths.tree import Expr, Name, walk

_ROUNDING_ERROR = 1e-9


class Probe:
    """Names are shares at one point and whole numbers at the other, so most formulas have a value.

    It serves explanations, and never a verdict.
    """

    def __init__(self, *formulas: Expr) -> None:
        names = sorted({n.name for f in formulas for n in walk(f) if isinstance(n, Name)})
        points = {
            name: [math.sqrt(n + 2) / math.e % 1, 13.0 + n * (n + 5)]
            for n, name in enumerate(names)
        }
        self.values = Columns(points, 2)

    def same(self, one: Expr, other: Expr) -> bool:
        return one == other or agree(self.values(one), self.values(other))

    def constant(self, expr: Expr) -> float | None:
        """Its value, if that does not depend on the names."""
        first, second = self.values(expr)
        return first if math.isclose(first, second, rel_tol=_ROUNDING_ERROR) else None


def agree(one: Column, other: Sequence[float], within: float = _ROUNDING_ERROR) -> bool:
    """Wherever either has a value, and there is such a point."""
    pairs = [
        (a, b) for a, b in zip(one, other, strict=True) if math.isfinite(a) or math.isfinite(b)
    ]
    return bool(pairs) and all(math.isclose(a, b, rel_tol=within) for a, b in pairs)
