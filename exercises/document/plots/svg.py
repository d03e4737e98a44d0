"""A plot as SVG, for the page and for the PDF alike."""

import math
from collections.abc import Iterable, Iterator
from html import escape

from exercises.document.plots.shapes import Markers, Pillar, PlotShape, Polyline, Position, Shading
from exercises.document.tree import Plot
from exercises.document.widths import width_of
from grader.text.messages import printable

_WIDTH, _HEIGHT, _ROW = 360, 190, 46
_LINE, _LETTER = 18, 6.5
_INK, _TINT, _GRID, _AXIS = "#14695a", "#b9d8d2", "#e2e2e2", "#555"
_DASHES = ("none", "7 4", "2 3", "9 3 2 3")


def svg(plot: Plot) -> str:
    drawing = plot.drawing
    height = _ROW * len(drawing.y_ticks) if drawing.is_flat else _HEIGHT
    frame = _SvgFrame(height)
    left = 14 + _LETTER * max((width_of(label) for _, label in drawing.y_ticks), default=0)
    top = 10 + _LINE * bool(plot.y_label)
    whole = f"{left + _WIDTH + 24:g}", f"{top + height + _LINE * (1 + bool(plot.x_label)) + 6:g}"
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{0}" height="{1}" '
        'viewBox="0 0 {0} {1}" font-family="Noto Sans KR, sans-serif" font-size="11">'.format(
            *whole
        )
        + f"<title>{escape(printable(plot.alt))}</title>"
        + f'<g transform="translate({left:g} {top})">{"".join(frame.axes(plot))}'
        # A nested picture clips what leaves the frame.
        + f'<svg x="-4" y="-4" width="{_WIDTH + 8}" height="{height + 8}">'
        + f'<g transform="translate(4 4)">{"".join(map(frame.shape, drawing.shapes))}</g>'
        + "</svg></g></svg>"
    )


class _SvgFrame:
    def __init__(self, height: int) -> None:
        self._height = height

    def _at(self, x: float, y: float) -> Position:
        return round(x * _WIDTH, 1), round((1 - y) * self._height, 1)

    def _line(
        self, points: Iterable[Position], stroke: str, fill: str = "none", more: str = ""
    ) -> str:
        path = " ".join("{:g},{:g}".format(*self._at(*point)) for point in points)
        return f'<polyline points="{path}" stroke="{stroke}" fill="{fill}"{more}/>'

    def axes(self, plot: Plot) -> Iterator[str]:
        drawing = plot.drawing
        has_bars = any(isinstance(shape, Pillar) for shape in drawing.shapes)
        widest = _LETTER * max((width_of(label) + 1 for _, label in drawing.x_ticks), default=1)
        stride = max(math.ceil(widest * (len(drawing.x_ticks) - 1) / _WIDTH), 1)
        for x, label in drawing.x_ticks[::stride]:
            colour = "none" if has_bars else _AXIS if label == "0" else _GRID
            yield self._line([(x, 0), (x, 1)], colour)
            yield _text(x * _WIDTH, self._height + 15, label, "middle")
        for y, label in drawing.y_ticks:
            colour = "none" if drawing.is_flat else _AXIS if label == "0" else _GRID
            yield self._line([(0, y), (1, y)], colour)
            yield _text(-7, self._at(0, y)[1] + 4, label, "end")
        yield self._line([(0, not drawing.is_flat), (0, 0), (1, 0)], _AXIS)
        yield _text(_WIDTH / 2, self._height + 15 + _LINE, plot.x_label, "middle")
        yield _text(-7, -14, plot.y_label, "start")

    def shape(self, shape: PlotShape) -> str:
        match shape:
            case Polyline(points, series):
                dash = f' stroke-width="1.6" stroke-dasharray="{_DASHES[series % len(_DASHES)]}"'
                return self._line(points, _INK, more=dash)
            case Shading(points, level):
                feet = [(x, level) for x, _ in points[-1:] + points[:1]]
                return self._line([*points, *feet], "none", _TINT)
            case Markers(points):
                circle = f'<circle cx="{{:g}}" cy="{{:g}}" r="3" fill="{_INK}"/>'
                return "".join(circle.format(*self._at(*point)) for point in points)
            case Pillar(left, right, foot, top):
                return self._line(
                    [(left, foot), (left, top), (right, top), (right, foot)], _INK, _TINT
                )


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x:g}" y="{y:g}" text-anchor="{anchor}">{escape(printable(words))}</text>'
