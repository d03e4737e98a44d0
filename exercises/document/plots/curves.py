"""Functions of x, and points."""

import itertools
import math
from collections.abc import Iterator
from functools import cache, lru_cache

from flint import fmpq

from exercises.document import say
from exercises.document.plots.declared import DeclaredPlot
from exercises.document.plots.scales import Scale, shown
from exercises.document.plots.shapes import (
    Drawing,
    Markers,
    PlotShape,
    Polyline,
    Position,
    Shading,
)
from exercises.document.plots.values import X_STEPS, Y_STEPS, floats, paired, scale_of
from exercises.document.series import with_value
from exercises.model import listed
from grader import BadInput
from grader.judging.scope import Scope

_SAMPLES = 120
_FINENESS = 10**12
_JUMP = 0.04
"""A rise between two samples, as a share of the height, that may be a break in the curve."""


class _Graph:
    def __init__(self, formula: str, scope: Scope) -> None:
        self._formula, self._scope = formula, scope
        # An unknown name is the author's fault, while a point with no value is only a gap.
        with_value(scope, "x", fmpq(0)).definitions.formula(formula)
        self.at = cache(self._value_at)

    def _value_at(self, x: float) -> float:
        point = with_value(self._scope, "x", fmpq(round(x * _FINENESS), _FINENESS))
        try:
            return float(point.value(self._formula))
        except (BadInput, OverflowError):
            return math.nan

    def sampled(self, low: float, high: float, steps: int) -> list[Position]:
        return [(x, self.at(x)) for x in (low + (high - low) * n / steps for n in range(steps + 1))]

    def breaks_between(self, left: Position, right: Position, height: float) -> bool:
        """At a pole or a step, halving the distance does not share out the rise."""
        for _ in range(6):
            if abs(right[1] - left[1]) < _JUMP * height:
                return False
            x = (left[0] + right[0]) / 2
            middle = x, self.at(x)
            is_left = abs(middle[1] - left[1]) > abs(right[1] - middle[1])
            left, right = (left, middle) if is_left else (middle, right)
        return True


# A handout holds each plot in both languages.
_graph = lru_cache(maxsize=128)(_Graph)


def curves(plot: DeclaredPlot, scope: Scope, *, is_sketch: bool) -> Drawing:
    graphs = [_graph(formula, scope) for formula in listed(plot.function)]
    dots = paired(floats(plot.scatter.x, scope), plot.scatter.y, scope) if plot.scatter else []
    across = scale_of(plot.x, _with_margins([x for x, _ in dots]), X_STEPS, scope)
    data = [_listed([(x, graph.at(x)) for x in across.round_values]) for graph in graphs]
    data += [_listed(dots)] * bool(dots)
    shaded = floats([*plot.shade], scope) if plot.shade else []
    data += [f"▒ {shown(shaded[0])} ≤ x ≤ {shown(shaded[1])}"] if shaded else []
    if is_sketch:
        return Drawing((), (), (), tuple(data))
    samples = [graph.sampled(across.low, across.high, _SAMPLES) for graph in graphs]
    heights = [y for _, y in itertools.chain(*samples) if math.isfinite(y)]
    heights += _with_margins([y for _, y in dots])
    if not heights:
        raise BadInput(say("nothing-to-plot"))
    up = scale_of(plot.y, heights + [0] * bool(shaded), Y_STEPS, scope)
    shapes: list[PlotShape] = [_shading(graphs[0], shaded, across, up)] if shaded else []
    for series, (graph, points) in enumerate(zip(graphs, samples, strict=True)):
        shapes += (Polyline(_placed(run, across, up), series) for run in _runs(graph, points, up))
    within = [(x, y) for x, y in dots if across.holds(x) and up.holds(y)]
    shapes.append(Markers(_placed(within, across, up)))
    return Drawing(tuple(shapes), across.ticks(), up.ticks(), tuple(data))


def _with_margins(values: list[float]) -> list[float]:
    """So that no point lies on the frame."""
    margin = (max(values, default=0) - min(values, default=0)) / 50
    return [value + side * margin for value in values for side in (-1, 1)]


def _listed(points: list[Position]) -> str:
    return ", ".join(f"({shown(x)}, {shown(y)})" for x, y in points if math.isfinite(y))


def _placed(points: list[Position], across: Scale, up: Scale) -> tuple[Position, ...]:
    """What lies far outside the frame need only point the way."""
    return tuple((across.place(x), min(max(up.place(y), -9), 9)) for x, y in points)


def _runs(graph: _Graph, points: list[Position], up: Scale) -> Iterator[list[Position]]:
    """The unbroken pieces of a curve."""
    run: list[Position] = []
    for point in points:
        is_gap = not math.isfinite(point[1])
        if run and (is_gap or graph.breaks_between(run[-1], point, up.high - up.low)):
            yield run
            run = []
        run += [] if is_gap else [point]
    yield from filter(None, [run])


def _shading(graph: _Graph, ends: list[float], across: Scale, up: Scale) -> Shading:
    low, high = (min(max(end, across.low), across.high) for end in ends)
    points = [(x, y) for x, y in graph.sampled(low, high, _SAMPLES // 2) if math.isfinite(y)]
    return Shading(_placed(points, across, up), min(max(up.place(0), 0), 1))
