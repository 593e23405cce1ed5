"""What has been learnt at one step, as a function that scores any point."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.rows import Rows
from ..numerics.vector import Vector
from .conventions import Conventions


@dataclass(frozen=True, eq=False)
class Linear:
    vector: Vector
    conventions: Conventions
    new_rows: Callable[[Floats], Rows]
    is_straight: bool
    """False where the weights are those of polynomial features."""

    @cached_property
    def weights(self) -> Floats:
        return self.vector.floats() + 0.0

    @property
    def bias(self) -> float:
        return float(self.vector[0] * self.conventions.x0 - self.conventions.threshold)

    @property
    def line(self) -> Floats:
        return np.append(self.bias, self.weights[1:])

    @property
    def slope(self) -> float:
        """How fast the score grows with distance: ‖(w₁, …, w_d)‖, without w₀."""
        return math.hypot(*self.weights[1:].tolist())

    def scores(self, points: Floats) -> Floats:
        return np.asarray(
            self.new_rows(points).signed_scores([self.vector], self.conventions.threshold)[0] + 0.0
        )

    def toward(self, other: "Linear", share: float) -> "Linear":
        """This share of the way to another line."""
        if share >= 1:
            return other
        return replace(self, vector=self.vector + Fraction(share) * (other.vector - self.vector))


@dataclass(frozen=True, eq=False)
class KernelSum:
    """Σ α_j y_j K(x_j, x) + b"""

    bias: float
    scores: Callable[[Floats], Floats]
    find_slope: Callable[[], float]

    @cached_property
    def slope(self) -> float:
        """The length of w in the kernel's feature space, without the bias."""
        return self.find_slope()


Hypothesis = Linear | KernelSum
