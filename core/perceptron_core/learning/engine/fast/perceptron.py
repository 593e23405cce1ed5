"""The scanners for the standard perceptron update, in the primal form or the dual form.

They hold the floats of the compiled loop, and track how far those can be from the exact values.
Both leave η out, so an update adds y·x. The inequality ‖w‖² ≤ ‖v‖² + tR² from the convergence proof
bounds every term.
"""

import math
from itertools import cycle

import numpy as np

from ....exact.arrays import Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS
from ....exact.vector import Vector
from ...spaces.base import State
from ...spaces.hypothesis import RoughWeights
from ...spaces.kernel import KernelSpace
from ...spaces.linear import LinearSpace
from ..outcome import Outcome
from ..problem import Problem
from ..trace import Trace
from . import compiler
from .position import NEEDS_GRAM_ROW, ScanPosition, ScanResult, UpdateLog
from .scan import NO_SLOT, ErrorBounds, ScanArrays
from .scanner import Scanner, joined
from .sums import SummedTrace, after_updates

KEPT_GRAM_CELLS = 1 << 24
_RUNNING_ROWS = 2_000
_GRAM_SPEED = 8  # how many times faster a matrix product multiplies than the loop does
_CELLS_OF_A_LOOKUP = 3  # cost of reading a running score, measured in multiplications
_SAFETY = 1.001  # the bound on ‖w‖ is itself computed in floats
_MARGIN_ERROR = 4 * EPSILON
_NO_SLOTS = np.empty(0, np.uint32)
_NO_DRIFTS = np.empty(0)
_FEW_DOUBTS = 8
_SHORT_SCAN = 256
_ROWS_OF_A_GLANCE = 1 << 16


