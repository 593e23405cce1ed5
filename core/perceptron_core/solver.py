"""The unit vector of largest margin for signed points z, or the proof that there is none.

Minimising ‖w‖ subject to z·w ≥ 1 is least-distance programming, which is one non-negative
least-squares problem. Few points bind, so it is solved on a small working set, to which the
worst violators are added until none is left.
"""

import math
from dataclasses import dataclass

import numpy as np

from .arrays import Floats, Ints, largest_size
from .job import Job

_FEW_DIMENSIONS = 100
_ROUNDS = 200
_SLACK = 1e-10
_FLATTEST = 1e-100
_NOISE = 2.0**-49


@dataclass(frozen=True, eq=False)
class Solution:
    rows: Ints
    """The points that bind."""
    shares: Floats
    """Their weights, summing to 1, in the point of the z's hull that is nearest the origin."""
    direction: Floats | None
    """A unit vector with every z on its positive side, if one was found."""
    is_optimal: bool = False


def smallest_margin(z: Floats, direction: Floats) -> float:
    """min z·direction, or 0 if rounding alone could have made it positive."""
    margins = z @ direction
    least = float(margins.min())
    noise = _NOISE * float(abs(z[margins.argmin()]) @ abs(direction))
    return least if least > noise else 0.0


def unit_vector(vector: Floats) -> Floats:
    """All zeros where there is none."""
    length = math.hypot(*vector.tolist())
    return vector / length if 0 < length < math.inf else np.zeros_like(vector)


def touching(z: Floats) -> Floats:
    """The unit vector along the shortest w with z·w = 1 for each of these z."""
    from scipy.linalg import lstsq

    # The residual of nnls holds the same w, but loses twice as many digits on a narrow margin.
    w = np.zeros(z.shape[1])
    for _ in range(2):  # the second round solves for the error of the first
        w += lstsq(z, 1 - z @ w, cond=_FLATTEST, lapack_driver="gelsy", check_finite=False)[0]
    return unit_vector(w)


def solve(z: Floats, job: Job) -> Solution:
    from scipy.linalg import qr

    count, dimensions = z.shape
    if dimensions <= max(count, _FEW_DIMENSIONS):
        return _solve_tall(z, job)
    # N points span at most N dimensions.
    basis, coordinates = qr(z.T, mode="economic", check_finite=False)
    found = _solve_tall(coordinates.T.astype(float), job)
    direction = None if found.direction is None else basis @ found.direction
    return Solution(found.rows, found.shares, direction, found.is_optimal)


def _solve_tall(z: Floats, job: Job) -> Solution:
    from scipy.optimize import nnls

    batch = max(32, min(2 * z.shape[1], 128))
    size = largest_size(z) or 1.0
    goal = np.append(np.zeros(z.shape[1]), 1.0)
    working = _lowest(z @ z[:: len(z) // 1024 + 1].mean(axis=0), batch)
    for _ in range(_ROUNDS):
        job.tick("Finding the margin")
        matrix = np.vstack([z[working].T / size, np.ones(len(working))])
        weights, distance = nnls(matrix, goal, maxiter=100 * len(working))
        rows, shares = working[weights > 0], weights[weights > 0] / weights.sum()
        if distance < _NOISE:
            return Solution(rows, shares, None)
        batch = max(batch, len(rows))
        direction = touching(z[rows] / size)
        margins = z @ direction
        violators = np.flatnonzero(margins < margins[rows].min() * (1 - _SLACK))
        fresh = np.setdiff1d(violators[_lowest(margins[violators], batch)], working)
        if not len(fresh):
            break
        working = np.concatenate([working if len(working) < 2 * batch else rows, fresh])
    least = smallest_margin(z, direction)
    # The hull's nearest point limits every margin from above, so a match proves optimality.
    is_optimal = least >= np.linalg.norm(shares @ z[rows]) * (1 - 1e-6)
    return Solution(rows, shares, direction if least else None, bool(least and is_optimal))


def _lowest(values: Floats, count: int) -> Ints:
    if len(values) <= count:
        return np.arange(len(values))
    return np.argpartition(values, count)[:count]
