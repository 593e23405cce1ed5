"""The weights and scores of many steps at once, each rounded to the nearest float."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..exact.arrays import Floats, Ints
from ..exact.rounding import TINY
from ..exact.vector import Vector
from ..learning.engine.fast.sums import SummedTrace
from ..learning.engine.trace import Trace
from ..learning.spaces.classes import ClassesSpace
from ..learning.spaces.linear import LinearSpace

Wholes = NDArray[np.object_]
"""An array of Python integers, which never overflow."""

_DENSE = 10  # summing all steps in between is faster if at least one in this many is needed


class Readings:
    """The weights and scores at given steps of a trace.

    The steps must be in increasing order, and only those steps can be queried.
    """

    def __init__(self, trace: Trace, steps: Ints) -> None:
        self.space = trace.space
        self._steps = steps
        self._states = trace.states(steps)

    def _places(self, steps: Ints) -> Ints:
        return self._steps.searchsorted(steps)

    def weights(self, steps: Ints) -> Floats:
        """Return w at each step. With a kernel, all but the bias weight are NaN."""
        table = np.full((len(self._steps), self.space.weight_count), np.nan)
        for place in np.unique(self._places(steps)).tolist():
            state = self._states[place]
            if (w := self.space.vector(state)) is None:
                table[place, 0] = float(self.space.bias_weight(state))
            else:
                table[place] = w.floats()
        return table[self._places(steps)]

    def scores(self, steps: Ints, rows: Ints) -> Floats:
        """Return the score that each step's w gives to its point. Steps are in increasing order."""
        distinct, starts = np.unique(self._places(steps), return_index=True)
        groups = zip(distinct.tolist(), np.split(rows, starts)[1:], strict=True)
        parts = [self.space.scores_of_rows(self._states[k], some) for k, some in groups]
        return np.concatenate([np.empty(0), *parts])

    def scores_of_classes(self, steps: Ints, rows: Ints) -> Floats:
        """Return every class's score for each point in `rows`, at its entry in `steps`."""
        assert isinstance(self.space, ClassesSpace)
        pairs = zip(self._places(steps).tolist(), rows.tolist(), strict=True)
        return np.array([self.space.scores(self._states[k], row) for k, row in pairs], float)

    def outputs(self, steps: Ints, rows: Ints, scores: Floats) -> Ints:
        """Return the predicted label for each point in `rows`, at its entry in `steps`."""
        if self.space.is_binary:
            return self.space.conventions.predictions(scores).astype(int)
        pairs = zip(self._places(steps).tolist(), rows.tolist(), strict=True)
        return np.array([self.space.output(self._states[k], row) for k, row in pairs], int)


class _RunningSums(Readings):
    """Weights and scores that are computed quickly, as running sums of η·y·x in integers."""

    def __init__(self, trace: Trace, steps: Ints) -> None:
        self.space = space = trace.space
        self._steps = np.arange(steps[0], steps[-1] + 1)
        start = space.vector(trace.state(int(steps[0])))
        assert start is not None
        rows = trace.rows[steps[0] : steps[-1]]
        x, x_denominator = self._points(rows)
        eta = space.conventions.eta
        step_denominator = eta.denominator * x_denominator
        self._denominator = math.lcm(start.denominator, step_denominator)

        factor = eta.numerator * (self._denominator // step_denominator)
        added = x * (space.labels[rows].astype(object) * factor)[:, None]
        self._sums = np.vstack([_over([start], self._denominator), added]).cumsum(axis=0)

    def _points(self, rows: Ints) -> tuple[Wholes, int]:
        """Return the x of these rows as numerators, and their denominator."""
        distinct, places = np.unique(rows, return_inverse=True)
        points = [self.space.rows[row] for row in distinct.tolist()]
        denominator = math.lcm(*{x.denominator for x in points})
        return _over(points, denominator).reshape(-1, self.space.weight_count)[places], denominator

    def weights(self, steps: Ints) -> Floats:
        distinct, places = np.unique(self._places(steps), return_inverse=True)
        weights: Floats = (self._sums[distinct] / self._denominator).astype(float)[places]
        return weights

    def scores(self, steps: Ints, rows: Ints) -> Floats:
        x, x_denominator = self._points(rows)
        numerators = (self._sums[self._places(steps)] * x).sum(axis=1)
        denominator = self._denominator * x_denominator
        if threshold := self.space.conventions.threshold:
            numerators = numerators * threshold.denominator - threshold.numerator * denominator
            denominator *= threshold.denominator
        scores: Floats = (numerators / denominator).astype(float)
        is_zero = scores == 0  # or too small for a float, and then it keeps its sign
        scores[is_zero] = TINY * np.sign(numerators[is_zero]).astype(float)
        return scores


def _over(vectors: Sequence[Vector], denominator: int) -> Wholes:
    """Write the vectors with this common denominator, and return their numerators."""
    numerators = np.array([vector.numerators for vector in vectors], object)
    factors = np.array([[denominator // vector.denominator] for vector in vectors], object)
    wholes: Wholes = numerators * factors
    return wholes


def readings_of(trace: Trace, steps: Ints) -> Readings:
    """Return the weights and scores at these steps, which may be in any order and may repeat."""
    first = int(steps.min())
    span = int(steps.max()) - first
    is_a_running_sum = isinstance(trace, SummedTrace) and isinstance(trace.space, LinearSpace)
    if is_a_running_sum and span < _DENSE * len(steps):
        return _RunningSums(trace, np.array([first, first + span]))
    return Readings(trace, np.unique(steps))
