"""A plane with a grid: a view box that fills its view, with the axes' numbers inside it."""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import round_step
from perceptron_core.exact.writing import short_text
from perceptron_core.geometry.plane import Box

from .items import Axis
from .scene_items import SceneItems, Z, unit_for
from .scene_view import SceneView
from .sketch import RIGHT
from .theme import Theme

HOME: Box = (-4.0, -3.4, 4.0, 3.4)
_GRID_PIXELS = 130
_CLICK_PIXELS = 12
_OUTSIDE = 300
_NAMES_PIXELS = 70  # of the height go to an axis's name, the other's numbers and one number


class _InnerAxis(Axis):
    def __init__(self, side: str) -> None:
        super().__init__(
            side, lambda at, step: short_text(at, 11 if step < 1e6 else 4), _GRID_PIXELS
        )
        self.room = QRectF()
        """Where numbers may stand, clear of the axes' names."""
        # pyqtgraph leaves out a number that is wider than its axis.
        (self.setWidth if side == "left" else self.setHeight)(_OUTSIDE)

    def step(self, span: float, pixels: float) -> float:
        """Both axes have the same. On a low canvas it is finer, so that some number has room."""
        taken = _NAMES_PIXELS * self._spacing / _GRID_PIXELS
        free = max(taken / 2, self.linkedView().height() - taken)
        return round_step(span * min(self._spacing, free) / pixels)

    def draw_specs(self, painter: QPainter, spine: Any, lines: Any, numbers: Any) -> None:
        room, shown = self.mapRectFromParent(self.room), list[Any]()
        for place, flags, text in numbers:
            if self.orientation == "left":
                place.moveLeft(room.left())
            else:
                place.moveBottom(room.bottom() - 1)
            is_clear = not (shown and place.adjusted(-6, 0, 6, 0).intersects(shown[-1][0]))
            if room.contains(place) and is_clear:
                shown.append((place, flags, text))
        if self.orientation == "left":  # a line would strike out the other axis's minus signs
            lines = [line for line in lines if line[1].y() < room.bottom()]
        super().draw_specs(painter, None, lines, shown)


class _Box(pg.ViewBox):
    def __init__(self) -> None:
        super().__init__(lockAspect=True, enableMenu=False, defaultPadding=0)
        self.disableAutoRange()
        self.state["wheelScaleFactor"] = -0.0757

    def scaleBy(self, s: Any = None, center: Any = None, **_: Any) -> None:
        """Zooming stops before floats run out of digits."""
        (left, right), (bottom, top) = self.viewRange()
        size = min(right - left, top - bottom) * s[0]
        if s[0] > 1 or size > 1e-9 * max(map(abs, (left, right, bottom, top))):
            super().scaleBy(s, center)


