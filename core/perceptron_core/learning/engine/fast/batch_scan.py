"""The compiled loop of batch gradient descent. It works by columns, which is faster."""

import math
from typing import NamedTuple

from ....exact.arrays import Bools, Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS


class BatchArrays(NamedTuple):
    """The arrays that the loop reads and changes."""

    columns: Floats
    """y·x, with one column for each point."""
    w: Floats
    updates_on_a_tie: Bools
    scores: Floats
    """Buffer with one number for each point."""
    counts: Floats
    """How often each point has been added."""


class BatchErrorBounds(NamedTuple):
    """The inputs to the bounds on the rounding errors."""

    radius: float
    drift: float
    """The largest error of w."""
    row_error: float
    """The relative error of a point."""
    is_whole: bool


def descend(arrays: BatchArrays, errors: BatchErrorBounds, sizes: Ints) -> int:
    """Make an update for each entry of `sizes`, and return how many were made.

    Stop early if no mistake is left, or if a score is too close to 0 for floats.
    """
    columns, w, updates_on_a_tie, scores, counts = arrays
    radius, drift, row_error, is_whole = errors
    width, count = columns.shape
    for step in range(len(sizes)):
        norm = 0.0
        for j in range(width):
            norm += w[j] * w[j]
        norm = math.sqrt(norm)
        is_exact = is_whole and drift == 0 and 2 * (norm + count * radius) * radius < WHOLE_FLOATS
        limit = 0.0
        if not is_exact:
            limit = (drift + ((width + 3) * EPSILON + row_error) * norm) * radius + TINY * width

        for i in range(count):
            scores[i] = w[0] * columns[0, i]
        for j in range(1, width):
            weight = w[j]
            for i in range(count):
                scores[i] += weight * columns[j, i]

        # From here on, `scores` holds 1 for each mistake.
        mistakes = 0.0
        unclear = 0
        for i in range(count):
            unclear += abs(scores[i]) < limit
            scores[i] = (scores[i] < 0) | ((scores[i] == 0) & updates_on_a_tie[i])
            mistakes += scores[i]
        if unclear or not mistakes:
            return step

        for i in range(count):
            counts[i] += scores[i]
        for j in range(width):
            added = 0.0
            for i in range(count):
                added += scores[i] * columns[j, i]
            w[j] += added
        sizes[step] = mistakes
        if not is_exact:
            drift += (
                (EPSILON * (mistakes + 2) + row_error) * mistakes * radius + EPSILON * norm + TINY
            )
    return len(sizes)
