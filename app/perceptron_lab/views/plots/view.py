"""The plots on screen. Hovering reads values, and a click seeks."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent

from perceptron_core.runs.snapshot import Snapshot

from ...state.session import Session
from .catalogue import needs_errors
from .chart import Chart
from .scene import LEAST_WIDTH, PlotsScene


class Plots(PlotsScene):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName("Plots of the convergence proof")
        self.setMinimumSize(LEAST_WIDTH, 180)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._hovered: Snapshot | None = None
        self._held: Chart | None = None
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._stop_hovering)
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._ask_for_errors)

    def lay_out(self) -> None:
        if self.isVisible():
            self.show_frame(self.session.frame, self.session.view, self._hovered)

    def _stop_hovering(self) -> None:
        self._hovered = None
        self.lay_out()

    def _ask_for_errors(self) -> None:
        results = self.session.results
        is_on_stage = "plots" in self.session.stage
        if results and is_on_stage and needs_errors(results.run, self.session.view.shows_errors):
            self.session.want_errors()

    def _chart_under(self, event: QMouseEvent) -> Chart | None:
        return next((c for c in self.charts if c.geometry().contains(event.position())), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._chart_under(event)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        chart = self._held if event.buttons() else self._chart_under(event)
        results, self._hovered = self.session.results, None
        if chart and results:
            t = min(results.run.updates, chart.step_at(event.position().x()))
            if event.buttons():
                self.session.seek_update(t)
            else:
                self._hovered = Snapshot(results.run, t)
        self.lay_out()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def leaveEvent(self, event: QEvent) -> None:
        self._stop_hovering()
