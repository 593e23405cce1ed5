"""Fast batch gradient descent, and the replay of its updates from stored states."""

import math

import numpy as np

from ....exact.arrays import Ints
from ....exact.rounding import EPSILON, WHOLE_FLOATS
from ....exact.vector import Vector
from ...spaces.base import State
from ...spaces.linear import LinearSpace
from ..outcome import Outcome
from ..problem import Problem
from ..trace import Trace
from . import compiler
from .batch_scan import BatchArrays, BatchErrorBounds
from .checkpoints import CheckpointTrace
from .position import BY_HAND, PAUSED, ScanPosition, ScanResult, UpdateLog
from .scanner import Scanner, joined

_CELLS_BETWEEN_CHECKPOINTS = 1 << 23
_MOST_STEPS = 4_096
_FEW_STEPS = 2  # the plain rule is faster for replaying this few updates


class BatchScanner(Scanner):
    """A fast loop for batch gradient descent."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        assert isinstance(problem.space, LinearSpace)
        self._space = problem.space
        self._columns = np.ascontiguousarray(self._space.rows.z.T)
        self.most_updates = min(_MOST_STEPS, 1 + _CELLS_BETWEEN_CHECKPOINTS // self._columns.size)
        self._checkpoints = {0: problem.start}
        self._updates = 0
        self._sizes: list[Ints] = []

    def descend(self, start: State, most: int) -> tuple[Vector, Ints]:
        """Make up to `most` updates, for as long as floats are accurate enough.

        Return the exact w, and the number of points that each update added.
        """
        space = self._space
        rows = space.rows
        eta = space.conventions.eta
        w = space.vector(start)
        scaled = rows.unit / eta * w
        floats = scaled.floats()
        norm = math.hypot(*floats.tolist())
        is_whole = norm < WHOLE_FLOATS and not any(
            n % scaled.denominator for n in scaled.numerators
        )
        counts = np.zeros(space.count)
        sizes = np.empty(most, np.uint32)
        scores = np.empty(space.count)
        arrays = BatchArrays(self._columns, floats, space.updates_on_the_edge, scores, counts)
        drift = 0.0 if is_whole else EPSILON * norm
        errors = BatchErrorBounds(rows.lengths[1], drift, rows.error, rows.is_whole)
        made = compiler.load(compiler.DESCEND)(arrays, errors, sizes)
        if made:
            (used,) = counts.nonzero()
            w += eta * rows.signed_sum(used, counts[used].astype(np.int64))
        return w, sizes[:made]

    def scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult:
        rows, gaps = found
        most = min(len(rows), place.budget)
        w, sizes = self.descend(self.state(), most)
        self._add(w, sizes)
        rows[:] = 0
        gaps[:] = 1
        reason = PAUSED if len(sizes) == most else BY_HAND
        return ScanResult(reason, len(sizes), len(sizes), position=0, streak=0, gap=0)

    def take(self, index: int, after: State | None) -> None:
        if after is not None:
            self._add(
                after, np.array([len(self._space.rows_added(self.state(), index))], np.uint32)
            )

    def _add(self, w: State, sizes: Ints) -> None:
        self._updates += len(sizes)
        self._sizes.append(sizes)
        self._checkpoints[self._updates] = w

    def state(self) -> State:
        return self._checkpoints[self._updates]

    def trace(self, outcome: Outcome, visits: int, rows: Ints, gaps: Ints) -> Trace:
        trace = _BatchTrace(self.problem, outcome, visits, rows, gaps)
        trace.keep(self._checkpoints)
        trace.scanner = self
        sizes = joined(self._sizes)
        trace.sizes = sizes if sizes.max(initial=1) > 1 else None
        return trace


class _BatchTrace(CheckpointTrace):
    scanner: BatchScanner

    def _replayed(self, state: State, start: int, stop: int) -> State:
        while stop - start > _FEW_STEPS:
            state, sizes = self.scanner.descend(state, stop - start)
            start += len(sizes)
            if start < stop:  # a score was too close to 0
                start += 1
                state = self._after(state, start)
        return super()._replayed(state, start, stop)
