"""Points that are too many to draw one by one, as images."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPainter, QTransform

from perceptron_core.arrays import Bools, Floats, Ints, chunks

from ..drawing import Sketch, image_of, polygon
from .viewport import Viewport

CROWD = 2_000


class Cloud:
    def __init__(self, view: Viewport, points: Floats, labels: Ints) -> None:
        self._view = view
        covered = _covered_pixels(view, points, labels)
        for _ in range(2 if len(points) < 20_000 else 1 if len(points) < 100_000 else 0):
            covered = _thickened(covered)
        self._layers = covered
        self._wrong: dict[int, QBrush] = {}

    def paint(self, sketch: Sketch, opacity: float) -> None:
        roles = (("paper", 0.0), ("negative", opacity), ("positive", opacity), ("before", opacity))
        colours = np.array([sketch.premultiplied(*each) for each in roles], np.uint32)
        negative, positive = self._layers.view(np.uint8)
        sketch.painter.drawImage(
            self._view.rect.topLeft(), image_of(colours[negative + 2 * positive])
        )

    def paint_mistakes(self, sketch: Sketch, line: Floats) -> None:
        """A class's mistakes are its image, seen through the half-plane in which it is wrong."""
        painter = sketch.painter
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for label, layer in zip((-1, 1), self._layers, strict=True):
            if label not in self._wrong:
                self._wrong[label] = QBrush(
                    image_of(layer * np.uint32(sketch.premultiplied("bad", 1)))
                )
                self._wrong[label].setTransform(QTransform.fromTranslate(*self._view.pixels[:2]))
            painter.setBrush(self._wrong[label])
            painter.drawPolygon(polygon(self._view.side(-label * line)))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _covered_pixels(view: Viewport, points: Floats, labels: Ints) -> Bools:
    left, top, width, height = map(int, view.pixels)
    covered = np.zeros((2, height + 2, width + 2), bool)  # the rim takes what is out of view
    offset = view.to_screen(np.zeros(2)) - [left - 1, top - 1]
    for part in chunks(len(points), 16):
        x, y = (
            (points[part, axis] * view.zoom[axis] + offset[axis]).clip(0, side + 1).astype(np.intp)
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
