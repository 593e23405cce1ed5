"""A pyqtgraph plot in our style, with fixed ranges and room for a heading."""

from typing import cast

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsItem

from perceptron_core.exact.writing import short_text

from .items import Axis
from .scene_items import SceneItems, unit_for
from .theme import LIGHT, Theme

_AXIS_WIDTH = 46
_AXIS_GAP = 6


def _short(value: float, spacing: float) -> str:
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if 1e4 <= abs(value) < 1e9 and abs(value) >= size:
            return short_text(value / size, 5) + suffix
    return short_text(value, 5) if 1e-3 <= abs(value) < 1e9 else short_text(value, 2)


class PlainPlot(pg.PlotItem):
    """A layer with a plot, which can be placed anywhere in its view."""

    def __init__(self) -> None:
        self.across = Axis("bottom", _short, 96)
        self.across.setGrid(False)
        self.up = Axis("left", _short, 56)
        super().__init__(axisItems={"bottom": self.across, "left": self.up}, enableMenu=False)
        self.hideButtons()
        box = self.getViewBox()
        box.disableAutoRange()
        # Dots at the ends of a curve, and the heading, reach beyond the view box.
        box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)
        box.setZValue(1)
        self.parts = SceneItems(box)
        self._placed: object = None
        self._theme = LIGHT

    @property
    def axis_items(self) -> tuple[Axis, ...]:
        return self.across, self.up

    @property
    def top_items(self) -> tuple["PlainPlot"]:
        return (self,)

    def place(self, room: QRectF, heading: float, theme: Theme) -> None:
        self.show()  # pyqtgraph gives a hidden axis no room, and does not notice when it is shown
        if (room, heading, theme) == self._placed:
            return
        self._placed = room, heading, theme
        self._theme = theme
        scale = theme.scale
        for axis in self.axis_items:
            axis.restyle(theme)
        self.across.setHeight(round(20 * scale))
        self.layout.setContentsMargins(0, round(heading * scale), round(28 * scale), 0)
        self.setGeometry(room)
        self.layout.activate()
        self._fit_numbers()

    def _fit_numbers(self) -> None:
        """Make the left axis as wide as its numbers need."""
        theme = self._theme
        widest = self.up.widest_number(theme, max(1.0, self.getViewBox().height()))
        width = round(max(_AXIS_WIDTH * theme.scale, widest + _AXIS_GAP))
        if width != self.up.maximumWidth():
            self.up.setWidth(width)
            self.layout.activate()
        self.parts.measure()

    def show_ranges(
        self, x: tuple[float, float], y: tuple[float, float], is_log: bool = False
    ) -> None:
        """Set the ranges of both axes. With `is_log`, x is given as exponents of ten."""
        self.parts.unit = np.array([unit_for(high - low) for low, high in (x, y)])
        across, up = self.parts.unit
        if is_log != self.across.logMode:
            self.across.setLogMode(is_log)
        self.across.setScale(across)
        self.up.setScale(up)
        self.getViewBox().setRange(xRange=np.divide(x, across), yRange=np.divide(y, up), padding=0)
        self._fit_numbers()

    @property
    def room(self) -> QRectF:
        """Rectangle of the whole plot, in its view box's pixels."""
        return cast(QRectF, self.getViewBox().mapRectFromScene(self.sceneBoundingRect()))

    def x_at(self, scene_x: float) -> float:
        """Return the value at this place, within the axis's range."""
        x = min(max(scene_x - self.getViewBox().scenePos().x(), 0), self.parts.rect.width())
        return float(self.parts.to_plane(np.array([x, 0]))[0])
