"""The perceptron's compiled loop, written in the subset of Python that numba understands.

It works in floats, and never decides on a score that rounding could have changed. An update on
point i adds row i of `steps` to `total`, in one of two ways:

- `total` is w and `steps` holds y·x, so a score is a dot product;
- `total` holds every point's running score, and `steps` holds rows of the signed Gram matrix.
"""

import math
from typing import NamedTuple

from ....exact.arrays import Bools, Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS
from .position import BY_HAND, NEEDS_GRAM_ROW, PAUSED, ScanPosition, ScanResult, UpdateLog

NO_SLOT = 2**32 - 1
_PLANE = 3  # w₀, w₁ and w₂


class ScanArrays(NamedTuple):
    """The arrays that the loop reads and changes."""

    steps: Floats
    total: Floats
    learnt: int
    """Number of entries of `total` that an update changes."""
    slots: Ints
    """With running scores, the row of `steps` that belongs to each point. Otherwise it is empty."""
    updates_on_a_tie: Bools


class ErrorBounds(NamedTuple):
    """Bounds on the rounding errors, and the margin that a score must exceed."""

    limit: float
    """The largest error of any score."""
    lengths: Floats
    drift: float
    """The largest error of w."""
    drifts: Floats
    """The largest error of each weight. It is empty while that is not tracked."""
    margin: float
    margin_error: float
    starts_at_zero: bool = False
    """Whether w is exactly 0, so that the scores before the first update have no error."""


def next_unclear(
    steps: Floats, total: Floats, is_running: bool, rows: Ints, limit: float
) -> tuple[int, float]:
    """Return the position and score of the first of these points that is not clearly correct."""
    if is_running:
        for place in range(len(rows)):
            if total[rows[place]] <= limit:
                return place, total[rows[place]]
    elif len(total) == _PLANE:
        w0 = total[0]
        w1 = total[1]
        w2 = total[2]
        for place in range(len(rows)):
            row = rows[place]
            score = w0 * steps[row, 0] + w1 * steps[row, 1] + w2 * steps[row, 2]
            if score <= limit:
                return place, score
    else:
        for place in range(len(rows)):
            row = rows[place]
            score = 0.0
            for j in range(len(total)):
                score += total[j] * steps[row, j]
            if score <= limit:
                return place, score
    return len(rows), 0.0


def error_of(steps: Floats, total: Floats, row: int, length: float, drift: float) -> float:
    """Bound the error of one dot product from its terms. `drift` is the largest error of w."""
    size = 0.0
    for j in range(len(total)):
        size += abs(total[j] * steps[row, j])
    if drift == 0 and size < WHOLE_FLOATS:
        return 0.0
    return (size * EPSILON + TINY) * (len(total) + 2) + drift * length


def stays_whole(entry: float, drift: float, result: float) -> bool:
    """Return whether float arithmetic is exact for this entry and a weight with this error."""
    is_whole = entry == math.floor(entry) if abs(entry) < WHOLE_FLOATS else False
    return is_whole and drift == 0 and abs(result) < WHOLE_FLOATS


def error_by_weights(z: Floats, w: Floats, drifts: Floats) -> float:
    """Bound a dot product's error weight by weight, so a huge weight does not affect the rest."""
    size = 0.0
    error = 0.0
    is_exact = True
    for j in range(len(w)):
        if z[j]:
            size += abs(w[j] * z[j])
            error += 2 * drifts[j] * abs(z[j])
            is_exact &= stays_whole(z[j], drifts[j], size)
    return 0.0 if is_exact else (size * EPSILON + TINY) * (len(w) + 2) + error


def note_roundings(z: Floats, w: Floats, drifts: Floats) -> None:
    """Increase each weight's error bound by the possible rounding error of adding z."""
    for j in range(len(w)):
        if z[j] and not stays_whole(z[j], drifts[j], w[j]):
            drifts[j] += EPSILON * (abs(w[j]) + abs(z[j])) + TINY


def scan(
    arrays: ScanArrays, errors: ErrorBounds, place: ScanPosition, found: UpdateLog
) -> ScanResult:
    """Update on each mistake in the queue. Leave a score too close to 0 to the caller."""
    steps, total, learnt, slots, updates_on_a_tie = arrays
    limit, lengths, drift, drifts, margin, margin_error, starts_at_zero = errors
    queue, starts_over, position, streak, gap, goal, budget = place
    updated_rows, gaps = found
    is_running = len(slots) > 0
    reason = PAUSED
    visits = 0
    updates = 0
    while visits < budget and streak < goal and updates < len(updated_rows):
        stop = position + min(budget - visits, goal - streak, len(queue) - position)
        passed, score = next_unclear(steps, total, is_running, queue[position:stop], margin + limit)
        position += passed
        visits += passed
        streak += passed
        gap += passed
        if position < stop:
            row = queue[position]
            score -= margin
            if limit > 0 and score >= -limit:
                error = drift * lengths[row]
                if starts_at_zero and not updates:
                    error = 0.0
                elif len(drifts):
                    error = error_by_weights(steps[row], total, drifts)
                elif not is_running:
                    error = error_of(steps, total, row, lengths[row], drift)
                error += margin_error
                if error > 0 and abs(score) <= error:
                    reason = BY_HAND
                    break
            if score > 0 or (score == 0 and not updates_on_a_tie[row]):
                position += 1
                streak += 1
                gap += 1
            else:
                slot = slots[row] if is_running else row
                if slot == NO_SLOT:
                    reason = NEEDS_GRAM_ROW
                    break
                for j in range(learnt):
                    total[j] += steps[slot, j]
                if len(drifts):
                    note_roundings(steps[row], total, drifts)
                updated_rows[updates] = row
                gaps[updates] = gap + 1
                updates += 1
                position = 0 if starts_over else position + 1
                streak = 0
                gap = 0
            visits += 1
        if position == len(queue):
            position = 0
    return ScanResult(reason, visits, updates, position, streak, gap)


def scan_each_order(
    arrays: ScanArrays,
    errors: ErrorBounds,
    start: Floats,
    queues: Ints,
    found: UpdateLog,
    results: Ints,
) -> None:
    """Make one whole run from `start` for each row of `queues`.

    Each row of `results` gets the run's visits, its updates, and the updates on points with a
    positive first entry. It stays as it is unless the run has certainly converged.
    """
    count = queues.shape[1]
    for run in range(len(queues)):
        for j in range(len(start)):
            arrays.total[j] = start[j]
        place = ScanPosition(queues[run], False, 0, 0, 0, count, count * (len(found.rows) + 1))
        scanned = scan(arrays, errors, place, found)
        if scanned.streak >= count:
            results[run, 0] = scanned.visits
            results[run, 1] = scanned.updates
            results[run, 2] = 0
            for row in found.rows[: scanned.updates]:
                results[run, 2] += arrays.steps[row, 0] > 0
