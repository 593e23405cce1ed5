"""The fast loop for several classes. Each w is a sum of added and subtracted points."""

import numpy as np
from numpy.typing import NDArray

from ....exact.arrays import Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS
from ....exact.vector import Vector
from ...spaces.base import State
from ...spaces.classes import ClassesSpace, RivalsSpace
from ...spaces.conventions import ClassTies
from ..outcome import Outcome
from ..problem import Problem
from ..trace import Trace
from . import compiler
from .checkpoints import CheckpointTrace
from .classes_scan import ClassesArrays, ClassesOptions
from .position import ScanPosition, ScanResult, UpdateLog
from .scanner import Scanner

Bits = NDArray[np.uint8]

_MOST_UPDATES = 1 << 13
_MARGIN_ERROR = 4 * EPSILON
_FEW_STEPS = 4  # the plain rule is faster for replaying this few updates


def _moved(space: ClassesSpace, state: State, rows: Ints, losers: Bits) -> Vector:
    """Return the weights after the updates on these points.

    `losers` has one bit for each class. It is set if the update subtracted x from that class.
    """
    has_lost = np.unpackbits(losers, axis=1, count=space.class_count).view(bool)
    own_places = space.places[rows]
    moved = []
    for place, w in enumerate(space.each_class(state)):
        for sign, chosen in ((1, own_places == place), (-1, has_lost[:, place])):
            if chosen.any():
                w += sign * space.conventions.eta * space.rows.signed_sum(rows[chosen])
        moved.append(w)
    return Vector.joined(moved)


class ClassesScanner(Scanner):
    """A fast loop for the multiclass rules "highest score" and "all rivals"."""

    most_updates = _MOST_UPDATES

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        assert isinstance(problem.space, ClassesSpace)
        self._space = problem.space
        self._checkpoints = {0: problem.start}
        self._updates = 0
        self._state = problem.start
        self._losers: list[Bits] = []

    def scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult:
        space = self._space
        scaled = space.rows.unit / space.conventions.eta * space.vector(self._state)
        w = space.shaped(scaled.floats())
        margin = space.conventions.margin * space.rows.unit**2 / space.conventions.eta
        is_whole = not any(each % scaled.denominator for each in scaled.numerators)
        signs = np.empty((len(found.rows), space.class_count), np.int8)
        error = self._error(float(np.hypot.reduce(w, axis=1).max()), len(signs), is_whole)
        if error or margin.denominator > 1 or margin > WHOLE_FLOATS / 2:
            error += _MARGIN_ERROR * float(margin)
        arrays = ClassesArrays(space.rows.z, space.places, w, np.empty(space.class_count), signs)
        options = ClassesOptions(
            isinstance(space, RivalsSpace),
            space.conventions.class_ties is ClassTies.LAST,
            float(margin),
            error,
        )
        scanned: ScanResult = compiler.load(compiler.SCAN_CLASSES)(arrays, options, place, found)
        if made := scanned.updates:
            losers = np.packbits(signs[:made] < 0, axis=1)
            self._add(_moved(space, self._state, found.rows[:made], losers), losers)
        return scanned

    def _error(self, norm: float, updates: int, is_whole: bool) -> float:
        """Return the largest error of a score during `updates` updates, from a w of this norm."""
        rows = self._space.rows
        radius = rows.lengths[1]
        reach = norm + updates * radius
        if is_whole and rows.is_whole and 2 * reach * radius < WHOLE_FLOATS:
            return 0.0
        roundings = updates + self._space.dimensions + 4
        return (roundings * EPSILON + 2 * rows.error) * reach * radius + TINY * roundings

    def take(self, index: int, after: State | None) -> None:
        if after is not None:
            space = self._space
            signs = space.signs(space.scores(self._state, index), space.places.item(index))
            self._add(after, np.packbits(np.array([signs]) < 0, axis=1))

    def _add(self, state: State, losers: Bits) -> None:
        if (self._updates + len(losers)) // _MOST_UPDATES > self._updates // _MOST_UPDATES:
            self._checkpoints[self._updates + len(losers)] = state
        self._updates += len(losers)
        self._state = state
        self._losers.append(losers)

    def state(self) -> State:
        return self._state

    def trace(self, outcome: Outcome, visits: int, rows: Ints, gaps: Ints) -> Trace:
        trace = _ClassesTrace(self.problem, outcome, visits, rows, gaps)
        trace.keep(self._checkpoints | {self._updates: self._state})
        trace.losers = np.concatenate(self._losers or [np.empty((0, 1), np.uint8)])
        return trace


class _ClassesTrace(CheckpointTrace):
    losers: Bits

    def _replayed(self, state: State, start: int, stop: int) -> State:
        if stop - start <= _FEW_STEPS:
            return super()._replayed(state, start, stop)
        assert isinstance(self.space, ClassesSpace)
        return _moved(self.space, state, self.rows[start:stop], self.losers[start:stop])
