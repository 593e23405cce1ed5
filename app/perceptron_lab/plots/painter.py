"""The column of plots, on the screen or in a figure."""

from PySide6.QtCore import QRectF

from perceptron_core.showing.live_proof import why_no_w_f
from perceptron_core.showing.moment import Moment

from ..drawing import Layer, Sketch
from ..state.frame import Frame
from ..state.look import Look
from .catalogue import plots_for
from .chart import CLOSE_UP, Chart

_NOTE_HEIGHT = 40


def _is_close_up(frame: Frame) -> bool:
    """A run that never settles is a blot when seen whole, so its start is shown on its own."""
    moment = frame.moment
    if not (moment and moment.run.margin.separable is False):
        return False
    return moment.t < CLOSE_UP < moment.run.updates // 5


class PlotsPainter:
    def __init__(self) -> None:
        self.takes_close_ups = True
        self.charts: list[Chart] = []
        self._curves, self._marks = Layer(), Layer()
        self._key: object = None

    def paint(
        self, sketch: Sketch, rect: QRectF, frame: Frame, look: Look, hovered: Moment | None = None
    ) -> None:
        """The values shown are those of the `hovered` step, or else the cursor's."""
        close_up = self.takes_close_ups and _is_close_up(frame)
        key = (frame.results, rect.getRect(), look.shows_errors, look.lit, sketch.scale, close_up)
        if key != self._key:
            self._key = key
            self._lay_out(rect, frame, look, sketch.scale, close_up)
        with sketch.clipped(rect):
            self._curves.paint(sketch, rect, key, lambda s: self._draw_still(s, rect, frame, look))
            moment = hovered or frame.moment
            if not (frame.moment and moment):
                return
            for chart in self.charts:
                chart.draw_cursor(sketch, max(0, frame.moment.t - 1 + frame.sweep))
                if chart.plot.shows_bound:
                    self._marks.paint(sketch, chart.room, key, chart.draw_marks)
                values = moment.error_values if chart.plot.needs_errors else moment.values
                chart.draw_values(sketch, moment.t, values)
                if hovered:
                    corner = (chart.room.right() - 10, chart.room.top() + 11 * sketch.scale)
                    sketch.text(*corner, f"at t = {moment.t:,}", "step", 12, (1, 0.5))

    def _lay_out(
        self, rect: QRectF, frame: Frame, look: Look, scale: float, close_up: bool
    ) -> None:
        run = frame.results.run if frame.results else None
        plots = plots_for(run, look.shows_errors)
        top = rect.top() + 4 + _NOTE_HEIGHT * scale * bool(run and run.margin.rho is None)
        height = (rect.bottom() - 2 - top) / len(plots)
        rooms = (
            QRectF(rect.left(), round(top + i * height), rect.width(), int(height))
            for i in range(len(plots))
        )
        self.charts = [
            Chart(plot, frame.results, room, scale, close_up)
            for plot, room in zip(plots, rooms, strict=True)
        ]

    def _draw_still(self, sketch: Sketch, rect: QRectF, frame: Frame, look: Look) -> None:
        sketch.background(rect)
        if frame.results and frame.results.run.margin.rho is None:
            text = f"«quiet|No w_f, so no alignment and no bound. {why_no_w_f(frame.results.run)}»"
            sketch.label(
                (rect.left(), rect.top() + 6), text, 11.5, (0, 0), rect.adjusted(6, 0, -6, 0)
            )
        for chart in self.charts:
            chart.draw_still(sketch, look.lit in chart.plot.lit_by)
            chart.draw_keys(sketch)
