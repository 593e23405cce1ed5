"""One plot of one run. Its curves are set once; after that only a cursor and a veil move."""

import math
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.numerics.arrays import Floats
from perceptron_core.numerics.writing import short_text
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.items import Symbol
from ...graphics.scene_items import Z
from ...graphics.sketch import LEFT, RIGHT
from ...graphics.theme import Theme
from ...state.frame import Frame, Results
from .catalogue import Plot
from .plot_item import PlainPlot

CLOSE_UP = 40
_TITLE, _KEY_ROW = 26, 16
_DOTS_UP_TO = 40
_SMOOTH_UP_TO = 250


class Chart(PlainPlot):
    def __init__(self) -> None:
        super().__init__()
        self.across.is_whole = True
        self._shown: object = None

    def show_run(
        self, plot: Plot, results: Results | None, room: QRectF, theme: Theme, close_up: bool
    ) -> None:
        self.place(room, _TITLE + _KEY_ROW * ((len(plot.curves) + 1) // 2), theme)
        if (plot, results, close_up) == self._shown:
            return
        self._shown, self.spec, self._results = (plot, results, close_up), plot, results
        self.series = results and (results.errors if plot.needs_errors else results.curves)
        self._last = results.run.updates if results else 10
        self._remark = "sampled" if self.series and len(self.series["t"]) <= self._last else ""
        if close_up and self.series:
            self._last, self._remark = CLOSE_UP, f"first {CLOSE_UP} steps"
            early = self.series["t"] <= CLOSE_UP
            self.series = {name: values[early] for name, values in self.series.items()}
        self._bound = results.run.bound if results else None
        last = 1.02 * math.log10(max(2.0, self._last, self._bound or 100))
        self.show_ranges(
            (0, last if plot.shows_bound else max(1, self._last)), self._y_range(), plot.shows_bound
        )

    def _y_range(self) -> tuple[float, float]:
        values = np.zeros(1)
        if self.series:
            values = np.concatenate([values, *(self.series[c.series] for c in self.spec.curves)])
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        if self.spec.shows_bound:
            return low, 1 + 0.06 * (1 - low)
        return (low, high + 0.05 * (high - low)) if high > low else (0.0, 1.0)

    def _along(self, steps: Any) -> Any:
        return np.log10(np.maximum(steps, 1)) if self.spec.shows_bound else steps

    def _pixel(self, t: float, value: float = 0) -> Floats:
        return self.parts.to_screen(np.array([self._along(t), value]))

    def step_at(self, scene_x: float) -> int:
        x = self.x_at(scene_x)
        return min(self._last, round(10**x if self.spec.shows_bound else x))

    def show_frame(
        self, frame: Frame, theme: Theme, is_lit: bool, hovered: Snapshot | None
    ) -> None:
        """The values shown are those of the `hovered` step, or else the cursor's."""
        parts = self.parts
        parts.begin(theme)
        with parts.still(
            "heading", (self.spec, self._remark, is_lit, parts.rect), moves=False
        ) as is_needed:
            if is_needed:
                self._show_heading(is_lit)
        with parts.still("curves", (self._shown, is_lit)) as is_needed:
            if is_needed:
                self._show_curves(is_lit)
        if frame.snapshot:
            self._show_cursor(max(0, frame.snapshot.t - 1 + frame.sweep))
            self._show_values(hovered or frame.snapshot)
        if hovered:
            corner = (self._room.right() - 10, self._room.top() + 11 * theme.scale)
            parts.text("hovered", *corner, f"at t = {hovered.t:,}", "step", 12, RIGHT)
        parts.end()

    def _show_heading(self, is_lit: bool) -> None:
        """The title and the legend, two entries to a row, with room after each for its value."""
        parts, theme, room = self.parts, self.parts.theme, self.room
        self._room, self._value_places, scale = room, list[tuple[float, float]](), theme.scale
        if is_lit:
            parts.block("lit", room, "margin", 0.08, Z.GRID)
        title = f"«title|{self.spec.title}»" + f"  «quiet|{self._remark}»" * bool(self._remark)
        parts.label("title", (room.left() + 8, room.top() + 11 * scale), title, 13, LEFT)
        parts.text(
            "x name",
            parts.rect.right() + 20 * scale,
            parts.rect.bottom() - 3 * scale,
            "t",
            "ink",
            13,
            RIGHT,
        )
        for index, curve in enumerate(self.spec.curves):
            if index % 2 == 0:
                x = room.left() + 9
            y = room.top() + (_TITLE + 3 + _KEY_ROW * (index // 2)) * scale
            for dash, (start, length) in enumerate(
                [(0, 5), (8, 5)] if curve.is_envelope else [(0, 13)]
            ):
                key = QRectF(x + start * scale, y - scale, length * scale, 2 * scale)
                parts.block(f"key {index} {dash}", key, curve.role)
            name = f"«{curve.role}|{curve.name}»"
            x = parts.label(f"name {index}", (x + 17 * scale, y), name, 12, LEFT).right() + 4
            self._value_places.append((x, y))
            x += 68 * scale

    def _show_curves(self, is_lit: bool) -> None:
        parts = self.parts
        if not self.series:
            if self._results:
                centre = parts.rect.center()
                parts.label("waiting", (centre.x(), centre.y()), "«quiet|Counting errors…»")
            return
        if self.spec.shows_bound:
            self._show_room_left()
            self._show_marks()
        first = int(self.spec.shows_bound)  # t = 0 has no place on a log scale
        steps = self._along(self.series["t"][first:])
        for curve in sorted(self.spec.curves, key=lambda curve: not curve.is_envelope):
            points = np.column_stack([steps, self.series[curve.series][first:]])
            # A wide pen is slow on a noisy curve, and turns it into a blot.
            is_noisy = len(steps) > _SMOOTH_UP_TO and curve.role in ("after", "bad")
            width = 1 / parts.theme.scale if is_noisy else 2 + is_lit
            opacity = 0.55 if is_noisy and self.spec.needs_errors else 1.0
            pen = parts.theme.pen(curve.role, width, opacity, curve.is_envelope)
            if curve.is_envelope and len(steps) > _SMOOTH_UP_TO:
                points = points[np.append(np.arange(0, len(steps), 8), -1)]
            parts.curve(curve.series, points, pen, Z.TINT if curve.is_envelope else Z.POINTS)
            if len(steps) <= _DOTS_UP_TO and not curve.is_envelope:
                parts.marks(f"{curve.series} dots", points, Symbol(2.6, curve.role), Z.POINTS)

    def _show_room_left(self) -> None:
        """Between the cosine's floor and 1. It closes at the bound."""
        parts, proof = self.parts, self._results and self._results.run.proof
        top = QRectF(0, self._pixel(1, 1)[1] - 0.6, parts.rect.width(), 1.2 * parts.theme.scale)
        parts.block("one", top, "bad", 0.7, Z.GRID)
        if not (proof and proof.depends_on_t_alone and self._bound and self._bound > 1):
            return
        steps = np.geomspace(1, self._bound, 60)
        edge = np.column_stack([np.log10(steps), np.nan_to_num(proof.least_cosine(steps, steps))])
        parts.area("room", np.vstack([edge, [0, 1]]), "margin", 0.1)
        pen = parts.theme.pen("margin", 2, dashed=True)
        parts.curve("floor ahead", edge[steps >= self._last], pen, Z.TINT)

    def _show_marks(self) -> None:
        """T and the bound. They stand at different heights, so both can be read even when equal."""
        proof, rect, scale = (
            self._results and self._results.run.proof,
            self.parts.rect,
            self.parts.theme.scale,
        )
        if not proof or self._bound is None:
            return
        name = proof.formula if len(proof.formula) < 9 else "bound"
        for value, text, role, height in (
            (self._bound, f"{name} = {short_text(self._bound)}", "margin", 12),
            (self._last, f"T = {self._last:,}", "after", 33),
        ):
            x = self._pixel(value)[0]
            self.parts.block(
                f"mark {role}", QRectF(x - 0.6, 0, 1.2 * scale, rect.height()), role, z=Z.ARROW
            )
            fits_right = role == "after" and x < rect.right() - 90 * scale
            at = (x + (8 if fits_right else -8), rect.bottom() - height * scale)
            anchor = LEFT if fits_right else RIGHT
            self.parts.label(
                f"label {role}", at, f"«{role}|{text}»", 12, anchor, self._room, "card"
            )

    def _show_cursor(self, t: float) -> None:
        parts, x, end = self.parts, self._pixel(t)[0], self._pixel(self._last)[0]
        height = parts.rect.height()
        if self.series and x < end:
            parts.block(
                "veil", QRectF(x + 1, -3, end - x + 3, height + 2), "paper", 0.68, Z.OVERLAY
            )
        parts.block("cursor", QRectF(x - 0.75, 0, 1.5 * parts.theme.scale, height), "step")

    def _show_values(self, snapshot: Snapshot) -> None:
        values = snapshot.error_values if self.spec.needs_errors else snapshot.values
        for index, (curve, (x, y)) in enumerate(
            zip(self.spec.curves, self._value_places, strict=True)
        ):
            value = values.get(curve.series, math.nan)
            if math.isnan(value):
                continue
            text = short_text(value, 4 if 0.01 <= abs(value) < 1e6 else 2)
            self.parts.text(f"value {index}", x, y, f"= {text}", curve.role, 12)
            if snapshot.t or not self.spec.shows_bound:
                self.parts.dot(f"dot {index}", self._pixel(snapshot.t, value), 4, curve.role)
