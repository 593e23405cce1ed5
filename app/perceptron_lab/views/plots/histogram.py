"""The histogram of a set of trials."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from perceptron_core.base.text import counted
from perceptron_core.numerics.writing import short_text
from perceptron_core.runs.trials import MEASURES, Trials
from perceptron_core.scene.histogram import Histogram, histogram_of

from ...graphics.items import Label
from ...graphics.scene_items import SceneItems, Z
from ...graphics.scene_view import SceneView
from ...graphics.sketch import CENTRE, LEFT, RIGHT, placed
from ...graphics.theme import Theme
from .plot_item import PlainPlot


class HistogramScene(SceneView):
    def __init__(self) -> None:
        super().__init__()
        self.plot, self.note = PlainPlot(), Label()
        self.plot.up.is_whole = True
        for part in (self.plot, self.note):
            self.addItem(part)
        self.histogram: Histogram | None = None

    def show_trials(
        self, trials: Trials | None, measure: str, theme: Theme, chosen: int | None = None
    ) -> None:
        self.use_theme(theme)
        self.plot.setVisible(trials is not None)
        self.note.setVisible(trials is None)
        rect, self.histogram = QRectF(self.rect()), None
        if not (trials and (figures := trials.statistics(measure))):
            text = "«quiet|Press Run to repeat this run with fresh seeds.»"
            size = self.note.put(text, 13, theme, "", rect.width() - 32)
            self.note.setPos(placed((rect.center().x(), rect.center().y()), size, CENTRE, rect, 1))
            self.set_backdrop()
            return
        histogram = self.histogram = histogram_of(trials.columns[measure])
        bounds = trials.statistics("bound") if measure == "updates" else None
        edges, high = histogram.edges, float(histogram.edges[-1])
        if bounds and bounds["median"] < 2 * high:
            high = max(high, bounds["median"])
        pad = max(0.03 * (high - edges[0]), (edges[1] - edges[0]) * (9 - len(edges)) / 2)
        self.plot.across.is_whole = measure == "updates"
        self.plot.place(rect.adjusted(0, 0, 0, -4), 50, theme)
        self.plot.show_ranges((edges[0] - pad, high + pad), (0.0, 1.15 * histogram.counts.max()))

        parts = self.plot.parts
        parts.begin(theme)
        self._show_bars(parts, histogram, chosen, figures["max"])
        marks = [("mean", figures["mean"], "after"), ("median", figures["median"], "negative")]
        if bounds:
            name = "bound" if bounds["min"] == bounds["max"] else "median bound"
            name += f" of {bounds['runs']:,} runs" * (bounds["runs"] < len(trials))
            marks.append((name, bounds["median"], "margin"))
        self._show_marks(parts, marks)
        title = f"«title|{MEASURES[measure]}»  «quiet|in {counted(int(figures['runs']), 'run')}»"
        corner = self.plot.room.topLeft()
        parts.label("title", (corner.x() + 8, corner.y() + 14 * theme.scale), title, 13, LEFT)
        parts.end()
        self.set_backdrop(self.plot.backdrop)

    def _show_bars(
        self, parts: SceneItems, histogram: Histogram, chosen: int | None, most: float
    ) -> None:
        (bars,), edges, pixel = histogram.counts.nonzero(), histogram.edges, abs(1 / parts.zoom)
        heights = np.maximum(histogram.counts[bars], 1.5 * pixel[1])
        parts.item("bars", partial(pg.BarGraphItem, x=[], height=[], width=[]), Z.POINTS).setOpts(
            x=None,
            x0=edges[bars] / parts.unit[0],
            width=max(pixel[0], edges[1] - edges[0] - pixel[0]) / parts.unit[0],
            height=heights,
            pen=QPen(Qt.PenStyle.NoPen),
            brushes=[
                parts.theme.colour("step" if bar == chosen else "positive", 0.75) for bar in bars
            ],
        )
        if histogram.is_open_ended:
            x, y = parts.to_screen(np.array([edges[-1], histogram.counts[-1]]))
            parts.label("up to", (x, y - 12), f"«quiet|up to {short_text(most, 4)}»", 11, RIGHT)

    def _show_marks(self, parts: SceneItems, marks: list[tuple[str, float, str]]) -> None:
        for name, value, role in marks:
            pen = parts.theme.pen(role, 1.8, dashed=name != "mean")
            if value <= parts.corners[2, 0]:
                parts.curve(role, np.array([[value, 0], [value, parts.corners[2, 1]]]), pen)
            else:
                parts.label("beyond", (parts.rect.right(), 9), f"«{role}|bound →»", 12, RIGHT)
        keys = "  ".join(f"«{role}|{name} {short_text(value, 4)}»" for name, value, role in marks)
        corner = self.plot.room.topLeft()
        parts.label("keys", (corner.x() + 8, corner.y() + 34 * parts.theme.scale), keys, 12, LEFT)

    def bar_at(self, x: float) -> int | None:
        if not (histogram := self.histogram):
            return None
        bar = int(np.searchsorted(histogram.edges, self.plot.x_at(x))) - 1
        return bar if 0 <= bar < len(histogram.counts) and histogram.counts[bar] else None
