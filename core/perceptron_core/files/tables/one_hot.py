"""One-hot labels: one column per class, with a 1 in the column of the row's class."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...exact.arrays import Floats


def is_one_hot(columns: NDArray[Any]) -> bool:
    """Return whether each row has exactly one 1, and the other values are all 0 or all −1."""
    if columns.ndim != 2 or min(columns.shape) < 2 or columns.dtype.kind not in "biuf":
        return False
    is_one = columns == 1
    others = np.unique(columns[~is_one]).tolist()
    return bool((is_one.sum(axis=1) == 1).all()) and others in ([0], [-1])


def class_numbers(columns: NDArray[Any]) -> Floats:
    """Return the position of each row's 1, counted from 1. NaN where a row has none, or several."""
    is_one = columns == 1
    return np.where(is_one.sum(axis=1) == 1, is_one.argmax(axis=1) + 1.0, np.nan)


def in_one_column(labels: NDArray[Any]) -> NDArray[Any]:
    """Return one label for each point, from a list of them or from one-hot columns."""
    return class_numbers(labels) if is_one_hot(labels) else labels.ravel()
