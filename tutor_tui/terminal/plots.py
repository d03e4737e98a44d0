"""A plot in a terminal's cells: Braille dots for lines, and blocks for bars."""

import itertools
import math
from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from exercises.document.plots.shapes import (
    Markers,
    Pillar,
    PlotShape,
    Polyline,
    Position,
    Shading,
    Ticks,
)
from exercises.document.tree import Plot
from exercises.document.widths import padded
from grader.text.messages import printable

BRAILLE_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST, _NARROWEST, _LEAST_ROWS, _BOX_ROWS = 61, 11, 8, 3
_DASHES = ("#", "####   ", "#  ", "######  #  ")


class TerminalPlot:
    def __init__(self, plot: Plot) -> None:
        self._plot = plot

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self._lines(options.max_width):
            yield Text(printable(line.rstrip()), no_wrap=True, overflow="crop")
        # Cells are too coarse to read a box's numbers from.
        exact = self._plot.drawing.data if self._plot.drawing.is_flat else ()
        yield Text(printable("\n".join((self._plot.alt, *exact))), style="dim")

    def _lines(self, room: int) -> Iterator[str]:
        plot, drawing = self._plot, self._plot.drawing
        margin = max((cell_len(label) for _, label in drawing.y_ticks), default=0) + 1
        width = max(min(room - margin - 4, _WIDEST), _NARROWEST)
        canvas = _Canvas(width, self._rows(), is_flat=drawing.is_flat)
        for shape in drawing.shapes:
            canvas.draw(shape)
        labels = {canvas.cell(0, y)[1]: label for y, label in drawing.y_ticks}
        yield from filter(None, [plot.y_label])
        for place, row in enumerate(canvas.rows):
            axis = " " if drawing.is_flat else "┤" if place in labels else "│"
            yield padded(labels.get(place, ""), margin - 1, "right") + " " + axis + "".join(row)
        columns = {canvas.cell(x, 0)[0]: label for x, label in drawing.x_ticks}
        rule = "".join("┬" if column in columns else "─" for column in range(width))
        yield " " * margin + (" " if drawing.is_flat else "└") + rule
        yield _spread({margin + 1 + column: label for column, label in columns.items()})
        yield from filter(str.strip, [" " * margin + padded(plot.x_label, width, "center")])

    def _rows(self) -> int:
        """So many that each tick has a row of its own."""
        ticks: Ticks = self._plot.drawing.y_ticks
        if self._plot.drawing.is_flat:
            return _BOX_ROWS * len(ticks)
        steps = round(1 / (ticks[1][0] - ticks[0][0])) if ticks[1:] else 1
        return steps * math.ceil(_LEAST_ROWS / steps) + 1


def _spread(labels: dict[int, str]) -> str:
    """Each centred on its column, and left out where it would touch the one before."""
    line = ""
    for column, label in labels.items():
        gap = max(column - cell_len(label) // 2, 0) - cell_len(line)
        line += " " * gap + label if gap > 0 or not line else ""
    return line


class _Canvas:
    """The frame runs from the middle of its first cell to the middle of its last."""

    def __init__(self, width: int, height: int, *, is_flat: bool) -> None:
        self.rows = [[" "] * width for _ in range(height)]
        self._width, self._height, self._is_flat = width, height, is_flat
        self._dots: dict[tuple[int, int], int] = {}

    def _dot(self, x: float, y: float) -> tuple[int, int]:
        down = (
            (1 - y) * 4 * self._height - 0.5
            if self._is_flat
            else (1 - y) * 4 * (self._height - 1) + 1.5
        )
        return math.floor(x * 2 * (self._width - 1) + 1), math.floor(down + 0.5)

    def cell(self, x: float, y: float) -> tuple[int, int]:
        across, down = self._dot(x, y)
        return across // 2, down // 4

    def _put(self, column: int, row: int, sign: str) -> None:
        if 0 <= column < self._width and 0 <= row < self._height:
            self.rows[row][column] = sign

    def draw(self, shape: PlotShape) -> None:
        match shape:
            case Polyline(points, series):
                dash = itertools.cycle(map(str.strip, _DASHES[series % len(_DASHES)]))
                for x, y in itertools.compress(self._path(points), dash):
                    cell = x // 2, y // 4
                    self._dots[cell] = self._dots.get(cell, 0) | BRAILLE_DOTS[x % 2][y % 4]
                    self._put(*cell, chr(0x2800 + self._dots[cell]))
            case Shading(points, level):
                for x, y in self._path(points):
                    top, bottom = sorted((y // 4, self.cell(0, level)[1]))
                    for row in range(top, bottom + 1):
                        self._put(x // 2, row, "░")
            case Markers(points):
                for point in points:
                    self._put(*self.cell(*point), "o")
            case Pillar():
                self._pillar(shape)

    def _path(self, points: tuple[Position, ...]) -> Iterator[tuple[int, int]]:
        dots = [self._dot(*point) for point in points]
        yield from dots[:1]
        for (x, y), (next_x, next_y) in itertools.pairwise(dots):
            steps = max(abs(next_x - x), abs(next_y - y))
            for step in range(1, steps + 1):
                yield round(x + (next_x - x) * step / steps), round(y + (next_y - y) * step / steps)

    def _pillar(self, bar: Pillar) -> None:
        """Its value stands on it, where there is room."""
        (left, foot), (_, top) = self.cell(bar.left, bar.foot), self.cell(bar.right, bar.top)
        # Equal bars are equally wide, and a gap parts those of a histogram.
        span = max(int((bar.right - bar.left) * (self._width - 1) + 0.1), 1)
        columns = range(left + (span > 2), left + span)
        # In eighths of a cell, from the bottom of the lowest.
        height = round(bar.top * 8 * (self._height - 1)) + 4
        for column, row in itertools.product(columns, range(min(foot, top), max(foot, top) + 1)):
            filled = height - 8 * (self._height - 1 - row) if bar.top > bar.foot else 8
            self._put(column, row, EIGHTHS[min(max(filled, 0), 8) * (bar.top != bar.foot)])
        if len(bar.value) <= len(columns):
            start = left + (len(columns) - len(bar.value)) // 2
            row = max(min(foot, top) - (bar.top != bar.foot), 0)
            for column, sign in enumerate(bar.value, start):
                self._put(column, row, sign)
