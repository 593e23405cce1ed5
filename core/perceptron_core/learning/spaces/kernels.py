"""The kernels of the dual form. To add one, write a class and list it in KERNELS."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Protocol

import numpy as np

from ...base.language import N_
from ...exact.arrays import Floats, row_dots
from ...exact.geometry import round_step
from ...exact.rounding import EPSILON, TINY
from ...exact.typed_numbers import typed
from ...exact.vector import Vector

_SAFE_POWER = 600  # e to minus this power is still far from underflow
_SPARE_ROUNDINGS = (
    10  # the space's count of roundings already allows for this multiple of the error
)
_SPREADS_SQUARED = 9
_LEAST_VARIANCE = 1e-40


class KernelSettings(Protocol):
    """The settings from which a kernel is built."""

    @property
    def degree(self) -> int: ...
    @property
    def coef0(self) -> float: ...
    @property
    def gamma(self) -> float | None: ...


class Kernel(Protocol):
    """A kernel function, written as a dataclass whose fields are the settings that it uses."""

    separates_distinct_points: ClassVar[bool]

    def __call__(self, left: Floats, right: Floats) -> Floats:
        """Return K between every row of `left` and every row of `right`."""

    def diagonal(self, points: Floats) -> Floats:
        """Return K(x, x) for each point."""

    def sizes(self, values: Floats, left: Floats, right: Floats) -> Floats:
        """Return the magnitude that the rounding error of each value of K is relative to."""

    def worst_size(self, points: Floats) -> float:
        """Return an upper limit for `sizes`, as a multiple of √(K(x, x)·K(x′, x′))."""

    def exactly(self, points: list[Vector], x: Vector) -> Vector:
        """Return K of each of `points` with x. All are augmented, and their x₀ is left out."""


@dataclass(frozen=True)
class Polynomial:
    """The polynomial kernel K(x, x′) = (x·x′ + coef0)^degree."""

    degree: int
    coef0: float
    separates_distinct_points: ClassVar[bool] = False

    def __call__(self, left: Floats, right: Floats) -> Floats:
        return (left @ right.T + self.coef0) ** self.degree

    def diagonal(self, points: Floats) -> Floats:
        return (row_dots(points, points) + self.coef0) ** self.degree

    def sizes(self, values: Floats, left: Floats, right: Floats) -> Floats:
        return np.outer(np.sqrt(self.diagonal(left)), np.sqrt(self.diagonal(right)))

    def worst_size(self, points: Floats) -> float:
        return 1.0

    def exactly(self, points: list[Vector], x: Vector) -> Vector:
        x = Vector([0, *x.numerators[1:]], x.denominator)
        constant = typed(self.coef0)
        return Vector.of((point @ x + constant) ** self.degree for point in points)


@dataclass(frozen=True)
class Gaussian:
    """The Gaussian (RBF) kernel K(x, x′) = exp(−γ‖x − x′‖²)."""

    gamma: float
    separates_distinct_points: ClassVar[bool] = True

    def __call__(self, left: Floats, right: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        return np.exp(-self.gamma * cdist(left, right, "sqeuclidean"))

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))

    def sizes(self, values: Floats, left: Floats, right: Floats) -> Floats:
        # x − x′ loses digits where the points lie far from the origin.
        reach = np.add.outer(np.sqrt(row_dots(left, left)), np.sqrt(row_dots(right, right)))
        sizes: Floats = (
            values * (1 + np.sqrt(self.gamma) * reach / _SPARE_ROUNDINGS) + TINY / EPSILON
        )
        return sizes

    def worst_size(self, points: Floats) -> float:
        return 1 + math.sqrt(self.gamma * row_dots(points, points).max()) * 2 / _SPARE_ROUNDINGS

    def exactly(self, points: list[Vector], x: Vector) -> Vector:
        # exp is irrational, but distances that are exactly equal give equal floats.
        gaps = (point - x for point in points)
        squares = (sum(n * n for n in gap.numerators) / gap.denominator**2 for gap in gaps)
        powers = [self.gamma * square for square in squares]
        # Far from every point all the values would underflow, and the score's sign with them.
        lift = max(0.0, min(powers, default=0.0) - _SAFE_POWER)
        return Vector.of(math.exp(lift - power) for power in powers)


def _gamma_for(points: Floats) -> float:
    """Choose a round γ at which K falls to about 1/e over a third of the points' spread."""
    if not np.ptp(points, axis=0).any():
        return 1.0
    return round_step(_SPREADS_SQUARED / max(float(points.var(axis=0).sum()), _LEAST_VARIANCE))


KERNELS: dict[str, Callable[[KernelSettings, Floats], Kernel]] = {
    N_("poly"): lambda settings, points: Polynomial(settings.degree, settings.coef0),
    N_("rbf"): lambda settings, points: Gaussian(settings.gamma or _gamma_for(points)),
}
