"""Projection of more than two features that keeps each point on its side of the boundary."""

from typing import cast

import numpy as np

from ..exact.arrays import Floats, largest_size, row_dots
from ..exact.features import Features
from ..exact.geometry import Box, in_units_of
from ..learning.spaces.hypothesis import Hypothesis, Linear
from ..runs.run import Run
from ..runs.snapshot import Snapshot
from .plane import LEAST_ROOM, blend

MOST_PROJECTED = 2_000


_PROJECTED_CELLS = 2_000_000


class Projection:
    """A plot of the signed distance from the hyperplane against one fixed direction."""

    def __init__(self, run: Run) -> None:
        count = len(run.data)
        most = max(40, _PROJECTED_CELLS * count // run.trace.cost_of_errors)
        self.rows = np.linspace(0, count - 1, min(count, most, MOST_PROJECTED)).astype(int)
        self.sample, self._result = run.problem.points[self.rows], run.result
        self._centre = self.sample.mean(axis=0)
        is_straight = isinstance(run.result, Linear) and run.is_straight and run.result.slope
        normal = cast(Linear, run.result).weights[1:] / run.result.slope if is_straight else None
        self._direction = self._widest_direction(normal)
        # Multiclass runs have no single hyperplane, so height is the second principal component.
        self._second = None if run.space.is_binary else self._widest_direction(self._direction)

        last = self.places(self.sample, run.result)
        width = 1.15 * largest_size(last[:, 0]) or 1.0
        height = 1.6 * largest_size(last[:, 1]) or (width if run.linear else 1.0)
        width, height = max(width, LEAST_ROOM), max(height, LEAST_ROOM)
        self.box: Box = (-width, -height, width, height)

    def _widest_direction(self, normal: Floats | None) -> Floats:
        """Return the direction of greatest variance that is perpendicular to a unit vector."""
        spread = self.sample - self._centre
        if normal is not None:
            spread -= np.outer(spread @ normal, normal)
        spread /= largest_size(spread) or 1.0
        direction: Floats = spread[row_dots(spread, spread).argmax()]
        for _ in range(20):  # power iteration: the first principal component
            direction = spread.T @ (spread @ direction)
            direction /= np.linalg.norm(direction) or 1.0
        return direction

    def places(self, points: Floats, hypothesis: Hypothesis) -> Floats:
        """Return the projected positions. Without a hyperplane, use the final distances."""
        if self._second is not None:
            axes = np.column_stack([self._direction, self._second])
            return np.asarray((points - self._centre) @ axes)
        if not (slope := hypothesis.slope):
            hypothesis, slope = self._result, self._result.slope
        distances = np.zeros(len(points))
        if slope:
            distances = in_units_of(hypothesis.scores(Features(points)), slope)
        across = points @ self._direction - self._centre @ self._direction
        return np.column_stack([across, distances])

    def places_at(self, points: Floats, snapshot: Snapshot, share: float) -> Floats:
        """Return the positions at the fraction `share` of the snapshot's update."""
        if line := snapshot.part_way(share):
            return self.places(points, line)
        after = self.places(points, snapshot.after)
        return after if share >= 1 else blend(self.places(points, snapshot.before), after, share)
