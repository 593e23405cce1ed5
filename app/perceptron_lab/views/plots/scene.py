"""The plots together. The window and the exports both show them."""

import math
from dataclasses import replace

from PySide6.QtCore import QRectF

from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.live_proof import why_no_bound

from ...graphics.items import Label
from ...graphics.scene_view import SceneView
from ...graphics.sketch import CENTRE, placed
from ...graphics.theme import Theme
from ...state.frame import Frame
from ...state.view_options import ViewOptions
from .catalogue import plots_for
from .chart import CLOSE_UP, Chart, Runs

LEAST_WIDTH = 295
_LEAST_HEIGHT = 78  # of a plot. Its heading and numbers would fill a lower one, so fewer are shown
_WAITING = "The proof is plotted here:\n\nw_f·w_t grows like t,\n‖w_t‖ only like √t,\nso T ≤ R²/ρ²."


def _is_close_up(frame: Frame) -> bool:
    """A run that never settles is a blot when seen whole, so its start is shown on its own."""
    snapshot = frame.snapshot
    if not (snapshot and snapshot.run.margin.separable is False):
        return False
    return snapshot.t < CLOSE_UP < snapshot.run.updates // 5


def _cells(area: QRectF, count: int, theme: Theme) -> list[QRectF]:
    """In one column, or side by side where that gives the plots a better shape."""

    def oddness(columns: int) -> float:
        shape = area.width() / columns / (max(1, area.height()) * columns / count)
        return abs(math.log(shape / 1.3))

    most = min(count, int(area.width() / (LEAST_WIDTH * theme.scale)))
    columns = min((k for k in range(1, most + 1) if count % k == 0), key=oddness, default=1)
    width, height = area.width() / columns, area.height() * columns / max(1, count)
    return [
        QRectF(
            round(k % columns * width),
            round(area.top() + k // columns * height),
            int(width),
            int(height),
        )
        for k in range(count)
    ]


class PlotsScene(SceneView):
    def __init__(self) -> None:
        super().__init__()
        self.takes_close_ups = True
        self.charts: list[Chart] = []
        self._made: list[Chart] = []
        self.note = Label()
        self.addItem(self.note)

    def show_frame(
        self, frame: Frame, options: ViewOptions, hovered: Snapshot | None = None
    ) -> None:
        rect, run = QRectF(self.rect()), frame.results.run if frame.results else None
        # Type grows for a presentation only as far as the legends still fit.
        fitting = max(1.0, min(options.theme.scale, rect.width() / LEAST_WIDTH))
        theme = replace(options.theme, scale=fitting)
        self.use_theme(theme)
        has_plots = len(frame.shown.points) and not (run and not run.updates)
        plots = plots_for(run, options.shows_errors) if has_plots else []
        note = why_no_bound(run) if run and plots and not options.hides_future else ""
        if not plots:
            self._say(
                "No update is made, so there is nothing to plot." if run else _WAITING, theme, True
            )
        else:
            self._say(note, theme, False)

        area = rect.adjusted(0, 4 + (self.note.boundingRect().height() + 4) * bool(note), 0, -2)
        least_height = _LEAST_HEIGHT * theme.scale
        while len(plots) > 1 and _cells(area, len(plots), theme)[0].height() < least_height:
            plots = plots[:-1]
        while len(self._made) < len(plots):
            self._made.append(Chart())
            self.addItem(self._made[-1])
        self.charts = self._made[: len(plots)]
        known = frame.snapshot.t if frame.snapshot and options.hides_future else None
        runs = Runs(
            frame.results,
            options.beside(frame.shown.lab).ghost,
            known,
            self.takes_close_ups and _is_close_up(frame),
        )
        for chart, plot, room in zip(
            self.charts, plots, _cells(area, len(plots), theme), strict=True
        ):
            chart.show_run(plot, runs, room, theme)
            chart.show_frame(frame, theme, options.lit in plot.lit_by, hovered)
        for chart in self._made:
            chart.setVisible(chart in self.charts)
        self.set_backdrop(*(chart.backdrop for chart in self.charts))

    def _say(self, text: str, theme: Theme, is_alone: bool) -> None:
        self.note.setVisible(bool(text))
        inside = QRectF(self.rect()).adjusted(8, 0, -8, 0)
        size = self.note.put(f"«quiet|{text}»", 13 if is_alone else 11.5, theme, "", inside.width())
        at, anchor = (
            ((inside.center().x(), inside.center().y()), CENTRE) if is_alone else ((0, 6), (0, 0))
        )
        self.note.setPos(placed(at, size, anchor, inside, 1).toPoint())
