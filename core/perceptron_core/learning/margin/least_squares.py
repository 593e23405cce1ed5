"""Least squares, which finds the w whose scores are closest to the labels."""

import numpy as np

from ...base.errors import InputError
from ...base.language import _
from ...exact.arrays import Floats, column_sizes, largest_size
from ..spaces.linear import LinearSpace

_AS_GOOD = 1e-6  # fits whose errors differ by this relative amount are equally good
_NOISE = 1e-13
_LARGEST_WEIGHT = 1e100  # ‖w‖² must still fit a float


def least_squares(space: LinearSpace) -> Floats:
    """Return the least-squares w of smallest norm, rounded to 12 digits if that fits as well."""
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
    """Remove the solver's noise from the last digits of values such as 0 or 0.5."""
    is_noise = abs(w) * column_sizes(z) < _NOISE
    return np.array([float(f"{weight:.12g}") for weight in np.where(is_noise, 0.0, w)])
