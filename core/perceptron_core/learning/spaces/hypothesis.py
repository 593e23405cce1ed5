"""What has been learnt at one step, as a function that scores any point."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import numpy as np

from ...exact.arrays import Floats, Ints
from ...exact.features import Features
from ...exact.rows import Rows
from ...exact.vector import Vector
from .conventions import Conventions


@dataclass(frozen=True, eq=False)
class Linear:
    vector: Vector
    conventions: Conventions
    new_rows: Callable[[Features], Rows]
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

    def scores(self, points: Features) -> Floats:
        return np.asarray(
            self.new_rows(points).signed_scores([self.vector], self.conventions.threshold)[0] + 0.0
        )

    def toward(self, other: "Linear", share: float) -> "Linear":
        """This share of the way to another line."""
        if share >= 1:
            return other
        return replace(self, vector=self.vector + Fraction(share) * (other.vector - self.vector))


@dataclass(frozen=True, eq=False)
class Curved:
    """A score with no single w behind it: a kernel's Σ α_j y_j K(x_j, x) + b, or a vote."""

    bias: float
    scores: Callable[[Features], Floats]
    find_slope: Callable[[], float]

    @cached_property
    def slope(self) -> float:
        """The length of w in the kernel's feature space, without the bias."""
        return self.find_slope()


@dataclass(frozen=True, eq=False)
class Several:
    """One w for each class. The highest score wins."""

    each: tuple[Linear, ...]
    labels: Ints
    bias: ClassVar[float] = math.nan

    @cached_property
    def weights(self) -> Floats:
        return np.array([line.weights for line in self.each])

    @property
    def slope(self) -> float:
        return float(np.ptp(self.weights[:, 1:], axis=0).max())

    def scores(self, points: Features) -> Floats:
        """With one column for each class."""
        vectors = [line.vector for line in self.each]
        return self.each[0].new_rows(points).signed_scores(vectors).T + 0.0

    def toward(self, other: "Several", share: float) -> "Several":
        pairs = zip(self.each, other.each, strict=True)
        return replace(self, each=tuple(mine.toward(theirs, share) for mine, theirs in pairs))


Hypothesis = Linear | Curved | Several
