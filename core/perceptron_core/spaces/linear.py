"""The points' own space, scaled so that typed numbers become whole."""

import math
from copy import copy
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from ..arrays import Floats, Ints, row_dots
from ..decimals import (
    WHOLE_FLOATS,
    common_denominator,
    on_paper,
    product_denominator,
    sum_denominator,
    typed,
)
from ..hypothesis import Linear
from .base import ROUNDING, Space

_SPARSE_FROM = 100


class LinearSpace(Space):
    """w = v + η·state / unit, where v is the start."""

    def __init__(self, points: Floats, labels: Ints, x0: float, eta: float, ties: str) -> None:
        super().__init__(points, labels, x0, eta, ties)
        self.dimensions = points.shape[1] + 1
        self.used: Ints | slice = slice(None)
        if self.dimensions > _SPARSE_FROM:
            # Most columns of a sparse file are all 0. No update moves their weights.
            self.used = np.flatnonzero(np.r_[True, True, points[:, 1:].any(axis=0)])
            points = points[:, self.used[1:] - 1]
        self.width = points.shape[1] + 1
        self.denominator = sum_denominator(common_denominator(points), common_denominator(x0))

        self.z = np.empty((self.count, self.width))
        self.z[:, 0], self.z[:, 1:] = x0, points
        self.unit = self.denominator or 1
        self.z *= labels[:, None] * float(self.unit)
        if self.denominator is not None:
            np.rint(self.z, out=self.z)
        self._squares = row_dots(self.z, self.z)
        self._longest = math.sqrt(self._squares.max())
        self._step_denominator = product_denominator(self.denominator, common_denominator(eta))

        self.start = np.zeros(self.dimensions)
        self.start_scores = np.zeros(self.count)
        self._exact_start: list[Fraction] = []
        self._start_length = 0.0
        self._weight_denominator = self._step_denominator
        self._is_whole = self.denominator is not None

    def starting_at(self, start: Floats) -> Self:
        """The same points, for a run that starts from these weights."""
        if not start.any():
            return self
        space = copy(self)
        space.start, space.starts_at_zero = start, False
        to_state = self.unit / typed(self.eta)
        space._exact_start = [typed(weight) * to_state for weight in start[self.used].tolist()]
        as_state = np.array(space._exact_start, dtype=float)
        space.start_scores = self.z @ as_state
        space._start_length = math.hypot(*as_state.tolist())
        space._weight_denominator = sum_denominator(
            self._step_denominator, common_denominator(start)
        )
        space._is_whole &= all(weight.denominator == 1 for weight in space._exact_start)
        return space

    @cached_property
    def squared_lengths(self) -> Floats:
        return self._squares / float(self.unit) ** 2

    def widened(self, vectors: Floats) -> Floats:
        """Put back the columns that are all 0."""
        if self.width == self.dimensions:
            return vectors
        wide = np.zeros((*vectors.shape[:-1], self.dimensions))
        wide[..., self.used] = vectors
        return wide

    def rough_weights(self, states: Floats) -> Floats:
        weights: Floats = self.start + self.widened(states) / self.unit * self.eta
        return weights

    def weights(self, states: Floats) -> Floats:
        return on_paper(self.rough_weights(states), self._weight_denominator)

    def added(self, states: Floats) -> Floats:
        """η·Σ y·x, for states that are such sums."""
        return on_paper(self.widened(states) / self.unit * self.eta, self._step_denominator)

    def steps(self, rows: Ints) -> Floats:
        return self.z.take(rows, axis=0)

    def state_of(self, counts: Floats) -> Floats:
        return counts @ self.z

    def scores(self, states: Floats) -> Floats:
        scores = states @ self.z.T
        if not self.starts_at_zero:
            scores += self.start_scores
        doubts = self._doubts(states)
        if doubts.any():
            for index in np.flatnonzero(abs(scores) < doubts[:, None]).tolist():
                which, row = divmod(index, self.count)
                scores[which, row] = self.exact_score(states[which], row)
        return scores

    def own_scores(self, states: Floats, rows: Ints) -> Floats:
        scores = row_dots(states, self.z[rows]) + self.start_scores[rows]
        for which in np.flatnonzero(abs(scores) < self._doubts(states)):
            scores[which] = self.exact_score(states[which], int(rows[which]))
        return scores

    def exact_score(self, state: Floats, row: int) -> float:
        z = self.z[row]
        used = np.flatnonzero((z != 0) & (state != 0))
        terms = [Fraction(state[j]) * Fraction(z[j]) for j in used]
        if not self.starts_at_zero:
            terms += [self._exact_start[j] * Fraction(z[j]) for j in np.flatnonzero(z)]
        return float(sum(terms))

    def in_user_units(self, scores: Floats) -> Floats:
        denominator = product_denominator(self._weight_denominator, self.denominator)
        return on_paper(scores / float(self.unit) ** 2 * self.eta, denominator)

    def signed_gram_row(self, row: int) -> Floats:
        products: Floats = self.z @ self.z[row]
        return products

    def gram(self, left: Ints, right: Ints) -> Floats:
        products = self.z[left, 1:] @ self.z[right, 1:].T
        gram: Floats = (
            products * np.outer(self.labels[left], self.labels[right]) / self.unit**2 + 0.0
        )
        return gram

    def _doubts(self, states: Floats) -> Floats:
        reach = self._longest * (np.sqrt(row_dots(states, states)) + self._start_length)
        exact = self._is_whole & (reach < WHOLE_FLOATS)
        return np.where(exact, 0.0, reach * ROUNDING * (self.width + 4))

    def doubt(self, updates: int, running: bool) -> float:
        # The proof's own ‖w_t‖ ≤ ‖v‖ + √t·R limits the size of every term.
        growth = math.sqrt(updates)
        reach = self._longest * (3 * self._start_length + growth * self._longest)
        if self._is_whole and reach < WHOLE_FLOATS:
            return 0.0
        roundings = self.width + 4
        return reach * ROUNDING * (roundings * growth + updates if running else roundings)

    def norms(self, states: Floats) -> Floats:
        weights = self.weights(states)
        return np.sqrt(row_dots(weights, weights))

    def along(self, states: Floats, direction: Floats) -> Floats:
        dots: Floats = np.einsum("ij,j->i", self.weights(states), direction)
        return dots

    def bias_weight(self, state: Floats) -> float:
        weight: float = float(self.start[0]) + float(state[0]) / self.unit * self.eta
        denominator = self._weight_denominator
        return weight if denominator is None else round(weight * denominator) / denominator

    def hypothesis(self, state: Floats) -> Linear:
        return Linear(self.weights(state), self.x0)
