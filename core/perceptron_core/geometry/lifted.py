"""Geometry of the points in 3-D, with the constant x₀ as the height.

Vectors here are (x₀, x₁, x₂).
"""

import math

import numpy as np

from ..exact.arrays import Floats, largest_size
from ..exact.geometry import chord, clip, rectangle, with_length
from ..runs.run import Run
from .plane import in_plane
from .projection import MOST_PROJECTED


def lifted(vector: Floats) -> Floats:
    return np.append(vector[0], in_plane(vector[1:]))


def camera(turn: float, tilt: float) -> Floats:
    """Return the matrix that projects a vector to (right, up) on screen. x₀ points up."""
    right = [0.0, math.cos(turn), -math.sin(turn)]
    up = [math.cos(tilt), math.sin(turn) * math.sin(tilt), math.cos(turn) * math.sin(tilt)]
    return np.array([right, up]).T


def arc(first: Floats, second: Floats, radius: float) -> Floats:
    """Return the arc from one direction to another."""
    shares = np.linspace(0, 1, 25)[:, None]
    between = with_length(first, 1) * (1 - shares) + with_length(second, 1) * shares
    return np.array([with_length(vector, radius) for vector in between])


class Lift:
    """The points of a run in 3-D. They all lie in the plane of constant x₀, named `sheet`."""

    def __init__(self, run: Run) -> None:
        self.x0 = run.settings.x0
        count = len(run.data)
        self.rows = np.linspace(0, count - 1, min(count, MOST_PROJECTED // 4)).astype(int)
        flat = in_plane(run.problem.points[self.rows])
        self.reach = 1.15 * max(largest_size(flat), abs(self.x0)) or 1.0
        self.points = self._on_sheet(flat)
        self._square = rectangle(-self.reach, -self.reach, self.reach, self.reach)
        self.sheet = self._on_sheet(self._square)

    def _on_sheet(self, flat: Floats) -> Floats:
        return np.column_stack([np.full(len(flat), self.x0), flat])

    def _line(self, w: Floats) -> Floats:
        return w * [self.x0, 1, 1]

    def cut(self, w: Floats) -> Floats:
        """Return where the hyperplane meets the plane of the points: the canvas's boundary."""
        return self._on_sheet(chord(self._square, self._line(w)))

    def side(self, w: Floats, label: int) -> Floats:
        return self._on_sheet(clip(self._square, label * self._line(w)))

    def hyperplane(self, w: Floats) -> Floats:
        """Return a rectangle of the plane through the origin that is normal to w."""
        level = np.cross(w, [1.0, 0, 0])
        level = level if level.any() else np.array([0, 1.0, 0])
        axes = np.array([with_length(level, 1), with_length(np.cross(with_length(w, 1), level), 1)])
        # The rectangle contains the origin and the whole intersection with `sheet`.
        spanned = np.vstack([np.zeros(3), self.cut(w)]) @ axes.T
        room = self.reach * (0.2 if len(spanned) > 1 else 0.7)
        corners: Floats = rectangle(*spanned.min(axis=0) - room, *spanned.max(axis=0) + room) @ axes
        return corners
