"""The target line that labelled generated data, and the error of a hypothesis against it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..exact.arrays import Floats
from ..exact.geometry import area, clip, rectangle

SQUARE = rectangle(-1, -1, 1, 1)
_GRID_SIDE = 300


@dataclass(frozen=True)
class Target:
    """The target f(x) = sign(b + n·x), with ‖n‖ = 1. Points fill [−1, 1]², except for a gap."""

    line: tuple[float, float, float]
    """The coefficients (b, n₁, n₂)."""
    gap: float = 0.0

    def sides(self) -> tuple[Floats, Floats]:
        """Return the polygons in which the positive and the negative points fall."""
        line, gap = np.array(self.line), np.array([self.gap, 0, 0])
        return clip(SQUARE, line - gap), clip(SQUARE, -line - gap)

    def disagreement(self, line: Floats, sign_of_zero: int) -> float:
        """Return P[f ≠ g] for a linear g, exactly, as a ratio of areas."""
        if not line.any():
            line = np.array([sign_of_zero, 0.0, 0.0])
        positive, negative = self.sides()
        wrong = area(clip(positive, -line)) + area(clip(negative, line))
        return wrong / (area(positive) + area(negative))

    def disagreement_on_grid(self, predict: Callable[[Floats], Floats]) -> float:
        """Return P[f ≠ g] for a nonlinear g, estimated on a fine grid."""
        axis = (np.arange(_GRID_SIDE) + 0.5) * 2 / _GRID_SIDE - 1
        grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
        scores = grid @ self.line[1:] + self.line[0]
        outside_gap = abs(scores) > self.gap
        return float(np.mean(predict(grid[outside_gap]) != np.sign(scores[outside_gap])))
