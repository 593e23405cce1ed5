"""The points for the primal form, which scores each one by its dot product with w."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import cast

import numpy as np

from ...data.dataset import Dataset
from ...exact.arrays import Floats, Ints, column_sizes, row_dots
from ...exact.features import Features
from ...exact.vector import Rounded, Vector
from ...exact.vectors import Vectors
from .base import Point, Space, State
from .conventions import Conventions
from .hypothesis import Hypothesis, Linear

_MEDIAN_OF = 1_024  # this many points are enough to estimate the median


class LinearSpace(Space):
    """A space that scores a point by its dot product with w."""

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        super().__init__(data, features, conventions)
        self.dimensions: int = self.points.shape[1] + 1
        self.zero = Vector([0] * self.dimensions)

    def score(self, state: State, index: int) -> Fraction:
        product = self.vector(state) @ self.rows[index]
        threshold = self.conventions.threshold
        return product - threshold if threshold else product

    def example(self, state: State, index: int) -> tuple[Point, int]:
        y = self.labels.item(index)
        if isinstance(state, Rounded):
            return Rounded(y * self.rows.signed_floats[index]), y
        return self.rows[index], y

    def signed_scores(self, states: Sequence[State]) -> Floats:
        return self.rows.signed_scores(self.vectors(states), self.conventions.threshold)

    def hypothesis(self, state: State) -> Hypothesis:
        return self.hypothesis_of(self.vector(state))

    def hypothesis_of(self, w: Vector) -> Linear:
        return Linear(w, self.conventions, self.new_rows, self.features.degree == 1)

    def predictions_of_each(self, states: Sequence[State], points: Features) -> Ints | Floats:
        if not self.is_binary:
            return super().predictions_of_each(states, points)
        conventions = self.conventions
        rows = self.new_rows(points)
        signs = rows.signs(self.vectors(states), conventions.threshold, conventions.sign_of_zero)
        return np.rint(signs)

    def vector(self, state: State) -> Vector:
        assert isinstance(state, Vector)
        return state

    def vectors(self, states: Sequence[State]) -> Vectors:
        return Vectors.of(cast(Sequence[Vector], states))

    def bias_weight(self, state: State) -> Fraction:
        return self.vector(state)[0]

    def norms(self, states: Sequence[State]) -> Floats:
        norms: Floats = np.hypot.reduce(self.vectors(states).floats(), axis=1)
        return norms

    @cached_property
    def squared_lengths(self) -> Floats:
        return row_dots(self.rows.z, self.rows.z) / float(self.rows.unit) ** 2

    def gram(self, left: Ints, right: Ints) -> Floats:
        z = self.rows.z
        products = z[left, 1:] @ z[right, 1:].T * np.outer(self.labels[left], self.labels[right])
        gram: Floats = products / float(self.rows.unit) ** 2 + 0.0
        return gram

    def recentred(self) -> tuple[Floats, Floats, Floats]:
        """Return y·(x − centre)/spread, the centre and the spread, in the units of `rows.z`.

        Far from the origin the features are nearly multiples of x₀, so floating-point solvers
        lose precision.
        """
        signs = self.labels[:, None].astype(float)
        points = self.rows.z * signs
        centre = np.zeros(self.dimensions)
        if self.x0:
            centre[1:] = np.median(points[:: self.count // _MEDIAN_OF + 1, 1:], axis=0)
        points -= centre
        spread = column_sizes(points)
        spread[spread == 0] = 1
        points *= signs
        points /= spread
        return points, centre, spread

    def _signed_point(self, index: int) -> Vector:
        return self.labels.item(index) * self.rows[index]

    def signed_products(self, index: int, rows: Ints) -> Vector:
        z = self._signed_point(index)
        return Vector.of(self.labels.item(row) * (z @ self.rows[row]) for row in rows.tolist())

    def combination(self, rows: Ints, shares: Vector) -> Vector:
        total = Vector([0] * self.dimensions)
        for row, share in zip(rows.tolist(), shares.numerators, strict=True):
            total += share * self._signed_point(row)
        return total / shares.denominator

    def least(self, candidate: State) -> tuple[int, Fraction, Floats]:
        assert isinstance(candidate, Vector)
        return self.rows.least(candidate)
