"""From what an author declares to one variant's plot."""

from collections.abc import Callable

from exercises.document.plots.curves import curves
from exercises.document.plots.declared import declared_plot
from exercises.document.plots.summaries import bars, boxes, histogram
from exercises.document.tree import Plot
from grader.judging.scope import Scope


def drawn(body: str, scope: Scope, words: Callable[[str], str], *, is_sketch: bool) -> Plot:
    """`words` fills a label. A sketch is for plain text, and spares the work of tracing curves."""
    plot = declared_plot(body)
    if plot.bars:
        drawing = bars(plot, plot.bars, scope, words)
    elif plot.histogram:
        drawing = histogram(plot, plot.histogram, scope)
    elif plot.box:
        drawing = boxes(plot, plot.box, scope, words)
    else:
        drawing = curves(plot, scope, is_sketch=is_sketch)
    return Plot(words(plot.alt), drawing, words(plot.x_label), words(plot.y_label))
