"""Every plot comes to the same few shapes, so a renderer knows no kind of plot."""

from typing import TypeAlias

from msgspec import Struct

Position: TypeAlias = tuple[float, float]
"""From (0, 0) at the bottom left of the frame to (1, 1)."""
Ticks: TypeAlias = tuple[tuple[float, str], ...]


class Polyline(Struct, frozen=True, tag=True):
    points: tuple[Position, ...]
    series: int = 0
    """Each has a dash of its own, so that colour is never needed."""


class Shading(Struct, frozen=True, tag=True):
    """From a curve to a level."""

    points: tuple[Position, ...]
    level: float


class Markers(Struct, frozen=True, tag=True):
    points: tuple[Position, ...]


class Pillar(Struct, frozen=True, tag=True):
    """A bar."""

    left: float
    right: float
    foot: float
    top: float
    value: str


PlotShape: TypeAlias = Polyline | Shading | Markers | Pillar


class Drawing(Struct, frozen=True):
    shapes: tuple[PlotShape, ...]
    x_ticks: Ticks
    y_ticks: Ticks
    data: tuple[str, ...]
    """What can be read off it, in lines of text."""
    is_flat: bool = False
    """Its height means nothing, as in a box plot."""