class _SummingScanner(Scanner):
    """A fast loop that computes its exact w on demand, by summing the updated points."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._state = problem.start
        self._rows_to_add: list[Ints] = []

    def state(self) -> State:
        if self._rows_to_add:
            self._state = after_updates(self.problem.space, self._state, joined(self._rows_to_add))
            self._rows_to_add = []
        return self._state

    def _scanned(
        self, arrays: ScanArrays, errors: ErrorBounds, place: ScanPosition, found: UpdateLog
    ) -> ScanResult:
        scanned: ScanResult = compiler.load(compiler.SCAN)(arrays, errors, place, found)
        if made := scanned.updates:
            self._rows_to_add.append(found.rows[:made])
        return scanned

    def trace(self, outcome: Outcome, visits: int, rows: Ints, gaps: Ints) -> Trace:
        return SummedTrace(self.problem, outcome, visits, rows, gaps)


class LinearScanner(_SummingScanner):
    """A fast loop that stores w.

    With few points and rare updates, it keeps every point's current score instead, which is faster.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        space = problem.space
        assert isinstance(space, LinearSpace)
        self._space = space
        self._z = space.rows.z
        self._lengths, self._radius = space.rows.lengths
        # A threshold is one more weight, which is never learnt, on a feature that is always −1.
        if space.conventions.threshold:
            self._z = np.column_stack([self._z, -float(space.rows.unit) * space.labels])
            self._lengths = np.hypot(self._lengths, space.rows.unit)
        self._gram: Floats | None = None
        self._is_running = False
        self._cells = 0
        self._w = np.zeros(self._z.shape[1])
        self._is_zero = True
        self._drift = 0.0
        """The largest error of w."""
        self._drift_per_update = 0.0
        self._drifts = _NO_DRIFTS
        """The largest error of each weight, tracked only after several uncertain visits."""
        self._doubts = 0
        self._margin = 0.0
        self._margin_error = 0.0
        if margin := space.conventions.margin:
            scaled = margin * space.rows.unit**2 / space.conventions.eta
            self._margin = float(scaled)
            is_whole = scaled.denominator == 1 and scaled < WHOLE_FLOATS / 2
            self._margin_error = 0.0 if is_whole else _MARGIN_ERROR * self._margin
        if problem.start is not space.zero or space.conventions.threshold:
            self._correct()

    def scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult:
        scanned = self._scanned(*self._prepared(len(found.rows)), place, found)
        self._account(found.rows[: scanned.updates], scanned.visits)
        return scanned

    def take(self, index: int, after: State | None) -> None:
        if after is not None:
            self._state = after
        self._doubts += 1
        self._correct()

    def trace(self, outcome: Outcome, visits: int, rows: Ints, gaps: Ints) -> Trace:
        trace = super().trace(outcome, visits, rows, gaps)
        scale = self._space.conventions.eta / self._space.rows.unit
        trace.rough_result = RoughWeights(self._w, self._drift, scale)
        return trace

    def scan_each_order(self, queues: Ints, most_updates: int) -> Ints:
        """Return the results of `scan.scan_each_order`, with −1 for a run that did not end."""
        results = np.full((len(queues), 3), -1, np.int64)
        found = UpdateLog(*np.empty((2, most_updates), np.uint32))
        arrays, errors = self._prepared(most_updates)
        arrays = arrays._replace(total=self._w.copy())
        compiler.load(compiler.SCAN_EACH_ORDER)(arrays, errors, self._w, queues, found, results)
        return results

    def sees_an_update(self) -> bool:
        limit, _drift = self._errors(0)
        return bool((self._z[:_ROWS_OF_A_GLANCE] @ self._w < self._margin - limit).any())

    def _correct(self) -> None:
        """Replace w by the floats that are nearest to the exact one."""
        conventions = self._space.conventions
        w = self._space.vector(self.state())
        if conventions.threshold:
            w = Vector.joined([w, Vector.of([conventions.threshold])])
        w *= self._space.rows.unit / conventions.eta
        self._w = w.floats()
        self._is_zero = False
        are_whole = [
            each % w.denominator == 0 and abs(each) // w.denominator < WHOLE_FLOATS
            for each in w.numerators
        ]
        self._drift = 0.0 if all(are_whole) else EPSILON * math.hypot(*self._w.tolist())
        if self._doubts > _FEW_DOUBTS and not self._space.rows.error:
            self._drifts = np.where(are_whole, 0.0, EPSILON * abs(self._w) + TINY)

    def _prepared(self, updates: int) -> tuple[ScanArrays, ErrorBounds]:
        """Return the loop's arrays and rounding error bounds, for up to `updates` more updates."""
        limit, drift = self._errors(updates)
        ties = self._space.updates_on_the_edge
        if limit or len(self._drifts):
            self._is_running = False
        margin = self._margin, self._margin_error
        errors = ErrorBounds(limit, self._lengths, drift, self._drifts, *margin, self._is_zero)
        if not self._is_running:
            return ScanArrays(self._z, self._w, self._space.dimensions, _NO_SLOTS, ties), errors
        if self._gram is None:
            self._gram = self._space.rows.z @ self._space.rows.z.T
        slots = np.arange(len(self._z), dtype=np.uint32)
        return ScanArrays(self._gram, self._z @ self._w, len(slots), slots, ties), errors

    def _errors(self, updates: int) -> tuple[float, float]:
        """Return the largest error of any score, and the largest error of w."""
        rows = self._space.rows
        radius = self._radius
        slack = self._margin  # on an update, y·w·x is at most this
        if self._space.conventions.threshold:
            radius = math.hypot(radius, rows.unit)
            slack += abs(self._w[-1]) * rows.unit
        width = len(self._w)
        norm_now = 0.0 if self._is_zero else float(np.hypot.reduce(self._w))
        norm = _SAFETY * math.hypot(norm_now, math.sqrt(updates * (radius**2 + 2 * slack)))
        reach = norm + updates * radius  # with running scores w is summed afterwards, in any order
        is_exact = rows.is_whole and not self._drift and reach < WHOLE_FLOATS
        self._drift_per_update = 0.0
        if not is_exact:
            self._drift_per_update = EPSILON * (norm + radius) + rows.error * radius + TINY
        # An error in a point changes its score no more than the same error in w would.
        drift = self._drift + updates * self._drift_per_update + rows.error * norm
        if is_exact and norm * radius < WHOLE_FLOATS:
            return self._margin_error, drift
        limit = (drift + (width + 2) * EPSILON * norm) * radius + TINY * width
        return limit + self._margin_error + _MARGIN_ERROR * self._margin, drift

    def _account(self, rows: Ints, visits: int) -> None:
        """Record the updates that the loop has just made."""
        z = self._space.rows.z
        count, width = z.shape
        if self._is_running:
            self._w[:width] += np.bincount(rows, minlength=count) @ z
        self._is_zero = False
        self._drift += len(rows) * self._drift_per_update
        self._cells += visits * width
        has_paid_for_a_gram = _GRAM_SPEED * self._cells > count * count * width
        would_be_quicker = len(rows) * count < visits * (width - _CELLS_OF_A_LOOKUP)
        self._is_running = count <= _RUNNING_ROWS and has_paid_for_a_gram and would_be_quicker


