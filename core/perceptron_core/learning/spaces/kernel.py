"""A kernel's feature space, which is known only through K′ = K + x₀². A state is an Expansion."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...data.dataset import Dataset
from ...exact.arrays import Floats, Ints, chunks
from ...exact.features import Features
from ...exact.rounding import EPSILON, TINY
from ...exact.rows import Rows
from ...exact.vector import Vector, signed_float
from .base import Space
from .conventions import Conventions
from .expansion import Expansion, no_alpha
from .hypothesis import Curved
from .kernels import Kernel

_LARGEST_KERNEL = 1e150
_CLEARANCE = 10  # the bound on a kernel's error is already far above the true error


class KernelSpace(Space):
    def __init__(
        self, data: Dataset, features: Features, conventions: Conventions, kernel: Kernel
    ) -> None:
        limits.require_at_most(len(data), limits.KERNEL_POINTS, "points for a kernel")
        super().__init__(data, features, conventions)
        self.kernel, self.zero = kernel, no_alpha(self, None)
        # exp and powers magnify the error of what they are given.
        self.roundings = 1_000 + 30 * (self.points.shape[1] + features.roundings)
        with np.errstate(over="ignore"):
            if self.squared_lengths.max() > _LARGEST_KERNEL:
                raise InputError(
                    "The kernel's values are too large. "
                    "Lower the degree, or standardize the points."
                )

    def with_points(self, data: Dataset, conventions: Conventions) -> Self:
        return type(self)(data, Features(data.points), conventions, self.kernel)

    def example(self, index: int) -> tuple[int, int]:
        return index, int(self.labels[index])

    def _exact_score(self, state: Expansion, x: Vector) -> Fraction:
        used = state.multiples != 0
        support = state.support[used]
        values = self.kernel.exactly([self.rows[row] for row in support.tolist()], x)
        signed = (state.multiples[used] * self.labels[support]).tolist()
        return state.unit * (Vector(signed) @ values) + state.b

    def score(self, state: Expansion, index: int) -> Fraction:
        return self._exact_score(state, self.rows[index])

    def _estimates(self, states: Sequence[Expansion], points: Floats) -> tuple[Floats, Floats]:
        """The scores in floats, and the most by which each can be off."""
        support = np.unique(np.concatenate([s.support[s.multiples != 0] for s in states]))
        alpha = np.zeros((len(states), len(support)))
        for row, state in zip(alpha, states, strict=True):
            used = state.multiples != 0
            row[support.searchsorted(state.support[used])] = state.alpha[used]
        bias = np.array([[float(state.b)] for state in states])
        scores, sizes = np.empty((2, len(states), len(points)))
        for part in chunks(len(points), len(support)):
            left, right = self.points[support], points[part]
            values = self.kernel(left, right)
            scores[:, part] = alpha * self.labels[support] @ values + bias
            sizes[:, part] = abs(alpha) @ self.kernel.sizes(values, left, right) + abs(bias)
        # Whatever η is, a score that has underflowed must not pass for a clear 0.
        underflow = TINY * len(support) * alpha.any(axis=1, keepdims=True)
        return scores, sizes * EPSILON * (self.roundings + len(support)) + underflow

    def scores_of(
        self, states: Sequence[Expansion], rows: Rows, some: Ints | None = None
    ) -> Floats:
        """Of all these rows, or of some. Their signs are exact."""
        some = np.arange(len(rows)) if some is None else some
        with np.errstate(over="ignore", invalid="ignore"):  # a polynomial, far from the data
            scores, errors = self._estimates(states, rows.points[some])
            is_clear = np.isfinite(scores) & (abs(scores) >= _CLEARANCE * errors)
        for which, place in np.argwhere(~is_clear).tolist():
            exact = self._exact_score(states[which], rows[int(some[place])])
            scores[which, place] = signed_float(exact)
        return scores

    def signed_scores(self, states: Sequence[Expansion]) -> Floats:
        return self.scores_of(states, self.rows) * self.labels

    def hypothesis(self, state: Expansion) -> Curved:
        def scores(points: Features) -> Floats:
            found: Floats = self.scores_of([state], self.new_rows(points))[0]
            return found

        return Curved(float(state.b), scores, lambda: math.sqrt(self._squares([state])[0]))

    def vector(self, state: Expansion) -> None:
        return None

    def alpha(self, state: Expansion) -> tuple[Ints, Floats]:
        return state.support, state.alpha

    def bias_weight(self, state: Expansion) -> Fraction:
        return state.b and state.b / self.conventions.x0

    def _squares(self, states: Sequence[Expansion]) -> Floats:
        """‖w‖², without the bias weight."""
        support = np.unique(np.concatenate([state.support for state in states]))
        squares = []
        for state, scores in zip(states, self.scores_of(states, self.rows, support), strict=True):
            own = scores[support.searchsorted(state.support)] - float(state.b)
            squares.append(max(0.0, float(state.alpha * self.labels[state.support] @ own)))
        return np.array(squares)

    def norms(self, states: Sequence[Expansion]) -> Floats:
        bias_weights = np.array([float(self.bias_weight(state)) for state in states])
        norms: Floats = np.sqrt(self._squares(states) + bias_weights**2)
        return norms

    @cached_property
    def squared_lengths(self) -> Floats:
        return self.kernel.diagonal(self.points) + self.x0**2

    def gram(self, left: Ints, right: Ints) -> Floats:
        return self.kernel(self.points[left], self.points[right])

    def signed_gram(self, left: Ints) -> Floats:
        """(y·x)·(y′·x′) of these augmented points with every one."""
        values = self.kernel(self.points[left], self.points) + self.x0**2
        return values * np.outer(self.labels[left], self.labels)

    def signed_products(self, index: int, rows: Ints) -> Vector:
        values = self.kernel.exactly([self.rows[row] for row in rows.tolist()], self.rows[index])
        values += self.conventions.x0**2 * Vector([1] * len(rows))
        signs = (self.labels[rows] * self.labels[index]).tolist()
        return Vector(
            [s * n for s, n in zip(signs, values.numerators, strict=True)], values.denominator
        )

    def combination(self, rows: Ints, shares: Vector) -> Expansion:
        order, multiples = rows.argsort(), np.array(shares.numerators, object)
        b = Vector(self.labels[rows].tolist()) @ shares * self.conventions.x0**2
        unit = Fraction(1, shares.denominator)
        return Expansion(self, rows[order], multiples[order], unit, b, None)

    def least(self, candidate: Expansion) -> tuple[int, Fraction, Floats]:
        (scores,), (errors,) = self._estimates([candidate], self.points)
        scores *= self.labels
        is_close = (scores - errors <= (scores + errors).min()) | (errors > 1e-9 * abs(scores))
        is_close[candidate.support] = True
        close = np.flatnonzero(is_close).tolist()
        exact = {row: int(self.labels[row]) * self.score(candidate, row) for row in close}
        scores[close] = list(map(float, exact.values()))
        row = min(exact, key=exact.__getitem__)
        return row, exact[row], scores

    def score_limits(self, candidate: Expansion) -> tuple[Floats, Floats]:
        """Between which each row's y·(w·x) lies, for a candidate too large to score exactly."""
        (scores,), (errors,) = self._estimates([candidate], self.points)
        return scores * self.labels - errors, scores * self.labels + errors
