"""A plot's frame. pyqtgraph lays out the axes and the grid, and makes the curves' paths.

The paths are in pixels, so that a curve keeps its width on HiDPI screens and in PDF and SVG, which
pyqtgraph's cosmetic pens do not. pyqtgraph is imported when the first plot is drawn, which is
after the window has opened.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPainterPath

from perceptron_core.arrays import Floats
from perceptron_core.decimals import short_text
from perceptron_core.geometry import round_step

from ..drawing import RIGHT, Sketch

Range = tuple[float, float]


@dataclass(frozen=True)
class Axes:
    rect: QRectF
    x_range: Range
    y_range: Range
    is_log: bool = False

    @classmethod
    def within(cls, room: QRectF, scale: float, x: Range, y: Range, is_log: bool = False) -> "Axes":
        """Leaves room for the numbers."""
        rect = QRectF(room.adjusted(46 * scale, 0, -26 * scale, -20 * scale).toRect())
        rect.setSize(rect.size().expandedTo(QSizeF(8, 8)))
        return cls(rect, x, y, is_log)

    def _along(self, values: Any) -> Any:
        return np.log10(np.maximum(values, self.x_range[0])) if self.is_log else values

    @property
    def _span(self) -> Range:
        low, high = self.x_range
        return (math.log10(low), math.log10(high)) if self.is_log else (low, high)

    def x(self, values: Any) -> Any:
        low, high = self._span
        return self.rect.left() + (self._along(values) - low) / (high - low) * self.rect.width()

    def y(self, values: Any) -> Any:
        low, high = self.y_range
        return self.rect.bottom() - (values - low) / (high - low) * self.rect.height()

    def x_at(self, pixel: float) -> float:
        low, high = self._span
        along = low + (high - low) * min(1, max(0, (pixel - self.rect.left()) / self.rect.width()))
        return float(10**along if self.is_log else along)

    def path(self, x: Floats, y: Floats) -> QPainterPath:
        """With a gap wherever y is NaN."""
        import pyqtgraph

        path: QPainterPath = pyqtgraph.arrayToQPath(self.x(x), self.y(y), connect="finite")
        return path

    def draw(
        self, sketch: Sketch, x_name: str, whole_x: bool = True, whole_y: bool = False
    ) -> None:
        rect, scale = self.rect, sketch.scale
        across = _ticks(self._span, rect.width() / (40 * scale), whole_x)
        if self.is_log and self._span[1] < 1.5:
            across = [math.log10(t) for t in (1, 2, 5, 10, 20) if t <= self.x_range[1]]
        texts = [_power_of_ten(value) if self.is_log else _short(value) for value in across]
        below = QRectF(rect.left(), rect.bottom(), rect.width(), 20 * scale)
        _draw_axis(
            sketch,
            "bottom",
            below,
            self._span,
            dict(zip(across, texts, strict=True)),
            rect.height(),
        )
        up = {
            value: _short(value)
            for value in _ticks(self.y_range, min(12, rect.height() / (17 * scale)), whole_y)
        }
        beside = QRectF(rect.left() - 46 * scale, rect.top(), 46 * scale, rect.height())
        _draw_axis(sketch, "left", beside, self.y_range, up, rect.width())
        sketch.text(rect.right() + 20 * scale, rect.bottom() - 3 * scale, x_name, "ink", 13, RIGHT)


def _ticks(span: Range, most: float, whole: bool) -> list[float]:
    low, high = span
    step = max(float(whole), round_step(2.4 * (high - low) / max(2.0, most)))
    return [
        multiple * step for multiple in range(math.ceil(low / step), math.floor(high / step) + 1)
    ]


def _short(value: float) -> str:
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if 1e4 <= abs(value) < 1e9 and abs(value) >= size:
            return short_text(value / size, 5) + suffix
    return short_text(value, 5) if 1e-3 <= abs(value) < 1e9 else short_text(value, 2)


def _power_of_ten(exponent: float) -> str:
    return _short(10**exponent) if exponent < 9 else f"1e{exponent:.0f}"


@cache
def _axis_items() -> tuple[Any, dict[str, Any]]:
    """One pair serves every plot. An axis measures itself in a view, even if none is shown."""
    import pyqtgraph

    view = pyqtgraph.GraphicsView()
    items = {side: pyqtgraph.AxisItem(side) for side in ("left", "bottom")}
    for item in items.values():
        view.addItem(item)
        item.enableAutoSIPrefix(False)
        item.setStyle(hideOverlappingLabels=False, autoExpandTextSpace=False)
    return view, items


def _draw_axis(
    sketch: Sketch, side: str, room: QRectF, span: Range, ticks: dict[float, str], reach: float
) -> None:
    axis, theme = _axis_items()[1][side], sketch.theme
    axis.setStyle(tickFont=theme.font(11), tickLength=-int(reach), tickTextOffset=4)
    if side == "left":
        axis.setWidth(room.width())
    else:
        axis.setHeight(room.height())
    axis.setGeometry(QRectF(QPointF(), room.size()))
    axis.setRange(*span)
    axis.setTicks([list(ticks.items())])
    painter = sketch.painter
    painter.save()
    painter.translate(room.topLeft())
    # The axis's own drawPicture sets a clip, which Qt's SVG writer then fails to lift.
    spine, lines, numbers = axis.generateDrawSpecs(painter)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for role, strokes in (("grid", lines), ("axis", [spine])):
        painter.setPen(theme.colour(role))
        for _, start, end in strokes:
            painter.drawLine(start, end)
    painter.setPen(theme.colour("quiet"))
    for place, flags, text in numbers:
        painter.drawText(place, int(flags), text)
    painter.restore()
