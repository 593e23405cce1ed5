"""The floats that the compiled loop works on, and how far they can be from the exact numbers.

Both leave η out: an update adds y·x. The proof's own ‖w‖² ≤ ‖v‖² + tR² limits every term.
"""

import math
from itertools import cycle
from typing import Any

import numpy as np

from ....exact.arrays import Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS
from ...spaces.base import State
from ...spaces.kernel import KernelSpace
from ...spaces.linear import LinearSpace
from .scan import NO_SLOT

KEPT_GRAM_CELLS = 1 << 24
_RUNNING_ROWS = 2_000
_NO_SLOTS = np.empty(0, np.uint32)


class LinearScorer:
    """Keeps w. Where updates are rare and rows few, it uses the quicker running scores."""

    def __init__(self, space: LinearSpace, start: State) -> None:
        self._space, self._z = space, space.rows.z
        self._lengths, self._radius = space.rows.lengths
        self._gram: Floats | None = None
        self._is_running, self._cells = False, 0
        self.cells_per_visit = space.dimensions
        self._w, self._drift, self._norm = np.zeros(space.dimensions), 0.0, 0.0
        self._margin = self._margin_error = 0.0
        self._ties = space.tie_is_mistake
        if margin := space.conventions.margin:
            scaled = margin * space.rows.unit**2 / space.conventions.eta
            self._margin, self._ties = float(scaled), np.ones(space.count, bool)
            is_whole = scaled.denominator == 1 and scaled < WHOLE_FLOATS / 2
            self._margin_error = 0.0 if is_whole else 4 * EPSILON * self._margin
        if start is not space.zero:
            self.correct(start)

    def correct(self, exact: State) -> None:
        w = self._space.rows.unit / self._space.conventions.eta * self._space.vector(exact)
        self._w, self._norm = w.floats(), -1.0
        is_whole = all(each % w.denominator == 0 for each in w.numerators)
        self._drift = 0.0 if is_whole else EPSILON * math.hypot(*self._w.tolist())

    def prepare(self, updates: int) -> tuple[Any, Any]:
        """The loop's memory and error bounds, for up to so many more updates."""
        z, radius, width = self._z, self._radius, len(self._w)
        norm = self._norm if self._norm >= 0 else float(np.hypot.reduce(self._w))
        norm = 1.001 * math.hypot(norm, math.sqrt(updates * (radius**2 + 2 * self._margin)))
        # With running scores w is summed afterwards, in any order.
        reach = norm + updates * radius
        is_exact = self._space.rows.is_whole and not self._drift and reach < WHOLE_FLOATS
        error = self._space.rows.error
        self._growth = 0.0 if is_exact else EPSILON * (norm + radius) + error * radius + TINY
        # An error in a row moves its score no more than the same error in w would.
        drift = self._drift + updates * self._growth + error * norm
        limit = (drift + (width + 2) * EPSILON * norm) * radius + TINY * width
        if is_exact and norm * radius < WHOLE_FLOATS:
            limit = 0.0
        limit += self._margin_error + (limit and 4 * EPSILON * self._margin)
        self._is_running &= not limit
        ties, margin = self._ties, (self._margin, self._margin_error)
        if not self._is_running:
            return (z, self._w, _NO_SLOTS, ties), (limit, self._lengths, drift, *margin)
        if self._gram is None:
            self._gram = z @ z.T
        slots = np.arange(len(z), dtype=np.uint32)
        return (self._gram, z @ self._w, slots, ties), (0.0, self._lengths, 0.0, *margin)

    def account(self, rows: Ints, visits: int) -> None:
        """For the updates that the loop has just made."""
        count, width = self._z.shape
        if self._is_running:
            self._w += np.bincount(rows, minlength=count) @ self._z
        self._drift += len(rows) * self._growth
        self._norm, self._cells = -1.0, self._cells + visits * width
        is_worth_a_gram = count <= _RUNNING_ROWS and 8 * self._cells > count * count * width
        self._is_running = is_worth_a_gram and len(rows) * count < visits * (width - 3)

    def fetch(self, row: int) -> None:
        raise AssertionError("the whole Gram matrix is at hand")


class KernelScorer:
    """Keeps running scores. Only the rows of the Gram matrix that are needed are worked out."""

    def __init__(self, space: KernelSpace) -> None:
        self._space, count = space, space.count
        self._gram = np.empty((min(count, max(2, KEPT_GRAM_CELLS // count)), count))
        self._slots = np.full(count, NO_SLOT, np.uint32)
        self._free, self._row_in = cycle(range(len(self._gram))), dict[int, int]()
        self._scores, self._updates = np.zeros(count), 0
        self._lengths = np.sqrt(space.squared_lengths)
        self._radius = float(self._lengths.max())
        self._roundings = space.roundings * space.kernel.worst_size(space.points)
        self.cells_per_visit = count // 8 + 1

    def correct(self, exact: State) -> None:
        """Scoring every row afresh would cost more than the errors that it saves."""

    def prepare(self, updates: int) -> tuple[Any, Any]:
        total = self._updates + updates
        drift = self._radius * EPSILON * total * (self._roundings + math.sqrt(total))
        memory = self._gram, self._scores, self._slots, self._space.tie_is_mistake
        return memory, (drift * self._radius, self._lengths, drift, 0.0, 0.0)

    def account(self, rows: Ints, visits: int) -> None:
        self._updates += len(rows)

    def fetch(self, row: int) -> None:
        slot = next(self._free)
        if slot in self._row_in:
            self._slots[self._row_in[slot]] = NO_SLOT
        self._gram[slot] = self._space.signed_gram(np.array([row]))[0]
        self._row_in[slot], self._slots[row] = row, slot
