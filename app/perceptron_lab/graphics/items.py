"""pyqtgraph's items, made to look the same on any screen and in PNG, PDF and SVG.

pyqtgraph gives line widths in device pixels (Qt calls such pens cosmetic). Such lines look too thin
on a high-resolution screen, and many SVG viewers ignore their width.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, cast

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QTextDocument,
)
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPolygonItem, QGraphicsRectItem

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import round_step

from .formulas import formula
from .shapes import marker_path
from .text import Backing, laid_out, paint_document
from .theme import LIGHT, Theme

_UNCACHED = QGraphicsItem.CacheMode.NoCache
_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache
IN_BACKDROP = QGraphicsItem.GraphicsItemFlag.ItemHasNoContents
"""Marks an item that is painted once into the cached background, and not in every frame."""


def _is_raster(painter: QPainter) -> bool:
    return painter.paintEngine().type() == QPaintEngine.Type.Raster


def _cosmetic(pen: QPen, painter: QPainter) -> QPen:
    scaled = QPen(pen)
    scaled.setCosmetic(True)
    scaled.setWidthF(pen.widthF() * painter.device().devicePixelRatioF())
    return scaled


def _stroke_in_pixels(painter: QPainter, path: QPainterPath, pen: QPen) -> None:
    path = painter.transform().map(path)
    painter.resetTransform()
    painter.strokePath(path, pen)


class CurveItem(pg.PlotCurveItem):
    """A curve through a sequence of points."""

    def __init__(self) -> None:
        super().__init__(antialias=True)
        self._stroke = QPen()

    def put(self, points: Floats, pen: QPen, connect: str) -> None:
        """Set the curve. If the pen has square caps, draw separate segments, which is faster."""
        self._stroke = pen
        self.opts["pen"] = pen
        # Qt draws separate segments many times faster than a wide path, but less smoothly.
        self.setSegmentedLineMode("on" if pen.capStyle() == Qt.PenCapStyle.SquareCap else "off")
        self.setData(points[:, 0], points[:, 1], connect=connect, antialias=True)

    def paint(self, painter: QPainter, *more: Any) -> None:
        if _is_raster(painter):
            self.opts["pen"] = _cosmetic(self._stroke, painter)
            super().paint(painter, *more)
        else:
            _stroke_in_pixels(painter, self.getPath(), self._stroke)


class LineItem(pg.InfiniteLine):
    """A straight line across the view."""

    def __init__(self) -> None:
        super().__init__()
        self._stroke = QPen()
        self._reach = 0.0

    def put(self, ends: Floats, pen: QPen) -> None:
        """Set the line from the two `ends` at which it leaves the view."""
        across, up = (ends[1] - ends[0]).tolist()
        self._reach = math.hypot(across, up) / 2
        self._stroke = pen
        self.pen = pen
        self.prepareGeometryChange()
        self.setAngle(math.degrees(math.atan2(up, across)))
        self.setPos(ends.mean(axis=0).tolist())
        self.viewTransformChanged()  # a rotation alone does not make it measure the view again

    def paint(self, painter: QPainter, *more: Any) -> None:
        """Stop at the ends, since an exported figure is not clipped to its view box."""
        start, end = QPointF(-self._reach, 0), QPointF(self._reach, 0)
        if _is_raster(painter):
            painter.setPen(_cosmetic(self._stroke, painter))
            painter.drawLine(start, end)
        else:
            path = QPainterPath(start)
            path.lineTo(end)
            _stroke_in_pixels(painter, path, self._stroke)


@dataclass(frozen=True)
class Symbol:
    """The shape, size and colours of a marker."""

    radius: float
    fill: str = ""
    edge: str = ""
    width: float = 1.0
    opacity: float = 1.0
    corners: int = 0
    is_dashed: bool = False


@lru_cache(256)
def _symbol_style(symbol: Symbol, theme: Theme) -> dict[str, Any]:
    """Return pyqtgraph's style options for a symbol.

    The shape is drawn smaller than its sprite, so that an ordinary pen has room around it.
    """
    radius = symbol.radius * theme.scale
    reach = radius * (1.3 if symbol.corners else 1) + symbol.width * theme.scale
    size = 2 * math.ceil(reach) + 1  # odd, so that sprites align
    path = marker_path(radius / size, symbol.corners)
    pen = QPen(Qt.PenStyle.NoPen)
    brush = QBrush()
    if symbol.edge:
        pen = theme.pen(symbol.edge, symbol.width / size, dashed=symbol.is_dashed)
    if symbol.fill:
        brush = QBrush(theme.colour(symbol.fill, symbol.opacity))
    return {"symbol": path, "size": size, "pen": pen, "brush": brush}


class MarkersItem(pg.ScatterPlotItem):
    """A set of points that are drawn with the same symbol."""

    _style_in_use: object = None

    def put(self, points: Floats, symbol: Symbol, theme: Theme) -> None:
        if (style := _symbol_style(symbol, theme)) is not self._style_in_use:
            self._style_in_use = style
            self.opts.update(style)
        self.setData(x=points[:, 0], y=points[:, 1])

    def boundingRect(self) -> QRectF:
        """Return the whole view, which is quicker than measuring, unless the item is cached."""
        if self.cacheMode() == _CACHED:
            return cast(QRectF, super().boundingRect())
        return cast(QRectF, self.viewRect() or QRectF())


class Area(QGraphicsPolygonItem):
    """A filled polygon with no outline."""

    def __init__(self) -> None:
        super().__init__()
        self.setPen(Qt.PenStyle.NoPen)

    def paint(self, painter: QPainter, *more: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # its edge lies under a line
        super().paint(painter, *more)


class Arrow(pg.ArrowItem):
    """An arrow drawn in pixels. Its position is the tip, and its angle points to the tail."""

    def put(self, pixels: Floats, colour: QColor, width: float, head: float) -> None:
        length = math.hypot(*pixels)
        head = min(head, 0.7 * length)
        self.setStyle(
            angle=math.degrees(math.atan2(-pixels[1], -pixels[0])),
            headLen=head,
            headWidth=0.44 * head,
            tailLen=min(length, 1e4) - head,
            tailWidth=min(width, 0.8 * head),
            baseAngle=0,
            pen=QPen(Qt.PenStyle.NoPen),
            brush=colour,
        )


class Label(QGraphicsRectItem):
    """Formatted text at a position in pixels, optionally on a patch of the background colour."""

    pad = 1.0

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._content: object = None
        self._document = QTextDocument()
        self._size = QSizeF(0, 0)
        self._theme = LIGHT
        self._backing = Backing.NONE
        self.setPen(Qt.PenStyle.NoPen)

    def put(
        self, marked: str, size: float, theme: Theme, backing: Backing, widest: float
    ) -> QSizeF:
        """Set the text, wrapped to be no wider than `widest`, and return its size."""
        content = (marked, size, theme, backing, widest)
        # Caching a picture of the text helps only while the text stays the same.
        is_changing = self._content not in (None, content)
        if (mode := _UNCACHED if is_changing else _CACHED) != self.cacheMode():
            self.setCacheMode(mode)
        if content != self._content:
            self._content = content
            self.text = marked
            self._theme = theme
            self._backing = backing
            self._document = laid_out(marked, size, theme, widest - 4 * self.pad)
            self._size = QSizeF(self._document.idealWidth(), self._document.size().height())
            # An italic letter leans out of its box.
            self.setRect(QRectF(QPointF(), self._size).adjusted(-3, -1, 3, 1))
            self.update()
        return self._size

    def paint(self, painter: QPainter, *_: Any) -> None:
        if self._backing is Backing.PAPER:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._theme.colour("paper", 0.8))
            painter.drawRoundedRect(QRectF(QPointF(), self._size).adjusted(-2, 0, 2, 0), 4, 4)
        paint_document(self._document, painter, QPointF(), self._theme)


class FormulaItem(pg.GraphicsObject):
    """Typeset LaTeX, in pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._rect = QRectF()
        self._colour = ""
        self.setCacheMode(_CACHED)

    def put(self, latex: str, rect: QRectF, colour: str) -> None:
        if (latex, rect, colour) != (self.text, self._rect, self._colour):
            self.prepareGeometryChange()
            self.text = latex
            self._rect = rect
            self._colour = colour
            self.update()

    def boundingRect(self) -> QRectF:
        return self._rect

    def paint(self, painter: QPainter, *_: Any) -> None:
        formula(self.text, self._colour).render(painter, self._rect)


