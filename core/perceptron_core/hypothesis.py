"""What has been learnt at one step, as a function that scores any point."""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, chunks
from .kernels import Kernel

_NOISE = 2.0**-51


def _without_noise(scores: Floats, sizes: Floats, terms: int) -> Floats:
    """A score that is only the rounding error of its terms is 0 on paper."""
    return np.where(abs(scores) <= _NOISE * (terms + 2) * sizes, 0.0, scores)


@dataclass(frozen=True, eq=False)
class Linear:
    weights: Floats
    x0: float

    @property
    def bias(self) -> float:
        return float(self.weights[0]) * self.x0

    @property
    def line(self) -> Floats:
        return np.append(self.bias, self.weights[1:])

    @property
    def slope(self) -> float:
        """How fast the score grows with distance: ‖(w₁, …, w_d)‖, without w₀."""
        return math.hypot(*self.weights[1:].tolist())

    def scores(self, points: Floats) -> Floats:
        normal = self.weights[1:]
        sizes = abs(points) @ abs(normal) + abs(self.bias)
        return _without_noise(points @ normal + self.bias, sizes, int(np.count_nonzero(normal)))


@dataclass(frozen=True, eq=False)
class KernelSum:
    """Σ α_j y_j K(x_j, x) + b"""

    kernel: Kernel
    points: Floats
    coefficients: Floats
    bias: float

    @property
    def slope(self) -> float:
        """The length of w in the kernel's feature space, without the bias."""
        square = self.coefficients @ (self.scores(self.points) - self.bias)
        return math.sqrt(max(0.0, float(square)))

    def scores(self, points: Floats) -> Floats:
        scores = np.empty(len(points))
        for part in chunks(len(points), len(self.points)):
            values = self.kernel(points[part], self.points)
            sizes = abs(values) @ abs(self.coefficients) + abs(self.bias)
            sums = values @ self.coefficients + self.bias
            scores[part] = _without_noise(sums, sizes, len(self.points))
        return scores


Hypothesis = Linear | KernelSum


def signs(scores: Floats, sign_of_zero: int) -> Floats:
    return np.where(scores == 0, float(sign_of_zero), np.sign(scores))
