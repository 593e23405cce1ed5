"""Between the plane and the screen."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.arrays import Floats
from perceptron_core.decimals import short_text
from perceptron_core.geometry import chord, clip, rectangle, round_step
from perceptron_core.showing.scenery import Box

from ..drawing import CENTRE, RIGHT, Sketch

HOME: Box = (-4.0, -3.4, 4.0, 3.4)
_GRID_PIXELS = 130
_CLICK_PIXELS = 12


@dataclass(frozen=True)
class Viewport:
    """Shows at least `box`. One scale serves both axes, or w would not look perpendicular."""

    box: Box
    pixels: tuple[float, float, float, float]
    same_scale: bool = True

    @cached_property
    def rect(self) -> QRectF:
        return QRectF(*self.pixels)

    @cached_property
    def centre(self) -> Floats:
        centre: Floats = (np.array(self.box[:2]) + self.box[2:]) / 2
        return centre

    @cached_property
    def _middle(self) -> Floats:
        return np.array([self.rect.center().x(), self.rect.center().y()])

    @cached_property
    def zoom(self) -> Floats:
        """Pixels per unit, along each axis. The second is negative, since screens count down."""
        zoom = np.maximum(self.pixels[2:], 1) / (np.array(self.box[2:]) - self.box[:2])
        signed: Floats = (zoom.min() if self.same_scale else zoom) * np.array([1.0, -1.0])
        return signed

    def to_screen(self, points: Floats) -> Floats:
        return (points - self.centre) * self.zoom + self._middle

    def to_plane(self, pixels: Floats) -> Floats:
        return (pixels - self._middle) / self.zoom + self.centre

    @cached_property
    def corners(self) -> Floats:
        left, top, width, height = self.pixels
        return self.to_plane(rectangle(left, top + height, left + width, top))

    def chord(self, line: Floats) -> Floats:
        return self.to_screen(chord(self.corners, line))

    def side(self, *lines: Floats) -> Floats:
        """The part of the view that is on the positive side of all these lines."""
        corners = self.corners
        for line in lines:
            corners = clip(corners, line)
        return self.to_screen(corners)

    def grid(self, pixels: float = _GRID_PIXELS) -> list[float]:
        return [round_step(pixels / abs(zoom)) for zoom in self.zoom]

    @property
    def click_step(self) -> float:
        """What clicked coordinates are rounded to."""
        return round_step(_CLICK_PIXELS / self.zoom[0])

    def panned(self, pixels: Floats) -> Box:
        return _box(np.reshape(self.box, (2, 2)) - pixels / self.zoom)

    def zoomed(self, factor: float, at: Floats | None = None) -> Box:
        pivot = self.centre if at is None else self.to_plane(at)
        ends = pivot + (np.reshape(self.box, (2, 2)) - pivot) / factor
        size = float((ends[1] - ends[0]).min())
        too_close = factor > 1 and size < max(1e-9 * abs(pivot).max(), 1e-40)
        return self.box if too_close or (factor < 1 and size > 1e45) else _box(ends)


def _box(ends: Floats) -> Box:
    left, bottom, right, top = ends.ravel().tolist()
    return left, bottom, right, top


def draw_grid(sketch: Sketch, view: Viewport, names: tuple[str, str]) -> None:
    rect, scale = view.rect, sketch.scale
    sketch.background(rect)
    numbers = []
    for axis, step in enumerate(view.grid(_GRID_PIXELS * scale)):
        low, high = view.corners[0, axis], view.corners[2, axis]
        for multiple in range(math.ceil(low / step), math.floor(high / step) + 1)[:100]:
            place = round(view.to_screen(np.full(2, multiple * step))[axis])
            line = (
                (place, rect.top(), 1, rect.height())
                if axis == 0
                else (rect.left(), place, rect.width(), 1)
            )
            sketch.background(QRectF(*line), "grid" if multiple else "axis")
            numbers.append((axis, place, short_text(multiple * step, 11 if step < 1e6 else 4)))

    bottom, top = rect.bottom() - 10 * scale, rect.top() + 12 * scale
    most = rect.width() / 2
    width = sketch.text(rect.right() - 8, bottom, names[0], "ink", 13, RIGHT, most)
    sketch.text(rect.left() + 6, top, names[1], "ink", 13, most=most)
    free_from = rect.left() + 14 * scale
    for axis, place, text in numbers:
        half = 3.6 * scale * len(text)
        if axis == 0 and free_from < place - half and place + half < rect.right() - width - 14:
            sketch.text(place, bottom, text, anchor=CENTRE)
            free_from = place + half + 6
        elif axis == 1 and top + 18 * scale < place < bottom - 14 * scale:
            sketch.text(rect.left() + 6, place, text)
