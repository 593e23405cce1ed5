"""One plot of one run. Its curves are drawn once; after that only a cursor and a veil move."""

import math

import numpy as np
from PySide6.QtCore import QRectF, Qt

from perceptron_core.arrays import Floats
from perceptron_core.decimals import short_text
from perceptron_core.series import Series

from ..drawing import LEFT, RIGHT, Sketch
from ..state.frame import Results
from .axes import Axes
from .catalogue import Curve, Plot

CLOSE_UP = 40
_TITLE, _KEY_ROW = 26, 16
_DOTS_UP_TO = 40
_SMOOTH_UP_TO = 250


class Chart:
    def __init__(
        self, plot: Plot, results: Results | None, room: QRectF, scale: float, close_up: bool
    ) -> None:
        self.plot, self.room, self._results = plot, room, results
        self._value_places: list[tuple[float, float]] = []
        self.series: Series | None = None
        if results:
            self.series = results.errors if plot.needs_errors else results.curves
        self._last = results.run.updates if results else 10
        self._remark = "sampled" if self.series and len(self.series["t"]) <= self._last else ""
        if close_up and self.series:
            self._last, self._remark = CLOSE_UP, f"first {CLOSE_UP} steps"
            early = self.series["t"] <= CLOSE_UP
            self.series = {name: values[early] for name, values in self.series.items()}
        self._bound = results.run.proof.bound if results else None
        x = (0.0, max(1.0, self._last))
        if plot.shows_bound:
            x = (1.0, max(2.0, self._last, self._bound or 100) ** 1.02)
        key_rows = (len(plot.curves) + 1) // 2
        body = room.adjusted(0, (_TITLE + _KEY_ROW * key_rows) * scale, 0, 0)
        self.axes = Axes.within(body, scale, x, self._y_range(), is_log=plot.shows_bound)

    def _y_range(self) -> tuple[float, float]:
        values = np.zeros(1)
        if self.series:
            values = np.concatenate([values, *(self.series[c.series] for c in self.plot.curves)])
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        if self.plot.shows_bound:
            return low, 1 + 0.06 * (1 - low)
        return (low, high + 0.05 * (high - low)) if high > low else (0.0, 1.0)

    def draw_still(self, sketch: Sketch, is_lit: bool) -> None:
        room, scale = self.room, sketch.scale
        if is_lit:
            sketch.background(room, "margin", 0.08)
        top = room.top() + 11 * scale
        width = sketch.label((room.left() + 8, top), f"«title|{self.plot.title}»", 13, LEFT).width()
        sketch.text(room.left() + width + 16, top + 1, self._remark, size=10)
        self.axes.draw(sketch, "t")
        if not self.series:
            if self._results:
                sketch.message(self.axes.rect, "Counting errors…")
            return
        if self.plot.shows_bound:
            self._draw_squeeze(sketch)
        first = int(self.plot.shows_bound)  # t = 0 has no place on a log scale
        steps = self.series["t"][first:]
        for curve in sorted(self.plot.curves, key=lambda curve: not curve.is_envelope):
            self._draw_curve(sketch, curve, steps, self.series[curve.series][first:], is_lit)

    def _draw_curve(
        self, sketch: Sketch, curve: Curve, steps: Floats, values: Floats, is_lit: bool
    ) -> None:
        # A wide pen is slow on a noisy curve, and turns it into a blot.
        is_noisy = len(steps) > _SMOOTH_UP_TO and curve.role in ("after", "bad")
        width = 1 / sketch.scale if is_noisy else 2 + is_lit
        opacity = 0.55 if is_noisy and self.plot.needs_errors else 1.0
        pen = sketch.theme.pen(curve.role, width, opacity, curve.is_envelope)
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        if curve.is_envelope and len(steps) > _SMOOTH_UP_TO:
            kept = np.append(np.arange(0, len(steps), 8), -1)
            steps, values = steps[kept], values[kept]
        if len(steps) > 1:
            sketch.painter.strokePath(self.axes.path(steps, values), pen)
        if len(steps) <= _DOTS_UP_TO and not curve.is_envelope:
            for place in np.column_stack([self.axes.x(steps), self.axes.y(values)]):
                if not np.isnan(place[1]):
                    sketch.circle(place, 2.6 * sketch.scale, None, curve.role)

    def _draw_squeeze(self, sketch: Sketch) -> None:
        """The room between the cosine's floor and 1, which closes at the bound."""
        assert self._results
        axes, proof = self.axes, self._results.run.proof
        one = np.array([[axes.rect.left(), axes.y(1)], [axes.rect.right(), axes.y(1)]])
        sketch.line(one, sketch.theme.pen("bad", 1.2, 0.7))
        if self._bound is None or self._bound <= 1 or proof.batch_size:
            return
        steps = np.geomspace(1, self._bound, 60)
        floor = np.nan_to_num(proof.least_cosine(steps, steps))
        edge = np.column_stack([axes.x(steps), axes.y(floor)])
        sketch.area(np.vstack([edge, one[0]]), "margin", 0.1)
        sketch.line(edge[steps >= self._last], sketch.theme.pen("margin", 2, dashed=True))

    def draw_marks(self, sketch: Sketch) -> None:
        """T and the bound. They stand at different heights, so both can be read even when equal."""
        if not (self.plot.shows_bound and self._results and self._bound is not None):
            return
        rect, formula = self.axes.rect, self._results.run.proof.formula
        name = formula if len(formula) < 9 else "bound"
        marks = (
            (self._bound, f"{name} = {short_text(self._bound)}", "margin", 12),
            (self._last, f"T = {self._last:,}", "after", 33),
        )
        for value, _, role, _ in marks:
            x = float(self.axes.x(value))
            ends = np.array([[x, rect.top()], [x, rect.bottom()]])
            sketch.line(ends, sketch.theme.pen(role, 1.2))
        for value, text, role, height in marks:
            x = float(self.axes.x(value))
            fits_right = role == "after" and x < rect.right() - 90 * sketch.scale
            at = (x + (8 if fits_right else -8), rect.bottom() - height * sketch.scale)
            anchor = LEFT if fits_right else RIGHT
            sketch.label(at, f"«{role}|{text}»", 12, anchor, self.room, boxed=True)

    def draw_keys(self, sketch: Sketch) -> None:
        """The legend, two entries to a row, with room after each for its value."""
        scale, self._value_places = sketch.scale, []
        for index, curve in enumerate(self.plot.curves):
            if index % 2 == 0:
                x = self.room.left() + 9
            y = self.room.top() + (_TITLE + 3 + _KEY_ROW * (index // 2)) * scale
            pen = sketch.theme.pen(curve.role, 2)
            if curve.is_envelope:
                pen.setDashPattern([2.5, 1.5])
            sketch.line(np.array([[x, y], [x + 13 * scale, y]]), pen)
            name = f"«{curve.role}|{curve.name}»"
            x = sketch.label((x + 17 * scale, y), name, 12, LEFT).right() + 4
            self._value_places.append((x, y))
            x += 68 * scale

    def draw_cursor(self, sketch: Sketch, t: float) -> None:
        rect, x = self.axes.rect, float(self.axes.x(t))
        end = float(self.axes.x(self._last))
        if self.series and x < end:
            veil = QRectF(x + 1, rect.top() - 3, end - x + 3, rect.height() + 2)
            sketch.background(veil, "paper", 0.68)
        sketch.background(QRectF(x - 0.75, rect.top(), 1.5 * sketch.scale, rect.height()), "step")

    def draw_values(self, sketch: Sketch, t: int, values: dict[str, float]) -> None:
        for curve, (x, y) in zip(self.plot.curves, self._value_places, strict=True):
            value = values.get(curve.series, math.nan)
            if math.isnan(value):
                continue
            text = short_text(value, 4 if 0.01 <= abs(value) < 1e6 else 2)
            sketch.text(x, y, f"= {text}", curve.role, 12, most=self.room.right() - x)
            if t or not self.axes.is_log:
                place = np.array([self.axes.x(t), self.axes.y(value)])
                sketch.circle(place, 4 * sketch.scale, sketch.theme.pen("paper"), curve.role)

    def step_at(self, x: float) -> int:
        return min(self._last, round(self.axes.x_at(x)))
