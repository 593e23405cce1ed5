"""A scorer holds the floats of the compiled loop, and knows how far they can be from the truth.

Both leave η out: an update adds y·x. The proof's own ‖w‖² ≤ ‖v‖² + tR² limits every term.
"""

import math
from itertools import cycle

import numpy as np

from ....exact.arrays import Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS
from ...spaces.base import State
from ...spaces.kernel import KernelSpace
from ...spaces.linear import LinearSpace
from .scan import NO_SLOT, Errors, Memory

KEPT_GRAM_CELLS = 1 << 24
_RUNNING_ROWS = 2_000
_GRAM_SPEED = 8  # a matrix product does so many multiplications in the time of the loop's one
_CELLS_OF_A_LOOKUP = 3  # reading a running score costs about as much as so many multiplications
_SAFETY = 1.001  # the bound on ‖w‖ is itself worked out in floats
_MARGIN_ERROR = 4 * EPSILON
_NO_SLOTS = np.empty(0, np.uint32)


class LinearScorer:
    """Keeps w. Where updates are rare and rows few, it uses the quicker running scores."""

    def __init__(self, space: LinearSpace, start: State) -> None:
        self.cells_per_visit = space.dimensions
        self._space = space
        self._z = space.rows.z
        self._lengths, self._radius = space.rows.lengths
        self._gram: Floats | None = None
        self._is_running = False
        self._cells = 0
        self._w = np.zeros(space.dimensions)
        self._is_zero = True
        self._drift = 0.0
        """w may be off by so much."""
        self._drift_per_update = 0.0
        self._margin = 0.0
        self._margin_error = 0.0
        if margin := space.conventions.margin:
            scaled = margin * space.rows.unit**2 / space.conventions.eta
            self._margin = float(scaled)
            is_whole = scaled.denominator == 1 and scaled < WHOLE_FLOATS / 2
            self._margin_error = 0.0 if is_whole else _MARGIN_ERROR * self._margin
        if start is not space.zero:
            self.correct(start)

    def correct(self, exact: State) -> None:
        """Replace w by the floats that are nearest to the exact one."""
        w = self._space.rows.unit / self._space.conventions.eta * self._space.vector(exact)
        self._w = w.floats()
        self._is_zero = False
        is_whole = all(each % w.denominator == 0 for each in w.numerators)
        self._drift = 0.0 if is_whole else EPSILON * math.hypot(*self._w.tolist())

    def prepare(self, updates: int) -> tuple[Memory, Errors]:
        """Return the loop's memory and error bounds, for up to so many more updates."""
        limit, drift = self._errors(updates)
        ties = self._space.updates_on_the_edge
        if limit:
            self._is_running = False
        errors = limit, self._lengths, drift, self._margin, self._margin_error
        if not self._is_running:
            return (self._z, self._w, _NO_SLOTS, ties), errors
        if self._gram is None:
            self._gram = self._z @ self._z.T
        slots = np.arange(len(self._z), dtype=np.uint32)
        return (self._gram, self._z @ self._w, slots, ties), errors

    def _errors(self, updates: int) -> tuple[float, float]:
        """Return the most by which any score can be off, and the most by which w can."""
        rows = self._space.rows
        radius = self._radius
        width = len(self._w)
        norm_now = 0.0 if self._is_zero else float(np.hypot.reduce(self._w))
        norm = _SAFETY * math.hypot(norm_now, math.sqrt(updates * (radius**2 + 2 * self._margin)))
        reach = norm + updates * radius  # with running scores w is summed afterwards, in any order
        is_exact = rows.is_whole and not self._drift and reach < WHOLE_FLOATS
        self._drift_per_update = 0.0
        if not is_exact:
            self._drift_per_update = EPSILON * (norm + radius) + rows.error * radius + TINY
        # An error in a row moves its score no more than the same error in w would.
        drift = self._drift + updates * self._drift_per_update + rows.error * norm
        if is_exact and norm * radius < WHOLE_FLOATS:
            return self._margin_error, drift
        limit = (drift + (width + 2) * EPSILON * norm) * radius + TINY * width
        return limit + self._margin_error + _MARGIN_ERROR * self._margin, drift

    def account(self, rows: Ints, visits: int) -> None:
        """Take note of the updates that the loop has just made."""
        count, width = self._z.shape
        if self._is_running:
            self._w += np.bincount(rows, minlength=count) @ self._z
        self._is_zero = False
        self._drift += len(rows) * self._drift_per_update
        self._cells += visits * width
        has_paid_for_a_gram = _GRAM_SPEED * self._cells > count * count * width
        would_be_quicker = len(rows) * count < visits * (width - _CELLS_OF_A_LOOKUP)
        self._is_running = count <= _RUNNING_ROWS and has_paid_for_a_gram and would_be_quicker

    def fetch(self, row: int) -> None:
        raise AssertionError("the whole Gram matrix is at hand")


class KernelScorer:
    """Keeps running scores. Only the rows of the Gram matrix that are needed are worked out."""

    def __init__(self, space: KernelSpace) -> None:
        count = space.count
        self.cells_per_visit = count // _GRAM_SPEED + 1
        self._space = space
        self._gram = np.empty((min(count, max(2, KEPT_GRAM_CELLS // count)), count))
        self._slots = np.full(count, NO_SLOT, np.uint32)
        self._next_slots = cycle(range(len(self._gram)))
        self._row_in_slot: dict[int, int] = {}
        self._scores = np.zeros(count)
        self._updates = 0
        self._lengths = np.sqrt(space.squared_lengths)
        self._radius = float(self._lengths.max())
        self._roundings = space.roundings * space.kernel.worst_size(space.points)

    def correct(self, exact: State) -> None:
        """Scoring every row afresh would cost more than the errors that it saves."""

    def prepare(self, updates: int) -> tuple[Memory, Errors]:
        total = self._updates + updates
        drift = self._radius * EPSILON * total * (self._roundings + math.sqrt(total))
        memory = self._gram, self._scores, self._slots, self._space.updates_on_the_edge
        return memory, (drift * self._radius, self._lengths, drift, 0.0, 0.0)

    def account(self, rows: Ints, visits: int) -> None:
        self._updates += len(rows)

    def fetch(self, row: int) -> None:
        """Work out one row of the Gram matrix, in the place of the oldest."""
        slot = next(self._next_slots)
        if slot in self._row_in_slot:
            self._slots[self._row_in_slot[slot]] = NO_SLOT
        self._gram[slot] = self._space.signed_gram(np.array([row]))[0]
        self._row_in_slot[slot] = row
        self._slots[row] = slot
