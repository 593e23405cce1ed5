"""A plane with a grid, and with the axes' numbers inside it."""

import re
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from perceptron_core.exact.geometry import Box, round_step
from perceptron_core.exact.writing import short_text

from .items import Axis
from .layer import still_box
from .scene_items import SceneItems, Z, unit_for
from .shapes import LEFT, RIGHT, Anchor, Pixel
from .text import size_that_fits
from .theme import Theme

_GRID_PIXELS = 130
_CLICK_PIXELS = 10
_FOOT_PIXELS = 10  # below the box, to keep points off the axis's numbers
_OUTSIDE = 300
_NAME_TYPES = (13, 12, 11)
_NAMES_PIXELS = 70  # height taken by an axis's name, the other's numbers and one number


def _number(value: float, spacing: float) -> str:
    return short_text(value, 11 if spacing < 1e6 else 4)


class _InnerAxis(Axis):
    def __init__(self, side: str) -> None:
        super().__init__(side, _number, _GRID_PIXELS)
        self.room = QRectF()
        """Area in which numbers may be drawn without covering the axes' names."""
        # pyqtgraph leaves out a number that is wider than its axis.
        if side == "left":
            self.setWidth(_OUTSIDE)
        else:
            self.setHeight(_OUTSIDE)

    def step(self, span: float, pixels: float) -> float:
        """Return the tick spacing, which is the same for both axes.

        On a small canvas the spacing is finer, so that at least one numbered tick is in view.
        """
        taken = _NAMES_PIXELS * self._spacing / _GRID_PIXELS
        view = self.linkedView()
        free = max(taken / 2, min(view.height() - taken, view.width() / 4))
        return round_step(span * min(self._spacing, free) / pixels)

    def draw_specs(self, painter: QPainter, spine: Any, lines: Any, numbers: Any) -> None:
        room = self.mapRectFromParent(self.room)
        shown: list[Any] = []
        for centred, flags, text in numbers:
            # Draw a number beside its grid line, which would otherwise cross it out.
            if self.orientation == "left":
                centred.moveLeft(room.left())
                shifted = centred.translated(0, -centred.height() / 2)
            else:
                centred.moveBottom(room.bottom() - 1)
                shifted = centred.translated(centred.width() / 2 + 3, 0)
            place = shifted if room.contains(shifted) else centred
            is_clear = not (shown and place.adjusted(-6, 0, 6, 0).intersects(shown[-1][0]))
            if room.contains(place) and is_clear:
                shown.append((place, flags, text))
        if self.orientation == "left":  # a line would strike out the other axis's minus signs
            lines = [line for line in lines if line[1].y() < room.bottom()]
        super().draw_specs(painter, None, lines, shown)


class Plane:
    """A layer with a coordinate plane, which starts at its view's top left corner."""

    def __init__(self) -> None:
        self.view_box = still_box(lockAspect=True)
        self.view_box.setZValue(1)
        self._across = _InnerAxis("bottom")
        self._up = _InnerAxis("left")
        self.axis_items: tuple[Axis, ...] = (self._across, self._up)
        self.top_items = (self.view_box, *self.axis_items)
        for axis in self.axis_items:
            axis.linkToView(self.view_box)
        self.parts = SceneItems(self.view_box)
        self._placed: object = None
        self._theme: Theme | None = None
        self._taken: list[QRectF] = []
        self._numbers_width = 0.0

    def place(self, rect: QRectF, box: Box, has_one_scale: bool = True) -> None:
        """Show at least this box, with one scale for both axes, so that right angles look right."""
        for axis in self.axis_items:
            if not axis.isVisible():
                axis.show()  # pyqtgraph gives a hidden axis no room, until it is shown in this way
                self._placed = None
        if (rect, box, has_one_scale) == self._placed:
            return
        self._placed = rect, box, has_one_scale
        self.view_box.setGeometry(rect)
        self._across.setGeometry(0, rect.height(), rect.width(), _OUTSIDE)
        self._up.setGeometry(-_OUTSIDE, 0, _OUTSIDE, rect.height())
        left, bottom, right, top = box
        bottom -= (top - bottom) * min(
            0.2, _FOOT_PIXELS * self.parts.theme.scale / max(1, rect.height())
        )
        sides = [right - left, top - bottom]
        if has_one_scale:
            sides = [max(sides), max(sides)]
        self.parts.unit = np.array([unit_for(side) for side in sides])
        across, up = self.parts.unit
        self._across.setScale(across)
        self._up.setScale(up)
        self.view_box.setAspectLocked(has_one_scale)
        self.view_box.setRange(
            xRange=(left / across, right / across), yRange=(bottom / up, top / up)
        )
        self.parts.measure()

    @property
    def grid_step(self) -> float:
        return self._across.step(1, self.parts.zoom[0])

    @property
    def click_step(self) -> float:
        """Precision to which clicked coordinates are rounded."""
        return round_step(_CLICK_PIXELS / self.parts.zoom[0])

    @property
    def inner(self) -> QRectF:
        """Area that is free of the axes' numbers and names."""
        scale = self.parts.theme.scale
        left = 10 + max(30 * scale, self._numbers_width)
        return self.parts.rect.adjusted(left, 28 * scale, -5, -3 - 21 * scale)

    def show_axes(self, names: tuple[str, str]) -> None:
        parts = self.parts
        if parts.theme != self._theme:
            self._theme = parts.theme
            for axis in self.axis_items:
                axis.restyle(parts.theme)
        with parts.still("axes", names) as is_needed:
            if is_needed:
                self._show_lines_and_names(names)
        for rect in self._taken:
            parts.room.take(rect)

    def _show_name(self, key: str, at: Pixel, name: str, size: int, anchor: Anchor) -> QRectF:
        """Show an axis's name: as mathematics if it is like x₁, and otherwise as plain text."""
        parts = self.parts
        if re.fullmatch("[wx][₀-₉]+", name):
            return parts.label(f"{key}'s symbol", at, f"«quiet|{name}»", 14, anchor, parts.rect)
        return parts.text(key, at, name, "ink", size, anchor, parts.rect.width() / 2, Z.NOTE)

    def _show_lines_and_names(self, names: tuple[str, str]) -> None:
        parts = self.parts
        rect = parts.rect
        scale = parts.theme.scale
        x, y = parts.to_screen(np.zeros(2)).clip(-9, 1e5).round().tolist()
        parts.block("x axis", QRectF(0, y, rect.width(), 1).intersected(rect), "axis", z=Z.GRID)
        parts.block("y axis", QRectF(x, 0, 1, rect.height()), "axis", z=Z.GRID)

        most = rect.width() / 2
        corner = (rect.right() - 8, rect.bottom() - 10 * scale)
        size = min(size_that_fits(most, name, _NAME_TYPES, parts.theme) for name in names)
        across = self._show_name("x name", corner, names[0], size, RIGHT)
        up = self._show_name("y name", (6, 12 * scale), names[1], size, LEFT)

        self._across.room = rect.adjusted(14 * scale, 0, -across.width() - 14, -3 * scale)
        self._up.room = rect.adjusted(6, 24 * scale, 0, -18 * scale)
        self._numbers_width = self._up.widest_number(parts.theme, rect.height())
        self._taken = [
            QRectF(0, 0, up.right() + 2, 24 * scale),
            QRectF(0, 0, self.inner.left() - 3, rect.height()),
            QRectF(0, self.inner.bottom() + 3, rect.width(), 30 * scale),
        ]
