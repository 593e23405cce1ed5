"""The compiled loop, in the part of Python that numba understands. `compiler` compiles it.

It works in floats, and never decides on a score that rounding could have changed. An update on
row i adds row i of `steps` to `total`, in one of two ways:

- `total` is w and `steps` holds y·x, so a score is a dot product;
- `total` holds every row's running score, and `steps` rows of the signed Gram matrix.
"""

from typing import Any

from ....exact.arrays import Floats, Ints
from ....exact.rounding import EPSILON, TINY, WHOLE_FLOATS

# Why it hands control back.
PAUSED, TOO_CLOSE, NEEDS_GRAM_ROW = range(3)
UNKNOWN_SIGN = 2
NO_SLOT = 2**32 - 1
_PLANE = 3  # w₀, w₁ and w₂


def next_unclear(steps: Floats, total: Floats, is_running: bool, rows: Ints, limit: float) -> Any:
    """The place of the first of these rows that is not plainly right, and its score."""
    if is_running:
        for place in range(len(rows)):
            if total[rows[place]] <= limit:
                return place, total[rows[place]]
    elif len(total) == _PLANE:
        w0, w1, w2 = total[0], total[1], total[2]
        for place in range(len(rows)):
            row = rows[place]
            score = w0 * steps[row, 0] + w1 * steps[row, 1] + w2 * steps[row, 2]
            if score <= limit:
                return place, score
    else:
        for place in range(len(rows)):
            row, score = rows[place], 0.0
            for j in range(len(total)):
                score += total[j] * steps[row, j]
            if score <= limit:
                return place, score
    return len(rows), 0.0


def error_of(steps: Floats, total: Floats, row: int, length: float, drift: float) -> float:
    """A tighter bound for one dot product, from its own terms. `drift` is how far w may be off."""
    size = 0.0
    for j in range(len(total)):
        size += abs(total[j] * steps[row, j])
    if drift == 0 and size < WHOLE_FLOATS:
        return 0.0
    return (size * EPSILON + TINY) * (len(total) + 2) + drift * length


def scan(memory: Any, errors: Any, course: Any, found: Any, known_sign: int) -> Any:
    """Visit the queue's rows in a circle, and update on each mistake.

    It pauses after `budget` visits, after `goal` right rows in a row, or when `found` is full. A
    score that is too close to 0 is left to the caller, who passes its exact sign back.
    """
    steps, total, slots, tie_is_mistake = memory
    limit, lengths, drift, margin, margin_error = errors
    queue, starts_over, position, streak, gap, goal, budget = course
    updated_rows, gaps = found
    is_running, reason = len(slots) > 0, PAUSED
    visits = updates = 0
    while visits < budget and streak < goal and updates < len(updated_rows):
        stop = position + min(budget - visits, goal - streak, len(queue) - position)
        passed, score = next_unclear(steps, total, is_running, queue[position:stop], margin + limit)
        position, visits = position + passed, visits + passed
        streak, gap = streak + passed, gap + passed
        if position < stop:
            row, score = queue[position], score - margin
            if visits == 0 and known_sign != UNKNOWN_SIGN:
                score = float(known_sign)
            elif limit > 0 and score >= -limit:
                error = drift * lengths[row]
                if not is_running:
                    error = error_of(steps, total, row, lengths[row], drift) + margin_error
                if error > 0 and abs(score) <= error:
                    reason = TOO_CLOSE
                    break
            if score > 0 or (score == 0 and not tie_is_mistake[row]):
                position, streak, gap = position + 1, streak + 1, gap + 1
            else:
                slot = slots[row] if is_running else row
                if slot == NO_SLOT:
                    reason = NEEDS_GRAM_ROW
                    break
                for j in range(len(total)):
                    total[j] += steps[slot, j]
                updated_rows[updates], gaps[updates] = row, gap + 1
                position, streak, gap, updates = (
                    0 if starts_over else position + 1,
                    0,
                    0,
                    updates + 1,
                )
            visits += 1
        if position == len(queue):
            position = 0
    return reason, visits, updates, position, streak, gap
