"""The histogram of a set of trials."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.decimals import counted, short_text
from perceptron_core.trials import MEASURES, Trials

from ..drawing import LEFT, RIGHT, Sketch
from .axes import Axes


class HistogramPainter:
    def __init__(self, trials: Trials, measure: str) -> None:
        self.trials, self.measure = trials, measure
        self.histogram = trials.histogram(measure)
        self._figures = trials.statistics(measure) or {}
        self._bounds = trials.statistics("bound") if measure == "updates" else None

    def axes(self, rect: QRectF, scale: float) -> Axes:
        edges = self.histogram.edges
        high = float(edges[-1])
        if self._bounds and self._bounds["median"] < 2 * high:
            high = max(high, self._bounds["median"])
        pad = max(0.03 * (high - edges[0]), (edges[1] - edges[0]) * (9 - len(edges)) / 2)
        x, y = (edges[0] - pad, high + pad), (0.0, 1.15 * self.histogram.counts.max())
        return Axes.within(rect.adjusted(0, 50 * scale, 0, -4), scale, x, y)

    def bar_at(self, rect: QRectF, scale: float, x: float) -> int | None:
        bar = int(np.searchsorted(self.histogram.edges, self.axes(rect, scale).x_at(x))) - 1
        return bar if 0 <= bar < len(self.histogram.counts) and self.histogram.counts[bar] else None

    def paint(self, sketch: Sketch, rect: QRectF, chosen: int | None = None) -> None:
        axes, scale = self.axes(rect, sketch.scale), sketch.scale
        sketch.background(rect)
        title = f"«title|{MEASURES[self.measure]}»  «quiet|in {counted(len(self.trials), 'run')}»"
        sketch.label((rect.left() + 8, rect.top() + 14 * scale), title, 13, LEFT)
        axes.draw(sketch, "", whole_x=self.measure == "updates", whole_y=True)
        edges, tops = axes.x(self.histogram.edges), axes.y(self.histogram.counts)
        for bar in np.flatnonzero(self.histogram.counts).tolist():
            height = max(1.5, axes.rect.bottom() - tops[bar])
            width = max(1.0, edges[bar + 1] - edges[bar] - 1)
            box = QRectF(edges[bar], axes.rect.bottom() - height, width, height)
            sketch.background(box, "step" if bar == chosen else "positive", 0.75)

        if self.histogram.is_open_ended:
            most = short_text(self._figures["max"], 4)
            sketch.label((edges[-1], tops[-1] - 12), f"«quiet|up to {most}»", 11, RIGHT)

        marks = [
            ("mean", self._figures["mean"], "after"),
            ("median", self._figures["median"], "negative"),
        ]
        if self._bounds:
            varies = self._bounds["min"] != self._bounds["max"]
            marks.append(("median bound" if varies else "bound", self._bounds["median"], "margin"))
        for name, value, role in marks:
            x = float(axes.x(value))
            if x <= axes.rect.right():
                ends = np.array([[x, axes.rect.top()], [x, axes.rect.bottom()]])
                sketch.line(ends, sketch.theme.pen(role, 1.8, dashed=name != "mean"))
            else:
                sketch.label(
                    (axes.rect.right(), axes.rect.top() + 9), f"«{role}|bound →»", 12, RIGHT
                )
        keys = "  ".join(f"«{role}|{name} {short_text(value, 4)}»" for name, value, role in marks)
        sketch.label((rect.left() + 8, rect.top() + 34 * scale), keys, 12, LEFT)
