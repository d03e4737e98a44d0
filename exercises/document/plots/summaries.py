"""Plots that sum data up: bars, histograms and boxes."""

import bisect
import itertools
import math
import statistics
from collections import Counter
from collections.abc import Callable

from exercises.document import say
from exercises.document.plots.declared import BarData, DeclaredPlot, HistogramData, Series
from exercises.document.plots.scales import Scale, shown
from exercises.document.plots.shapes import Drawing, Markers, Pillar, PlotShape, Polyline
from exercises.document.plots.values import X_STEPS, Y_STEPS, floats, paired, scale_of
from grader import BadInput
from grader.judging.scope import Scope

_BAR_WIDTH, _BOX_HEIGHT = 0.7, 0.5
_WHISKER = 1.5


def bars(plot: DeclaredPlot, given: BarData, scope: Scope, words: Callable[[str], str]) -> Drawing:
    if isinstance(given.labels, list):
        labels = [words(str(label)) for label in given.labels]
    else:
        labels = [*map(shown, floats(given.labels, scope))]
    pairs = paired(labels, given.heights, scope)
    across = Scale(-0.5, len(pairs) - 0.5, X_STEPS)
    up = scale_of(plot.y, [0, *(height for _, height in pairs)], Y_STEPS, scope)
    pillars = (
        _pillar(place - _BAR_WIDTH / 2, place + _BAR_WIDTH / 2, height, across, up)
        for place, (_, height) in enumerate(pairs)
    )
    ticks = tuple((across.place(place), label) for place, label in enumerate(labels))
    data = ", ".join(f"{label}: {shown(height)}" for label, height in pairs)
    return Drawing(tuple(pillars), ticks, up.ticks(), (data,))


def _pillar(left: float, right: float, height: float, across: Scale, up: Scale) -> Pillar:
    foot, top = (min(max(up.place(level), 0), 1) for level in (0, height))
    return Pillar(across.place(left), across.place(right), foot, top, shown(height, 3))


def histogram(plot: DeclaredPlot, given: HistogramData, scope: Scope) -> Drawing:
    """A class holds its lower end, and the last one both."""
    data = floats(given.data, scope)
    sturges = Scale.round(data, math.ceil(math.log2(len(data))) + 3)
    automatic = [float(f"{value:.12g}") for value in sturges.round_values]
    breaks = sorted({*floats(given.breaks, scope)}) if given.breaks else automatic
    if min(data) < breaks[0] or max(data) > breaks[-1]:
        raise BadInput(say("outside-breaks", low=shown(min(data)), high=shown(max(data))))
    counts = Counter(min(bisect.bisect(breaks, value), len(breaks) - 1) for value in data)
    classes = [(*ends, counts[place]) for place, ends in enumerate(itertools.pairwise(breaks), 1)]
    across, tallest = Scale(breaks[0], breaks[-1], X_STEPS), max(counts.values())
    up = scale_of(plot.y, [0, tallest], min(Y_STEPS, tallest), scope)
    counted = ", ".join(
        f"[{shown(low)}, {shown(high)}{']' if high == breaks[-1] else ')'}: {count}"
        for low, high, count in classes
    )
    pillars = tuple(_pillar(low, high, count, across, up) for low, high, count in classes)
    return Drawing(pillars, across.ticks(breaks), up.ticks(), (counted,))


def boxes(
    plot: DeclaredPlot, given: Series | dict[str, Series], scope: Scope, words: Callable[[str], str]
) -> Drawing:
    named = given if isinstance(given, dict) else {"": given}
    groups = {words(name): sorted(floats(series, scope)) for name, series in named.items()}
    across = scale_of(plot.x, [*itertools.chain(*groups.values())], X_STEPS, scope)
    shapes: list[PlotShape] = []
    ticks, lines = [], []
    for place, (name, data) in enumerate(groups.items()):
        level, (five, outliers) = 1 - (place + 0.5) / len(groups), _five_numbers(data)
        shapes += _box([*map(across.place, five)], level, _BOX_HEIGHT / 2 / len(groups))
        shapes.append(Markers(tuple((across.place(x), level) for x in outliers if across.holds(x))))
        ticks.append((level, name))
        sketch = "{} ├─[ {} | {} | {} ]─┤ {}".format(*map(shown, five))
        lines.append(
            f"{name}: " * bool(name) + sketch + "".join(f", o {shown(x)}" for x in outliers)
        )
    return Drawing(tuple(shapes), across.ticks(), tuple(ticks), tuple(lines), is_flat=True)


def _five_numbers(data: list[float]) -> tuple[list[float], list[float]]:
    """The whiskers' ends and the quartiles, as R's `quantile` has them; and what lies beyond."""
    first, median, third = statistics.quantiles(data, method="inclusive") if data[1:] else data * 3
    reach = _WHISKER * (third - first)
    near = [value for value in data if first - reach <= value <= third + reach]
    five = [min(near[0], first), first, median, third, max(near[-1], third)]
    return five, [value for value in data if value not in near]


def _box(five: list[float], level: float, half: float) -> list[Polyline]:
    low, first, median, third, high = five
    top, bottom = level + half, level - half
    return [
        Polyline(((first, top), (third, top), (third, bottom), (first, bottom), (first, top))),
        Polyline(((median, top), (median, bottom))),
        *(Polyline(((start, level), (end, level))) for start, end in ((low, first), (third, high))),
        *(Polyline(((end, level + half / 2), (end, level - half / 2))) for end in (low, high)),
    ]
