"""Constants that describe the precision of floats, and rounding to significant digits."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats

EPSILON = 2.0**-52
"""Twice the largest relative error of one float operation."""
WHOLE_FLOATS = 2.0**53
"""Every whole number up to this size is a float, so sums and products below it are exact."""
TINY = 5e-324
"""The smallest positive float."""

_EXACT_POWERS = 22  # 10**22 is the largest power of ten that a float holds exactly


def significant(values: ArrayLike, digits: int = 13) -> Floats:
    """Round to significant digits, so that a 1.9999999999999998 from a solver reads 2."""
    array = np.asarray(values, dtype=float)
    size = np.where(np.isfinite(array) & (array != 0), abs(array), 1.0)
    places = digits - 1 - np.floor(np.log10(size))
    power = 10.0 ** np.minimum(abs(places), _EXACT_POWERS)
    rounded = np.where(places >= 0, np.rint(array * power) / power, np.rint(array / power) * power)
    return np.where(abs(places) <= _EXACT_POWERS, rounded, array) + 0.0
