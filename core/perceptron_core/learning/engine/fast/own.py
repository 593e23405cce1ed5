"""The fast loop for the user's own rule."""

import itertools
from collections.abc import Sequence
from functools import partial

import numpy as np

from ....base import limits
from ....base.job import Job
from ....exact.arrays import Floats, Ints
from ....exact.vector import Number, OfFloats, Vector
from ...forms.algorithm import Algorithm
from ...forms.own_rule import Update
from ...spaces.base import State
from ...spaces.classes import ClassesSpace
from ..outcome import Outcome
from ..problem import Problem
from ..trace import Trace
from .position import DIVERGED, PAUSED, ScanPosition, ScanResult, UpdateLog
from .scanner import Scanner

_CELLS_OF_A_CALL = 1 << 13  # so that progress is shown about every hundredth of a second
_FIRST_ROWS = 32
_CELLS_OF_AN_ARRAY = 4  # memory overhead of an array, measured in weights


def _on_one_long_w(update: Update, classes: int) -> Update:
    """Adapt a multiclass rule to a flat w.

    The user's rule receives a w with one row for each class, and y is the index of a row.
    """

    def on_long_w(w: Floats, x: Floats, y: int, t: int) -> object:
        rows = w.reshape(classes, -1)
        result = update(rows, x, y, t)
        if result is rows:
            return w
        is_like_w = isinstance(result, np.ndarray) and result.shape == rows.shape
        return np.asarray(result).ravel() if is_like_w else result

    return on_long_w


class OwnScanner(Scanner):
    """A loop that calls the user's own rule, with as little overhead as possible."""

    def __init__(self, problem: Problem, job: Job) -> None:
        super().__init__(problem)
        assert problem.rule
        space = problem.space
        start = space.vector(problem.start)
        assert start is not None
        self.cells_per_visit += _CELLS_OF_A_CALL
        self._rule = problem.rule
        self._job = job
        self._function = problem.rule.load(job)
        self._labels = space.labels
        if isinstance(space, ClassesSpace):
            self._function = _on_one_long_w(self._function, space.class_count)
            self._labels = space.places
        self._x = np.column_stack([np.full(space.count, space.x0), space.points])
        self._history = [start.floats()]
        """Every w so far. All are stored, because the user's rule cannot be replayed."""
        self._visits = 0

    def scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult:
        scanned = self._rule.watched(
            partial(self._scan, place, found), self._job, lambda: self._visits
        )
        limits.OWN_RULE_CELLS.require(len(self._history) * (self._x.shape[1] + _CELLS_OF_AN_ARRAY))
        return scanned

    def _scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult:
        """Visit a consecutive range of the points. An update may end the range early."""
        queue, starts_over, position, streak, gap, goal, budget = place
        updated_rows, gaps = found
        function = self._function
        history = self._history
        length = min(budget, goal - streak)
        if starts_over:  # avoid copying points that will not be visited
            length = min(length, max(_FIRST_ROWS, gap))
        stretch = queue[np.arange(position, position + length) % len(queue)]
        labels = self._labels[stretch].tolist()
        w = history[-1].copy()  # the rule may change it in place, and x too
        known = w.tobytes()
        visits_before = self._visits
        last_update = visits_before - gap
        reason = PAUSED
        updates = 0
        for x, y, row in zip(self._x[stretch], labels, stretch.tolist(), strict=True):
            self._visits += 1
            result = function(w, x, y, self._visits)
            if result is w and w.tobytes() == known:
                continue
            w = self._rule.checked(result, len(w), self._visits)
            entries = w.tolist()
            if entries == history[-1].tolist():
                continue
            known = w.tobytes()
            history.append(w.copy())
            updated_rows[updates] = row
            gaps[updates] = self._visits - last_update
            last_update = self._visits
            updates += 1
            if max(map(abs, entries)) > limits.LARGEST_WEIGHT:
                reason = DIVERGED
            if reason == DIVERGED or starts_over or updates == len(updated_rows):
                break

        visits = self._visits - visits_before
        gap = self._visits - last_update
        position = 0 if updates and starts_over else (position + visits) % len(queue)
        streak = gap if updates else streak + visits
        return ScanResult(reason, visits, updates, position, streak, gap)

    def algorithm_after(self, visits_done: int) -> Algorithm:
        numbers = itertools.count(visits_done + 1)

        def update(w: Vector, x: Vector, y: int, eta: Number) -> Vector:
            t = next(numbers)
            call = partial(self._function, w.floats(), x.floats(), y, t)
            after = self._rule.checked(self._rule.watched(call, self._job, lambda: t), len(w), t)
            return w if np.array_equal(after, w.floats()) else OfFloats(after)

        return Algorithm(update)

    def state(self) -> State:
        return OfFloats(self._history[-1]) if len(self._history) > 1 else self.problem.start

    def take(self, index: int, after: State | None) -> None:
        raise AssertionError("no visit is handed back")

    def trace(self, outcome: Outcome, visits: int, rows: Ints, gaps: Ints) -> Trace:
        trace = _OwnTrace(self.problem, outcome, visits, rows, gaps)
        trace.history = self._history
        return trace


class _OwnTrace(Trace):
    history: list[Floats]

    def _kept(self, t: int) -> State:
        return OfFloats(self.history[t]) if t else self.problem.start

    def states(self, steps: Ints) -> Sequence[State]:
        return list(map(self._kept, steps.tolist()))

    def _after(self, before: State, t: int) -> State:
        return self._kept(t)

    def _algorithm_after(self, visits_done: int) -> Algorithm:
        numbers = itertools.count(visits_done + 1)

        def as_recorded(w: Vector, x: Vector, y: int, eta: Number) -> Vector:
            after = self._kept(self.updates_by(next(numbers)))
            assert isinstance(after, Vector)
            return after

        return Algorithm(as_recorded)
