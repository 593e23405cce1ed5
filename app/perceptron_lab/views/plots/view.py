"""The plots together. Hovering reads values, and a click seeks."""

import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent

from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import with_colon, with_commas
from perceptron_core.exact.writing import short_text
from perceptron_core.runs.moment import ViewName
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.shapes import TOP_LEFT
from ...graphics.theme import Theme
from ...state.frame import Frame
from ...state.model import Model
from ..view import LOWEST_PLOT, View
from .catalogue import Plot, needs_errors, plots_for
from .chart import CLOSE_UP, Chart, Runs, heading_height

_LEAST_WIDTH = 280
_BEST_SHAPE = 1.3  # a plot's width over its height


class Plots(View):
    title = N_("Plots")
    about = N_("w_f·w_t, ‖w_t‖ and their cosine against t; or else the errors and the loss.")
    figure_size = QSize(520, 680)
    height_on_a_phone = 480
    share_as_companion = 0.32

    def __init__(self) -> None:
        super().__init__()
        self.charts: list[Chart] = []
        self._made: list[Chart] = []
        self._hovered: Snapshot | None = None
        self._held: Chart | None = None

    @classmethod
    def completed(cls, frame: Frame, job: Job) -> Frame:
        if frame.results and needs_errors(frame.results.run, frame.shown.shows_errors):
            return replace(frame, results=frame.results.with_errors(job))
        return frame

    def theme_for(self, theme: Theme) -> Theme:
        """Type grows for a presentation only as far as the legends still fit."""
        return replace(theme, scale=min(theme.scale, max(1.0, self.width() / _LEAST_WIDTH)))

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        values = snapshot.values | snapshot.error_values
        lines = []
        for plot in plots_for(snapshot.run, frame.shown.shows_errors):
            known = [
                each for each in plot.curves if not math.isnan(values.get(each.series, math.nan))
            ]
            readings = (f"{each.name} = {short_text(values[each.series], 4)}" for each in known)
            lines.append(with_colon(plot.title, with_commas(readings)))
        return lines

    def draw(self, frame: Frame) -> None:
        run = frame.results.run if frame.results else None
        self.charts = []
        if not len(frame.lab.data):
            self.say(
                _(
                    "The proof is plotted here:\n\n"
                    "w_f·w_t grows like t,\n‖w_t‖ only like √t,\nso T ≤ R²/ρ²."
                )
            )
            return
        if run and not run.updates:
            self.say(_("No update is made, so there is nothing to plot."))
            return
        area = self.bounds.adjusted(0, 4, 0, -2)
        plots = plots_for(run, frame.shown.shows_errors)
        if frame.results and frame.results.why_no_bound:
            inside = self.bounds.adjusted(8, 0, -8, 0)
            text = f"«quiet|{frame.results.why_no_bound}»"
            note = self.board.label("note", (0, 6), text, 11.5, TOP_LEFT, inside)
            below = area.adjusted(0, note.bottom() + 4 - area.top(), 0, 0)
            if _those_that_fit(plots, below, self.theme):
                area = below
            else:
                self.board.withdraw("note")
        if plots := _those_that_fit(plots, area, self.theme):
            self._draw_plots(plots, area, frame)
        else:
            self.say_it_is_too_small()

    def _draw_plots(self, plots: list[Plot], area: QRectF, frame: Frame) -> None:
        theme = self.theme
        while len(self._made) < len(plots):
            self._made.append(Chart())
            self.add_layer(self._made[-1])
        self.charts = self._made[: len(plots)]
        runs = Runs(frame.results, frame.ghost, _is_close_up(frame))
        rooms = _cells(area, len(plots), theme)
        for chart, plot, room in zip(self.charts, plots, rooms, strict=True):
            chart.show_run(plot, runs, room, theme)
            self.use(chart)
            chart.show_frame(frame, frame.lit in plot.lit_by, self._hovered)

    # In the window.

    def follow(self, model: Model) -> None:
        session = model.session
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._stop_hovering)
        super().follow(model)
        self.setMinimumWidth(_LEAST_WIDTH)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._ask_for_errors)
        self._ask_for_errors()

    def _stop_hovering(self) -> None:
        self._hovered = None

    def _ask_for_errors(self) -> None:
        results = self.session.results
        shown = self.session.shown
        if (
            results
            and ViewName.PLOTS in shown.stage
            and needs_errors(results.run, shown.shows_errors)
        ):
            self.session.want_errors()

    def _chart_under(self, event: QMouseEvent) -> Chart | None:
        under = (each for each in self.charts if each.geometry().contains(event.position()))
        return next(under, None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._chart_under(event)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        chart = self._held if event.buttons() else self._chart_under(event)
        results = self.session.results
        self._hovered = None
        if chart and results:
            t = min(results.run.updates, chart.step_at(event.position().x()))
            if event.buttons():
                self.session.seek_update(t)
            else:
                self._hovered = Snapshot(results.run, t)
        self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def leaveEvent(self, event: QEvent) -> None:
        self._stop_hovering()
        self.redraw()


def _is_close_up(frame: Frame) -> bool:
    """A run that never settles is a blot when seen whole, so its start is shown on its own."""
    snapshot = frame.snapshot
    if frame.holds_axes or not (snapshot and snapshot.run.margin.separable is False):
        return False
    return snapshot.t < CLOSE_UP < snapshot.run.updates // 5


def _those_that_fit(plots: list[Plot], area: QRectF, theme: Theme) -> list[Plot]:
    """In a low view, the last ones give way."""
    for count in range(len(plots), 0, -1):
        cell = _cells(area, count, theme)[0]
        heading = max(heading_height(plot, cell.width(), theme) for plot in plots[:count])
        if cell.height() >= (heading + LOWEST_PLOT) * theme.scale:
            return plots[:count]
    return []


def _cells(area: QRectF, count: int, theme: Theme) -> list[QRectF]:
    """Put the plots in one column, or side by side where that gives them a better shape."""

    def oddness(columns: int) -> float:
        shape = area.width() / columns / (max(1, area.height()) * columns / count)
        return abs(math.log(shape / _BEST_SHAPE))

    most = min(count, int(area.width() / (_LEAST_WIDTH * theme.scale)))
    columns = min((k for k in range(1, most + 1) if count % k == 0), key=oddness, default=1)
    width = area.width() / columns
    height = area.height() * columns / count
    places = (divmod(number, columns) for number in range(count))
    return [
        QRectF(round(across * width), round(area.top() + down * height), int(width), int(height))
        for down, across in places
    ]
