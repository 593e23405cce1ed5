"""Hypotheses: what has been learned at one step, as a function that scores any point."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import numpy as np

from ...exact.arrays import Floats, Ints, row_dots
from ...exact.features import Features
from ...exact.rounding import EPSILON, TINY
from ...exact.rows import Rows
from ...exact.vector import Vector
from .conventions import Conventions

_SPARE_ROUNDINGS = 8


@dataclass(frozen=True, eq=False)
class Linear:
    """A linear hypothesis, whose score is w·x minus the threshold if there is one."""

    vector: Vector
    conventions: Conventions
    new_rows: Callable[[Features], Rows]
    is_straight: bool
    """Whether the boundary is straight. False for the weights of polynomial features."""

    @cached_property
    def weights(self) -> Floats:
        return self.vector.floats() + 0.0

    @property
    def bias(self) -> float:
        """The bias b = w₀x₀. Unlike a threshold, it is learned."""
        return float(self.vector[0] * self.conventions.x0)

    @property
    def score_at_origin(self) -> float:
        return float(self.vector[0] * self.conventions.x0 - self.conventions.threshold)

    @property
    def line(self) -> Floats:
        """The coefficients c of the decision boundary c₀ + c₁x₁ + … + c_d·x_d = 0."""
        return np.append(self.score_at_origin, self.weights[1:])

    @property
    def slope(self) -> float:
        """The rate at which the score grows with distance: ‖(w₁, …, w_d)‖, without w₀."""
        return math.hypot(*self.weights[1:].tolist())

    def scores(self, points: Features) -> Floats:
        scores = self.new_rows(points).signed_scores([self.vector], self.conventions.threshold)
        return np.asarray(scores[0] + 0.0)

    def toward(self, other: "Linear", share: float) -> "Linear":
        """Return the hypothesis that lies the fraction `share` of the way to `other`."""
        if share >= 1:
            return other
        return replace(self, vector=self.vector + Fraction(share) * (other.vector - self.vector))


@dataclass(frozen=True, eq=False)
class RoughWeights:
    """The final floats of a compiled loop. Computing the exact w can take longer than the run."""

    scaled: Floats
    """w divided by `scale`. Any threshold follows as one more entry."""
    drift: float
    """The largest distance between `scaled` and its exact value."""
    scale: Fraction

    def scores(self, points: Features, x0: float) -> tuple[Floats, Floats]:
        """Return the score of each point, and a bound on its error."""
        x = points.floats
        width = x.shape[1] + 1
        threshold = self.scaled[width:].sum()
        scores = x @ self.scaled[1:width] + (self.scaled[0] * x0 - threshold)
        roundings = width + points.roundings + _SPARE_ROUNDINGS
        share = self.drift + roundings * EPSILON * math.hypot(*self.scaled.tolist())
        errors = 2 * share * np.sqrt(row_dots(x, x) + x0**2 + 1)
        return scores * float(self.scale), errors * float(self.scale) + TINY * width


@dataclass(frozen=True, eq=False)
class Curved:
    """A hypothesis without an explicit w: a kernel's Σ α_j y_j K(x_j, x) + b, or a vote."""

    bias: float
    scores: Callable[[Features], Floats]
    find_slope: Callable[[], float]

    @property
    def score_at_origin(self) -> float:
        """The score at the origin of the kernel's feature space."""
        return self.bias

    @cached_property
    def slope(self) -> float:
        """The norm of w in the kernel's feature space, without the bias."""
        return self.find_slope()


@dataclass(frozen=True, eq=False)
class Several:
    """A multiclass hypothesis, with one w for each class. The highest score wins."""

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
        """Return one column of scores for each class."""
        vectors = [line.vector for line in self.each]
        return self.each[0].new_rows(points).signed_scores(vectors).T + 0.0

    def toward(self, other: "Several", share: float) -> "Several":
        pairs = zip(self.each, other.each, strict=True)
        return replace(self, each=tuple(mine.toward(theirs, share) for mine, theirs in pairs))


Hypothesis = Linear | Curved | Several
