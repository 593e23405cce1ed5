"""The update loop: one plain function over arrays, which numba can compile as it stands."""

from collections.abc import Callable
from typing import Any

from .arrays import Bools, Floats, Ints

Memory = tuple[Any, ...]
"""The arrays that a rule reads and writes. The second is the one that an update adds to."""

Score = Callable[[Memory, int], float]
Update = Callable[[Memory, int], None]

# Why the loop handed control back.
PAUSED, TOO_CLOSE, NOT_READY = range(3)
NO_RULING = 2.0


def visit_rows(
    score: Score,
    update: Update,
    memory: Memory,
    queue: Ints,
    tie_is_mistake: Bools,
    ready: Bools,
    updated_rows: Ints,
    updated_at: Ints,
    start_over: bool,
    position: int,
    streak: int,
    goal: int,
    budget: int,
    doubt: float,
    ruling: float,
) -> tuple[int, int, int, int, int]:
    """Visit the rows of `queue` in a circle, and update on each mistake.

    It pauses after `budget` visits, after `goal` right rows in a row, or when `updated_rows`
    is full. It leaves a score nearer to 0 than `doubt` to the caller, who passes its exact sign
    back as `ruling`. Returns the reason, the visits and updates made, the position and the streak.
    """
    visits = updates = 0
    while visits < budget and streak < goal and updates < len(updated_rows):
        # Nearly every row is plainly right, so passing over those is a tight loop of its own.
        stop = position + min(budget - visits, goal - streak, len(queue) - position)
        passed, margin = stop - position, 1.0
        for offset, row in enumerate(queue[position:stop]):
            margin = score(memory, row)
            if margin <= doubt:
                passed = offset
                break
        position, visits, streak = position + passed, visits + passed, streak + passed

        if position < stop:
            row = queue[position]
            if visits == 0 and ruling != NO_RULING:
                margin = ruling
            elif doubt > 0 and margin >= -doubt:
                return TOO_CLOSE, visits, updates, position, streak
            if margin > 0 or (margin == 0 and not tie_is_mistake[row]):
                position, streak = position + 1, streak + 1
            elif ready[row]:
                update(memory, row)
                updated_rows[updates], updated_at[updates] = row, visits
                position, streak, updates = 0 if start_over else position + 1, 0, updates + 1
            else:
                return NOT_READY, visits, updates, position, streak
            visits += 1
        if position == len(queue):
            position = 0
    return PAUSED, visits, updates, position, streak


def dot(left: Floats, right: Floats) -> float:
    return float(left.dot(right))


def add(total: Floats, vector: Floats) -> None:
    total += vector
