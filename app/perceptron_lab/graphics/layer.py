"""The layers of a picture: drawing areas, each with its own coordinates and items."""

from typing import Any, Protocol

import pyqtgraph as pg
from PySide6.QtCore import QRectF

from .items import Axis
from .scene_items import SceneItems


class Layer(Protocol):
    """One drawing area with its own coordinates (a pyqtgraph ViewBox), its axes and its items."""

    parts: SceneItems

    @property
    def axis_items(self) -> tuple[Axis, ...]: ...

    @property
    def top_items(self) -> tuple[Any, ...]:
        """Top-level items that the layer adds to the scene."""


def still_box(**options: bool) -> Any:
    """Return a view box that keeps the range that it is given, and ignores the mouse."""
    box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0, **options)
    box.disableAutoRange()
    return box


class Board:
    """The top layer, which covers its whole view and uses the view's pixels as coordinates."""

    axis_items: tuple[Axis, ...] = ()

    def __init__(self) -> None:
        box = still_box(invertY=True)
        box.setZValue(2)
        self.top_items = (box,)
        self.parts = SceneItems(box, is_in_pixels=True)

    def place(self, rect: QRectF) -> None:
        if rect != self.parts.rect:
            box = self.parts.box
            box.setGeometry(rect)
            box.setRange(xRange=(0, box.width()), yRange=(0, box.height()))
            self.parts.measure()
