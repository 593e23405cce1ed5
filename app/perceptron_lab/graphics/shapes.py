"""Positions and outlines, in pixels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainterPath, QPolygonF

from perceptron_core.exact.arrays import Bools, Floats
from perceptron_core.exact.geometry import rectangle

Pixel = Floats | tuple[float, float]
Anchor = tuple[float, float]
"""The spot of a box that is put at a given position, as fractions of its width and height."""

CENTRE: Anchor = (0.5, 0.5)
LEFT: Anchor = (0.0, 0.5)
RIGHT: Anchor = (1.0, 0.5)
TOP_LEFT: Anchor = (0.0, 0.0)
TOP_RIGHT: Anchor = (1.0, 0.0)
BOTTOM_LEFT: Anchor = (0.0, 1.0)
BOTTOM_RIGHT: Anchor = (1.0, 1.0)

_FAR = 20_000  # Qt is slow to draw what reaches further
_REACH = {3: 1.3, 4: 1.27}  # by number of corners: the radius that gives a unit circle's area
_USUAL_REACH = 1.12


def polygon(points: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points.clip(-_FAR, _FAR).tolist()])


def middle_of(rect: QRectF) -> Floats:
    return np.array([rect.center().x(), rect.center().y()])


def fitted(points: Floats, area: QRectF, rim: float) -> tuple[Floats, float]:
    """Return the origin's pixel and the zoom at which points fill an area, with y upward.

    Both axes have the same zoom, so that angles are not distorted.
    """
    low = points.min(axis=0)
    high = points.max(axis=0)
    room = np.maximum(1, np.array([area.width(), area.height()]) - 2 * rim)
    zoom = 1 / (float(((high - low) / room).max()) or 1.0)
    return middle_of(area) - (low + high) / 2 * [zoom, -zoom], zoom


def closed(corners: Floats) -> Floats:
    """Return a polygon's corners with the first one repeated at the end."""
    return np.vstack([corners, corners[:1]])


def outline_of(rect: QRectF) -> Floats:
    return closed(rectangle(rect.left(), rect.top(), rect.right(), rect.bottom()))


def diagonal_of(rect: QRectF) -> Floats:
    return np.array([[rect.left(), rect.top()], [rect.right(), rect.bottom()]])


def within(rect: QRectF, points: Floats, room: float = 20) -> Bools:
    x, y = points.T
    across = (x > rect.left() - room) & (x < rect.right() + room)
    inside: Bools = across & (y > rect.top() - room) & (y < rect.bottom() + room)
    return inside


def placed(at: Pixel, size: QSizeF, anchor: Anchor, inside: QRectF | None, pad: float) -> QPointF:
    """Return the top left corner of a box, moved as needed to stay `inside`."""
    x = at[0] - anchor[0] * size.width()
    y = at[1] - anchor[1] * size.height()
    if inside:
        x = max(inside.left() + 2 * pad, min(x, inside.right() - size.width() - 2 * pad))
        y = max(inside.top() + pad, min(y, inside.bottom() - size.height() - pad))
    return QPointF(x, y)


def marker_path(radius: float, corners: int) -> QPainterPath:
    """Return a circle, or a regular polygon of about the same area, around the origin."""
    path = QPainterPath()
    if corners:
        angles = (np.arange(corners + 1) + 0.5) * 2 * np.pi / corners
        reach = radius * _REACH.get(corners, _USUAL_REACH)
        path.addPolygon(polygon(reach * np.column_stack([np.sin(angles), np.cos(angles)])))
    else:
        path.addEllipse(QPointF(), radius, radius)
    return path