class KernelScanner(_SummingScanner):
    """A fast loop for a kernel. It keeps every point's current score, and updates them all.

    The rows of the Gram matrix are computed only when they are needed.
    """

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        space = problem.space
        assert isinstance(space, KernelSpace)
        count = space.count
        self.cells_per_visit = count // _GRAM_SPEED + 1
        self._space = space
        self._gram = np.empty((min(count, max(2, KEPT_GRAM_CELLS // count)), count))
        self._slots = np.full(count, NO_SLOT, np.uint32)
        self._next_slots = cycle(range(len(self._gram)))
        self._row_in_slot: dict[int, int] = {}
        self._scores = np.zeros(count)
        self._updates = 0
        self._exact_at = np.zeros(count)
        """For each point, the number of updates at which its score was last exact."""
        self._lengths = np.sqrt(space.squared_lengths)
        self._radius = float(self._lengths.max())
        self._roundings = space.roundings * space.kernel.worst_size(space.points)
        self._margin = float(space.conventions.margin / space.conventions.eta)

    def scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult:
        total = self._updates + len(found.rows)
        norm = math.sqrt(total * (1 + 2 * self._margin / (self._radius**2 or 1)))  # in units of R
        drift = self._radius * EPSILON * total * (self._roundings + norm)
        margin_error = _MARGIN_ERROR * self._margin
        ties = self._space.updates_on_the_edge
        arrays = ScanArrays(self._gram, self._scores, self._space.count, self._slots, ties)
        errors = ErrorBounds(
            drift * self._radius + margin_error,
            self._lengths * (1 - self._exact_at / total),
            drift,
            _NO_DRIFTS,
            self._margin,
            margin_error,
        )
        scanned = self._scanned(arrays, errors, place, found)
        reason, _visits, made, position, _streak, _gap = scanned
        self._updates += made
        self.most_updates = min(self.most_updates + made, Scanner.most_updates)
        if reason == NEEDS_GRAM_ROW:
            self._fetch(place.queue.item(position))
        return scanned

    def take(self, index: int, after: State | None) -> None:
        """Continue after a visit in exact arithmetic, and recompute only that point's score.

        A score that stays close to 0 is then rarely uncertain.
        """
        exact = self._space.labels.item(index) * self._space.score(self.state(), index)
        self._scores[index] = float(exact / self._space.conventions.eta)
        self._exact_at[index] = max(0, self._updates - 1)  # it has been rounded once
        self.most_updates = _SHORT_SCAN  # a scan's errors are bounded in advance
        if after is None:
            return
        self._state = after
        self._updates += 1
        if self._slots[index] == NO_SLOT:
            self._fetch(index)
        self._scores += self._gram[self._slots[index]]

    def _fetch(self, row: int) -> None:
        """Compute one point's dot products with all points, and cache them.

        This is one row of the Gram matrix. It replaces the oldest row in the cache.
        """
        slot = next(self._next_slots)
        if slot in self._row_in_slot:
            self._slots[self._row_in_slot[slot]] = NO_SLOT
        self._gram[slot] = self._space.signed_gram(np.array([row]))[0]
        self._row_in_slot[slot] = row
        self._slots[row] = slot