class Axis(pg.AxisItem):
    """An axis with ticks at round numbers, a faint grid and true minus signs."""

    def __init__(self, side: str, write: Callable[[float, float], str], pixels: float) -> None:
        """Create an axis whose ticks are up to `pixels` apart.

        `write` formats a tick, given its value and the spacing.
        """
        super().__init__(side)
        self._write = write
        self._pixels = pixels
        self._spacing = pixels
        self.is_whole = False
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0, tickAlpha=255, autoExpandTextSpace=False, tickLength=0)
        self.setStyle(hideOverlappingLabels=False, tickTextOffset=4)
        self.setGrid(255)
        self.setFlag(IN_BACKDROP)

    def restyle(self, theme: Theme) -> None:
        self._spacing = self._pixels * theme.scale
        self.setStyle(tickFont=theme.font(11))
        self.setPen(QPen(theme.colour("axis", 1 if self.orientation == "bottom" else 0)))
        self.setTickPen(QPen(theme.colour("grid")))
        self.setTextPen(QPen(theme.colour("quiet")))

    def boundingRect(self) -> QRectF:
        """Return the bounding rectangle, with room for the numbers at the two ends."""
        return cast(QRectF, super().boundingRect().adjusted(-30, -12, 30, 12))

    def widest_number(self, theme: Theme, pixels: float) -> float:
        """Return the width in pixels of the widest number, if the axis is `pixels` long."""
        metrics = QFontMetricsF(theme.font(11))
        levels = self.tickValues(*self.range, pixels + 2)  # pyqtgraph adds one at each end
        texts = (self.tickStrings(values, self.scale, step) for step, values in levels)
        return max(map(metrics.horizontalAdvance, chain.from_iterable(texts)), default=0.0)

    def step(self, span: float, pixels: float) -> float:
        """Return the tick spacing for a range of size `span` that is drawn on `pixels` pixels."""
        return max(
            float(self.is_whole), round_step(span * min(0.6, max(0.2, self._spacing / pixels)))
        )

    def tickSpacing(self, low: float, high: float, pixels: float) -> list[tuple[float, float]]:
        return [(self.step(high - low, pixels), 0)] if high > low else []

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self.logMode:
            return [self._write(10**value, 1) for value in values]
        return [self._write(value * scale, spacing * scale) for value in values]

    def logTickValues(self, low: float, high: float, _: float, ticks: Any) -> Any:
        return ticks if high > 1.5 else [(1, [math.log10(t) for t in (1, 2, 5, 10, 20)])]

    def paint(self, painter: QPainter, *_: Any) -> None:
        """Paint directly: the background is already cached, and a QPicture blurs text in a PDF."""
        painter.save()
        if specs := self.generateDrawSpecs(painter):
            self.draw_specs(painter, *specs)
        painter.restore()

    def draw_specs(self, painter: QPainter, spine: Any, lines: Any, numbers: Any) -> None:
        # The axis's own drawPicture sets a clip, which Qt's SVG writer then fails to lift.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for pen, start, end in (*lines, *filter(None, [spine])):
            painter.setPen(pen)
            painter.drawLine(start, end)
        painter.setPen(self.textPen())
        for place, flags, text in numbers:
            painter.drawText(place, int(flags), text)


class Image(pg.ImageItem):
    """An image, with or without smoothing."""

    def __init__(self) -> None:
        super().__init__(axisOrder="row-major")
        self.is_smooth = True

    def paint(self, painter: QPainter, *more: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self.is_smooth)
        super().paint(painter, *more)
