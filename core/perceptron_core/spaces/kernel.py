"""A kernel's feature space, which is known only through K′ = K + x₀²."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from .. import limits
from ..arrays import Floats, Ints, chunks, row_dots
from ..decimals import significant, typed
from ..errors import InputError
from ..hypothesis import KernelSum
from ..kernels import Kernel
from .base import ROUNDING, Space

_LARGEST_KERNEL = 1e150
_KERNEL_ROUNDINGS = 1_000  # exp and powers magnify the error of what they are given


class KernelSpace(Space):
    """A state counts the updates on each row, so α = η·state."""

    def __init__(
        self, points: Floats, labels: Ints, x0: float, eta: float, ties: str, kernel: Kernel
    ) -> None:
        super().__init__(points, labels, x0, eta, ties)
        limits.require_at_most(self.count, limits.KERNEL_POINTS, "points for a kernel")
        self.kernel, self.width = kernel, self.count
        with np.errstate(over="ignore"):
            self._r_squared = float(self.squared_lengths.max())
        if self._r_squared > _LARGEST_KERNEL:
            raise InputError(
                "The kernel's values are too large. Lower the degree, or standardize the points."
            )

    @cached_property
    def squared_lengths(self) -> Floats:
        return self.kernel.diagonal(self.points) + self.x0**2

    def steps(self, rows: Ints) -> Floats:
        steps = np.zeros((len(rows), self.count))
        steps[np.arange(len(rows)), rows] = 1
        return steps

    def state_of(self, counts: Floats) -> Floats:
        return counts

    def gram(self, left: Ints, right: Ints) -> Floats:
        return self.kernel(self.points[left], self.points[right])

    def signed_gram(self, left: Ints, right: Ints) -> Floats:
        signs = np.outer(self.labels[left], self.labels[right])
        return (self.gram(left, right) + self.x0**2) * signs

    def signed_gram_row(self, row: int) -> Floats:
        products: Floats = self.signed_gram(np.array([row]), self.all_rows)[0]
        return products

    def _sums(self, states: Floats, rows: Ints) -> Iterator[tuple[slice, Floats, Floats]]:
        """w·z for these rows, part by part, and how far rounding may have moved each."""
        support = np.flatnonzero(states.any(axis=0))
        counts = states[:, support]
        signed = counts * self.labels[support]
        bias = signed.sum(axis=1, keepdims=True) * self.x0**2
        rounding = ROUNDING * (_KERNEL_ROUNDINGS + len(support))
        for part in chunks(len(rows), len(support)):
            left, right = self.points[support], self.points[rows[part]]
            values = self.kernel(left, right)
            sizes = counts @ self.kernel.sizes(values, left, right) + abs(bias)
            yield part, (signed @ values + bias) * self.labels[rows[part]], sizes * rounding

    def scores(self, states: Floats) -> Floats:
        scores = np.empty((len(states), self.count))
        for part, sums, doubts in self._sums(states, self.all_rows):
            for which, row in np.argwhere(abs(sums) < doubts):
                sums[which, row] = self.exact_score(states[which], part.start + row)
            scores[:, part] = sums
        return scores

    def own_scores(self, states: Floats, rows: Ints) -> Floats:
        distinct, position = np.unique(rows, return_inverse=True)
        scores, doubts = np.empty((2, len(states), len(distinct)))
        for part, part_scores, part_doubts in self._sums(states, distinct):
            scores[:, part], doubts[:, part] = part_scores, part_doubts
        pairs = np.arange(len(rows)), position
        own: Floats = scores[pairs]
        for which in np.flatnonzero(abs(own) < doubts[pairs]):
            own[which] = self.exact_score(states[which], int(rows[which]))
        return own

    def exact_score(self, state: Floats, row: int) -> float:
        support = np.flatnonzero(state)
        signed = (state[support] * self.labels[support]).astype(int).tolist()
        values = self.kernel.exactly(self.points[support], self.points[row])
        score = sum(count * value for count, value in zip(signed, values, strict=True))
        return float(int(self.labels[row]) * (score + sum(signed) * typed(self.x0) ** 2))

    def in_user_units(self, scores: Floats) -> Floats:
        return significant(scores * self.eta, 12)

    def doubt(self, updates: int, running: bool) -> float:
        return self._r_squared * ROUNDING * updates * (_KERNEL_ROUNDINGS + math.sqrt(updates))

    def norms(self, states: Floats) -> Floats:
        support = np.flatnonzero(states.any(axis=0))
        squares = np.zeros(len(states))
        for part, sums, doubts in self._sums(states, support):
            squares += row_dots(states[:, support[part]], np.where(abs(sums) < doubts, 0.0, sums))
        return self.eta * np.sqrt(np.maximum(squares, 0))

    def along(self, states: Floats, direction: Floats) -> Floats:
        dots: Floats = self.eta * np.einsum("ij,j->i", states, direction)
        return dots

    def bias_weight(self, state: Floats) -> float:
        return self._times_x0(state, 1)

    def _times_x0(self, state: Floats, power: int) -> float:
        """Σ α·y·x₀^power, as it is on paper."""
        return float(int(state @ self.labels) * typed(self.eta) * typed(self.x0) ** power)

    def hypothesis(self, state: Floats) -> KernelSum:
        support = np.flatnonzero(state)
        coefficients = self.eta * state[support] * self.labels[support]
        return KernelSum(self.kernel, self.points[support], coefficients, self._times_x0(state, 2))
