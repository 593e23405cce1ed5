"""This is the perceptron's compiled loop, in the part of Python that numba understands.

It works in floats, and never decides on a score that rounding could have changed. An update on
row i adds row i of `steps` to `total`, in one of two ways:

- `total` is w and `steps` holds y·x, so a score is a dot product;
- `total` holds every row's running score, and `steps` rows of the signed Gram matrix.
"""

import math

from ....exact.arrays import Bools, Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS
from .course import BY_HAND, NEEDS_GRAM_ROW, PAUSED, Course, Found, Scanned

NO_SLOT = 2**32 - 1
_PLANE = 3  # w₀, w₁ and w₂

Memory = tuple[Floats, Floats, int, Ints, Bools]
"""These are steps, total, how many of its entries learn, the rows' slots, who updates on a tie."""
Errors = tuple[float, Floats, float, Floats, float, float]
"""These are a score's greatest error, the rows' lengths, w's error, each weight's own error if
those are kept, the margin and its error."""


def next_unclear(
    steps: Floats, total: Floats, is_running: bool, rows: Ints, limit: float
) -> tuple[int, float]:
    """Return the place of the first of these rows that is not plainly right, and its score."""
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
    """Bound one dot product's error by its own terms. `drift` is how far w may be off."""
    size = 0.0
    for j in range(len(total)):
        size += abs(total[j] * steps[row, j])
    if drift == 0 and size < WHOLE_FLOATS:
        return 0.0
    return (size * EPSILON + TINY) * (len(total) + 2) + drift * length


def stays_whole(entry: float, drift: float, result: float) -> bool:
    """Tell whether floats lose nothing between a row's entry and a weight that has this error."""
    is_whole = entry == math.floor(entry) if abs(entry) < WHOLE_FLOATS else False
    return is_whole and drift == 0 and abs(result) < WHOLE_FLOATS


def error_by_weights(z: Floats, w: Floats, drifts: Floats) -> float:
    """Bound one dot product's error. A huge weight then casts no doubt on the others."""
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
    """Add to each weight's error what adding z to it may just have cost."""
    for j in range(len(w)):
        if z[j] and not stays_whole(z[j], drifts[j], w[j]):
            drifts[j] += EPSILON * (abs(w[j]) + abs(z[j])) + TINY


def scan(memory: Memory, errors: Errors, course: Course, found: Found) -> Scanned:
    """Update on each mistake along the course. A score that is too close to 0 is handed back."""
    steps, total, learnt, slots, updates_on_a_tie = memory
    limit, lengths, drift, drifts, margin, margin_error = errors
    queue, starts_over, position, streak, gap, goal, budget = course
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
                if len(drifts):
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
    return reason, visits, updates, position, streak, gap
