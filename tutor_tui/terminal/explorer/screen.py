"""Move p and G, and see what happens to the signal."""

from collections.abc import Mapping
from random import Random

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from grader.text.messages import Phrase
from tutor_tui import say
from tutor_tui.terminal.explorer import signal
from tutor_tui.terminal.explorer.charts import CHANCE, WITH_SIGMA, WITHOUT_SIGMA, Bars, Curves
from tutor_tui.terminal.explorer.slider import Slider
from tutor_tui.terminal.localised import LocalisedScreen, Words, key, language
from tutor_tui.terminal.widgets.key_bar import KeyBar

LARGEST_GROUP = 256
_MOST_DRAWN = 24


class ExplorerScreen(LocalisedScreen[None]):
    HELP_TEXT = say("help-explorer")
    BINDINGS = [
        key("f1", "help"),
        key("left", "move_p(-1)", show=False),
        key("right", "move_p(1)", show=False),
        key("shift+left", "move_p(-10)", show=False),
        key("shift+right", "move_p(10)", show=False),
        key("down", "move_group(-1)", show=False),
        key("up", "move_group(1)", show=False),
        key("shift+down,pagedown", "move_group(-10)", show=False),
        key("shift+up,pageup", "move_group(10)", show=False),
        key("enter,space", "draw"),
        key("f6", "app.language"),
        key("f9", "app.switch_theme", show=False),
        key("escape,f7", "leave"),
    ]

    def __init__(self, settings: Mapping[str, float], random: Random | None = None) -> None:
        super().__init__()
        p, group = settings.get("p", 0.5), int(settings.get("G", 8))
        self._random = random or Random()
        self._p = Slider(lambda percent: f"p = {percent / 100:.2f}", range(101), round(100 * p))
        self._group = Slider("G = {}".format, range(2, LARGEST_GROUP + 1), group)
        self._charts = Curves(), Bars()
        self._figures, self._drawn = Static(id="figures"), Static(id="drawn", markup=False)
        self._samples: dict[tuple[int, int], list[bool]] = {}
        """The last group drawn, which is shown only beside its own p and G."""

    def compose(self) -> ComposeResult:
        yield Words(say("explorer-title"), classes="bar title")
        yield from (self._p, self._group, self._charts[0], self._figures, self._charts[1])
        yield self._drawn
        yield KeyBar()

    def on_mount(self) -> None:
        self._redraw()

    def relabel(self) -> None:
        super().relabel()
        self._redraw()

    def on_slider_moved(self) -> None:
        self._redraw()

    def action_move_p(self, step: int) -> None:
        self._p.move_to(self._p.value + step)

    def action_move_group(self, step: int) -> None:
        self._group.move_to(self._group.value + step)

    def action_draw(self) -> None:
        percent, group = self._p.value, self._group.value
        sample = [100 * self._random.random() < percent for _ in range(group)]
        self._samples = {(percent, group): sample}
        self._redraw()

    def action_leave(self) -> None:
        if len(self.app.screen_stack) > 1:
            self.dismiss()
        else:
            self.app.exit()

    def _redraw(self) -> None:
        p, group, lang = self._p.value / 100, self._group.value, language(self)
        for chart in self._charts:
            chart.show(p, group)
        ends = say("explorer-ends", wrong=f"{(1 - p) ** group:.4f}", right=f"{p**group:.4f}")
        rows = (
            (CHANCE.legend, signal.signal_chance(p, group), say("explorer-chance")),
            (WITH_SIGMA.legend, signal.expected_with_sigma(p, group), say("explorer-with-sigma")),
            (
                WITHOUT_SIGMA.legend,
                signal.expected_without_sigma(p, group),
                say("explorer-without-sigma"),
            ),
            (("××××", "$warning"), 1 - signal.signal_chance(p, group), ends),
        )
        lines = (
            Content.assemble((f"{mark} ", style), (f"{abs(value):.5f} ", "bold"), words.text(lang))
            for (mark, style), value, words in rows
        )
        self._figures.update(Content("\n").join(lines), layout=False)
        self._drawn.update(self._about_sample().text(lang), layout=False)

    def _about_sample(self) -> Phrase:
        sample = self._samples.get((self._p.value, self._group.value))
        if not sample:
            return say("explorer-keys")
        right = sum(sample)
        marks = "".join("O" if is_right else "x" for is_right in sample[:_MOST_DRAWN])
        drawn = {
            "marks": marks + "…" * (len(sample) > _MOST_DRAWN),
            "right": right,
            "size": len(sample),
        }
        pushes = signal.advantages(right, len(sample))
        if not pushes:
            return say("explorer-no-signal", **drawn)
        up, down = (f"{push:+.2f}".replace("-", "−") for push in pushes)
        sigma = f"{signal.deviation(right, len(sample)):.3f}"
        return say("explorer-advantages", up=up, down=down, sigma=sigma, **drawn)
