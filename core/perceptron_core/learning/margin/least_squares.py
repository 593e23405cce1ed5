"""Least squares finds the w whose scores come closest to the labels."""

import numpy as np

from ...base.errors import InputError
from ...base.language import _
from ...exact.arrays import Floats, column_sizes, largest_size
from ..spaces.linear import LinearSpace

_AS_GOOD = 1e-6  # a fit that misses by this share more is as good
_NOISE = 1e-13
_LARGEST_WEIGHT = 1e100  # ‖w‖² must still fit a float


def least_squares(space: LinearSpace) -> Floats:
    """Return the shortest such w. It has 12 digits, unless the fit needs more."""
    z = space.rows.z / space.rows.unit
    plain = np.linalg.lstsq(z, np.ones(len(z)))[0].astype(float)
    with np.errstate(over="ignore", invalid="ignore"):
        centred = _recentred(space)
    if not largest_size(centred) <= _LARGEST_WEIGHT:
        raise InputError(_("A feature is too small for least squares. Rescale the points."))
    candidates = [_tidy(plain, z), _tidy(centred, z), centred]
    misses = [float(np.mean((z @ w - 1) ** 2)) for w in candidates]
    good = min(misses) * (1 + _AS_GOOD) + _AS_GOOD**2
    return next(w for w, miss in zip(candidates, misses, strict=True) if miss <= good)


def _recentred(space: LinearSpace) -> Floats:
    points, centre, spread = space.recentred()
    w: Floats = np.linalg.lstsq(points, np.ones(len(points)))[0] / spread * space.rows.unit
    w[0] -= w @ centre / space.rows.unit / (space.x0 or 1)
    return w


def _tidy(w: Floats, z: Floats) -> Floats:
    """What is 0 or 0.5 on paper comes out of the solver with noise in its last digits."""
    is_noise = abs(w) * column_sizes(z) < _NOISE
    return np.array([float(f"{weight:.12g}") for weight in np.where(is_noise, 0.0, w)])
