"""The view of all plots. Hovering shows values, and a click moves to that update."""

import math
from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent

from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import with_colon
from perceptron_core.explain.claims import ProofStep, claims
from perceptron_core.runs.moment import ViewName
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.shapes import middle_of
from ...graphics.theme import Theme
from ...state.frame import Frame
from ...state.model import Model
from ..view import View
from .catalogue import Plot, needs_errors, plots_for
from .chart import CLOSE_UP, Chart, Runs, heading_height

_LEAST_WIDTH = 300
_LOWEST_AXES = 52  # pixels, with the numbers below them
_BEST_SHAPE = 1.3  # a plot's width over its height


class Plots(View):
    """The plots, one under another or side by side."""

    title = N_("Plots")
    about = N_("The three steps of the convergence proof, or the loss and the error rate.")
    figure_size = QSize(520, 680)
    height_on_a_phone = 480
    share_as_second_view = 0.3

    def __init__(self) -> None:
        super().__init__()
        self.charts: list[Chart] = []
        self._made: dict[int, Chart] = {}
        self._hovered: Snapshot | None = None
        self._held: Chart | None = None

    @classmethod
    def completed(cls, frame: Frame, job: Job) -> Frame:
        if frame.results and needs_errors(frame.results, frame.shown):
            return replace(frame, results=frame.results.with_errors(job))
        return frame

    def theme_for(self, theme: Theme) -> Theme:
        """Return the theme, with text enlarged only as far as the legends still fit."""
        return replace(theme, scale=min(theme.scale, max(1.0, self.width() / _LEAST_WIDTH)))

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        assert frame.results
        values = snapshot.values | snapshot.error_values
        return [
            with_colon(*plot.heading(values, snapshot.t)) if isinstance(plot, Plot) else plot
            for plot in plots_for(frame.results, frame.shown)
        ]

    def draw(self, frame: Frame) -> None:
        results = frame.results
        self.charts = []
        if not (results and frame.snapshot):
            self.say(_("The convergence proof will be plotted here."))
            return
        if not results.run.updates:
            self.say(_("No update is made, so there is nothing to plot."))
            return
        area = self.bounds.adjusted(0, 6, 0, -4)
        plots = _those_that_fit(plots_for(results, frame.shown), results.span, area, self.theme)
        if not plots:
            self.say_it_is_too_small()
            return
        runs = Runs(results, frame.pinned_results, _is_close_up(frame))
        rooms = _cells(area, len(plots), self.theme)
        for place, (plot, room) in enumerate(zip(plots, rooms, strict=True)):
            if isinstance(plot, str):
                inside = room.adjusted(24, 0, -24, 0)
                self.board.label("note", middle_of(room), plot, 15, inside=inside)
                continue
            chart = self._chart_at(place)
            chart.show_run(plot, runs, room, self.theme)
            self.use(chart)
            chart.show_frame(frame, _is_lit(plot, frame), self._hovered)
            self.charts.append(chart)

    def _chart_at(self, place: int) -> Chart:
        if place not in self._made:
            self._made[place] = Chart()
            self.add_layer(self._made[place])
        return self._made[place]

    # In the window.

    def follow(self, model: Model) -> None:
        session = model.session
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._stop_hovering)
        super().follow(model)
        session.view_changed.connect(self._claim_width)
        self._claim_width()
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._ask_for_errors)
        self._ask_for_errors()

    def _claim_width(self) -> None:
        frame = self.session.frame
        scale = frame.theme.scale if frame.is_presenting else 1  # readable from a distance
        self.setMinimumWidth(round(_LEAST_WIDTH * scale))

    def _stop_hovering(self) -> None:
        self._hovered = None

    def _ask_for_errors(self) -> None:
        results = self.session.results
        shown = self.session.shown
        if results and ViewName.PLOTS in shown.stage and needs_errors(results, shown):
            self.session.want_errors()

    def _chart_at_pixel(self, place: QPointF) -> Chart | None:
        return next((each for each in self.charts if each.geometry().contains(place)), None)

    def tip_at(self, place: QPointF) -> list[str]:
        """Return the reason for the plot's inequality, and the definitions of its symbols."""
        chart = self._chart_at_pixel(place)
        now = self.session.frame.standing
        if not (chart and now):
            return []
        reasons = [claim.reason for claim in claims(now) if claim.step is chart.spec.step]
        if chart.spec.step is ProofStep.BOUND:
            reasons = [
                _(
                    "The lower bound grows like t and the upper bound only like √t, "
                    "so they must meet."
                )
            ]
        heading = chart.spec.heading(now.values, now.t)
        return [*reasons, *self.definitions_of(" ".join(heading))]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._chart_at_pixel(event.position())
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        chart = self._held if event.buttons() else self._chart_at_pixel(event.position())
        results = self.session.results
        self.session.adjust(lit=chart.spec.step if chart else None)
        self._hovered = None
        if chart and results:
            t = min(results.run.updates, chart.step_at(event.position().x()))
            if event.buttons():
                self.session.seek_update(t)
            elif t <= self.session.t:  # the curves go no further
                self._hovered = Snapshot(results.run, t)
        self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._held = None

    def leaveEvent(self, event: QEvent) -> None:
        if self.is_in_window:
            self._stop_hovering()
            self.session.adjust(lit=None)
            self.redraw()

    def hideEvent(self, event: QHideEvent) -> None:
        self.leaveEvent(event)


def _is_lit(plot: Plot, frame: Frame) -> bool:
    last_steps = {ProofStep.COSINE, ProofStep.BOUND}  # which share the third plot
    return plot.step is not None and (
        plot.step is frame.lit or {plot.step, frame.lit} == last_steps
    )


def _is_close_up(frame: Frame) -> bool:
    """Return whether to zoom in on the first updates, too small to see in a long run."""
    if frame.holds_axes or not (frame.snapshot and frame.results):
        return False
    return frame.snapshot.t < CLOSE_UP < frame.results.span // 5


def _those_that_fit(
    plots: list[Plot | str], last: int, area: QRectF, theme: Theme
) -> list[Plot | str]:
    """Return the plots that fit. A sentence is dropped first, and then the last plots."""
    charts = [plot for plot in plots if isinstance(plot, Plot)]
    choices: list[list[Plot | str]] = [plots]
    choices += [[*charts[:count]] for count in range(len(charts), 0, -1)]
    for chosen in choices:
        cell = _cells(area, len(chosen), theme)[0]
        heading = max(
            heading_height(plot, last, cell.width(), theme) for plot in charts if plot in chosen
        )
        if cell.height() >= (heading + _LOWEST_AXES) * theme.scale:
            return chosen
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
