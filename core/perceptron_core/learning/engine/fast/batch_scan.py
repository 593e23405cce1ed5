"""This is the compiled loop of batch descent. It goes by columns, which is quicker."""

import math

from ....exact.arrays import Bools, Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS

Memory = tuple[Floats, Floats, Bools, Floats, Floats]
"""These are y·x by columns, w, who is updated on a tie, room for scores, and each row's count."""
Errors = tuple[float, float, float, bool]
"""These are R, w's own error, a row's error as a share, and whether the rows are whole."""


def descend(memory: Memory, errors: Errors, sizes: Ints) -> int:
    """Make a step for each entry of `sizes`, and return how many were made.

    It stops early where no mistake is left, or where a score is too close to 0 for floats.
    """
    columns, w, updates_on_a_tie, scores, counts = memory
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
