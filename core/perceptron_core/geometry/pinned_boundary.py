"""The decision boundary of another run, among points that may be scaled differently."""

import math

import numpy as np

from ..exact.arrays import Floats
from ..exact.features import Features
from ..exact.geometry import zero_contour
from ..exact.transform import Transform
from ..learning.spaces.hypothesis import Linear
from ..runs.run import Run
from .plane import in_plane

_PRODUCTS = 3_000_000
_FINEST_GRID = 140
_COARSEST_GRID = 20


def pinned_line(run: Run, transform: Transform) -> Floats | None:
    """Return the result's line, if it is straight."""
    if not (isinstance(run.result, Linear) and run.is_straight):
        return None
    line = transform.line_for_transformed(run.problem.transform.line_for_raw(run.result.line))
    return np.append(line[0], in_plane(line[1:]))


def pinned_boundary(run: Run, transform: Transform, corners: Floats) -> Floats:
    """Return segments of the boundary within a rectangle.

    The more expensive the result is to evaluate, the coarser the grid.
    """
    side = min(_FINEST_GRID, math.isqrt(_PRODUCTS * len(run.data) // run.trace.cost_of_errors))
    if side < _COARSEST_GRID:
        return np.empty((0, 2, 2))
    features = run.data.features
    low = corners[0]
    cell = (corners[2] - low) / (side - 1)
    grid = low + cell * np.indices((side, side))[::-1].reshape(2, -1).T
    origin, unit = transform.units(features)
    places = run.problem.transform.roughly(origin + grid[:, :features] * unit)
    scores = run.result.scores(Features(places))
    if run.space.is_binary:
        leads = [scores]
    else:
        leads = [own - np.delete(scores, k, axis=1).max(axis=1) for k, own in enumerate(scores.T)]
    return np.asarray(low + cell * np.vstack([zero_contour(v.reshape(side, side)) for v in leads]))
