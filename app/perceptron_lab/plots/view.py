"""The plots on screen. Hovering reads values, and a click seeks."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent

from perceptron_core.showing.moment import Moment

from ..drawing import Sketch
from ..state.session import Session
from ..widgets import Picture
from .catalogue import needs_errors
from .chart import Chart
from .painter import PlotsPainter

_LEAST_WIDTH = 295
_WAITING = "The proof is plotted here:\n\nw_f·w_t grows like t,\n‖w_t‖ only like √t,\nso T ≤ R²/ρ²."


class Plots(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Plots of the convergence proof")
        self.setMouseTracking(True)
        self.setMinimumSize(_LEAST_WIDTH, 180)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.painter = PlotsPainter()
        self._hovered: Moment | None = None
        self._held: Chart | None = None
        session.frame_changed.connect(self._stop_hovering)
        session.results_changed.connect(self._ask_for_errors)
        session.look_changed.connect(self._ask_for_errors)

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        frame = self.session.frame
        # Type grows for a presentation only as far as the legends still fit.
        fitting = max(1.0, min(sketch.scale, round(rect.width() / _LEAST_WIDTH, 1)))
        sketch = Sketch(sketch.painter, replace(sketch.theme, scale=fitting))
        if frame.results and not frame.results.run.updates:
            sketch.background(rect)
            sketch.message(rect, "No update is made, so there is nothing to plot.")
        elif len(frame.stage.points):
            self.painter.paint(sketch, rect, frame, self.session.look, self._hovered)
        else:
            sketch.background(rect)
            sketch.message(rect, _WAITING)

    def _stop_hovering(self) -> None:
        self._hovered = None

    def _ask_for_errors(self) -> None:
        results = self.session.results
        if results and needs_errors(results.run, self.session.look.shows_errors):
            self.session.want_errors()

    def _chart_under(self, event: QMouseEvent) -> Chart | None:
        return next((c for c in self.painter.charts if c.room.contains(event.position())), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._hovered, self._held = None, self._chart_under(event)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        chart, results = (
            self._held if event.buttons() else self._chart_under(event),
            self.session.results,
        )
        self._hovered = None
        if chart and results:
            t = min(results.run.updates, chart.step_at(event.position().x()))
            if event.buttons():
                self.session.playback.seek(t)
            else:
                self._hovered = Moment(results.run, t)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()
