"""The kernels of the dual form. A new one is a class and a row of KERNELS."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

import numpy as np

from .arrays import Floats, row_dots
from .decimals import common_denominator, on_paper, product_denominator, typed
from .geometry import round_step

if TYPE_CHECKING:
    from .settings import Settings


class Kernel(Protocol):
    """A dataclass, whose fields are the settings that it uses."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    separates_distinct_points: ClassVar[bool]

    def __call__(self, left: Floats, right: Floats) -> Floats:
        """K between every row of `left` and every row of `right`."""

    def diagonal(self, points: Floats) -> Floats:
        """K(x, x) for each point."""

    def sizes(self, values: Floats, left: Floats, right: Floats) -> Floats:
        """For each of these values of K, the size that its rounding error scales with."""

    def exactly(self, points: Floats, point: Floats) -> list[Fraction]:
        """K of each of `points` with `point`, such that what cancels on paper cancels here."""


@dataclass(frozen=True)
class Polynomial:
    """K(x, x′) = (x·x′ + 1)^degree"""

    degree: int
    separates_distinct_points: ClassVar[bool] = False

    def __call__(self, left: Floats, right: Floats) -> Floats:
        return (left @ right.T + 1) ** self.degree

    def diagonal(self, points: Floats) -> Floats:
        return (row_dots(points, points) + 1) ** self.degree

    def sizes(self, values: Floats, left: Floats, right: Floats) -> Floats:
        return np.outer(np.sqrt(self.diagonal(left)), np.sqrt(self.diagonal(right)))

    def exactly(self, points: Floats, point: Floats) -> list[Fraction]:
        used = np.flatnonzero(point)
        exact = [typed(value) for value in point[used]]
        return [
            sum((typed(a) * b for a, b in zip(row, exact, strict=True)), Fraction(1)) ** self.degree
            for row in points[:, used]
        ]


@dataclass(frozen=True)
class Gaussian:
    """K(x, x′) = exp(−γ‖x − x′‖²)"""

    gamma: float
    separates_distinct_points: ClassVar[bool] = True

    def __call__(self, left: Floats, right: Floats) -> Floats:
        from scipy.spatial.distance import cdist

        return np.exp(-self.gamma * cdist(left, right, "sqeuclidean"))

    def diagonal(self, points: Floats) -> Floats:
        return np.ones(len(points))

    def sizes(self, values: Floats, left: Floats, right: Floats) -> Floats:
        return values

    def exactly(self, points: Floats, point: Floats) -> list[Fraction]:
        # exp is irrational, but distances that are equal on paper give equal floats.
        denominator = common_denominator(np.vstack([points, point]))
        gaps = on_paper(points - point, denominator)
        squares = on_paper(row_dots(gaps, gaps), product_denominator(denominator, denominator))
        return [Fraction(value) for value in np.exp(-self.gamma * squares).tolist()]


def _gamma_for(points: Floats) -> float:
    """A round γ at which K falls to about 1/e over a third of the points' spread."""
    return (
        round_step(9 / max(float(points.var(axis=0).sum()), 1e-40))
        if np.ptp(points, axis=0).any()
        else 1.0
    )


KERNELS: dict[str, Callable[["Settings", Floats], Kernel]] = {
    "poly": lambda settings, points: Polynomial(settings.degree),
    "rbf": lambda settings, points: Gaussian(settings.gamma or _gamma_for(points)),
}
