"""Type aliases and helpers for the arrays that the core uses."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

CHUNK_CELLS = 1 << 20


def chunks(count: int, cells_each: int) -> Iterator[slice]:
    """Split `count` items into slices, so that the work on each needs little memory."""
    size = max(1, CHUNK_CELLS // max(1, cells_each))
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def row_dots(left: Floats, right: Floats) -> Floats:
    """Return the dot product of each row of `left` with the same row of `right`."""
    dots: Floats = np.einsum("ij,ij->i", left, right)
    return dots


def nonzero_product(left: Floats, right: Floats) -> Floats:
    """Multiply, so that a product that is too small for a float still keeps its sign."""
    product: Floats = left * right
    is_zero = product == 0
    if is_zero.any():
        signs = np.sign(left) * np.sign(right)
        product[is_zero] = signs[is_zero] * np.finfo(float).smallest_subnormal + 0.0
    return product


def largest_size(values: Floats) -> float:
    """Return max |value| without copying the array. It is NaN if any value is."""
    return float(np.maximum(values.max(initial=0.0), -values.min(initial=0.0)))


def reduced_by_column(operation: np.ufunc, values: Floats) -> Floats:
    """Reduce each column with `operation`.

    numpy is slow to reduce a tall, thin table, so its rows are first placed side by side.
    """
    width = values.shape[1]
    across = max(1, min(1024 // width, len(values)))
    whole = len(values) - len(values) % across
    folded = operation.reduce(values[:whole].reshape(-1, across * width)).reshape(-1, width)
    reduced: Floats = operation.reduce(np.vstack([folded, values[whole:]]))
    return reduced


def column_sizes(values: Floats) -> Floats:
    """Return max |value| of each column."""
    if not len(values):
        return np.zeros(values.shape[1])
    return np.maximum(reduced_by_column(np.maximum, values), -reduced_by_column(np.minimum, values))
