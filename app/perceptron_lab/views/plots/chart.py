"""One plot of one run. Its curves are set once; after that only a cursor and a veil move."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.base.language import _
from perceptron_core.base.marks import plain
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.writing import short_text
from perceptron_core.explain.claims import bound_name
from perceptron_core.learning.proof import least_cosines
from perceptron_core.runs.series import Series
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.items import Symbol
from ...graphics.plot import PlainPlot
from ...graphics.scene_items import Z
from ...graphics.shapes import LEFT, RIGHT
from ...graphics.text import Backing, text_width
from ...graphics.theme import Theme
from ...state.frame import Frame
from ...state.results import Results, series_until
from .catalogue import Plot

CLOSE_UP = 40
_TITLE = 26
_KEY_ROW = 16
_ROOM_FOR_PIN = 295  # pixels that a title needs, to name the pinned run too
_LEAST_SPAN = 1e-290  # over less, the pixels per unit would not fit a float
_DOTS_UP_TO = 40
_SMOOTH_UP_TO = 250


@dataclass(frozen=True)
class Runs:
    """What is plotted, and how much of it."""

    results: Results | None
    ghost: Results | None
    is_close_up: bool


@lru_cache(32)
def _key_places(plot: Plot, width: float, theme: Theme) -> list[tuple[float, int]]:
    """The x and the row of each entry of the legend, with room after it for its value."""
    places = []
    x = 0.0
    row = 0
    for curve in plot.curves:
        needed = text_width(plain(curve.name).replace("_", "") + " = −0.0000", 12, theme)
        needed += 21 * theme.scale
        if x and x + needed > width - 10:
            x = 0.0
            row += 1
        places.append((x, row))
        x += needed + 4 * theme.scale
    return places


def heading_height(plot: Plot, width: float, theme: Theme) -> int:
    """Return that of the title and the legend, before the theme's scale."""
    return _TITLE + _KEY_ROW * (_key_places(plot, width, theme)[-1][1] + 1)


