"""One plot of one run. The axes and the proof's bounds are fixed, and the curves grow."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF, Qt

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import round_step
from perceptron_core.exact.writing import rounded_text
from perceptron_core.geometry.plane import blend
from perceptron_core.runs.series import Series, limit_curves
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.plot import PlainPlot
from ...graphics.scene_items import Z
from ...graphics.shapes import BOTTOM_RIGHT, LEFT, TOP_LEFT, TOP_RIGHT
from ...graphics.text import label_size
from ...graphics.theme import Theme
from ...state.frame import Frame
from ...state.results import Results, series_until
from .catalogue import Across, Curve, Plot, ProofLimit

CLOSE_UP = 40
_EDGE = 16
_HEADING_TYPES = ((345, 14), (325, 13), (0, 12))  # (minimum width, font size)
_REASON_TYPE = 12
_HEADING_GAPS = 16
_LOWEST_WITH_A_REASON = 100  # pixels that must be left for the axes
_LEAST_SPAN = 1e-290  # for a smaller range, the pixels per unit would overflow a float
_BEYOND_THE_BOUND = 1.18
_LIMIT_POINTS = 60
_DOTS_UP_TO = 40
_SMOOTH_UP_TO = 250
_LOWEST_WITH_NAMES = 58  # pixels
_WIDE_VALUE = -0.000888


@dataclass(frozen=True)
class Runs:
    """The runs to plot, and whether only their first updates are shown."""

    results: Results
    pinned: Results | None
    is_close_up: bool


def _heading_type(width: float, theme: Theme) -> int:
    return next(size for least, size in _HEADING_TYPES if width >= least * theme.scale)


@lru_cache(32)
def heading_heights(plot: Plot, last: int, width: float, theme: Theme) -> tuple[float, float]:
    """Return the heights of the title and of the line under it, with their widest numbers."""
    names = [curve.series for curve in plot.curves] + [limit.series for limit in plot.limits]
    values = dict.fromkeys(names, _WIDE_VALUE)
    room = width - _EDGE * theme.scale - 8
    title, reading = plot.heading(values, last)
    size = _heading_type(width, theme)
    return (
        label_size(title, size, theme, room).height(),
        label_size(reading, size, theme, room).height(),
    )


def heading_height(plot: Plot, last: int, width: float, theme: Theme) -> float:
    """Return the height needed above the axes, before the theme's scale is applied."""
    return sum(heading_heights(plot, last, width, theme)) / theme.scale + _HEADING_GAPS


def _values_of(snapshot: Snapshot, plot: Plot) -> dict[str, float]:
    return snapshot.error_values if plot.needs_errors else snapshot.values


