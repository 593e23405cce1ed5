"""The items of one view box, by name. Each is made once, and then updated in place.

A frame names the items that it wants, between `begin` and `end`. The others are hidden.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import Any, TypeVar, cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import (
    QGraphicsEllipseItem,
    QGraphicsItem,
    QGraphicsPathItem,
    QGraphicsRectItem,
    QGraphicsSimpleTextItem,
)

from perceptron_core.base.language import language_in_use
from perceptron_core.exact.arrays import Floats, Ints
from perceptron_core.exact.geometry import chord, clip, rectangle

from .items import (
    IN_BACKDROP,
    Area,
    Arrow,
    CurveItem,
    FormulaItem,
    Image,
    Label,
    LineItem,
    MarkersItem,
    Symbol,
)
from .room import Room, Spot
from .shapes import CENTRE, LEFT, Anchor, Pixel, placed, polygon, within
from .text import Backing, shortened_to
from .theme import LIGHT, Theme

Item = TypeVar("Item", bound=QGraphicsItem)
_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache


class Z(IntEnum):
    """Stacking order of items. Higher values are drawn on top."""

    GRID = -2
    GUIDE = -1
    TINT = 1
    POINTS = 2
    OVERLAY = 3
    LINE = 4
    ARROW = 5
    MARK = 6
    LABEL = 7
    NOTE = 8


class Rank(IntEnum):
    """The order in which floating labels are placed.

    Labels of fixed things come first, so that moving labels do not displace them.
    """

    NUMBER = 0
    FIXED = 1
    NAME = 2
    LINE_NAME = 3


def unit_for(size: float) -> float:
    """Return the unit by which to rescale a range of this size.

    Qt's transforms fail on a view whose range is very large or very small.
    """
    return 1.0 if 1e-6 < size < 1e9 else 10.0 ** round(math.log10(size))


class SceneItems:
    """The named graphics items of one view box, with methods that draw them."""

    def __init__(self, box: Any, is_in_pixels: bool = False) -> None:
        """Wrap a view box. Set `is_in_pixels` if its coordinates are those of the screen."""
        self.box = box
        self._is_in_pixels = is_in_pixels
        self.theme = LIGHT
        self._language = language_in_use()
        self.unit = np.ones(2)
        """Size of one view box unit in data coordinates, along each axis."""
        self.named: dict[str, Any] = {}
        self._backdrop: dict[str, Any] = {}
        self.backdrop_version = 0
        self._keys: dict[str, object] = {}
        self._shown: set[str] = set()
        self._wanted: set[str] = set()
        self._floating: list[tuple[Rank, str, QRectF, Iterable[Spot]]] = []
        self._moving: list[Floats] = []
        self.measure()
        self.room = Room(self.rect)

    # Between the data's coordinates and pixels.

    def measure(self) -> None:
        """Record the view box's current size and range."""
        self.rect = QRectF(0, 0, max(1.0, self.box.width()), max(1.0, self.box.height()))
        low, high = np.array(self.box.viewRange()).T * self.unit
        self.centre = (low + high) / 2
        self.corners = rectangle(*low, *high)
        self._middle = np.array([self.rect.width(), self.rect.height()]) / 2
        self.zoom: Floats = self._middle * [2, 2 if self.box.yInverted() else -2] / (high - low)
        """Pixels per unit along each axis. Screen y points down, so a plot's is negative."""
        self.extent = (*low, *high, *self._middle)

    def to_screen(self, points: Floats) -> Floats:
        return np.asarray((points - self.centre) * self.zoom + self._middle)

    def to_plane(self, pixels: Floats) -> Floats:
        return np.asarray((pixels - self._middle) / self.zoom + self.centre)

    def side(self, *lines: Floats) -> Floats:
        """Return the part of the view that is on the positive side of all these lines."""
        corners = self.corners
        for line in lines:
            corners = clip(corners, line)
        return corners

    # A frame.

    def begin(self, theme: Theme) -> None:
        if (theme, language_in_use()) != (self.theme, self._language):
            self.theme = theme
            self._language = language_in_use()
            self._keys = {}
        self._wanted = set()
        self._floating = []
        self._moving = []
        self.room = Room(self.rect)

    def end(self) -> None:
        self._settle()
        for name in self._shown ^ self._wanted:
            self.named[name].setVisible(name in self._wanted)
            self.backdrop_version += name in self._backdrop
        self._shown = self._wanted

    def _settle(self) -> None:
        """Place the floating labels in order of rank, and hide any that find no free place."""
        arrows = self._moving
        for rank, name, box, spots in sorted(self._floating, key=lambda each: each[0]):
            while rank >= Rank.NAME and arrows:  # the others would jump as arrows move
                self.room.spare(*arrows.pop())
            if rect := self.room.find(box.size(), spots):
                self.named[name].setPos((rect.topLeft() - box.topLeft()).toPoint())
            else:
                self._wanted.discard(name)

    def words_at(self, scene_place: QPointF) -> str:
        """Return the text that is shown at this position, if any."""
        for item in map(self.named.__getitem__, self._shown):
            has_words = isinstance(item, Label | FormulaItem | QGraphicsSimpleTextItem)
            if has_words and item.sceneBoundingRect().contains(scene_place):
                return str(item.text() if callable(item.text) else item.text)
        return ""

    def backdrop(self) -> list[Any]:
        """Return the static items that lie under all others, from the bottom up."""
        shown = (item for name, item in self._backdrop.items() if name in self._shown)
        return sorted(shown, key=lambda item: item.zValue())

    @contextmanager
    def still(self, group: str, key: object, moves: bool = True) -> Iterator[bool]:
        """Group items that seldom change, and yield whether they must be drawn again.

        While the key stays the same, yield False and keep the items. If `moves` is true, they must
        also be drawn again whenever the view moves.
        """
        key = (key, moves and self.extent)
        group = f"group {group}"
        earlier = cast(Any, self._keys.get(group))
        if earlier and earlier[0] == key:
            self._wanted |= earlier[1]
            yield False
            return
        others = self._wanted
        self._wanted = set()
        yield True
        self.backdrop_version += 1
        for name in self._wanted:
            if (item := self.named[name]).zValue() < Z.OVERLAY:
                item.setFlag(IN_BACKDROP)
                self._backdrop[name] = item
            elif isinstance(item, MarkersItem | CurveItem):
                item.prepareGeometryChange()
                item.setCacheMode(_CACHED)
        self._keys[group] = key, self._wanted
        self._wanted = self._wanted | others

    def item(self, name: str, kind: Callable[[], Item], z: float, in_pixels: bool = False) -> Item:
        if name not in self.named:
            item = self.named[name] = kind()
            item.setZValue(z + len(self.named) / 10_000)
            item.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
            if in_pixels or self._is_in_pixels:
                item.setParentItem(self.box)
            else:
                self.box.addItem(item, ignoreBounds=True)
            self._shown = self._shown | {name}
        self._wanted.add(name)
        return cast(Item, self.named[name])

    def _has_changed(self, name: str, key: object) -> bool:
        has_changed = self._keys.get(name) != key
        self._keys[name] = key
        return has_changed

    def marks(self, name: str, points: Floats, symbol: Symbol, z: Z = Z.MARK) -> None:
        points = points[within(self.rect, self.to_screen(points))] / self.unit
        if len(points):
            item = self.item(name, MarkersItem, z)
            if self._has_changed(name, (points.tobytes(), symbol)):
                item.put(points, symbol, self.theme)

    def curve(
        self, name: str, points: Floats, pen: QPen, z: Z = Z.OVERLAY, connect: str = "finite"
    ) -> None:
        if len(points) > 1:
            item = self.item(name, CurveItem, z)
            if self._has_changed(name, (points.tobytes(), pen, self.extent)):
                item.put(points / self.unit, pen, connect)

    def line(self, name: str, line: Floats, pen: QPen, z: Z = Z.OVERLAY) -> Floats:
        """Draw the line b + n·x = 0, and return its two ends, or none if it misses the view."""
        ends = chord(self.corners, line)
        if len(ends) == 2:
            item = self.item(name, LineItem, z)
            if self._has_changed(name, (ends.tobytes(), pen, self.extent)):
                item.put(ends / self.unit, pen)
        return ends

    def area(self, name: str, corners: Floats, role: str, opacity: float, z: Z = Z.TINT) -> None:
        if len(corners) > 2:
            item = self.item(name, Area, z)
            item.setPolygon(QPolygonF([QPointF(x, y) for x, y in (corners / self.unit).tolist()]))
            item.setBrush(self.theme.colour(role, opacity))

    def bars(self, name: str, boxes: Floats, colours: list[QColor], z: Z = Z.POINTS) -> None:
        """Draw bars. Each row of `boxes` holds one bar's x, y, width and height."""
        if len(boxes):
            item = self.item(name, lambda: pg.BarGraphItem(x0=[], height=[], width=[]), z)
            x, y, width, height = (boxes / np.tile(self.unit, 2)).T
            no_pen = QPen(Qt.PenStyle.NoPen)
            item.setOpts(x0=x, y0=y, width=width, height=height, pen=no_pen, brushes=colours)

    def arrow(
        self,
        name: str,
        tail: Floats,
        tip: Floats,
        role: str,
        width: float = 2.5,
        lift: float = 0,
        at_rest: Floats | None = None,
    ) -> None:
        """Draw an arrow. Labels avoid it, or its final position `at_rest` if that is given."""
        self.keep_names_off(np.array([tail, tip]) if at_rest is None else at_rest)
        pixels = (tip - tail) * self.zoom
        scale = self.theme.scale
        if 2 < (length := math.hypot(*pixels)) < math.inf:
            item = self.item(name, Arrow, Z.ARROW + lift)
            item.put(pixels, self.theme.colour(role), width * scale, (7 + 2.2 * width) * scale)
            item.setPos(*(tail + (tip - tail) * min(1, 1e4 / length)) / self.unit)

    def keep_names_off(self, ends: Floats) -> None:
        """Make moving labels avoid this line. Fixed labels ignore it."""
        if len(ends) == 2 and np.isfinite(ends).all():
            self._moving.append(self.to_screen(ends))

    def glow(self, tail: Floats, tip: Floats, role: str) -> None:
        """Highlight the arrow between these two ends."""
        pen = self.theme.pen(role, 14, 0.25)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.stroke(f"glow {role}", np.array([tail, tip]), pen, Z.OVERLAY)

    def image(
        self, name: str, pixels: Ints, corners: Floats, z: Z = Z.TINT, is_smooth: bool = True
    ) -> None:
        """Draw an image between its top left and bottom right corners.

        `pixels` holds RGBA rows from the top down.
        """
        item = self.item(name, Image, z)
        item.is_smooth = is_smooth
        item.setImage(pixels, autoLevels=False)
        (left, top), (right, bottom) = (corners / self.unit).tolist()
        item.setRect(left, top, right - left, bottom - top)

    # Text, which is placed in pixels.

    def label(
        self,
        name: str,
        at: Pixel,
        marked: str,
        size: float = 13,
        anchor: Anchor = CENTRE,
        inside: QRectF | None = None,
        backing: Backing = Backing.NONE,
        z: Z = Z.LABEL,
    ) -> QRectF:
        """Show text in the markup of `base.marks`. It is wrapped and moved to stay `inside`."""
        item = self.item(name, Label, z, in_pixels=True)
        room = item.put(marked, size, self.theme, backing, inside.width() if inside else math.inf)
        corner = placed(at, room, anchor, inside, item.pad)
        item.setPos(round(corner.x()), round(corner.y()))
        return QRectF(corner, room)

    def withdraw(self, name: str) -> None:
        """Hide an item that was requested for this frame but does not fit."""
        self._wanted.discard(name)

    def floating(
        self,
        name: str,
        marked: str,
        spots: Iterable[Spot],
        size: float = 13,
        rank: Rank = Rank.NAME,
    ) -> None:
        """Show marked-up text at the first of `spots` that nothing else covers.

        The spot is chosen after everything else is drawn, for the labels in order of `rank`.
        """
        item = self.item(name, Label, Z.LABEL, in_pixels=True)
        widest = max(0.6 * self.rect.width(), min(self.rect.width() - 70 * self.theme.scale, 330))
        backing = Backing.PAPER if self.room.is_crowded else Backing.NONE
        room = item.put(marked, size, self.theme, backing, widest)
        across, down = item.pad + 1, item.pad / 2
        box = QRectF(QPointF(), room).adjusted(-across, -down, across, down)
        self._floating.append((rank, name, box, spots))

    def number(
        self,
        name: str,
        text: str,
        role: str,
        spots: Iterable[Spot],
        size: float = 11,
        rank: Rank = Rank.NUMBER,
    ) -> None:
        """Show plain text, placed in the same way as a `floating` label."""
        self.text(name, (0, 0), text, role, size)
        box = self.named[name].boundingRect()
        blank = 0.18 * box.height()  # above and below digits
        self._floating.append((rank, name, box.adjusted(-1, blank, 1, -blank), spots))

    def text(
        self,
        name: str,
        at: Pixel,
        text: str,
        role: str,
        size: float,
        anchor: Anchor = LEFT,
        most: float | None = None,
        z: Z = Z.LABEL,
    ) -> QRectF:
        """Show plain text, shortened to `most` pixels. Safe for text that the user wrote."""
        item = self.item(name, QGraphicsSimpleTextItem, z, in_pixels=True)
        if self._has_changed(name, (role, size)):
            item.setFont(self.theme.font(size))
            item.setBrush(QColor(self.theme.text_hex(role)))
        item.setText(text if most is None else shortened_to(most, text, size, self.theme))
        room = item.boundingRect()
        left = round(at[0] - anchor[0] * room.width())
        top = round(at[1] - anchor[1] * room.height())
        item.setPos(left, top)
        return room.translated(left, top)

    def formula(self, name: str, latex: str, rect: QRectF) -> None:
        self.item(name, FormulaItem, Z.LABEL, in_pixels=True).put(
            latex, rect, self.theme.hex("ink")
        )

    # Small shapes in pixels, which are very quick to draw.

    def dot(self, name: str, at: Floats, radius: float, role: str, z: Z = Z.MARK) -> None:
        item = self.item(name, QGraphicsEllipseItem, z, in_pixels=True)
        if self._has_changed(name, (role, radius)):
            size = radius * self.theme.scale
            item.setRect(-size, -size, 2 * size, 2 * size)
            item.setPen(self.theme.pen("paper"))
            item.setBrush(self.theme.colour(role))
        item.setPos(*at.clip(-1e4, 1e4))

    def dots(self, name: str, points: Floats, radius: float, role: str, z: Z = Z.MARK) -> None:
        """Draw a few plain dots. For these, a path is quicker than a scatter plot."""
        item = self.item(name, QGraphicsPathItem, z, in_pixels=True)
        if not self._has_changed(name, (points.tobytes(), role, self.extent)):
            return
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        size = radius * self.theme.scale
        for x, y in self.to_screen(points).clip(-1e4, 1e4).tolist():
            path.addEllipse(QPointF(x, y), size, size)
        item.setPath(path)
        item.setPen(Qt.PenStyle.NoPen)
        item.setBrush(self.theme.colour(role))

    def stroke(self, name: str, points: Floats, pen: QPen, z: Z = Z.GUIDE) -> None:
        """Join a few points, which are in the data's coordinates."""
        if len(points) > 1:
            path = QPainterPath()
            path.addPolygon(polygon(self.to_screen(points)))
            item = self.item(name, QGraphicsPathItem, z, in_pixels=True)
            item.setPath(path)
            item.setPen(pen)

    def block(
        self, name: str, rect: QRectF, role: str, opacity: float = 1.0, z: Z = Z.LINE
    ) -> None:
        item = self.item(name, QGraphicsRectItem, z, in_pixels=True)
        item.setPen(Qt.PenStyle.NoPen)
        item.setBrush(self.theme.colour(role, opacity))
        item.setRect(rect)