class Chart(PlainPlot):
    def __init__(self) -> None:
        super().__init__()
        self.across.is_whole = True
        self._shown: object = None

    def show_run(self, plot: Plot, runs: Runs, room: QRectF, theme: Theme) -> None:
        self._keys = _key_places(plot, room.width(), theme)
        self.place(room, heading_height(plot, room.width(), theme), theme)
        if (plot, runs) == self._shown:
            return
        self._shown = plot, runs
        self.spec = plot
        results = runs.results
        self._results = results
        self._is_hidden = bool(results and not results.is_whole)
        self._last = results.updates if results else 10
        self._remark = ""
        span: float = max(1, self._last, runs.ghost.run.updates if runs.ghost else 0)
        if results and self._is_hidden:
            span = results.span
        elif runs.is_close_up:
            self._last = CLOSE_UP
            span = CLOSE_UP
            self._remark = _("first {count} steps").format(count=CLOSE_UP)
        elif results and len(results.curves["t"]) <= self._last:
            self._remark = _("sampled")
        self.series = self._cut(results, self._last)
        self._ghost = self._cut(runs.ghost, span)
        self._bound = results.run.bound if results else None
        if plot.shows_bound:
            span = 1.02 * math.log10(max(2.0, span, self._bound or 100))
        self.show_ranges((0, span), self._y_range(), plot.shows_bound)

    def _cut(self, results: Results | None, last: float) -> Series | None:
        series = results and (results.errors if self.spec.needs_errors else results.curves)
        return series_until(series, last) if series else None

    def _ghost_values(self) -> Floats:
        """Of the first curve; or of the pocket's errors, where the pinned run has a pocket."""
        ghost = self._ghost or {}
        name = self.spec.curves[0].series
        return ghost.get(f"result_{name}", ghost.get(name, np.empty(0)))

    def _y_range(self) -> tuple[float, float]:
        own = [self.series[curve.series] for curve in self.spec.curves] if self.series else []
        values = np.concatenate([[0], self._ghost_values(), *own])
        low, high = float(np.nanmin(values)), float(np.nanmax(values))
        if self.spec.shows_bound:
            return low, 1 + 0.06 * (1 - low)
        return (low, high + 0.05 * (high - low)) if high - low > _LEAST_SPAN else (0.0, 1.0)

    def _along(self, steps: Any) -> Any:
        return np.log10(np.maximum(steps, 1)) if self.spec.shows_bound else steps

    def _pixel(self, t: float, value: float = 0) -> Floats:
        return self.parts.to_screen(np.array([self._along(t), value]))

    def step_at(self, scene_x: float) -> int:
        x = self.x_at(scene_x)
        return min(self._last, round(10**x if self.spec.shows_bound else x))

    def show_frame(self, frame: Frame, is_lit: bool, hovered: Snapshot | None) -> None:
        """The values shown are those of the `hovered` step, or else the cursor's."""
        parts = self.parts
        heading = (self.spec, self._remark, bool(self._ghost), is_lit, parts.rect, self._placed)
        with parts.still("heading", heading, moves=False) as is_needed:
            if is_needed:
                self._show_heading(is_lit)
        with parts.still("curves", (self._shown, is_lit)) as is_needed:
            if is_needed:
                self._show_curves(is_lit)
        if frame.snapshot:
            self._show_cursor(max(0, frame.snapshot.t - 1 + frame.sweep))
            self._show_values(hovered or frame.snapshot)
        if hovered:
            corner = (self._room.right() - 10, self._room.top() + 11 * parts.theme.scale)
            text = _("at t = {t:,}").format(t=hovered.t)
            parts.text("hovered", corner, text, "step", 12, RIGHT)

    def _show_heading(self, is_lit: bool) -> None:
        """Show the title and the legend."""
        parts = self.parts
        scale = parts.theme.scale
        room = self.room
        self._room = room
        if is_lit:
            parts.block("lit", room, "margin", 0.08, Z.GRID)
        title = f"«title|{self.spec.title}»"
        if self._remark:
            title += f"  «quiet|{self._remark}»"
        elif self._ghost and room.width() > _ROOM_FOR_PIN * scale:
            title += f"  «pinned|▬ {_('pinned')}»"
        elif self.spec.shows_bound and room.width() > _ROOM_FOR_PIN * scale:
            title += f"  «quiet|{_('log scale')}»"
        parts.label("title", (room.left() + 8, room.top() + 11 * scale), title, 13, LEFT)
        corner = (parts.rect.right() + 20 * scale, parts.rect.bottom() - 3 * scale)
        parts.text("x name", corner, "t", "ink", 13, RIGHT)

        self._value_places: list[tuple[float, float]] = []
        for index, (curve, (x, row)) in enumerate(zip(self.spec.curves, self._keys, strict=True)):
            x += room.left() + 9
            y = room.top() + (_TITLE + 3 + _KEY_ROW * row) * scale
            dashes = [(0, 5), (8, 5)] if curve.is_envelope else [(0, 13)]
            for start, length in dashes:
                key = QRectF(x + start * scale, y - scale, length * scale, 2 * scale)
                parts.block(f"key {index} {start}", key, curve.role)
            name = f"«{curve.role}|{curve.name}»"
            written = parts.label(f"name {index}", (x + 17 * scale, y), name, 12, LEFT)
            self._value_places.append((written.right() + 4, y))

    def _show_curves(self, is_lit: bool) -> None:
        parts = self.parts
        if not self.series:
            if self._results:
                centre = parts.rect.center()
                parts.label("waiting", (centre.x(), centre.y()), f"«quiet|{_('Counting errors…')}»")
            return
        if self.spec.shows_bound:
            self._show_room_left()
            self._show_marks()
        first = int(self.spec.shows_bound)  # t = 0 has no place on a log scale
        if self._ghost:
            ghost = np.column_stack([self._along(self._ghost["t"]), self._ghost_values()])[first:]
            width = 1 / parts.theme.scale if len(ghost) > _SMOOTH_UP_TO else 4
            parts.curve("ghost", ghost, parts.theme.pen("pinned", width, 0.45), Z.TINT)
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
        parts = self.parts
        proof = self._results and self._results.run.proof
        top = QRectF(0, self._pixel(1, 1)[1] - 0.6, parts.rect.width(), 1.2 * parts.theme.scale)
        parts.block("one", top, "bad", 0.7, Z.GRID)
        if not (proof and proof.depends_on_t_alone and self._bound and self._bound > 1):
            return
        steps = np.geomspace(1, self._bound, 60)
        floors = least_cosines(proof.least_alignment(steps), proof.greatest_norm(steps))
        edge = np.column_stack([np.log10(steps), np.nan_to_num(floors)])
        parts.area("room", np.vstack([edge, [0, 1]]), "margin", 0.1)
        pen = parts.theme.pen("margin", 2, dashed=True)
        parts.curve("floor ahead", edge[steps >= self._last], pen, Z.TINT)

    def _show_marks(self) -> None:
        """T and the bound. They stand at different heights, so both can be read even when equal."""
        if not self._results or self._bound is None:
            return
        run = self._results.run
        rect = self.parts.rect
        scale = self.parts.theme.scale
        name = bound_name(run) if len(bound_name(run)) < 9 else _("bound")
        marks = [(self._bound, f"{name} = {short_text(self._bound)}", "margin", 12)]
        if not self._is_hidden:
            marks.append((self._last, f"T = {self._last:,}", "after", 33))
        for value, text, role, height in marks:
            x = self._pixel(value)[0]
            self.parts.block(
                f"mark {role}", QRectF(x - 0.6, 0, 1.2 * scale, rect.height()), role, z=Z.ARROW
            )
            fits_right = role == "after" and x < rect.right() - 90 * scale
            at = (x + (8 if fits_right else -8), rect.bottom() - height * scale)
            anchor = LEFT if fits_right else RIGHT
            self.parts.label(
                f"label {role}", at, f"«{role}|{text}»", 12, anchor, self._room, Backing.CARD
            )

    def _show_cursor(self, t: float) -> None:
        parts = self.parts
        x = self._pixel(t)[0]
        end = self._pixel(self._last)[0]
        height = parts.rect.height()
        if self.series and x < end:
            parts.block(
                "veil", QRectF(x + 1, -3, end - x + 3, height + 2), "paper", 0.68, Z.OVERLAY
            )
        parts.block("cursor", QRectF(x - 0.75, 0, 1.5 * parts.theme.scale, height), "step")

    def _show_values(self, snapshot: Snapshot) -> None:
        values = snapshot.error_values if self.spec.needs_errors else snapshot.values
        for index, curve in enumerate(self.spec.curves):
            value = values.get(curve.series, math.nan)
            if math.isnan(value):
                continue
            text = short_text(value, 4 if 0.01 <= abs(value) < 1e6 else 2)
            self.parts.text(
                f"value {index}", self._value_places[index], f"= {text}", curve.role, 12
            )
            if snapshot.t or not self.spec.shows_bound:
                self.parts.dot(f"dot {index}", self._pixel(snapshot.t, value), 4, curve.role)
