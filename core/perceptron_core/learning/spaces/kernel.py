"""The points for a kernel. Their dot product in its feature space is K + x₀²."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.language import _
from ...data.dataset import Dataset
from ...exact.arrays import Floats, Ints, chunks
from ...exact.features import Features
from ...exact.rounding import EPSILON, TINY
from ...exact.rows import Rows
from ...exact.vector import Vector, signed_float
from .base import Space, State, as_expansion
from .conventions import Conventions
from .expansion import Expansion
from .hypothesis import Curved
from .kernels import Kernel

_LARGEST_KERNEL = 1e150
_CLEARANCE = 10  # the bound on a kernel's error is already far above the true error
# exp and powers magnify the error of what they are given.
_ROUNDINGS = 1_000
_ROUNDINGS_PER_TERM = 30
_TERMS_BY_HAND = 50
_TABLE_ERROR = 1e-6  # largest relative error bound allowed for a score in a table
_MARGIN_ERROR = 1e-9  # a point's margin is computed exactly if its relative error may exceed this


class KernelSpace(Space):
    """A space that scores points through a kernel. The state is α and b."""

    def __init__(
        self, data: Dataset, features: Features, conventions: Conventions, kernel: Kernel
    ) -> None:
        limits.KERNEL_POINTS.require(len(data))
        super().__init__(data, features, conventions)
        self.kernel = kernel
        self.zero = Expansion.zero(self.rows, conventions.eta, None)
        terms = self.points.shape[1] + features.roundings
        self.roundings = _ROUNDINGS + _ROUNDINGS_PER_TERM * terms
        with np.errstate(over="ignore"):
            if self.squared_lengths.max() > _LARGEST_KERNEL:
                raise InputError(
                    _("The kernel's values are too large. Lower the degree, or standardize.")
                )

    def example(self, state: State, index: int) -> tuple[int, int]:
        return index, self.labels.item(index)

    def score(self, state: State, index: int) -> Fraction:
        return self._exact_score(as_expansion(state), self.rows[index])

    def _exact_score(self, state: Expansion, x: Vector) -> Fraction:
        is_used = state.multiples != 0
        support = state.support[is_used]
        values = self.kernel.exactly([self.rows[row] for row in support.tolist()], x)
        signed = (state.multiples[is_used] * self.labels[support]).tolist()
        return state.unit * (Vector(signed) @ values) + state.b

    def _estimates(self, states: Sequence[Expansion], points: Floats) -> tuple[Floats, Floats]:
        """Return the scores in floats, and a bound on the error of each."""
        support = np.unique(np.concatenate([s.support[s.multiples != 0] for s in states]))
        alpha = np.zeros((len(states), len(support)))
        for row, state in zip(alpha, states, strict=True):
            is_used = state.multiples != 0
            row[support.searchsorted(state.support[is_used])] = state.alpha[is_used]
        bias = np.array([[float(state.b)] for state in states])

        scores, sizes = np.empty((2, len(states), len(points)))
        for part in chunks(len(points), len(support)):
            left, right = self.points[support], points[part]
            values = self.kernel(left, right)
            scores[:, part] = alpha * self.labels[support] @ values + bias
            sizes[:, part] = abs(alpha) @ self.kernel.sizes(values, left, right) + abs(bias)
        # Whatever η is, a score that has underflowed must not be taken for an exact 0.
        underflow = TINY * len(support) * alpha.any(axis=1, keepdims=True)
        return scores, sizes * EPSILON * (self.roundings + len(support)) + underflow

    def _scores_of(self, states: Sequence[State], rows: Rows, some: Ints | None = None) -> Floats:
        """Score all these points, or only `some`, in floats whose signs are exact."""
        expansions = list(map(as_expansion, states))
        some = np.arange(len(rows)) if some is None else some
        with np.errstate(over="ignore", invalid="ignore"):  # a polynomial, far from the data
            scores, errors = self._estimates(expansions, rows.points[some])
            is_clear = np.isfinite(scores) & (abs(scores) >= _CLEARANCE * errors)
        for which, place in np.argwhere(~is_clear).tolist():
            exact = self._exact_score(expansions[which], rows[int(some[place])])
            scores[which, place] = signed_float(exact)
        return scores

    def signed_scores(self, states: Sequence[State]) -> Floats:
        return self._scores_of(states, self.rows) * self.labels

    def scores_of_rows(self, state: State, rows: Ints) -> Floats:
        """Return the scores of some points, using floats for long sums if accurate enough."""
        expansion = as_expansion(state)
        if np.count_nonzero(expansion.multiples) <= _TERMS_BY_HAND:
            return super().scores_of_rows(state, rows)
        (scores,), (errors,) = self._estimates([expansion], self.points[rows])
        is_rough = errors >= _TABLE_ERROR * abs(scores)
        scores[is_rough] = super().scores_of_rows(state, rows[is_rough])
        return np.asarray(scores)

    def predictions_of_each(self, states: Sequence[State], points: Features) -> Floats:
        return self.conventions.predictions(self._scores_of(states, self.new_rows(points)))

    def hypothesis(self, state: State) -> Curved:
        def scores(points: Features) -> Floats:
            return np.asarray(self._scores_of([state], self.new_rows(points))[0])

        def slope() -> float:
            return math.sqrt(self._squares([state])[0])

        return Curved(float(as_expansion(state).b), scores, slope)

    def vector(self, state: State) -> None:
        return None

    def bias_weight(self, state: State) -> Fraction:
        b = as_expansion(state).b
        return b / self.conventions.x0 if b else b

    def _squares(self, states: Sequence[State]) -> Floats:
        """Return ‖w‖² for every state, without the bias weight."""
        expansions = list(map(as_expansion, states))
        support = np.unique(np.concatenate([state.support for state in expansions]))
        scores = self._scores_of(expansions, self.rows, support)
        squares = []
        for state, row in zip(expansions, scores, strict=True):
            own = row[support.searchsorted(state.support)] - float(state.b)
            squares.append(max(0.0, float(state.alpha * self.labels[state.support] @ own)))
        return np.array(squares)

    def norms(self, states: Sequence[State]) -> Floats:
        bias_weights = np.array([float(self.bias_weight(state)) for state in states])
        norms: Floats = np.sqrt(self._squares(states) + bias_weights**2)
        return norms

    @cached_property
    def squared_lengths(self) -> Floats:
        return self.kernel.diagonal(self.points) + self.x0**2

    def gram(self, left: Ints, right: Ints) -> Floats:
        return self.kernel(self.points[left], self.points[right])

    def signed_gram(self, left: Ints) -> Floats:
        """Return (y·x)·(y′·x′) of these points with every point, x₀ included."""
        values = self.kernel(self.points[left], self.points) + self.x0**2
        return values * np.outer(self.labels[left], self.labels)

    def signed_products(self, index: int, rows: Ints) -> Vector:
        values = self.kernel.exactly([self.rows[row] for row in rows.tolist()], self.rows[index])
        signs = Vector((self.labels[rows] * self.labels[index]).tolist())
        return signs * (values + self.conventions.x0**2)

    def combination(self, rows: Ints, shares: Vector) -> Expansion:
        order = rows.argsort()
        multiples = np.array(shares.numerators, object)
        b = Vector(self.labels[rows].tolist()) @ shares * self.conventions.x0**2
        unit = Fraction(1, shares.denominator)
        return Expansion(self.rows, rows[order], multiples[order], unit, b, None)

    def least(self, candidate: State) -> tuple[int, Fraction, Floats]:
        lowest, highest = self.score_limits(candidate)
        scores = (lowest + highest) / 2
        is_close = (lowest <= highest.min()) | (highest - scores > _MARGIN_ERROR * abs(scores))
        is_close[as_expansion(candidate).support] = True
        close = np.flatnonzero(is_close).tolist()
        exact = {row: self.labels.item(row) * self.score(candidate, row) for row in close}
        scores[close] = list(map(float, exact.values()))
        row = min(exact, key=exact.__getitem__)
        return row, exact[row], scores

    def score_limits(self, candidate: State) -> tuple[Floats, Floats]:
        """Return the limits between which each point's y·(w·x) lies."""
        (scores,), (errors,) = self._estimates([as_expansion(candidate)], self.points)
        return scores * self.labels - errors, scores * self.labels + errors
