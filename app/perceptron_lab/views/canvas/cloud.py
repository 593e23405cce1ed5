"""Drawing of large data sets as images, instead of point by point."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QBrush, QImage

from perceptron_core.exact.arrays import Bools, Floats, Ints, chunks

from ...graphics.items import Area
from ...graphics.scene_items import SceneItems, Z
from ...graphics.shapes import polygon

CROWD = 2_000
_THICKENED_BELOW = (100_000, 20_000)  # points grow by one pixel below each of these counts


class Cloud:
    """An image of the points of two classes, used when there are too many for markers."""

    def __init__(self, parts: SceneItems, points: Floats, labels: Ints) -> None:
        covered = _covered_pixels(parts, points, labels)
        for most in _THICKENED_BELOW:
            if len(points) < most:
                covered = _thickened(covered)
        self._parts = parts
        self._layers = covered
        self._wrong: dict[int, QBrush] = {}
        opacity = 0.75 if len(points) < 100_000 else 0.45
        tints = (("paper", 0.0), ("negative", opacity), ("positive", opacity), ("before", opacity))
        negative, positive = covered.view(np.uint8)
        corners = parts.to_plane(np.array([(0, 0), positive.shape[::-1]], float))
        parts.image("cloud", parts.theme.pixels(*tints)[negative + 2 * positive], corners, Z.POINTS)

    def show_mistakes(self, line: Floats) -> None:
        """Highlight the mistakes, by clipping each class's image to its wrong half-plane."""
        parts = self._parts
        for label, layer in zip((-1, 1), self._layers, strict=True):
            if label not in self._wrong:
                self._wrong[label] = QBrush(
                    _image_of(layer * np.uint32(parts.theme.colour("bad").rgba()))
                )
            item = parts.item(f"wrong {label:+}", Area, Z.POINTS)
            # The image is in pixels, and the item in the plane.
            item.setTransform(pg.invertQTransform(parts.box.childTransform()))
            item.setBrush(self._wrong[label])
            item.setPolygon(polygon(parts.to_screen(parts.side(-label * line))))


def _covered_pixels(parts: SceneItems, points: Floats, labels: Ints) -> Bools:
    width, height = int(parts.rect.width()), int(parts.rect.height())
    covered = np.zeros((2, height + 2, width + 2), bool)  # the border collects points out of view
    offset = parts.to_screen(np.zeros(2)) + 1
    for part in chunks(len(points), 16):
        x, y = (
            (points[part, axis] * parts.zoom[axis] + offset[axis]).clip(0, side + 1).astype(np.intp)
            for axis, side in enumerate((width, height))
        )
        covered.ravel()[((labels[part] > 0) * (height + 2) + y) * (width + 2) + x] = True
    return covered[:, 1:-1, 1:-1].copy()


def _thickened(layers: Bools) -> Bools:
    grown = layers.copy()
    grown[:, 1:] |= layers[:, :-1]
    grown[:, :-1] |= layers[:, 1:]
    grown[:, :, 1:] |= layers[:, :, :-1]
    grown[:, :, :-1] |= layers[:, :, 1:]
    return grown


def _image_of(pixels: Ints) -> QImage:
    """Return an image made from premultiplied 0xAARRGGBB values."""
    height, width = pixels.shape
    data = np.ascontiguousarray(pixels).data
    return QImage(data, width, height, QImage.Format.Format_ARGB32_Premultiplied).copy()
