"""Geometry of why a kernel works: with a third coordinate, a plane separates the points.

Vectors here are (height, x₁, x₂), in a box whose floor extends from −1 to 1.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..base.errors import InputError
from ..data.dataset import Dataset
from ..exact.arrays import Floats, largest_size
from ..exact.features import Features
from ..exact.geometry import clip, in_units_of, rectangle, with_length, zero_contour
from ..learning.spaces.hypothesis import Hypothesis
from ..runs.lab import Lab
from ..runs.run import Run
from .plane import in_plane
from .projection import MOST_PROJECTED

Height = Callable[[Floats], Floats]
PRODUCTS: dict[str, Height] = {
    "x₁x₂": lambda x: x[:, 0] * x[:, 1],
    "x₁²": lambda x: x[:, 0] ** 2,
    "x₂²": lambda x: x[:, 1] ** 2,
    "x₁² + x₂²": lambda x: (x**2).sum(axis=1),
}
_MESH, _WIRES = 50, 7  # even, so that no sample lies on a boundary through the middle
HEIGHT = 1.25


@dataclass(frozen=True, eq=False)
class Coordinate:
    """A third coordinate for the points, and a plane in the resulting 3-D space."""

    name: str
    height: Height
    plane: Floats
    """The coefficients (b, n₁, n₂, n₃): the bias, then those of x₁, x₂ and the height."""

    @classmethod
    def of_score(cls, hypothesis: Hypothesis, features: int) -> Self:
        """Use the score as the height, with the boundary at height 0.

        This is for data that no single entry of PRODUCTS makes linearly separable.
        """
        return cls(
            "score",
            lambda x: hypothesis.scores(Features(x[:, :features])),
            np.array([0, 0, 0, 1.0]),
        )


def separating_product(run: Run) -> Coordinate | None:
    """Return the product feature that separates the classes by the widest margin, if any."""
    points, found = in_plane(run.problem.points), []
    for name, height in PRODUCTS.items() if len(points) <= MOST_PROJECTED else ():
        with suppress(InputError):  # the products may be too large
            data = Dataset(np.column_stack([points, height(points)]), run.data.labels)
            margin = Lab(data).problem().margin
            if margin.rho and margin.w_f is not None:
                found.append(
                    (margin.rho**2 / margin.r_squared, Coordinate(name, height, margin.w_f))
                )
    return max(found, key=lambda each: each[0])[1] if found else None


class Rise:
    """The raised points, their surface and the plane, scaled to fit the box."""

    def __init__(self, run: Run, coordinate: Coordinate) -> None:
        count = len(run.data)
        self.rows = np.linspace(0, count - 1, min(count, MOST_PROJECTED // 4)).astype(int)
        flat = in_plane(run.problem.points[self.rows])
        centre = (flat.min(axis=0) + flat.max(axis=0)) / 2
        reach = 1.12 * largest_size(flat - centre) or 1.0
        heights = coordinate.height(flat)
        # The floor lies under the lowest point, so that every point moves up and stays visible.
        low = min(0, heights.min()) - 0.15 * np.ptp(heights)
        unit = (max(0, heights.max()) - low) / (HEIGHT - 0.1) or 1.0
        self.points = np.column_stack([(heights - low) / unit, (flat - centre) / reach])

        grid = np.indices((_MESH, _MESH))[::-1].reshape(2, -1).T * 2 / (_MESH - 1) - 1
        raised = coordinate.height(centre + reach * grid)
        surface = np.column_stack([in_units_of(raised - low, unit), grid])
        self.surface = surface.reshape(_MESH, _MESH, 3)
        bias, *normal, up = coordinate.plane
        self._bias = bias + normal @ centre + up * low
        self._normal = np.append(up * unit, np.multiply(normal, reach))
        self.floor = np.column_stack([np.zeros(4), rectangle(-1, -1, 1, 1)])

    def sides(self, vectors: Floats) -> Floats:
        """Return each vector's score, which is positive above the plane."""
        return np.asarray((vectors @ self._normal + self._bias) * (np.sign(self._normal[0]) or 1))

    def mesh(self) -> list[Floats]:
        """Return lines on the surface, in the pieces that lie inside the box."""
        pieces = []
        for line in (*self.surface[::_WIRES], *self.surface.transpose(1, 0, 2)[::_WIRES]):
            (inside,) = ((line[:, 0] >= 0) & (line[:, 0] <= HEIGHT)).nonzero()
            pieces += np.split(line[inside], np.flatnonzero(np.diff(inside) > 1) + 1)
        return pieces

    def plane(self) -> Floats:
        """Return the corners of the part of the plane that is inside the box."""
        if not self._normal.any():
            return np.empty((0, 3))
        normal = with_length(self._normal, 1)
        first = with_length(np.cross(normal, np.eye(3)[abs(normal).argmin()]), 1)
        axes = np.array([first, np.cross(normal, first)])
        foot = -normal * in_units_of(self._bias, self._normal @ normal)
        corners = rectangle(-3, -3, 3, 3)
        for axis, (low, high) in enumerate([(0, HEIGHT), (-1, 1), (-1, 1)]):
            along = np.append(foot[axis], axes[:, axis])
            corners = clip(clip(corners, along - [low, 0, 0]), [high, 0, 0] - along)
        return np.asarray(foot + corners @ axes)

    def boundary(self) -> Floats:
        """Return segments on the floor, under where the plane cuts the surface."""
        ends = zero_contour(self.sides(self.surface)) * 2 / (_MESH - 1) - 1
        return np.concatenate([np.zeros((len(ends), 2, 1)), ends], axis=2)
