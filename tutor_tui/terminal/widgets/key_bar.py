"""The keys at the foot of a screen."""

from textual.layout import Layout
from textual.layouts.grid import GridLayout
from textual.widgets import Footer

_WIDEST_KEY = 12


class KeyBar(Footer):
    """Where the style sheet makes it a grid, keys that do not fit go on to a second row."""

    def __init__(self) -> None:
        super().__init__(compact=True, show_command_palette=False)

    def pre_layout(self, layout: Layout) -> None:
        if isinstance(layout, GridLayout):
            layout.min_column_width = _WIDEST_KEY
