"""The fast loop for Adaline, Winnow, MIRA and the other rules in `forms.shapes`.

While w is held as exact fractions, the scanner only finds the next update, and the exact rule makes
it. Once w has been rounded to floats, the scanner also makes the updates.
"""

from collections.abc import Sequence

import numpy as np

from ....exact.arrays import Floats, Ints
from ....exact.vector import OfFloats, Rounded, Vector
from ...forms.algorithm import Updates
from ...forms.shapes import EntryByEntry, Shaped
from ...spaces.base import State
from ...spaces.linear import LinearSpace
from ..outcome import Outcome
from ..problem import Problem
from ..trace import Trace
from . import compiler
from .checkpoints import CheckpointTrace
from .position import ScanPosition, ScanResult, UpdateLog
from .rounded_scan import Numbers, RoundedArrays, RoundedOptions
from .scanner import Scanner

_CELLS_BETWEEN_CHECKPOINTS = 1 << 20
_EXACT_STEPS_BETWEEN_CHECKPOINTS = 32


class RoundedScanner(Scanner):
    """A fast loop for rules whose weights may be rounded to floats during the run."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        space = problem.space
        assert isinstance(space, LinearSpace)
        self.most_updates = 1 + _CELLS_BETWEEN_CHECKPOINTS // space.dimensions
        self._space = space
        shape = self._shape
        self._floats_are_exact = isinstance(shape, EntryByEntry) and shape.is_exact_in_floats(space)
        self._squares = np.full(space.count, -1.0)
        conventions = space.conventions
        margin = float(conventions.margin)
        self._numbers = Numbers(
            float(conventions.eta),
            margin,
            float(conventions.threshold),
            space.rows.error,
        )
        self._state = self._in_floats_if_exact(space.vector(problem.start))
        self._checkpoints: dict[int, State] = {0: self._state}
        self._updates = 0

    @property
    def _shape(self) -> Shaped:
        shape = self.problem.algorithm.update
        assert isinstance(shape, Shaped)
        return shape

    def _in_floats_if_exact(self, w: Vector) -> Vector:
        """Return w as floats if that loses nothing, so that the compiled loop can update it."""
        if isinstance(w, OfFloats) or not self._floats_are_exact:
            return w
        in_floats = OfFloats(w.floats())
        return in_floats if in_floats == w else w

    def _arrays(self, w: Floats) -> RoundedArrays:
        return RoundedArrays(
            self._space.rows.signed_floats,
            self._space.labels,
            self._squares,
            w,
            np.empty(len(w)),
        )

    def scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult:
        w = self._state.floats()
        updates_always = self.problem.algorithm.updates is Updates.ON_EVERY_VISIT
        options = RoundedOptions(
            updates_always,
            isinstance(self._state, OfFloats),
            not isinstance(self._state, Rounded),
        )
        loop = compiler.load(compiler.SCAN_ROUNDED[type(self._shape)])
        rules = compiler.rules_of(self._shape)
        scanned: ScanResult = loop(*rules, self._arrays(w), self._numbers, options, place, found)
        if made := scanned.updates:
            assert isinstance(self._state, OfFloats)
            self._updates += made
            self._state = type(self._state)(w)
            self._checkpoints[self._updates] = self._state
        return scanned

    def take(self, index: int, after: State | None) -> None:
        if after is None:
            return
        was_in_floats = isinstance(self._state, OfFloats)
        self._updates += 1
        self._state = self._in_floats_if_exact(self._space.vector(after))
        is_due = self._updates % _EXACT_STEPS_BETWEEN_CHECKPOINTS == 0
        if is_due or was_in_floats or isinstance(self._state, OfFloats):
            self._checkpoints[self._updates] = self._state

    def state(self) -> State:
        return self._state

    def replay(self, w: OfFloats, rows: Ints, wanted: Ints) -> Floats:
        """Repeat the updates on the points in `rows`, and return w at each count in `wanted`."""
        states = np.empty((len(wanted), len(w)))
        replay = compiler.load(compiler.REPLAY_ROUNDED[type(self._shape)])
        rules = compiler.rules_of(self._shape)
        replay(*rules, self._arrays(w.floats()), self._numbers, rows, wanted, states)
        return states

    def trace(self, outcome: Outcome, visits: int, rows: Ints, gaps: Ints) -> Trace:
        trace = _RoundedTrace(self.problem, outcome, visits, rows, gaps)
        trace.keep(self._checkpoints | {self._updates: self._state})
        trace.scanner = self
        return trace


class _RoundedTrace(CheckpointTrace):
    scanner: RoundedScanner

    def states(self, steps: Ints) -> Sequence[State]:
        """Return the states, replaying all the steps after one float checkpoint in one call."""
        found: list[State] = []
        places = np.searchsorted(self._steps, steps, side="right")
        for group in np.split(steps, np.flatnonzero(np.diff(places)) + 1) if len(steps) else ():
            start, w = self._known_before(int(group[0]))
            if isinstance(w, OfFloats):
                rows = self.rows[start : group[-1]]
                found += map(
                    type(w), self.scanner.replay(w, rows, (group - start).astype(np.int64))
                )
                self._latest = int(group[-1]), found[-1]
            else:
                found += super().states(group)
        return found
