"""A kernel's curved boundary, and the regions on either side of it."""

import math
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from perceptron_core.arrays import Floats
from perceptron_core.geometry import zero_contour
from perceptron_core.showing.field import Field
from perceptron_core.showing.moment import Moment, blend

from ..drawing import Sketch, image_of
from .viewport import Viewport

TINT = 0.1


class Regions:
    def __init__(self, view: Viewport, moment: Moment) -> None:
        self.view, self.run = view, moment.run
        width, height = view.pixels[2:]
        self._cell = max(4.0, math.sqrt(width * height / Field.most_places(self.run)))
        self._shape = (math.ceil(height / self._cell) + 1, math.ceil(width / self._cell) + 1)

    @cached_property
    def _field(self) -> Field:
        rows, columns = np.indices(self._shape).reshape(2, -1)
        return Field(
            self.run, self.view.to_plane(self._on_screen(np.column_stack([columns, rows])))
        )

    def _on_screen(self, cells: Floats) -> Floats:
        return cells * self._cell + self.view.pixels[:2]

    def paint(self, sketch: Sketch, moment: Moment, sweep: float) -> None:
        scores = self._field.scores(blend(moment.state_before, moment.state, sweep))
        scores = scores.reshape(self._shape)
        tints = [sketch.premultiplied(role, TINT) for role in ("negative", "positive")]
        pixels = np.array([0, tints[1], tints[0]], np.uint32)[np.sign(scores).astype(int)]
        left, top = self._on_screen(np.full(2, -0.5))
        target = QRectF(left, top, self._shape[1] * self._cell, self._shape[0] * self._cell)
        sketch.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        sketch.painter.drawImage(target, image_of(pixels))
        sketch.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        pen = sketch.theme.pen("after", 2.2)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        sketch.segments(self._on_screen(zero_contour(scores)), pen)