class Plane(SceneView):
    """One scale serves both axes unless that is switched off, or w would not look perpendicular."""

    def __init__(self) -> None:
        super().__init__()
        self.view_box, self._axes = _Box(), (_InnerAxis("bottom"), _InnerAxis("left"))
        self.view_box.setZValue(1)
        for part in (self.view_box, *self._axes):
            self.addItem(part)
        for axis in self._axes:
            axis.linkToView(self.view_box)
        self.parts = SceneItems(self.view_box)
        self._numbers_width = 0.0
        self.box = HOME
        """What is to be in view. The view box shows more along one axis."""
        self.view_box.sigRangeChangedManually.connect(self._on_pan_or_zoom)

    def redraw(self) -> None:
        """After the view has moved."""

    def on_moved(self) -> None:
        """After the user has panned or zoomed."""

    def lay_out(self) -> None:
        width, height = self.width(), self.height()
        self.view_box.setGeometry(0, 0, width, height)
        self._axes[0].setGeometry(0, height, width, _OUTSIDE)
        self._axes[1].setGeometry(-_OUTSIDE, 0, _OUTSIDE, height)
        self.show_box(self.box, self.view_box.state["aspectLocked"] is not False)
        self.redraw()

    def show_box(self, box: Box, same_scale: bool = True) -> None:
        left, bottom, right, top = self.box = box
        sizes = (
            [max(right - left, top - bottom)] * 2 if same_scale else [right - left, top - bottom]
        )
        across, up = self.parts.unit = np.array([unit_for(size) for size in sizes])
        for axis, unit in zip(self._axes, (across, up), strict=True):
            axis.setScale(unit)
        self.view_box.setAspectLocked(same_scale)
        self.view_box.setRange(
            xRange=(left / across, right / across), yRange=(bottom / up, top / up)
        )
        self.parts.measure()

    def _on_pan_or_zoom(self) -> None:
        self.parts.measure()
        (left, bottom), _, (right, top), _ = self.parts.corners.tolist()
        is_sane = 1e-60 < right - left < 1e55
        same_scale = self.view_box.state["aspectLocked"] is not False
        self.show_box((left, bottom, right, top) if is_sane else self.box, same_scale)
        self.on_moved()
        self.redraw()

    def zoom(self, factor: float, pixel: Floats | None = None) -> None:
        """About a pixel, or the middle."""
        centre = None if pixel is None else (self.parts.to_plane(pixel) / self.parts.unit).tolist()
        self.view_box.scaleBy((1 / factor, 1 / factor), centre)
        self._on_pan_or_zoom()

    def pan(self, pixels: Floats) -> None:
        self.view_box.translateBy((-pixels / self.parts.zoom / self.parts.unit).tolist())
        self._on_pan_or_zoom()

    @property
    def grid_step(self) -> float:
        return self._axes[0].step(1, self.parts.zoom[0])

    @property
    def click_step(self) -> float:
        """What clicked coordinates are rounded to."""
        return round_step(_CLICK_PIXELS / self.parts.zoom[0])

    def begin(self, theme: Theme, names: tuple[str, str]) -> SceneItems:
        """Start a frame, with the axes and their names."""
        parts, scale = self.parts, theme.scale
        if self.use_theme(theme):
            for axis in self._axes:
                axis.restyle(theme)
        parts.begin(theme)
        with parts.still("axes", names) as is_needed:
            if is_needed:
                rect, most = parts.rect, parts.rect.width() / 2
                metrics = QFontMetricsF(theme.font(13))
                name, upward = (min(most, metrics.horizontalAdvance(each)) for each in names)
                self._axes[0].room = rect.adjusted(14 * scale, 0, -name - 14, -3 * scale)
                self._axes[1].room = rect.adjusted(6, 24 * scale, 0, -18 * scale)
                self._numbers_width = self._axes[1].widest_number(theme, rect.height())
                x, y = parts.to_screen(np.zeros(2)).clip(-9, 1e5).round().tolist()
                parts.block("x axis", QRectF(0, y, rect.width(), 1), "axis", z=Z.GRID)
                parts.block("y axis", QRectF(x, 0, 1, rect.height()), "axis", z=Z.GRID)
                corner = QRectF(
                    rect.right() - name - 10, rect.bottom() - 20 * scale, name + 10, 20 * scale
                )
                at = rect.right() - 8, corner.center().y()
                parts.drawing(
                    "x name", corner, lambda s: s.text(*at, names[0], "ink", 13, RIGHT, most)
                )
                parts.drawing(
                    "y name",
                    QRectF(0, 0, upward + 8, 24 * scale),
                    lambda s: s.text(6, 12 * scale, names[1], "ink", 13, most=most),
                )
        parts.room.take(QRectF(0, 0, self.inner.left() - 3, parts.rect.height()))
        parts.room.take(QRectF(0, self.inner.bottom() + 3, parts.rect.width(), 30 * scale))
        return parts

    @property
    def inner(self) -> QRectF:
        """Clear of the axes' numbers and names."""
        scale = self.parts.theme.scale
        return self.parts.rect.adjusted(
            10 + max(30 * scale, self._numbers_width), 28 * scale, -5, -3 - 21 * scale
        )

    def end(self) -> None:
        self.parts.end()
        self.set_backdrop((self._axes, self.parts))
