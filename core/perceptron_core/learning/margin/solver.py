"""A floating-point solver that proposes w_f, or else a few points that no w separates.

For signed points z, minimizing ‖w‖ subject to z·w ≥ 1 is least-distance programming, which is one
non-negative least-squares problem. Few constraints are active, so the problem is solved on a small
working set. The points that violate their constraints most are added until none is left.
"""

import math
from dataclasses import dataclass

import numpy as np

from ...base.job import Job
from ...base.language import _
from ...exact.arrays import Floats, Ints, largest_size

_FEW_DIMENSIONS = 100
_ROUNDS = 200
_SLACK = 1e-10
_FLATTEST = 1e-100
_NOISE = 2.0**-49
_EIGENVALUE_NOISE = 1e-14
_LEAST_SHARE = 1e-13
_LEAST_BATCH = 32  # fewest points to add to the working set in one round
_USUAL_BATCH = 128
_SAMPLED_ROWS = 1_024


@dataclass(frozen=True, eq=False)
class Solution:
    """The solver's proposal, which has not been checked yet."""

    rows: Ints
    """Indices of the points whose constraints are active."""
    shares: Floats
    """Their coefficients in the point of the convex hull of z that is nearest the origin."""
    direction: Floats | None
    """The proposed unit vector, or None if that nearest point seems to be the origin."""


def unit_vector(vector: Floats) -> Floats:
    """Return the vector scaled to length 1, or all zeros if it has no direction."""
    length = math.hypot(*vector.tolist())
    return vector / length if 0 < length < math.inf else np.zeros_like(vector)


def touching(z: Floats) -> Floats:
    """Return the unit vector along the shortest w with z·w = 1 for each of these z."""
    from scipy.linalg import lstsq

    # The residual of nnls holds the same w, but loses twice as many digits on a narrow margin.
    w = np.zeros(z.shape[1])
    for _round in range(2):  # the second round solves for the error of the first
        w += lstsq(z, 1 - z @ w, cond=_FLATTEST, lapack_driver="gelsy", check_finite=False)[0]
    return unit_vector(w)


def solve(z: Floats, job: Job) -> Solution:
    from scipy.linalg import qr

    count, dimensions = z.shape
    if dimensions <= max(count, _FEW_DIMENSIONS):
        return _solve_tall(z, job)
    # N points span at most N dimensions, and most columns of a sparse file are all 0.
    used = np.flatnonzero(z.any(axis=0) | (np.arange(dimensions) == 0))
    in_use = z.take(used, axis=1).T
    basis, coordinates = qr(in_use, overwrite_a=True, mode="economic", check_finite=False)
    found = _solve_tall(coordinates.T.astype(float), job)
    if found.direction is None:
        return found
    direction = np.zeros(dimensions)
    direction[used] = basis @ found.direction
    return Solution(found.rows, found.shares, direction)


def solve_gram(gram: Floats, job: Job) -> Solution:
    """Solve for points that are known only by their dot products."""
    values, vectors = np.linalg.eigh(gram)
    above_noise = values > values.max() * _EIGENVALUE_NOISE
    return solve(vectors[:, above_noise] * np.sqrt(values[above_noise]), job)


def _solve_tall(z: Floats, job: Job) -> Solution:
    from scipy.optimize import nnls

    batch = max(_LEAST_BATCH, min(2 * z.shape[1], _USUAL_BATCH))
    size = largest_size(z) or 1.0
    goal = np.append(np.zeros(z.shape[1]), 1.0)
    working = _lowest(z @ z[:: len(z) // _SAMPLED_ROWS + 1].mean(axis=0), batch)
    for _round in range(_ROUNDS):
        job.tick(_("Finding the margin"))
        matrix = np.vstack([z[working].T / size, np.ones(len(working))])
        weights, distance = nnls(matrix, goal, maxiter=100 * len(working))
        rows, shares = working[weights > 0], weights[weights > 0] / weights.sum()
        if distance < _NOISE:
            return Solution(rows[shares > _LEAST_SHARE], shares[shares > _LEAST_SHARE], None)
        batch = max(batch, len(rows))
        direction = touching(z[rows] / size)
        margins = z @ direction
        violators = np.flatnonzero(margins < margins[rows].min() * (1 - _SLACK))
        worst = violators[_lowest(margins[violators], batch)]
        fresh = np.array(sorted(set(worst.tolist()) - set(working.tolist())), int)
        if not len(fresh):
            break
        working = np.concatenate([working if len(working) < 2 * batch else rows, fresh])
    return Solution(rows, shares, direction)


def _lowest(values: Floats, count: int) -> Ints:
    if len(values) <= count:
        return np.arange(len(values))
    return np.argpartition(values, count)[:count]
