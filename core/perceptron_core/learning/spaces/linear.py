"""The points' own space, in which a state is w."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

import numpy as np

from ...data.dataset import Dataset
from ...exact.arrays import Floats, Ints, column_sizes, row_dots
from ...exact.features import Features
from ...exact.rows import Rows
from ...exact.vector import Vector, Vectors
from .base import Space, State
from .conventions import Conventions
from .hypothesis import Hypothesis, Linear


class LinearSpace(Space):
    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        super().__init__(data, features, conventions)
        self.dimensions: int = self.points.shape[1] + 1
        self.zero: State = Vector([0] * self.dimensions)

    def example(self, index: int) -> tuple[Any, Any]:
        return self.rows[index], int(self.labels[index])

    def vector(self, state: State) -> Vector:
        return cast(Vector, state)

    def vectors(self, states: Sequence[State]) -> Vectors:
        return Vectors.of(states)

    def score(self, state: State, index: int) -> Fraction:
        return self.vector(state) @ self.rows[index] - self.conventions.threshold

    def signed_scores(self, states: Sequence[State]) -> Floats:
        return self.rows.signed_scores(self.vectors(states), self.conventions.threshold)

    def hypothesis(self, state: State) -> Hypothesis:
        return self.hypothesis_of(self.vector(state))

    def hypothesis_of(self, w: Vector) -> Linear:
        return Linear(w, self.conventions, self.new_rows, self.features.degree == 1)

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
        """y·(x − centre)/spread, the centre and the spread, in the units of `rows.z`.

        Far from the origin the features are nearly multiples of x₀, and float solvers lose them.
        """
        signs = self.labels[:, None].astype(float)
        points, centre = self.rows.z * signs, np.zeros(self.dimensions)
        if self.x0:
            centre[1:] = np.median(points[:: self.count // 1024 + 1, 1:], axis=0)
        points -= centre
        spread = column_sizes(points)
        spread[spread == 0] = 1
        points *= signs
        points /= spread
        return points, centre, spread

    def signed_products(self, index: int, rows: Ints) -> Vector:
        z = int(self.labels[index]) * self.rows[index]
        return Vector.of(int(self.labels[row]) * (z @ self.rows[row]) for row in rows.tolist())

    def combination(self, rows: Ints, shares: Vector) -> Vector:
        terms = (
            int(self.labels[r]) * n * self.rows[r]
            for r, n in zip(rows.tolist(), shares.numerators, strict=True)
        )
        return Fraction(1, shares.denominator) * sum(terms, Vector([0] * self.dimensions))

    def least(self, candidate: Vector) -> tuple[int, Fraction, Floats]:
        return self.rows.least(candidate)


class BatchSpace(LinearSpace):
    """One visit looks at all the rows, and so is a whole pass."""

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        super().__init__(data, features, conventions)
        self.visits_per_pass = 1

    def example(self, index: int) -> tuple[Rows, Ints]:
        return self.rows, self.labels

    def row_visited(self, index: int) -> None:
        return None

    def rows_added(self, index: int, before: State) -> Ints:
        return np.flatnonzero(self.conventions.is_mistake(self.rows @ before, self.labels))
