"""Standardising and scaling: fitted to the training points, then applied to any points."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..numerics.arrays import Floats
from ..numerics.typed_numbers import common_denominator, on_paper, typed
from ..numerics.writing import short_text


@dataclass(frozen=True, eq=False)
class Transform:
    """x ↦ scale · (x − mean) / deviation"""

    scale: float | None = None
    mean: Floats | None = None
    deviation: Floats | None = None
    denominator: int = 0
    """Of the scaled points, if they are typed numbers, so that 3 × 0.1 comes out as 0.3."""

    @classmethod
    def fit(cls, points: Floats, standardize: bool, scale: float | None) -> Self:
        if not (standardize and len(points)):
            common = scale and (common_denominator(points) or 0) * typed(scale).denominator
            return cls(scale, denominator=int(common or 0))
        constant = points.min(axis=0) == points.max(axis=0)
        deviation = points.std(axis=0)
        return cls(
            scale,
            np.where(constant, points[0], points.mean(axis=0)),
            np.where(constant | (deviation == 0), 1.0, deviation),
        )

    def apply(self, points: Floats) -> Floats:
        if self.mean is not None and self.deviation is not None:
            points = (points - self.mean) / self.deviation
        if self.scale is None:
            return points
        return on_paper(points * self.scale, self.denominator)

    def units(self, features: int) -> tuple[Floats, Floats]:
        """The raw point that becomes the origin, and the raw length of one new unit."""
        if self.mean is None or self.deviation is None:
            return np.zeros(features), np.ones(features) / (self.scale or 1)
        return self.mean, self.deviation / (self.scale or 1)

    def line_for_transformed(self, line: Floats) -> Floats:
        """The same line (b, n), written for the transformed points."""
        origin, unit = self.units(len(line) - 1)
        return np.append(line[0] + line[1:] @ origin, line[1:] * unit)

    def line_for_raw(self, line: Floats) -> Floats:
        origin, unit = self.units(len(line) - 1)
        return np.append(line[0] - line[1:] / unit @ origin, line[1:] / unit)

    def describe(self) -> str:
        """Empty when the points are used as they are."""
        parts = ["standardized"] if self.mean is not None else []
        return ", ".join(parts + ([f"scaled × {short_text(self.scale)}"] if self.scale else []))
