"""The histogram of a set of trials."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from perceptron_core.base.language import _, ngettext
from perceptron_core.exact.writing import short_text
from perceptron_core.geometry.histogram import Histogram, histogram_of, histograms_of
from perceptron_core.runs.trials import ALL_EQUAL, MEASURES, can_vary
from perceptron_core.teaching.comparison import what_differs
from perceptron_core.teaching.verdict import hidden

from ...graphics.items import Label
from ...graphics.scene_items import SceneItems, Z
from ...graphics.scene_view import SceneView
from ...graphics.sketch import CENTRE, LEFT, RIGHT, placed
from ...state.view_options import ViewOptions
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
        self, options: ViewOptions, chosen: int | None = None, waiting: str = ""
    ) -> None:
        """`waiting` is what to say while there are no trials."""
        rect, self.histogram = QRectF(self.rect()), None
        theme = options.theme.grown(min(rect.width() / 700, rect.height() / 440))
        trials = None if options.hides_future else options.trials
        self.use_theme(theme)
        self.plot.setVisible(trials is not None)
        self.note.setVisible(trials is None)
        if not trials:
            text = f"«quiet|{hidden().headline + '.' if options.hides_future else waiting}»"
            size = self.note.put(text, 13, theme, "", rect.width() - 32)
            self.note.setPos(placed((rect.center().x(), rect.center().y()), size, CENTRE, rect, 1))
            self.set_backdrop()
            return
        measure = trials.measure_for(options.measure)
        figures, pinned = trials.statistics(measure), options.pinned and options.pinned.trials
        assert figures
        ghost_figures = pinned and pinned.statistics(measure)
        if pinned and ghost_figures:
            histogram, ghost = histograms_of(trials.columns[measure], pinned.columns[measure])
        else:
            histogram, ghost = histogram_of(trials.columns[measure]), None
        self.histogram = histogram
        bounds = trials.statistics("bound") if measure == "updates" else None
        edges, high = histogram.edges, float(histogram.edges[-1])
        if bounds and bounds["median"] < 2 * high:
            high = max(high, bounds["median"])
        pad = max(0.03 * (high - edges[0]), (edges[1] - edges[0]) * (9 - len(edges)) / 2)
        self.plot.across.is_whole = measure == "updates"
        is_narrow = rect.width() < 430 * theme.scale
        heading = 48 + 16 * (is_narrow + (ghost is not None) * (1 + is_narrow))
        self.plot.place(rect.adjusted(0, 0, 0, -4), heading, theme)
        tallest = max(histogram.counts.max(), 0 if ghost is None else ghost.max())
        self.plot.show_ranges((edges[0] - pad, high + pad), (0.0, 1.15 * tallest))

        parts = self.plot.parts
        parts.begin(theme)
        self._show_bars(parts, histogram, chosen, figures["max"], 0.75 if ghost is None else 0.35)
        marks = [("mean", figures["mean"], "after"), ("median", figures["median"], "negative")]
        if bounds:
            name = "bound" if bounds["min"] == bounds["max"] else "median bound"
            name += f" of {bounds['runs']:,} runs" * (bounds["runs"] < len(trials))
            marks.append((name, bounds["median"], "margin"))
        keys = self._show_marks(parts, marks)
        if not can_vary(trials.lab):
            middle = parts.rect.center().x(), parts.rect.height() / 3
            parts.label("equal", middle, ALL_EQUAL, 12, inside=parts.rect, backing="card")
        if pinned and ghost_figures and ghost is not None:
            outline = np.column_stack([edges.repeat(2), np.pad(ghost.repeat(2), 1)])
            parts.curve("ghost", outline, theme.pen("pinned", 3))
            differs, mean = what_differs(pinned.lab, trials.lab), ghost_figures["mean"]
            keys += f"\n«pinned|Pinned · {differs} · mean {short_text(mean, 4)}»"
        room = self.plot.room
        parts.label(
            "keys",
            (room.left(), room.top() + 26 * theme.scale),
            keys,
            12,
            (0, 0),
            room.adjusted(6, 0, 0, 0),
        )
        count = int(figures["runs"])
        runs = ngettext("in {count:,} run", "in {count:,} runs", count).format(count=count)
        title = f"«title|{_(MEASURES[measure])}»  «quiet|{runs}»"
        corner = self.plot.room.topLeft()
        parts.label("title", (corner.x() + 8, corner.y() + 14 * theme.scale), title, 13, LEFT)
        parts.end()
        self.set_backdrop(self.plot.backdrop)

    def _show_bars(
        self,
        parts: SceneItems,
        histogram: Histogram,
        chosen: int | None,
        most: float,
        opacity: float,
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
                parts.theme.colour("step" if bar == chosen else "positive", opacity) for bar in bars
            ],
        )
        if histogram.is_open_ended:
            x, y = parts.to_screen(np.array([edges[-1], histogram.counts[-1]]))
            parts.label(
                "up to",
                (x, y - 12 * parts.theme.scale),
                f"«quiet|up to {short_text(most, 4)}»",
                11,
                RIGHT,
            )

    def _show_marks(self, parts: SceneItems, marks: list[tuple[str, float, str]]) -> str:
        """Returns their legend."""
        for name, value, role in marks:
            pen = parts.theme.pen(role, 1.8, dashed=name != "mean")
            if value <= parts.corners[2, 0]:
                parts.curve(role, np.array([[value, 0], [value, parts.corners[2, 1]]]), pen)
            else:
                parts.label(
                    "beyond",
                    (parts.rect.right(), 9 * parts.theme.scale),
                    f"«{role}|bound →»",
                    12,
                    RIGHT,
                )
        return "  ".join(f"«{role}|{name} {short_text(value, 4)}»" for name, value, role in marks)

    def bar_at(self, x: float) -> int | None:
        if not (histogram := self.histogram):
            return None
        bar = int(np.searchsorted(histogram.edges, self.plot.x_at(x))) - 1
        return bar if 0 <= bar < len(histogram.counts) and histogram.counts[bar] else None