class Chart(PlainPlot):
    """A plot with its heading."""

    def __init__(self) -> None:
        super().__init__()
        self.across.is_whole = True
        self._shown: object = None

    def show_run(self, plot: Plot, runs: Runs, room: QRectF, theme: Theme) -> None:
        results = runs.results
        self._title_height = heading_heights(plot, results.span, room.width(), theme)[0]
        above = heading_height(plot, results.span, room.width(), theme)
        self._reason_top = None
        width = room.width() - _EDGE * theme.scale - 8
        more = label_size(plot.reason, _REASON_TYPE, theme, width).height() / theme.scale
        if plot.reason and room.height() / theme.scale - above - more >= _LOWEST_WITH_A_REASON:
            self._reason_top = (above - _HEADING_GAPS / 2) * theme.scale
            above += more
        self.place(room, above, theme)
        if (plot, runs) == self._shown:
            return
        self._shown = plot, runs
        self.spec = plot
        self._runs = runs
        self._is_log = plot.across is Across.TO_THE_BOUND_IN_LOGS
        self._span = self._last_t()
        self.series = self._cut(results)
        self._pinned = self._cut(runs.pinned)
        self._limits = self._limits_ahead()
        end = 1.02 * math.log10(max(2.0, self._span)) if self._is_log else self._span
        self.show_ranges((0, end), self._y_range(), self._is_log)

    # The ranges.

    def _last_t(self) -> float:
        results, pinned = self._runs.results, self._runs.pinned
        last = max(1, results.span, pinned.run.updates if pinned else 0)
        bound = results.run.bound
        if self.spec.across is Across.TO_THE_BOUND:
            return max(1.0, _BEYOND_THE_BOUND * (bound or 0))
        if self._is_log:
            return max(last, bound or 0)
        if self._runs.is_close_up:
            return CLOSE_UP
        step = max(1.0, round_step(last / 4))
        return step * (last // step + 1)  # go past the end, so as not to reveal it

    def _cut(self, results: Results | None) -> Series | None:
        series = results and (results.errors if self.spec.needs_errors else results.curves)
        return series_until(series, self._span) if series else None

    def _limits_ahead(self) -> Series | None:
        """Return the proof's limits for the whole axis, unless they depend on later updates."""
        proof = self._runs.results.run.proof
        if not (self.spec.limits and proof and proof.depends_on_t_alone):
            return None
        if self._is_log:
            return limit_curves(proof, np.geomspace(1, max(2.0, self._span), _LIMIT_POINTS))
        return limit_curves(proof, self._span * np.linspace(0, 1, _LIMIT_POINTS) ** 2)

    def _pinned_values(self) -> Floats:
        """Return the pinned run's values for the first curve.

        If the pinned run uses the pocket algorithm, return the errors of the pocket weights.
        """
        pinned = self._pinned or {}
        name = self.spec.curves[0].series
        return pinned.get(f"result_{name}", pinned.get(name, np.empty(0)))

    def _y_range(self) -> tuple[float, float]:
        own = [self.series[curve.series] for curve in self.spec.curves] if self.series else []
        of_limits = self._limits or self.series
        own += [of_limits[limit.series] for limit in self.spec.limits] if of_limits else []
        values = np.concatenate([[0], self._pinned_values(), *own])
        values = values[np.isfinite(values)]
        low, high = float(values.min()), float(values.max())
        if self._is_log:
            return low, 1 + 0.06 * (1 - low)
        return (low, high + 0.1 * (high - low)) if high - low > _LEAST_SPAN else (0.0, 1.0)

    def _along(self, steps: Any) -> Any:
        return np.log10(np.maximum(steps, 1)) if self._is_log else steps

    def _points(self, steps: Floats, values: Floats) -> Floats:
        """Return the coordinates of the finite values. A log scale leaves out t = 0."""
        is_known = np.isfinite(values) & (steps >= self._is_log)
        return np.column_stack([self._along(steps[is_known]), values[is_known]])

    def _pixel(self, t: float, value: float = 0) -> Floats:
        return self.parts.to_screen(np.array([self._along(t), value]))

    def step_at(self, scene_x: float) -> int:
        x = self.x_at(scene_x)
        return min(self._runs.results.updates, round(10**x if self._is_log else x))

    # Drawing.

    def show_frame(self, frame: Frame, is_lit: bool, hovered: Snapshot | None) -> None:
        """Draw one frame. The heading has the values at `hovered`, or else at the cursor."""
        parts = self.parts
        with parts.still("ahead", (self._shown, is_lit, self._placed)) as is_needed:
            if is_needed:
                self._room = self.room
                self._show_what_stands_still(is_lit)
        now = hovered or frame.standing
        assert now
        self._show_heading(now)
        if self.series:
            self._show_curves(self.series, frame)
        if hovered:
            x = self._pixel(hovered.t)[0]
            parts.block("hovered", QRectF(x - 0.5, 0, 1, parts.rect.height()), "quiet")

    def _show_heading(self, now: Snapshot) -> None:
        scale = self.parts.theme.scale
        inside = self._room.adjusted(_EDGE * scale - 2, 0, -6, 0)
        title, reading = self.spec.heading(_values_of(now, self.spec), now.t)
        size = _heading_type(self._room.width(), self.parts.theme)
        left, top = inside.left(), inside.top() + 7 * scale
        self.parts.label("title", (left, top), title, size, TOP_LEFT, inside)
        below = top + self._title_height + scale
        self.parts.label("reading", (left, below), reading, size, TOP_LEFT, inside)

    def _show_what_stands_still(self, is_lit: bool) -> None:
        parts = self.parts
        rect, scale = parts.rect, parts.theme.scale
        if is_lit:
            parts.block("lit", self._room, "panel", z=Z.GRID)
        parts.label("x name", (rect.right() + 10 * scale, rect.bottom()), "«quiet|t»", 13, LEFT)
        if self._reason_top is not None:
            inside = self._room.adjusted(_EDGE * scale - 2, 0, -6, 0)
            corner = (inside.left(), inside.top() + self._reason_top)
            reason = f"«quiet|{self.spec.reason}»"
            parts.label("reason", corner, reason, _REASON_TYPE, TOP_LEFT, inside)
        if not self.series:
            centre = rect.center()
            parts.label("waiting", (centre.x(), centre.y()), f"«quiet|{_('Counting errors…')}»")
        if self._limits:
            for limit in self.spec.limits:
                self._show_limit(limit, self._limits)
        if self._is_log:
            top = QRectF(0, self._pixel(1, 1)[1] - 0.6, rect.width(), 1.2 * scale)
            parts.block("one", top, "radius", z=Z.GRID)
        if self._pinned:
            pinned = self._points(self._pinned["t"], self._pinned_values())
            width = 1 / scale if len(pinned) > _SMOOTH_UP_TO else 4
            parts.curve("pinned", pinned, parts.theme.pen("pinned", width, 0.45), Z.TINT)
        if self.spec.across is not Across.TO_THE_END:
            self._show_bound()
        elif self._limits and rect.height() >= _LOWEST_WITH_NAMES * scale:
            self._name_the_shading(self.spec.limits[0], self._limits)

    def _show_limit(self, limit: ProofLimit, series: Series) -> None:
        parts = self.parts
        edge = self._points(series["t"], series[limit.series])
        if len(edge) < 2:
            return
        low, high = parts.corners[[0, 2], 1]
        edge[:, 1] = edge[:, 1].clip(low, high)
        rim = low if limit.is_lower else high
        # A series that grows with the run cannot share its items with a static one.
        name = limit.series if series is self._limits else f"{limit.series} so far"
        corners = np.vstack([edge, [edge[-1, 0], rim], [edge[0, 0], rim]])
        parts.area(f"{name} shading", corners, "margin" if limit.is_lower else "tint radius", 0.13)
        parts.curve(name, edge, parts.theme.pen(limit.role, 1.7), Z.TINT)

    def _name_the_shading(self, limit: ProofLimit, series: Series) -> None:
        """Label the shaded region: inside it, or just above it if the region is too low."""
        parts = self.parts
        rect, scale = parts.rect, parts.theme.scale
        if not limit.is_lower:
            middle = len(series["t"]) // 2  # which is a quarter of the way along
            if self._pixel(series["t"][middle], series[limit.series][middle])[1] > 18 * scale:
                text = f"«{limit.role}|{_('unreachable')}»"
                parts.label("shading", (6 * scale, 2 * scale), text, 12, TOP_LEFT)
            return
        top = self._pixel(series["t"][-1], series[limit.series][-1])[1]
        bottom = rect.bottom() - 1 if rect.bottom() - top > 22 * scale else top - 1
        text = f"«{limit.role}|{_('unreachable')}»"
        parts.label("shading", (rect.right() - 6 * scale, bottom), text, 12, BOTTOM_RIGHT)

    def _show_bound(self) -> None:
        """Mark where the lower bound meets the upper bound."""
        parts = self.parts
        run = self._runs.results.run
        if run.bound is None or not run.proof:
            return
        height = 1.0 if self._is_log else run.proof.greatest_norm(np.array(run.bound)).item()
        x, y = self._pixel(run.bound, height)
        ends = parts.to_plane(np.array([[x, y], [x, parts.rect.bottom()]]))
        parts.stroke("bound", ends, parts.theme.pen("ink", 1, dashed=True), Z.LINE)
        parts.dot("crossing", np.array([x, y]), 4, "ink")
        text = _("must stop by t = {bound}").format(bound=rounded_text(run.bound))
        corner = (x - 5 * parts.theme.scale, parts.rect.bottom() - 1)
        size = label_size(text, 12, parts.theme)
        if size.width() < corner[0] - 20 and 2.5 * size.height() < parts.rect.height():
            parts.label("no room", corner, text, 12, BOTTOM_RIGHT)

    def _show_curves(self, series: Series, frame: Frame) -> None:
        snapshot, now = frame.snapshot, frame.standing
        assert snapshot and now
        names = ["t", *(each.series for each in self.spec.curves)]
        names += [] if self._limits else [limit.series for limit in self.spec.limits]
        so_far = series_until({name: series[name] for name in names}, now.t)
        if not self._limits:
            for limit in self.spec.limits:
                self._show_limit(limit, so_far)
        for curve in self.spec.curves:
            head = self._head_of(curve, snapshot, frame.sweep)
            steps = np.append(so_far["t"], head[0])
            points = self._points(steps, np.append(so_far[curve.series], head[1]))
            self._show_curve(curve, points, len(series["t"]), frame.is_finished)
        if frame.is_finished and self.spec.across is not Across.TO_THE_END:
            self._show_end(now)

    def _head_of(self, curve: Curve, snapshot: Snapshot, sweep: float) -> Floats:
        """Return the current end of the curve, which moves together with w on the canvas."""

        def point_of(each: Snapshot) -> Floats:
            return np.array([each.t, _values_of(each, self.spec).get(curve.series, math.nan)])

        if sweep in (0, 1):
            return point_of(snapshot if sweep else snapshot.previous)
        return blend(point_of(snapshot.previous), point_of(snapshot), sweep)

    def _show_curve(self, curve: Curve, points: Floats, count: int, is_finished: bool) -> None:
        parts = self.parts
        # A wide pen is slow on a noisy curve, and hides its detail.
        is_noisy = count > _SMOOTH_UP_TO and curve.role in ("after", "bad")
        width = 1 / parts.theme.scale if is_noisy else 2
        opacity = 0.55 if is_noisy and self.spec.needs_errors else 1.0
        pen = parts.theme.pen(curve.role, width, opacity, curve.is_dashed)
        if opacity == 1 and not curve.is_dashed:
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        parts.curve(curve.series, points, pen, Z.LINE)
        if self._span <= _DOTS_UP_TO and not curve.is_dashed:
            parts.dots(f"{curve.series} dots", points[:-1], 2.6, curve.role, Z.LINE)
        if len(points):
            role = "step" if curve.role == "after" and not is_finished else curve.role
            parts.dot(f"{curve.series} head", parts.to_screen(points[-1]), 4.6, role)

    def _show_end(self, now: Snapshot) -> None:
        """Mark the total number of updates T, for comparison with the bound."""
        parts = self.parts
        scale = parts.theme.scale
        x = self._pixel(now.t)[0]
        parts.block("end", QRectF(x - 0.6, 0, 1.2 * scale, parts.rect.height()), "good", z=Z.LINE)
        is_left = x < parts.rect.width() / 2
        corner = (x + (5 if is_left else -5) * scale, (9 if self._is_log else 1) * scale)
        if parts.rect.height() >= _LOWEST_WITH_NAMES * scale:
            text = f"«good|T = {now.t:,}»"
            parts.label("end label", corner, text, 12, TOP_LEFT if is_left else TOP_RIGHT)
