"""Proofs that no w separates a set of points, for sets too large for exact arithmetic.

Such a set is called a witness, because it shows that the whole data is not linearly separable.
"""

import numpy as np

from ...exact.arrays import Floats, Ints, column_sizes
from ...exact.rounding import EPSILON

_SMALL_MISS = 0.25  # below this, the true coefficients are within 2·miss of the computed ones


def surround_the_origin(z: Floats, error: float = 0.0) -> bool:
    """Return True only if these y·x, with some positive coefficients, sum to exactly 0.

    With d + 2 points, the coefficients s solve a square system A·s = e. For any C, s − C·e is (I −
    C·A)·s. So an approximate inverse, with every rounding error allowed for, bounds how far the
    true coefficients are from C·e. `error` is the relative error of z, in addition to its own
    rounding.
    """
    sizes = column_sizes(z)
    system = np.vstack([(z[:, sizes > 0] / sizes[sizes > 0]).T, np.ones(len(z))])
    if len(system) != len(z):
        return False
    try:
        inverse = np.linalg.inv(system)
    except np.linalg.LinAlgError:
        return False
    rounding = ((len(z) + 4) * EPSILON + error) * (abs(inverse) @ abs(system))
    miss = float((abs(np.eye(len(z)) - inverse @ system) + rounding).sum(axis=1).max())
    shares = inverse[:, -1]
    return miss < _SMALL_MISS and bool(shares.min() > 2 * miss * abs(shares).max())


def opposite_twins(points: Floats, labels: Ints) -> Ints | None:
    """Find two equal points with opposite labels, which nothing can separate."""
    order = np.lexsort(points.T)
    same_place = (np.diff(points[order], axis=0) == 0).all(axis=1)
    pairs = np.flatnonzero(same_place & (np.diff(labels[order]) != 0))
    return order[pairs[0] : pairs[0] + 2] if len(pairs) else None
