"""The update as arrows: their projections on w_f for the first lines, and then their triangle."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats
from perceptron_core.explain.beats import degrees_text
from perceptron_core.explain.derivation import Quantity, Update, update_name
from perceptron_core.geometry.squeeze import arc, before_and_after
from perceptron_core.geometry.triangle import Triangle
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.room import around, beside
from ...graphics.scene_items import SceneItems, Z
from ...graphics.shapes import fitted

_ORIGIN = np.zeros(2)
_RIM = 24
_ARC_RADIUS = 20
_NAME_TYPE = 14
_WIDTHS = {Quantity.OLD_W: 2.0, Quantity.STEP: 2.4, Quantity.NEW_W: 3.0}


@dataclass(frozen=True)
class _Sketch:
    board: SceneItems
    origin: Floats
    zoom: float
    lit: object

    @classmethod
    def around(cls, points: Floats, board: SceneItems, area: QRectF, lit: object) -> "_Sketch":
        return cls(board, *fitted(points, area, _RIM * board.theme.scale), lit)

    def at(self, points: Floats) -> Floats:
        return np.asarray(self.origin + points * [self.zoom, -self.zoom])

    def guide(self, name: str, points: list[Floats], role: str) -> None:
        pen = self.board.theme.pen(role, 1, 0.7, dashed=True)
        self.board.stroke(name, self.at(np.array(points)), pen)

    def show_sum(self, old: Floats, new: Floats, step_name: str) -> None:
        middle = self.at((old + new) / 3)
        for quantity, name, ends in (
            (Quantity.OLD_W, "w_{t−1}", (_ORIGIN, old)),
            (Quantity.STEP, step_name, (old, new)),
            (Quantity.NEW_W, "w_t", (_ORIGIN, new)),
        ):
            role = quantity.value
            tail, tip = self.at(np.array(ends))
            self.board.arrow(f"arrow {role}", tail, tip, role, _WIDTHS[quantity])
            if self.lit is quantity:
                self.board.glow(tail, tip, role)
            if math.dist(tail, tip) > 1:
                spots = beside(tail, tip, 4 * self.board.theme.scale, middle)
                self.board.floating(f"name {role}", f"«{role}|{name}»", spots, _NAME_TYPE)


def show_projections(board: SceneItems, area: QRectF, now: Snapshot, lit: object) -> None:
    """Draw the old and the new w with their true projections on w_f."""
    old, new = before_and_after(now, Update.of(now).square)
    projections = np.array([old, new]) * [1, 0]
    end = np.array([max(0, new[0]) + 0.25 * math.hypot(*new), 0])
    sketch = _Sketch.around(np.array([_ORIGIN, old, new, end]), board, area, lit)
    start, tip = sketch.at(np.array([[min(0, old[0]), 0], end]))
    board.arrow("w_f", start, tip, "margin", 1.3, lift=-0.5)
    if lit is Quantity.MARGIN:
        board.glow(start, tip, "margin")
    sketch.guide("old projection", [old, projections[0]], "before")
    sketch.guide("new projection", [new, projections[1]], "after")
    board.stroke("gain", sketch.at(projections), board.theme.pen("step", 6, 0.45), Z.OVERLAY)
    x, y = sketch.at(projections.mean(axis=0)).tolist()
    gap = 5 * board.theme.scale
    spots = [(x, y + down * gap, across, down) for across in (0, -1, 1) for down in (1, -1)]
    board.floating("gain's name", f"«step|{_('increase')}»", spots, 12)
    name = f"«margin|{_('direction of w_f')}»"
    board.floating("w_f's name", name, around(tip, 3, np.array([0, 1.0])), _NAME_TYPE)
    sketch.show_sum(old, new, update_name(now.run))


def show_triangle(board: SceneItems, area: QRectF, now: Snapshot, lit: object) -> None:
    update = Update.of(now)
    triangle = Triangle(now.previous.values["norm_w"], update.middle, update.square)
    old = triangle.old
    square = triangle.at_a_right_angle
    ahead = old + np.array([0.4 * square[1], 0])
    sketch = _Sketch.around(np.array([_ORIGIN, triangle.new, square, ahead]), board, area, lit)
    if triangle.old_length and update.square:
        board.area("triangle", sketch.at(np.array([_ORIGIN, old, triangle.new])), "step", 0.07)
        sketch.guide("straight on", [old, ahead], "before")
        radius = min(_ARC_RADIUS * board.theme.scale / sketch.zoom, 0.35 * square[1])
        bow = sketch.at(old + arc(radius, 0, triangle.angle))
        board.stroke("angle", bow, board.theme.pen("step", 1.8), Z.LINE)
        angle = degrees_text(math.degrees(triangle.angle), update.middle)
        spots = around(bow[len(bow) // 4], 5, np.array([1.0, -0.4]), 3)
        board.floating("degrees", f"«step|{angle}»", spots, _NAME_TYPE)
        if update.middle:
            sketch.guide("upright step", [old, square, _ORIGIN], "radius")
            spots = around(sketch.at(square), 4, np.array([0, -1.0]), 2)
            board.floating("at 90°", f"«radius|{_('at 90°')}»", spots, 12)
    sketch.show_sum(old, triangle.new, update_name(now.run))
