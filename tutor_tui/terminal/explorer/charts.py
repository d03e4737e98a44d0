"""The explorer's two charts. Each series has a shape of its own, so colour is never needed."""

import itertools
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from textual.content import Content
from textual.widget import Widget

from exercises.band import BAND
from tutor_tui.terminal.explorer import signal
from tutor_tui.terminal.plots import BRAILLE_DOTS, EIGHTHS

Cell = tuple[str, str]
"""A character and its style."""


class Stroke(NamedTuple):
    dots: str
    """Along the line, over and over: `#` is a dot and a space is a gap."""
    legend: Cell


CHANCE = Stroke("#", ("⠒⠒⠒⠒", "$primary"))
WITH_SIGMA = Stroke("####  ", ("⠒⠒ ⠒", "$accent"))
WITHOUT_SIGMA = Stroke("# ", ("⠂⠂⠂⠂", "$foreground"))

_AXIS = 4
_HEADROOM = 4


class Chart(Widget):
    ALLOW_SELECT = False
    p, group = 0.5, 8

    def show(self, p: float, group: int) -> None:
        self.p, self.group = p, group
        self.refresh()


def _drawn(rows: list[list[Cell]]) -> Content:
    runs: list[Cell] = []
    for row in rows:
        for style, cells in itertools.groupby(row, key=lambda cell: cell[1]):
            runs.append(("".join(text for text, _ in cells), style))
        runs.append(("\n", ""))
    return Content.assemble(*runs[:-1])


@lru_cache(maxsize=12)
def _curve(quantity: Callable[[float, int], float], group: int, points: int) -> list[float]:
    """From p = 0 to 1. Every curve here is symmetric."""
    half = [quantity(n / (points - 1), group) for n in range((points + 1) // 2)]
    return half + half[::-1][points % 2 :]


def _path(curve: list[float], height: int) -> Iterator[tuple[int, int]]:
    """The Braille dots of an unbroken line one dot thick, from left to right."""
    depths = [round((1 - value) * (height - 1)) for value in curve]
    for x, (previous, depth) in enumerate(itertools.pairwise([depths[0], *depths])):
        step = 1 if depth > previous else -1
        yield from ((x, y) for y in [*range(previous + step, depth, step), depth])


class Curves(Chart):
    """Against p, over the shaded 30–70% band."""

    def render(self) -> Content:
        width, height = max(self.size.width - _AXIS, 2), max(self.size.height - 1, 2)
        grid: list[list[Cell]] = [[(" ", "")] * width for _ in range(height)]
        for row in grid:
            row[round(self.p * (width - 1))] = ("│", "dim")
        dots: dict[tuple[int, int], int] = {}
        for quantity, stroke in (
            (signal.signal_chance, CHANCE),
            (signal.expected_without_sigma, WITHOUT_SIGMA),
            (signal.expected_with_sigma, WITH_SIGMA),
        ):
            path = _path(_curve(quantity, self.group, 2 * width), 4 * height)
            for x, y in itertools.compress(path, itertools.cycle(map(str.strip, stroke.dots))):
                cell = x // 2, y // 4
                dots[cell] = dots.get(cell, 0) | BRAILLE_DOTS[x % 2][y % 4]
                grid[y // 4][x // 2] = chr(0x2800 + dots[cell]), stroke.legend[1]
        first, last = (round(end * (width - 1)) for end in BAND)
        labels = {0: "1", height // 2: "0.5", height - 1: "0"}
        for y, row in enumerate(grid):
            row[first : last + 1] = [
                (t, f"{style} on $surface") for t, style in row[first : last + 1]
            ]
            row.insert(0, (f"{labels.get(y, ''):>3}│", "dim"))
        axis = "0".ljust(first, "─") + " 30–70% ".center(last - first - 1, "═").join("╞╡")
        return _drawn([*grid, [("  p " + axis.ljust(width - 1, "─") + "1", "dim")]])


class Bars(Chart):
    """The chance of each number of right answers. The two ends, with no signal, are marked ×."""

    def render(self) -> Content:
        width, height = max(self.size.width - _AXIS, 12), max(self.size.height - 1, 1)
        none, *mixed, every = signal.binomial(self.p, self.group)
        # Where there are more bars than columns, neighbours share one, at their mean height.
        share = -(-len(mixed) // (width - 10))
        groups = [mixed[start : start + share] for start in range(0, len(mixed), share)]
        end = min(max(width // (self.group + 1), 5), 12)
        each = (width - 2 * end) // len(groups) or 1
        bars = [(none, end, "×0")]
        bars += [(sum(g) / len(g), each, str(n) * (each > 2)) for n, g in enumerate(groups, 1)]
        bars += [(every, end, f"×{self.group}")]
        tallest = max(chance for chance, _, _ in bars)
        rows: list[list[Cell]] = [[(" " * _AXIS, "")] for _ in range(height)] + [[("  k ", "dim")]]
        for chance, span, label in bars:
            style = "$warning" if label[:1] == "×" else "$primary"
            eighths = round((8 * height - _HEADROOM) * chance / tallest)
            for y in range(height):
                block = EIGHTHS[min(max(eighths - 8 * (height - 1 - y), 0), 8)]
                rows[y].append(((block * max(span - 1, 1)).ljust(span), style))
            rows[-1].append(
                (label.center(span - 1).ljust(span), style if label[:1] == "×" else "dim")
            )
        return _drawn(rows)
